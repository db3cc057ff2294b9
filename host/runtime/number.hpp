// Numbers in users' text. Each gives nothing unless the whole text is one number that fits.
#pragma once

#include <charconv>
#include <concepts>
#include <memory>
#include <optional>
#include <string_view>

namespace jali {

// An integer may be given a base.
template <typename Number>
std::optional<Number> to_number(std::string_view text, std::same_as<int> auto... base) {
  Number value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

template <std::unsigned_integral Number>
std::optional<Number> decimal_or_hex(std::string_view text) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  return hex ? to_number<Number>(text.substr(2), 16) : to_number<Number>(text);
}

}  // namespace jali
