// Byte strings, and the few things that the specifications do with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace jali::reference {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

void append(Bytes& to, ByteView more);
Bytes concat(std::initializer_list<ByteView> pieces);
Bytes little_endian(std::uint64_t value, std::size_t length);

// Throws std::invalid_argument, which names `what`, unless the length is right.
void require_length(std::string_view what, ByteView bytes, std::size_t length);

// Cuts a string into pieces, from the front.
class Cursor {
 public:
  explicit Cursor(ByteView bytes) : rest_(bytes) {}

  // Throws std::out_of_range if too little is left.
  Bytes take(std::size_t length);

 private:
  ByteView rest_;
};

}  // namespace jali::reference
