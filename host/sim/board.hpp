// A simulated system around a core: what the C driver runs on.
#pragma once

#include <jali/platform.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "model/device.hpp"

namespace jali {

// In core cycles. Only the SystemC platform has these delays.
struct BusTiming {
  std::uint32_t register_access = 40;
  std::uint32_t dma_start = 100;
  double dma_bytes_per_cycle = 8;
};

// What moves a call's bytes.
enum class Transport : std::uint8_t { Registers, Dma, Master };

constexpr std::string_view name_of(Transport transport) {
  if (transport == Transport::Registers) return "registers";
  return transport == Transport::Dma ? "dma" : "master";
}

struct BoardSettings {
  bool dma = true;
  bool interrupt = true;
  BusTiming timing{};
  std::optional<std::uint64_t> stall_seed{};  // stalls every channel of the bus at random
  bool master = false;  // jali_master_top moves the bytes, whatever `dma` says; only on the soc

  void use(Transport transport) {
    dma = transport != Transport::Registers;
    master = transport == Transport::Master;
  }
};

class Board {
 public:
  using Observer = std::function<void(const CycleTrace&)>;
  using HostProgram = std::function<void(const jali_platform&)>;

  Board() = default;
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;
  virtual ~Board() = default;

  // Resets the core and the DMA engine. A board needs this before its first program, and after an
  // exception.
  virtual void reset() = 0;

  // The program gets the same object each time, whose clock counts core cycles. The core keeps its
  // state from one program to the next. `observer` may be empty, and otherwise sees every cycle.
  // Exceptions from the device, and a BusError, pass through the driver to the caller.
  virtual void run(const BoardSettings& settings, const Observer& observer,
                   const HostProgram& program) = 0;
};

}  // namespace jali
