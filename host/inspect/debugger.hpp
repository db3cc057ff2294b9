// A debugger with gdb's commands, on the model.
#pragma once

#include <iosfwd>

#include "isa/build.hpp"
#include "runtime/runner.hpp"

namespace jali::tools {

struct Console {
  std::istream& commands;
  std::ostream& out;
  std::ostream& errors;
  bool interactive = false;  // it prompts, and an empty line repeats a step
};

struct Session {
  Status status = Status::Ok;  // of the last run, if it ended
  bool had_errors = false;     // a command was refused
};

// Obeys commands until `quit` or the end of input. Throws UsageError if the inputs do not suit.
Session debug(const Program& program, const Inputs& inputs, const RunOptions& options,
              const Console& console, const isa::Build& build = isa::standard_build());

}  // namespace jali::tools
