// What the commands that run a program share: its inputs, and how its result ends the command.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "runtime/file.hpp"
#include "runtime/key_file.hpp"  // IWYU pragma: export
#include "stress/dice.hpp"

namespace jali::cli {

using Assignments = std::map<std::string, std::string>;

// `usage` is the option and the forms that it takes.
Assignments split_assignments(const std::vector<std::string>& arguments, std::string_view kind,
                              std::string_view usage);

// Opens no file. with_raw_keys comes next.
Inputs parse_inputs(const Program& program, const std::vector<std::string>& arguments);

// Any bytes for each input that the program needs, from its first combination.
Inputs seeded_inputs(const Program& program, Dice& dice);

// What parse_inputs gave, all in memory, for a command that runs it many times.
Inputs repeatable_inputs(const ProgramArguments& arguments, const Program& program, Inputs inputs);

// A built-in program that is given none gets the first case that `bench` measures.
Inputs given_or_seeded_inputs(const ProgramArguments& arguments, const Program& program);

// All that the run reads.
std::vector<NamedFile> files_read(const ProgramArguments& arguments, const Program& program,
                                  const Inputs& inputs);

// Whether a record of the run, such as a waveform, may show a secret.
bool may_handle_secrets(const Program& program);

// Puts the warnings, and the cause of any status but `ok`, on standard error.
Exit conclude(const RunResult& result, const Inputs& inputs);

}  // namespace jali::cli
