// What the commands that run a program share: its inputs, and how its result ends the command.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"

namespace jali::cli {

using Assignments = std::map<std::string, std::string>;

// `usage` is the option and the forms that it takes.
Assignments split_assignments(const std::vector<std::string>& arguments, std::string_view kind,
                              std::string_view usage);

Inputs parse_inputs(const std::vector<std::string>& arguments);

// A built-in program that is given none gets the first case that `bench` measures.
Inputs given_or_seeded_inputs(const ProgramArguments& arguments);

// Names the cause of any status but `ok` on standard error.
Exit conclude(const RunResult& result);

}  // namespace jali::cli
