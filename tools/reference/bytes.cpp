#include "reference/bytes.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace jali::reference {

void append(Bytes& to, ByteView more) { to.insert(to.end(), more.begin(), more.end()); }

Bytes concat(std::initializer_list<ByteView> pieces) {
  Bytes whole;
  for (const ByteView piece : pieces) append(whole, piece);
  return whole;
}

Bytes little_endian(std::uint64_t value, std::size_t length) {
  Bytes bytes(length);
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(value);
    value >>= 8;
  }
  return bytes;
}

void require_length(std::string_view what, ByteView bytes, std::size_t length) {
  if (bytes.size() != length) {
    throw std::invalid_argument(fmt::format("{} has {} bytes, not {}", what, bytes.size(), length));
  }
}

Bytes Cursor::take(std::size_t length) {
  if (length > rest_.size()) {
    throw std::out_of_range(fmt::format("{} bytes are wanted, {} are left", length, rest_.size()));
  }
  const ByteView piece = rest_.first(length);
  rest_ = rest_.subspan(length);
  return {piece.begin(), piece.end()};
}

}  // namespace jali::reference
