// Programs by the names that a user gives them.
#pragma once

#include <string>

#include "assembler/program.hpp"
#include "cli/commands.hpp"

namespace jali::cli {

Program load_source(const std::string& path, const SourceArguments& arguments);
Program load_image(const std::string& path);

// A built-in program, or else a file of either kind.
Program load_program(const std::string& name, const SourceArguments& arguments);

}  // namespace jali::cli
