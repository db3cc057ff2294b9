// The plainest Board: a host right at the core's pins, with a DMA engine that has no latency.
#pragma once

#include <memory>

#include "sim/board.hpp"

namespace jali {

// What becomes of an access that the core refuses: a BusError, or nothing, and a read gives 0.
enum class Refusals : std::uint8_t { Thrown, Lost };

// It ignores BoardSettings::timing. Its platform also works between calls of `run`.
std::unique_ptr<Board> make_direct_board(std::unique_ptr<Device> core,
                                         Refusals refusals = Refusals::Thrown);

}  // namespace jali
