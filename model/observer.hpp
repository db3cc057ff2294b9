// A view into the model, a cycle at a time, for the profiler and the debugger.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "model/meaning/machine.hpp"

namespace jali::model {

// Why a unit cannot go on.
enum class Cause : std::uint8_t {
  None,
  Slot,      // an earlier instruction has yet to finish with a slot
  Bytes,     // or with a line of byte memory
  Keccak,    // the permutation has yet to take a block, or to give one
  Sampler,   // which may still need the previous hash
  Message,   // from the host
  Bank,      // of polynomial memory
  BytePort,  // the port of byte memory that sampler, sponge and controller share
  Queue,     // is full
  Flag,      // an earlier instruction may still set it
  Engines,   // must all finish: at a halt or a trap, at a pause or a `wait`, and in serial mode
  Host,      // has yet to end a pause
};

struct Stall {
  Cause cause = Cause::None;
  std::uint16_t blocker = 0;  // for Slot, Bytes and Flag: the pc of the earlier instruction
  bool written = false;       // by that instruction; otherwise read
  std::uint32_t place = 0;    // the slot, the first byte, or the queue's isa::Engine
  std::uint32_t length = 0;   // in bytes

  auto operator<=>(const Stall&) const = default;
};

// What a unit did in one cycle.
struct Activity {
  enum class State : std::uint8_t { Busy, Stalled, Idle };

  State state = State::Idle;
  std::uint16_t pc = 0;
  std::uint64_t job = 0;  // tells one execution of an engine's instruction from the next
  Stall stall{};

  static Activity of(std::uint16_t pc, std::uint64_t job, const Stall& stall = {}) {
    return {stall.cause == Cause::None ? State::Busy : State::Stalled, pc, job, stall};
  }

  bool operator==(const Activity&) const = default;
};

inline constexpr std::size_t kUnits = 5;  // the controller and the engines, by isa::Engine

// Counts and activities are those of the cycle, and the state is what it left.
struct Snapshot {
  std::uint32_t cycle = 0;  // from 0
  std::array<Activity, kUnits> units{};
  bool permuting = false;       // Keccak ran a round
  std::uint16_t oldest_pc = 0;  // the first unfinished instruction, in program order

  // The controller's instruction, and whether it has only now become ready to execute. `machine`
  // then holds the results of exactly the instructions before it.
  std::uint16_t pc = 0;
  bool arrived = false;
  const Machine* machine = nullptr;

  // As the hardware has them, which is behind `machine`.
  const Memory* memory = nullptr;
  bool flag = false;

  bool last = false;  // of the run

  // Where `arrived` holds, lets a debugger change the machine. The hardware's memories get the
  // change when the run next pauses or ends.
  std::function<void(const std::function<void(Machine&)>&)> edit;
};

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Called at the end of each cycle of a run. It may throw, and the model then needs a reset.
  virtual void observe(const Snapshot& snapshot) = 0;
};

}  // namespace jali::model
