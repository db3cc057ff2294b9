// What a value seems to be, when it was given in the place of an input's raw bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "assembler/program.hpp"

namespace jali {

// "hex text", "base64 text", "PEM text", or nothing.
std::string_view encoding_of(std::span<const std::uint8_t> bytes);

// A SEQUENCE that ends where the bytes do.
bool is_der(std::span<const std::uint8_t> bytes);

// Why the size may be wrong, as in "it holds hex text, where raw bytes belong", or nothing.
// `holder` is the subject of that clause.
std::string explain_wrong_size(const Port& port, std::span<const std::uint8_t> bytes,
                               std::string_view holder);

// A warning about bytes whose size is right, or nothing.
std::string doubt_about(const Port& port, std::span<const std::uint8_t> bytes);

}  // namespace jali
