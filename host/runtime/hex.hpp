#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jali {

std::string to_hex(std::span<const std::uint8_t> bytes);

// White space is skipped, and any word may start with 0x. Throws UsageError with the cause.
std::vector<std::uint8_t> from_hex(std::string_view text);

}  // namespace jali
