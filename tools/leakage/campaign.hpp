// Runs a program on the RTL many times, with its secrets fixed or random, and sums its switching.
#pragma once

#include <functional>

#include "isa/build.hpp"
#include "leakage/sums.hpp"
#include "runtime/parallel.hpp"
#include "stress/dice.hpp"

namespace jali::leakage {

struct Subject {
  const Program& program;
  const isa::Build& build;
  Inputs fixed;                        // all in memory
  std::function<Inputs(Dice&)> other;  // only its secrets are used; any thread may call it
  RunOptions options{};
};

struct Campaign {
  std::uint64_t seed = 0;
  std::uint32_t runs = 1000;  // over all shards; half are of each class
  std::uint32_t shard = 0;
  std::uint32_t shards = 1;
  unsigned jobs = 1;
  bool zero_masks = false;  // in the inputs and in the core
};

// A trace follows from the seed and its number alone. Throws UsageError unless every run halts.
Sums measure(const Subject& subject, const Campaign& campaign, const Progress& progress = {});

// Throws that, for a run that has not.
void require_halt(const RunResult& result);

}  // namespace jali::leakage
