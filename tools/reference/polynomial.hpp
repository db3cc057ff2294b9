// Polynomials modulo x^256 + 1, and their packing into bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "reference/bytes.hpp"

namespace jali::reference {

inline constexpr std::size_t kN = 256;

// Coefficients are plain integers: a function reduces them only where it says so.
using Poly = std::array<std::int64_t, kN>;
using PolyVector = std::vector<Poly>;
using PolyMatrix = std::vector<PolyVector>;  // by rows

// In 0 to m − 1.
constexpr std::int64_t mod(std::int64_t x, std::int64_t m) { return ((x % m) + m) % m; }

// The specifications' mod±: above −m/2, and at most m/2.
constexpr std::int64_t centred(std::int64_t x, std::int64_t m) {
  const std::int64_t r = mod(x, m);
  return r > m / 2 ? r - m : r;
}

// Applies f to each coefficient, or to corresponding coefficients of several operands.
template <typename F, typename... More>
Poly each(const F& f, const Poly& a, const More&... more) {
  Poly result{};
  for (std::size_t i = 0; i < kN; ++i) result[i] = f(a[i], more[i]...);
  return result;
}

template <typename F, typename... More>
PolyVector each(const F& f, const PolyVector& a, const More&... more) {
  PolyVector result;
  for (std::size_t i = 0; i < a.size(); ++i) result.push_back(each(f, a[i], more.at(i)...));
  return result;
}

// The schoolbook product over the integers.
Poly multiply(const Poly& a, const Poly& b);

constexpr std::size_t packed_size(unsigned width) { return kN * width / 8; }

// The low `width` bits of each coefficient, least significant bit first.
Bytes pack(const Poly& a, unsigned width);
Bytes pack(const PolyVector& v, unsigned width);

// The reverse, giving coefficients in 0 to 2^width − 1.
Poly unpack(ByteView bytes, unsigned width);
PolyVector unpack(Cursor& bytes, std::size_t polynomials, unsigned width);

}  // namespace jali::reference
