// jali_controller: steps through the program, and has each instruction's result worked out as it
// leaves, which is in program order.
#pragma once

#include <optional>
#include <span>

#include "model/meaning/machine.hpp"
#include "model/timing/dispatcher.hpp"

namespace jali::model {

struct Outcome {
  isa::State state = isa::State::Idle;
  isa::Fault fault = isa::Fault::None;
  std::uint16_t fault_pc = 0;
  ByteRange request{};  // what a pause asks the host to fill or fetch
};

class Controller {
 public:
  explicit Controller(bool serial = false) : serial_(serial) {}

  // Has a value in the run's last cycle, and in the one that pauses it.
  std::optional<Outcome> tick(Cycle& cycle, std::span<const isa::Word> program, Machine& machine,
                              Dispatcher& dispatcher);

  // Ends a pause.
  void resume() { go_to(Step::Resume, 1); }

  // A debugger has changed what the instruction's operands follow from.
  void prepare_again() { stale_ = true; }

  // The fail flag as the hardware has it, which is behind the machine's.
  void raise_flag(const Cycle& cycle, Unit unit, std::uint16_t pc);

  // For an observer. `stall` tells what holds up the tick that is about to come.
  [[nodiscard]] Stall stall(const Cycle& cycle, const Machine& machine,
                            const Dispatcher& dispatcher) const;
  [[nodiscard]] bool preparing() const { return step_ == Step::Prepare; }
  [[nodiscard]] bool paused() const { return step_ == Step::Paused; }
  [[nodiscard]] std::uint16_t pc() const { return pc_; }
  [[nodiscard]] bool flag() const { return flag_; }

 private:
  enum class Step : std::uint8_t {
    Prepare,
    Execute,
    Await,
    Ask,
    Stream,
    Drain,
    Resume,
    Finish,
    Paused
  };

  // Cycles before Check: Read, and after a jump Fetch and Latch too.
  static constexpr unsigned kBeforeNext = 1;
  static constexpr unsigned kBeforeTarget = 3;

  [[nodiscard]] bool stops() const;
  std::optional<Outcome> finish(const Cycle& cycle);
  void complete(const Cycle& cycle, Machine& machine);
  [[nodiscard]] bool must_wait(const Machine& machine, const Dispatcher& dispatcher) const;
  void queue(Machine& machine, Dispatcher& dispatcher);
  void run_control(const Cycle& cycle, Machine& machine);
  void write_register(const Cycle& cycle, Machine& machine, std::uint32_t value) const;
  void go_on(std::optional<std::uint32_t> target = {});
  void go_to(Step step, unsigned delay);

  bool serial_;
  Step step_ = Step::Prepare;
  unsigned delay_ = kBeforeTarget;  // cycles before the step acts
  std::uint16_t pc_ = 0;
  Operation operation_;
  unsigned bytes_read_ = 0;  // by a load
  bool may_go_ = false;      // as the dispatcher stood a cycle ago
  bool stale_ = false;
  bool flag_ = false;
};

}  // namespace jali::model
