#include "reference/polynomial.hpp"

namespace jali::reference {

Poly multiply(const Poly& a, const Poly& b) {
  std::array<std::int64_t, 2 * kN> full{};
  for (std::size_t i = 0; i < kN; ++i) {
    for (std::size_t j = 0; j < kN; ++j) full[i + j] += a[i] * b[j];
  }
  Poly product{};
  for (std::size_t i = 0; i < kN; ++i) product[i] = full[i] - full[i + kN];
  return product;
}

Bytes pack(const Poly& a, unsigned width) {
  Bytes bytes(packed_size(width));
  std::size_t position = 0;
  for (const std::int64_t coefficient : a) {
    for (unsigned bit = 0; bit < width; ++bit, ++position) {
      bytes[position / 8] |= static_cast<std::uint8_t>(((coefficient >> bit) & 1) << position % 8);
    }
  }
  return bytes;
}

Bytes pack(const PolyVector& v, unsigned width) {
  Bytes bytes;
  for (const Poly& a : v) append(bytes, pack(a, width));
  return bytes;
}

Poly unpack(ByteView bytes, unsigned width) {
  require_length("a packed polynomial", bytes, packed_size(width));
  Poly a{};
  std::size_t position = 0;
  for (std::int64_t& coefficient : a) {
    for (unsigned bit = 0; bit < width; ++bit, ++position) {
      coefficient |= std::int64_t{(bytes[position / 8] >> position % 8) & 1} << bit;
    }
  }
  return a;
}

PolyVector unpack(Cursor& bytes, std::size_t polynomials, unsigned width) {
  PolyVector v(polynomials);
  for (Poly& a : v) a = unpack(bytes.take(packed_size(width)), width);
  return v;
}

}  // namespace jali::reference
