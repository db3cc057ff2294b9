// The operations that are split between host and core, each with one seeded case.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "offload/runs.hpp"

namespace jali::offload {

enum class Split : std::uint8_t { Software, Products, Whole };

struct Operation {
  std::string name;
  bool is_mix = false;             // of several programs, which a host runs over and over
  std::map<Split, Runs> splits{};  // those that use the core; not every scheme has both

  // On a Cortex-A72.
  std::uint64_t software_cycles = 0;
  std::uint64_t product_cycles = 0;  // of those; 0 with no such split
  bool extrapolated = false;         // from a published figure for another size
};

std::vector<std::string> operation_names();

// An unknown name throws UsageError.
Operation make_operation(const std::string& name);

// Runs a split that uses the core. Throws std::runtime_error if its bytes differ from software's.
Measurement measure(const Operation& operation, Split split, const BoardSettings& settings);

}  // namespace jali::offload
