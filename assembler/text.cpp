#include "assembler/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assembler/limits.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::optional<unsigned> register_number(std::string_view name) {
  if (name.size() < 2 || name.size() > 3 || (name[0] != 'r' && name[0] != 'R')) return std::nullopt;
  unsigned number = 0;
  for (const char c : name.substr(1)) {
    if (!is_digit(c)) return std::nullopt;
    number = number * 10 + static_cast<unsigned>(c - '0');
  }
  return number < isa::kRegisters ? std::optional(number) : std::nullopt;
}

std::optional<std::string> name_problem(std::string_view name) {
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_name_character)) {
    return fmt::format("{} is not a name: use letters, digits and '_', and no digit first",
                       in_quotes(name));
  }
  if (name.size() > kMaxNameLength) {
    return fmt::format("a name has at most {} characters", kMaxNameLength);
  }
  if (register_number(name)) return fmt::format("'{}' is a register's name", name);
  return std::nullopt;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kShown = 200;
  return fmt::format("'{}{}'", printable(text.substr(0, kShown)),
                     text.size() > kShown ? "..." : "");
}

}  // namespace jali::assembler
