// What a split asks of the core, and how long that takes on the SystemC platform.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reference/bytes.hpp"
#include "runtime/runner.hpp"

namespace jali::offload {

using reference::Bytes;
using Values = std::map<std::string, Bytes>;

struct Run {
  Program program;
  Inputs inputs;
  Values outputs;      // as software computes them
  std::string name{};  // of a built-in program
  bool wipes = false;
};

using Runs = std::vector<Run>;

// In core cycles, but for the instructions.
struct Measurement {
  std::uint64_t end_to_end = 0;
  std::uint64_t loading = 0;  // beyond that, for the programs that the core did not hold
  std::uint64_t running = 0;  // the sum of the core's own counts
  std::size_t runs = 0;
  std::uint64_t driver_instructions = 0;

  [[nodiscard]] std::uint64_t switched() const { return end_to_end + loading; }
};

// What the core did just before.
enum class Before : std::uint8_t { OtherPrograms, TheSameRuns };

// Throws std::runtime_error unless every run gives its outputs.
Measurement measure(const Runs& runs, Before before, const BoardSettings& board);

// Of all their wipes.
std::uint64_t wipe_cycles(const Runs& runs);

}  // namespace jali::offload
