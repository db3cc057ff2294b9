// The negacyclic number-theoretic transform, for any prime with a 512th root of unity.
#pragma once

#include <cstdint>

#include "reference/polynomial.hpp"

namespace jali::reference {

// Inputs may be any integers. Results are in 0 to q − 1.
class Ntt {
 public:
  // Throws std::invalid_argument unless root^256 is −1 modulo q.
  Ntt(std::int64_t q, std::int64_t root);

  // Coefficient i of the result is the value of `a` at root^(2·brv(i) + 1), where brv reverses
  // eight bits.
  [[nodiscard]] Poly forward(const Poly& a) const;
  [[nodiscard]] Poly inverse(const Poly& a) const;

 private:
  std::int64_t q_;
  std::int64_t n_inverse_;
  Poly zetas_{};  // root^brv(k)
};

}  // namespace jali::reference
