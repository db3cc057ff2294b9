// Programs by the names that a user gives them.
#pragma once

#include <string>
#include <vector>

#include "assembler/program.hpp"
#include "cli/commands.hpp"
#include "runtime/file.hpp"

namespace jali::cli {

Program load_source(const std::string& path, const SourceArguments& arguments);
Program load_image(const std::string& path);

bool names_a_file(const std::string& name);  // and not a built-in program, nor a misspelt one
void refuse_source_options(const SourceArguments& arguments);

// A built-in program, or else a file of either kind.
Program load_program(const std::string& name, const SourceArguments& arguments);

// The file that a program was loaded from, and those that it includes.
std::vector<NamedFile> source_files(const std::string& path, const Program& program);

}  // namespace jali::cli
