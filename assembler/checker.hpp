// Finds mistakes in a program without running it. docs/program/checker.md says which.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "assembler/program.hpp"

namespace jali {

struct Diagnostic {
  bool is_error = false;  // or else a warning
  std::string kind;
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string message;
  std::string text;  // all of it as the assembler would show it, with no final newline
};

struct CheckReport {
  std::vector<Diagnostic> diagnostics;  // errors first; no more than the assembler would show
  std::size_t errors = 0;               // shown or not
  std::size_t warnings = 0;
};

// The program must come from `assemble`: one from an image throws std::invalid_argument.
CheckReport check_program(const Program& program);

// For each instruction, whether the only secrets that it handles are declassified ones. The one
// that writes a value just before its `.declassify` counts too. None does in a program from an
// image.
std::vector<bool> declassified_instructions(const Program& program);

}  // namespace jali
