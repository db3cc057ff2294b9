// The spelling of names, and text that is safe to print.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "assembler/utf8.hpp"  // IWYU pragma: export

namespace jali::assembler {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_name_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string lower_case(std::string_view text);

// 3 for "r3" and "R3".
std::optional<unsigned> register_number(std::string_view name);

// Why a user may not give something this name, if there is a reason.
std::optional<std::string> name_problem(std::string_view name);

// Printable, cut short if long, and in single quotes.
std::string in_quotes(std::string_view text);

}  // namespace jali::assembler
