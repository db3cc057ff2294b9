// The debugger's expressions: what they name, and how their values are shown. Each function throws
// UsageError for text that it cannot use.
#pragma once

#include "inspect/names.hpp"

namespace jali::tools {

// The state that expressions look at.
struct View {
  const model::Machine* machine = nullptr;  // for the registers and the modulus
  const model::Memory* memory = nullptr;
  bool flag = false;
  std::uint16_t pc = 0;
};

struct Expression {
  enum class Kind : std::uint8_t { Coefficients, Bytes, Register, Flag, Pc };

  Kind kind = Kind::Bytes;
  std::uint32_t first = 0;  // coefficients are counted through all the slots
  std::uint32_t count = 1;
  bool inverse = false;  // taken out of the NTT domain
  bool centred = false;
};

std::string without_spaces(std::string_view text);

// From -modulus / 2 to modulus / 2. A value that is not reduced stays as it is.
std::int64_t centre(std::int64_t value, std::int64_t modulus);

// In decimal or 0x hex.
std::uint32_t parse_number(std::string_view text);

// NAME, then any `[INDEX]`, then perhaps `@COUNT`. `intt()` and `centred()` may enclose a slot.
Expression parse_expression(const Names& names, std::string text);

std::vector<std::uint32_t> evaluate(const Expression& expression, const View& view);

// `format` is 'd' for centred, 'u', 'x', or 0 for the usual: hex for bytes, and otherwise unsigned.
std::string format_value(const Expression& expression, const View& view, char format);

// `x`, whose `format` is a count and a letter, as in "16x". `text` may be a byte's address.
std::string examine(const Names& names, const View& view, std::string_view format,
                    const std::string& text);

}  // namespace jali::tools
