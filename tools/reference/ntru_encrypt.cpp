#include "reference/ntru_encrypt.hpp"

#include <cstddef>

namespace jali::reference::ntru {
namespace {

Polynomial constant(std::size_t n, std::int64_t value) {
  Polynomial a(n);
  a.at(0) = value;
  return a;
}

// a + k·b
Polynomial add(Polynomial a, std::int64_t k, const Polynomial& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = mod(a[i] + (k * b.at(i)), kQ);
  return a;
}

// a^(2^k) modulo 2, which only moves the coefficients.
Polynomial squared(const Polynomial& a, std::size_t k) {
  std::size_t stride = 1;
  for (std::size_t i = 0; i < k; ++i) stride = 2 * stride % a.size();
  Polynomial result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) result[i * stride % a.size()] = a[i];
  return result;
}

// a^(2^k − 1) modulo 2, by Itoh and Tsujii's chain.
Polynomial power_of_ones(const Polynomial& a, std::size_t k) {
  if (k == 1) return a;
  if (k % 2 == 1) return multiply(squared(power_of_ones(a, k - 1), 1), a);
  const Polynomial half = power_of_ones(a, k / 2);
  return multiply(squared(half, k / 2), half);
}

// Modulo 2, the order of a unit divides 2^(n−1) − 1. Each step of Newton's then doubles the bits.
std::optional<Polynomial> inverse(const Polynomial& a) {
  const std::size_t n = a.size();
  Polynomial x = squared(power_of_ones(a, n - 2), 1);
  for (std::int64_t modulus = 2; modulus < kQ; modulus *= modulus) {
    x = multiply(x, add(constant(n, 2), -1, multiply(a, x)));
  }
  return multiply(a, x) == constant(n, 1) ? std::optional(x) : std::nullopt;
}

}  // namespace

std::optional<Polynomial> public_key(const Polynomial& big_f, const Polynomial& g) {
  const auto f_inverse = inverse(add(constant(g.size(), 1), 3, big_f));
  if (!f_inverse) return std::nullopt;
  return add(Polynomial(g.size()), 3, multiply(*f_inverse, g));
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
