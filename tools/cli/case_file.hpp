// Cases for any program, as JSON Lines: each is an object of hex strings, by input and output.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace jali::cli {

struct ProgramCase {
  std::string place;  // FILE:LINE
  Inputs inputs{};
  std::map<std::string, std::vector<std::uint8_t>> outputs{};  // those to compare
  Status status = Status::Ok;

  // Empty if the result is the one expected.
  [[nodiscard]] std::string complaint_about(const RunResult& result) const;
};

// At least one case, and each suits the program. Otherwise it throws UsageError, with the line.
std::vector<ProgramCase> read_case_file(const std::string& path, const Program& program,
                                        const CaseArguments& arguments);

}  // namespace jali::cli
