// NTRU's rings, Z[x] / (x^n - 1, q), by the schoolbook. Operands have n terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "reference/bytes.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::ntru {

inline constexpr std::int64_t kQ = 2048;

using Polynomial = std::vector<std::int64_t>;

Polynomial constant(std::size_t n, std::int64_t value);

// a + k·b
Polynomial add(Polynomial a, std::int64_t k, const Polynomial& b, std::int64_t q = kQ);

Polynomial multiply_modulo(const Polynomial& a, const Polynomial& b, std::int64_t q);
inline Polynomial multiply(const Polynomial& a, const Polynomial& b) {
  return multiply_modulo(a, b, kQ);
}

Polynomial centre(Polynomial a, std::int64_t q);

// For a prime n, and q = 3 or a power of 2. If a has an inverse modulo x^n − 1, or only modulo
// (x^n − 1) / (x − 1), this is it; for q = 3, up to its sign.
Polynomial invert(const Polynomial& a, std::int64_t q);

// Two little-endian bytes for each coefficient, modulo q.
Bytes encode(const Polynomial& a, std::int64_t q = kQ);
Polynomial decode(ByteView bytes);

}  // namespace jali::reference::ntru
