// What each split costs on a system: simulated cycles for bus and core, published ones for the
// host.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "offload/operations.hpp"

namespace jali::offload {

struct System {
  std::string_view preset;
  double host_mhz = 0;
  double host_slowdown = 1;  // the host's cycles for one of a Cortex-A72's
  double core_mhz = 0;
  BusTiming bus{};  // a register access takes at least a cycle
};

inline constexpr std::array<System, 2> kPresets{{
    {.preset = "zynq-7020", .host_mhz = 667, .core_mhz = 100},
    {.preset = "zcu102", .host_mhz = 1200, .core_mhz = 200},
}};

// Times are in microseconds.
struct Cost {
  Split split = Split::Software;
  Transport transport = Transport::Registers;
  double host = 0;
  double driver = 0;  // of that
  double bus = 0;     // with loading programs
  double core = 0;
  Measurement measured{};

  // The time of a register access at which the split is as slow as software, if starting a DMA
  // transfer grows in proportion. Empty for software, and for a split that no bus would save.
  std::optional<double> break_even{};

  [[nodiscard]] double total() const { return host + bus + core; }
};

struct Estimate {
  std::string operation;
  std::uint64_t software_cycles = 0;  // these three as in Operation
  std::uint64_t product_cycles = 0;
  bool extrapolated = false;
  std::vector<Cost> costs{};  // software's first, and the master's last
};

std::string_view name_of(Split split);
std::string describe(const Cost& cost);  // as "whole, DMA"
std::string describe(const System& system);

// The same bus with another latency, in cycles.
BusTiming with_latency(const BusTiming& bus, std::uint32_t register_access);

Estimate estimate(const Operation& operation, const System& system);

}  // namespace jali::offload
