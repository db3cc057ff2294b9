// Runs a NIST known-answer file on the core and compares every result.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/parallel.hpp"
#include "runtime/runner.hpp"

namespace jali {

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;
  std::size_t faults = 0;  // of `failed`: the core trapped, ran out of cycles or diverged

  // One message for each failed or skipped case, as "FILE:LINE: cause" or "FILE: tcId N: cause".
  std::vector<std::string> failures;
  std::vector<std::string> skips;
};

// Takes an .rsp or ACVP file, and tells which from its contents. `file_name` is for messages, and
// to find the other half of an ACVP prompt or its answers. Throws UsageError, before any case runs,
// if the file is malformed, is of no known scheme, or holds no case that the core can run.
Tally run_known_answers(std::string_view text, std::string_view file_name, Runner& runner,
                        const Progress& progress = {});

// The same, with a thread for each runner. The tally does not depend on their number.
Tally run_known_answers(std::string_view text, std::string_view file_name,
                        std::span<Runner> runners, const Progress& progress = {},
                        const RunOptions& options = {});

}  // namespace jali
