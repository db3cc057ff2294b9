// A host that works the registers itself, for what the driver would never do.
#pragma once

#include "model/model.hpp"
#include "sim/bus_master.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {

using isa::Command;
using isa::State;
namespace reg = isa::reg;

inline constexpr std::string_view kBusyProgram = R"(.input msg, stream
    shake128
    absorb 0, 50
    absorb_stream
    sample_below 0, 24, 8380417
    squeeze 100, 90
    ntt 0, 0
    pack 0, 0, 23
    halt ok)";

class Host : public BusMaster {
 public:
  explicit Host(std::unique_ptr<Device> device = tested_lockstep()) : Host(device.get(), device) {}

  // A core with the lock wipes itself first.
  void restart() {
    reset();
    if (has_lock_) finish();
  }

  void load(std::string_view source) {
    std::uint32_t address = reg::kProgramWindow;
    for (const isa::Word& word : assemble(source, "test.s").code) {
      for (const std::uint64_t part : {word.low, word.low >> 32, word.high, word.high >> 32}) {
        write(address, static_cast<std::uint32_t>(part));
        address += 4;
      }
    }
  }

  void command(Command which) { write(reg::kCommand, static_cast<std::uint32_t>(which)); }
  State state() { return static_cast<State>(read(reg::kState)); }

  State finish() {
    const auto busy = [](State now) { return now == State::Running || now == State::Wiping; };
    for (int polls = 0; polls < 10'000 && busy(state()); ++polls) continue;
    return state();
  }

  // For driving the pins directly, between the master's accesses.
  Device& pins() { return *pins_; }

 private:
  Host(Device* pins, std::unique_ptr<Device>& device) : BusMaster(std::move(device)), pins_(pins) {
    reset();
    has_lock_ = (read(reg::kFeatures) & isa::kFeatureLock) != 0;
    restart();
  }

  Device* pins_;
  bool has_lock_ = false;
};

}  // namespace jali::test
