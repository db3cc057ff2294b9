// The core as a TLM-2.0 module, for any SystemC platform. docs/integrate/soc.md has its protocol.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/entropy_source.hpp"
#include "sim/stalls.hpp"
#include "soc/systemc.hpp"

namespace jali::soc {

// Attach one to a read of `stream_out` to learn how it ended.
struct StreamEnd : tlm::tlm_extension<StreamEnd> {
  std::size_t size = 0;  // the bytes that were read
  bool last = false;     // TLAST came with them

  [[nodiscard]] tlm::tlm_extension_base* clone() const override { return new StreamEnd(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    *this = static_cast<const StreamEnd&>(other);
  }
};

// Every transaction blocks for as many cycles as its handshakes take. Resetting or killing a
// process that waits on a stream withdraws its transaction.
//
// The module needs no sc_clock. It ticks the device in one go up to the kernel's next event, or
// until it has something to tell, which is both exact and fast. Like a clock, it never runs out of
// events.
class CoreModule : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<CoreModule> registers{"registers"};
  tlm_utils::simple_target_socket<CoreModule, 64> stream_in{"stream_in"};
  tlm_utils::simple_target_socket<CoreModule, 64> stream_out{"stream_out"};
  sc_core::sc_in<bool> reset{"reset"};  // active high, for two cycles or more
  sc_core::sc_out<bool> irq{"irq"};     // a cycle behind the pin

  // The device must outlive the module.
  CoreModule(const sc_core::sc_module_name& name, Device& device, const sc_core::sc_time& period);

  // With a seed, every channel holds back at random.
  void set_stalls(std::optional<std::uint64_t> seed);

 private:
  enum Channel : std::uint8_t { kAw, kW, kB, kAr, kR, kIn, kOut, kChannels };

  struct Progress {
    Payload* payload = nullptr;  // null unless a transaction is on the pins
    std::size_t bytes = 0;       // of a stream
    unsigned cycles = 0;         // of a register access
    bool address_taken = false;
    bool data_taken = false;
  };

  // What is behind a socket. It serves one transaction at a time.
  struct Port : Progress {
    bool in_use = false;
    sc_core::sc_event done;
    sc_core::sc_event freed;
  };

  void access_registers(Payload& payload, sc_core::sc_time& delay);
  void write_stream(Payload& payload, sc_core::sc_time& delay);
  void read_stream(Payload& payload, sc_core::sc_time& delay);
  static void serve(Port& port, Payload& payload, sc_core::sc_time& delay);

  void advance();
  void tick();
  void drive_registers();
  void drive_streams();
  void follow_registers(const PortOutputs& outputs);
  void follow_streams(const PortOutputs& outputs);
  void finish(Port& port, tlm::tlm_response_status status);

  Device& device_;
  sc_core::sc_time period_;
  Port lite_;
  Port in_;
  Port out_;
  PortInputs pins_;
  EntropySource entropy_;
  std::array<Stalls, kChannels> stalls_;
  bool irq_ = false;
  unsigned deltas_ = 0;      // waited so far for the rest of the platform to settle
  std::uint64_t ahead_ = 0;  // cycles ticked beyond the kernel's time
  bool news_ = false;        // the platform must see the last of them
};

}  // namespace jali::soc
