// The options that set the delays of the SystemC platform's bus.
#pragma once

#include <array>

#include "cli/options.hpp"
#include "sim/board.hpp"

namespace jali::cli {

inline constexpr std::array kBusOptions{"--register-cycles", "--dma-start-cycles",
                                        "--dma-bytes-per-cycle"};

// The command takes any bus from `fastest` to `slowest`.
inline void add_bus_options(CLI::App& command, BusTiming& bus, const BusTiming& fastest,
                            const BusTiming& slowest) {
  const auto [register_access, dma_start, dma_bytes_per_cycle] = kBusOptions;
  add_number(command, register_access, bus.register_access, fastest.register_access,
             slowest.register_access,
             fmt::format("The soc's cycles for a register access ({})", bus.register_access));
  add_number(command, dma_start, bus.dma_start, fastest.dma_start, slowest.dma_start,
             fmt::format("The soc's cycles to start a DMA transfer ({})", bus.dma_start));
  add_number(command, dma_bytes_per_cycle, bus.dma_bytes_per_cycle, slowest.dma_bytes_per_cycle,
             fastest.dma_bytes_per_cycle,
             fmt::format("The soc's DMA bandwidth ({})", bus.dma_bytes_per_cycle));
}

}  // namespace jali::cli
