// Runs of one call, each with a flipped bit of the RTL, sorted by what comes of them.
#pragma once

#include <array>
#include <optional>

#include "inject/sweep.hpp"

namespace jali::inject {

struct Campaign {
  std::uint64_t seed = 0;
  // By default 1,000, and with a window every bit in every cycle of it.
  std::optional<std::uint64_t> runs{};
  std::optional<std::uint32_t> window{};  // only control bits, in this many last cycles
  bool doubles = false;                   // two flips in each run
  std::uint32_t shard = 0;
  std::uint32_t shards = 1;
  unsigned jobs = 1;
  std::vector<std::string> flips{};  // if there are any, the one run has these: NAME:BIT@CYCLE
};

struct HarmfulRun {
  std::vector<std::string> flips;
  std::string harm;
};

struct Report {
  std::uint64_t runs = 0;
  std::array<std::uint64_t, 6> outcomes{};  // by Outcome
  std::vector<HarmfulRun> harmful{};
  std::size_t register_bits = 0;
  std::size_t control_bits = 0;
  std::size_t used_ram_bits = 0;
};

inline constexpr std::array kOutcomeNames{"masked", "alert", "refused", "hung", "other", "harmful"};

// Even runs flip a register, and odd ones a RAM. A run's flips depend only on the seed and its
// number.
Report run(const Recording& recording, const Campaign& campaign, const Progress& progress = {});

}  // namespace jali::inject
