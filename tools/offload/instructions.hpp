// The driver's instructions for a call on a Cortex-A9, as `./dev instructions` has recorded them.
#pragma once

#include <cstdint>
#include <string_view>

namespace jali::offload {

struct Instructions {
  std::uint64_t loaded = 0;    // the program ran last
  std::uint64_t switched = 0;  // another did, and this one is still in the core
  std::uint64_t reloaded = 0;  // it is not
  std::uint64_t master = 0;    // in any of those cases, on a ring
  std::uint64_t copying = 0;   // more, in memcpy and memset
  std::uint64_t master_copying = 0;
};

// For a program with no record, the largest of each count.
Instructions driver_instructions(std::string_view program);

}  // namespace jali::offload
