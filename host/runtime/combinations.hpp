// Which inputs a program takes, and which go together.
#pragma once

#include <string>

#include "assembler/program.hpp"
#include "runtime/input.hpp"

namespace jali {

// "32", "0..255" or "any".
std::string describe_size(const Port& port);

// As in "msg ctx? | mu", where `?` marks what is optional. Empty if the program has none.
std::string describe_combinations(const Program& program);

// Throws UsageError unless the names are all that the program needs, in a combination that it
// accepts.
void require_complete(const Program& program, const Inputs& inputs);

}  // namespace jali
