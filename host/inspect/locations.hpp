// Places in a program's code, as the debugger takes and shows them.
#pragma once

#include "inspect/names.hpp"

namespace jali::tools {

// The instructions at LABEL, FILE:LINE, LINE or *PC; at least one, or it throws UsageError. A line
// has an instruction for each time that it is expanded.
std::vector<std::uint16_t> find_location(const Names& names, const std::string& text);

// As in "pc 7, sign.s:41: ntt w, w".
std::string describe_instruction(const Names& names, std::size_t pc);

// The instructions around `pc`, with an arrow at `current`.
std::string list_around(const Names& names, std::size_t pc, std::optional<std::size_t> current);

// The instruction's line, and the macro calls that led to it; then the same for each of `calls`,
// from the last.
std::string backtrace(const Names& names, std::size_t pc, std::vector<std::uint16_t> calls);

// Whether `pc` belongs to the same call of the innermost macro as `from` does.
bool in_same_macro(const Names& names, std::size_t from, std::size_t pc);

}  // namespace jali::tools
