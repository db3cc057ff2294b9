#include "reference/ntru_encrypt.hpp"

namespace jali::reference::ntru {

std::optional<Polynomial> public_key(const Polynomial& big_f, const Polynomial& g) {
  const Polynomial one = constant(g.size(), 1);
  const Polynomial f = add(one, 3, big_f);
  const Polynomial f_inverse = invert(f, kQ);
  if (multiply(f, f_inverse) != one) return std::nullopt;
  return add(Polynomial(g.size()), 3, multiply(f_inverse, g));
}

Polynomial encrypt(const Polynomial& h, const Polynomial& r, const Polynomial& m,
                   const Multiply& times) {
  return add(times(h, r), 1, m);
}

Polynomial decrypt(const Polynomial& big_f, const Polynomial& e, const Multiply& times) {
  Polynomial m = add(e, 3, times(e, big_f));
  for (std::int64_t& coefficient : m) coefficient = centred(centred(coefficient, kQ), 3);
  return m;
}

}  // namespace jali::reference::ntru
