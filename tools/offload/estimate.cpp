#include "offload/estimate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace jali::offload {
namespace {

// Past this many cycles an operation is nearly all latency, and so grows in proportion to it.
constexpr double kLongestSimulation = 1e6;

struct Point {
  double latency;
  double cycles;
};

// The latency at which `simulate` gives `budget` cycles, by false position, to about 2%.
std::optional<double> solve(const std::function<double(std::uint32_t)>& simulate, Point known,
                            double budget) {
  const auto at = [&simulate](double latency) {
    const auto whole = static_cast<std::uint32_t>(std::lround(latency));
    return Point{static_cast<double>(whole), simulate(whole)};
  };
  const double target = std::min(budget, std::max(kLongestSimulation, known.cycles));
  Point low = known.cycles <= target ? known : at(1);
  if (low.cycles > target) return std::nullopt;
  Point high = known;
  while (high.cycles <= target) {
    low = high;
    high = at(low.latency * std::max(2.0, 1.25 * target / low.cycles));
  }

  constexpr unsigned kMostSteps = 12;
  double latency = 0;
  for (unsigned step = 0; step < kMostSteps; ++step) {
    const double share = (target - low.cycles) / (high.cycles - low.cycles);
    const double before = std::exchange(latency, std::lerp(low.latency, high.latency, share));
    if (high.latency - low.latency <= 1 || std::abs(latency - before) <= 0.005 * latency) break;
    const Point middle = at(std::clamp(latency, low.latency + 1, high.latency - 1));
    (middle.cycles <= target ? low : high) = middle;
  }
  return latency * budget / target;
}

// `rest` is the host's time beside the driver's.
void fill(Cost& cost, const Operation& operation, const System& system, double software,
          double rest) {
  const auto run = [&](std::uint32_t latency) {
    BoardSettings board{.timing = with_latency(system.bus, latency)};
    board.use(cost.transport);
    return measure(operation, cost.split, board);
  };
  cost.measured = run(system.bus.register_access);
  cost.driver = static_cast<double>(cost.measured.driver_instructions) / system.host_mhz;
  cost.host = rest + cost.driver;
  const auto cycles = static_cast<double>(cost.measured.switched());
  cost.core += static_cast<double>(cost.measured.running) / system.core_mhz;
  cost.bus = (cycles / system.core_mhz) - cost.core;
  const auto latency =
      solve([&](std::uint32_t each) { return static_cast<double>(run(each).switched()); },
            {static_cast<double>(system.bus.register_access), cycles},
            (software - cost.host) * system.core_mhz);
  if (latency) cost.break_even = *latency / system.core_mhz;
}

}  // namespace

std::string_view name_of(Split split) {
  if (split == Split::Software) return "software";
  return split == Split::Products ? "products" : "whole";
}

std::string describe(const Cost& cost) {
  if (cost.split == Split::Software) return "software";
  return fmt::format("{}, {}", name_of(cost.split),
                     cost.transport == Transport::Dma ? "DMA" : name_of(cost.transport));
}

std::string describe(const System& system) {
  return fmt::format(
      "host at {:g} MHz, taking {:g} × a Cortex-A72's cycles; core at {:g} MHz; {} cycles for a "
      "register access, {} to start DMA, {:g} bytes a cycle",
      system.host_mhz, system.host_slowdown, system.core_mhz, system.bus.register_access,
      system.bus.dma_start, system.bus.dma_bytes_per_cycle);
}

BusTiming with_latency(const BusTiming& bus, std::uint32_t register_access) {
  const std::uint64_t dma_start =
      std::uint64_t{bus.dma_start} * register_access / bus.register_access;
  return {register_access, static_cast<std::uint32_t>(dma_start), bus.dma_bytes_per_cycle};
}

Estimate estimate(const Operation& operation, const System& system) {
  const auto on_host = [&system](std::uint64_t cycles) {
    return static_cast<double>(cycles) * system.host_slowdown / system.host_mhz;
  };
  const double software = on_host(operation.software_cycles);
  Estimate result{operation.name,
                  operation.software_cycles,
                  operation.product_cycles,
                  operation.extrapolated,
                  {{.host = software}}};

  for (const auto& [split, runs] : operation.splits) {
    const double wipes = static_cast<double>(wipe_cycles(runs)) / system.core_mhz;
    const double rest = split == Split::Whole ? 0 : software - on_host(operation.product_cycles);
    for (const Transport transport : {Transport::Registers, Transport::Dma, Transport::Master}) {
      Cost cost{.split = split, .transport = transport, .core = wipes};
      fill(cost, operation, system, software, rest);
      result.costs.push_back(cost);
    }
  }
  // The first release's splits keep their places.
  std::ranges::stable_partition(
      result.costs, [](const Cost& cost) { return cost.transport != Transport::Master; });
  return result;
}

}  // namespace jali::offload
