// A SystemC platform shaped like a Zynq system, as a Board.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/board.hpp"

namespace jali {

// What the host was doing, in core cycles. The three add up to the board's clock.
struct TimeSpent {
  std::uint64_t registers = 0;  // on the core's registers and windows
  std::uint64_t dma = 0;        // starting, polling and resetting the DMA engine
  std::uint64_t waiting = 0;    // asleep until the interrupt

  bool operator==(const TimeSpent&) const = default;
};

// A process has one SystemC kernel, so its boards take turns: run() waits for any other thread's.
// A DMA transfer that outlasts its program fails.
class Soc : public Board {
 public:
  // Since the board was made.
  [[nodiscard]] virtual TimeSpent time_spent() const = 0;
};

// What simulates the bus master, which is in front of the core while BoardSettings::master is set.
enum class MasterKind : std::uint8_t { Model, Rtl, Lockstep };

// Throws UsageError, saying how to get it, in a build without SystemC.
std::unique_ptr<Soc> make_soc(std::unique_ptr<Device> core, MasterKind master = MasterKind::Model);

}  // namespace jali
