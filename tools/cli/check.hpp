#pragma once

#include "assembler/program.hpp"

namespace jali::cli {

// Prints the checker's diagnostics to std::cerr. Returns false if any is an error.
bool passes_check(const Program& program);

}  // namespace jali::cli
