// What can be seen of a run on the model without seeing any value.
#pragma once

#include <cstdint>

#include "runtime/runner.hpp"

namespace jali::test {

// A digest of the run's length, of every event's cycle and address, and of what each instruction
// reads. A run that takes very long is cut short.
std::uint64_t trace_of(const Program& program, const Inputs& inputs);

}  // namespace jali::test
