// The one SystemC platform of a process, which every board borrows in turn.
#pragma once

#include <jali/platform.h>

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>

#include "soc/cached_memory.hpp"
#include "soc/core_module.hpp"
#include "soc/dma_channel.hpp"
#include "soc/soc.hpp"

namespace jali::soc {

// All that a board keeps from one program to the next.
struct BoardState {
  std::unique_ptr<Device> core;
  Device* top = nullptr;  // the core, or the master in front of it
  CachedMemory memory{};
  std::array<bool, 2> dma_failed{};  // by direction
  TimeSpent spent{};
};

class Platform : public sc_core::sc_module {
 public:
  explicit Platform(const sc_core::sc_module_name& name);

  // Runs the kernel until the program returns or throws. The program is the host's process.
  void run(BoardState& board, const BoardSettings& settings, const Board::Observer& observer,
           const std::function<void()>& program);
  [[nodiscard]] bool busy() const { return board_ != nullptr; }

  // What the program may do, as in jali_platform.
  std::uint32_t read(std::uint32_t offset);
  void write(std::uint32_t offset, std::uint32_t value);
  void wait_for_interrupt(std::uint64_t cycles);
  void start_dma(jali_direction direction, std::size_t offset, std::size_t length);
  jali_dma_status dma_status(jali_direction direction);
  void reset_dma();

 private:
  using HostSocket = tlm_utils::simple_initiator_socket<Platform>;
  using MemorySocket = tlm_utils::simple_target_socket<Platform, 64>;

  // Stands for the current board's core, and keeps its exceptions from the kernel.
  struct Slot : Device {
    Device* core = nullptr;
    const Board::Observer* observer = nullptr;
    CycleTrace trace;
    std::exception_ptr failure;

    PortOutputs tick(const PortInputs& inputs, CycleTrace* unused) override;
  };

  [[noreturn]] void host();
  void run_program();
  void access_core(tlm::tlm_command command, std::uint32_t offset, std::uint32_t& value);
  void access_memory(Payload& payload, sc_core::sc_time& delay);

  // Does `action` after `lead` cycles, takes `cycles` or more in all, and adds them to `account`.
  void spend(std::uint64_t& account, std::uint64_t lead, std::uint64_t cycles,
             const std::function<void()>& action);

  sc_core::sc_time period_{10, sc_core::SC_NS};  // any would do: every figure is in cycles
  Slot slot_;
  CoreModule core_{"core", slot_, period_};
  std::array<DmaChannel, 2> dma_{DmaChannel("to_core", JALI_TO_CORE, period_),
                                 DmaChannel("from_core", JALI_FROM_CORE, period_)};
  HostSocket core_port_{"core_port"};
  std::array<HostSocket, 2> dma_ports_;
  std::array<MemorySocket, 2> memory_ports_;
  sc_core::sc_signal<bool> irq_{"irq"};
  sc_core::sc_signal<bool> never_{"never"};

  // Of the program that is running.
  BoardState* board_ = nullptr;
  BusTiming timing_;
  const std::function<void()>* program_ = nullptr;
  std::exception_ptr outcome_;
};

}  // namespace jali::soc
