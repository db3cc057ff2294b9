// What the end-to-end tests share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "kat/known_answers.hpp"
#include "reference/bytes.hpp"
#include "reference/hash.hpp"
#include "runtime/builtins.hpp"
#include "runtime/runner.hpp"
#include "tb/catch.hpp"
#include "tb/samples.hpp"
#include "tb/tested_build.hpp"

namespace jali::test {

using reference::Bytes;
using Outputs = std::map<std::string, Bytes>;

inline Bytes flipped(Bytes bytes, std::size_t index) {
  bytes.at(index) ^= 1U << index % 8;
  return bytes;
}

// Requires `ok` with just these outputs, and returns the cycles.
inline std::uint32_t expect_ok(const RunResult& result, const Outputs& outputs = {}) {
  INFO(result.message);
  REQUIRE(name_of(result.status) == "ok");
  REQUIRE(result.outputs.size() == outputs.size());
  for (const auto& [output, expected] : outputs) {
    CAPTURE(output);
    const bool as_expected = result.outputs.at(output) == expected;  // too long to print
    REQUIRE(as_expected);
  }
  return result.cycles;
}

inline void expect_invalid(const RunResult& result) {
  INFO(result.message);
  REQUIRE(name_of(result.status) == "invalid");
  REQUIRE(result.outputs.empty());
}

inline void expect_verdict(const RunResult& result, bool valid) {
  if (valid) {
    expect_ok(result);
  } else {
    expect_invalid(result);
  }
}

// Runs a known-answer file in lockstep.
inline void expect_all_pass(std::string_view text, std::size_t cases,
                            std::string_view file = "file") {
  Runner runner(tested_lockstep());
  const Tally tally = run_known_answers(text, file, runner);
  INFO((tally.failures.empty() ? "" : tally.failures.front()));
  CHECK(tally.failed == 0);
  CHECK(tally.skipped == 0);
  CHECK(tally.passed == cases);
}

}  // namespace jali::test
