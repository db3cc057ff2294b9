// Lets Python's signal handlers in on a long run.
#pragma once

#include "runtime/runner.hpp"

namespace jali::python {

// Called every so many cycles. It may throw.
using Poll = void (*)();
inline constexpr std::uint32_t kCyclesBetweenPolls = 1U << 16;

// As Runner(backend). An exception from `poll` ends the run.
Runner polling_runner(Backend backend, Poll poll);

}  // namespace jali::python
