#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <iostream>

#include "assembler/utf8.hpp"
#include "cli/workload.hpp"
#include "runtime/builtins.hpp"
#include "runtime/hex.hpp"

namespace jali::cli {
namespace {

Input parse_input(const std::string& name, const std::string& value) {
  if (value.starts_with('@')) return Input::from_file(value.substr(1));
  try {
    return from_hex(value);
  } catch (const UsageError& error) {
    std::error_code ignored;
    const std::string hint = std::filesystem::exists(value, ignored)
                                 ? fmt::format("; to read that file, write {}=@{}", name, value)
                                 : "";
    throw UsageError(fmt::format("input '{}': {}{}", name, error.what(), hint));
  }
}

}  // namespace

Assignments split_assignments(const std::vector<std::string>& arguments, std::string_view kind,
                              std::string_view usage) {
  constexpr std::size_t kLongestQuote = 40;
  Assignments assignments;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw UsageError(fmt::format("expected {}, not '{}{}'", usage,
                                   argument.substr(0, kLongestQuote),
                                   argument.size() > kLongestQuote ? "..." : ""));
    }
    const std::string name = argument.substr(0, equals);
    if (!assignments.emplace(name, argument.substr(equals + 1)).second) {
      throw UsageError(fmt::format("{} '{}' is given twice", kind, name));
    }
  }
  return assignments;
}

Inputs parse_inputs(const std::vector<std::string>& arguments) {
  Inputs inputs;
  for (const auto& [name, value] :
       split_assignments(arguments, "input", "--in NAME=HEX or --in NAME=@FILE")) {
    inputs[name] = parse_input(name, value);
  }
  return inputs;
}

Inputs given_or_seeded_inputs(const ProgramArguments& arguments) {
  return arguments.inputs.empty() && is_builtin(arguments.program)
             ? Workload(arguments.program).next_best_case()
             : parse_inputs(arguments.inputs);
}

Exit conclude(const RunResult& result) {
  if (!result.message.empty()) {
    std::cerr << fmt::format("jali: {}: {}\n", name_of(result.status), printable(result.message));
  }
  return exit_for(result.status);
}

}  // namespace jali::cli
