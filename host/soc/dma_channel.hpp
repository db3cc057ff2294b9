// One direction of a DMA engine that fails where Xilinx's AXI DMA would.
#pragma once

#include <jali/platform.h>

#include <cstdint>

#include "soc/core_module.hpp"

namespace jali::soc {

class DmaChannel : public sc_core::sc_module {
 public:
  // Offsets on `control`.
  static constexpr std::uint64_t kStatus = 0;  // read: a jali_dma_status, in 32 bits
  static constexpr std::uint64_t kStart = 8;   // write: a Transfer

  // The AXI DMA's length register has 14 bits unless it is configured for more.
  static constexpr std::uint64_t kMostBytes = (1 << 14) - 1;

  struct Transfer {
    std::uint64_t address = 0;
    std::uint64_t length = 0;
  };

  tlm_utils::simple_target_socket<DmaChannel> control{"control"};
  tlm_utils::simple_initiator_socket<DmaChannel, 64> memory{"memory"};
  tlm_utils::simple_initiator_socket<DmaChannel, 64> stream{"stream"};

  DmaChannel(const sc_core::sc_module_name& name, jali_direction direction,
             const sc_core::sc_time& period);

  // Drops any transfer, and returns the status that the channel had. Call it from a process.
  jali_dma_status reset(jali_dma_status status = JALI_DMA_IDLE);

  void set_bandwidth(double bytes_per_cycle) { bytes_per_cycle_ = bytes_per_cycle; }

 private:
  void access(Payload& payload, sc_core::sc_time& delay);
  void start(const Transfer& transfer);
  [[noreturn]] void work();
  bool move();

  jali_direction direction_;
  sc_core::sc_time period_;
  double bytes_per_cycle_ = 8;
  jali_dma_status status_ = JALI_DMA_IDLE;
  Transfer transfer_;
  sc_core::sc_event started_;
  sc_core::sc_process_handle worker_;
};

}  // namespace jali::soc
