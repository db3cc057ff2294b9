#include "runtime/hex.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "sim/errors.hpp"

namespace jali {

std::string to_hex(std::span<const std::uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::vector<std::uint8_t> from_hex(std::string_view text) {
  std::vector<std::uint8_t> bytes;
  std::size_t digits = 0;
  bool starts_word = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto symbol = static_cast<unsigned char>(text[i]);
    const bool prefix = starts_word && (text.substr(i, 2) == "0x" || text.substr(i, 2) == "0X");
    starts_word = std::isspace(symbol) != 0;
    if (starts_word) continue;
    if (prefix) {
      // Otherwise "0x1 0x2" would read as the one byte 0x12.
      if (digits % 2 != 0) break;
      ++i;
      continue;
    }
    std::uint8_t digit = 0;
    if (std::from_chars(&text[i], &text[i] + 1, digit, 16).ec != std::errc()) {
      const std::string shown =
          std::isprint(symbol) ? fmt::format("'{}'", text[i]) : fmt::format("byte {:#04x}", symbol);
      throw UsageError(fmt::format("bad hex: {} at position {} is not a hex digit", shown, i + 1));
    }
    if (digits++ % 2 == 0) bytes.push_back(0);
    bytes.back() = static_cast<std::uint8_t>(bytes.back() << 4 | digit);
  }
  if (digits % 2 != 0) {
    throw UsageError(fmt::format("bad hex: an odd number of digits ({})", digits));
  }
  return bytes;
}

}  // namespace jali
