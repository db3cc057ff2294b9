// The product in NTRU's ring, Z[x] / (x^n - 1, 2048), by the schoolbook. Operands have n terms.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/bytes.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::ntru {

inline constexpr std::int64_t kQ = 2048;

using Polynomial = std::vector<std::int64_t>;

inline Polynomial multiply(const Polynomial& a, const Polynomial& b) {
  Polynomial full(2 * a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) full[i + j] += a[i] * b[j];
  }
  Polynomial c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = mod(full[i] + full[i + c.size()], kQ);
  return c;
}

// Two little-endian bytes for each coefficient, modulo q.
inline Bytes encode(const Polynomial& a) {
  Bytes bytes;
  for (const std::int64_t coefficient : a) append(bytes, little_endian(mod(coefficient, kQ), 2));
  return bytes;
}

inline Polynomial decode(ByteView bytes) {
  Polynomial a(bytes.size() / 2);
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = bytes[2 * i] + (256 * bytes[(2 * i) + 1]);
  return a;
}

}  // namespace jali::reference::ntru
