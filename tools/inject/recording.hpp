// One call of a program through the driver: without a fault, and again from wherever one shows.
#pragma once

#include <functional>
#include <string>

#include "inject/targets.hpp"
#include "runtime/runner.hpp"

namespace jali::inject {

enum class Outcome : std::uint8_t {
  Masked,   // the result is the one without a fault
  Alert,    // the core raised it
  Refused,  // another status, or an error of the driver
  Hung,     // it had not ended at the limit
  Other,    // other outputs, which do no harm that the subject knows of
  Harmful
};

struct Flip {
  Bit bit;
  std::uint32_t cycle;  // of the run; the bit is flipped just before it
};

struct Verdict {
  Outcome outcome = Outcome::Masked;
  std::string harm{};
};

struct Subject {
  const Program& program;
  Inputs inputs;
  const isa::Build& build;
  RunOptions options{};
  // What is harmful in the outputs of a faulty run that ended `ok`, given the right ones, or "".
  std::function<std::string(const RunResult& faulty, const RunResult& right)> harm{};
};

// What the pins did in one cycle.
struct Pins {
  PortInputs in;
  PortOutputs out;
};

class Recording {
 public:
  // Locks a core that can be locked. Throws UsageError unless the program halts.
  explicit Recording(Subject subject);

  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const std::vector<Pins>& pins() const { return pins_; }

  // The cycles of the run itself.
  [[nodiscard]] std::size_t start() const { return start_; }
  [[nodiscard]] std::size_t end() const { return end_; }

  // The RTL's state at the run's start, and then after each `stride` cycles.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }

  // Follows `rtl`, which is about to do this one of the pins' cycles, as far as the verdict. It may
  // have a fault in it, and gets the `coming` ones on its way.
  [[nodiscard]] Verdict follow(BareRtl& rtl, std::size_t cycle, const Targets& targets,
                               std::span<const Flip> coming = {}) const;

 private:
  using Tick = std::function<PortOutputs(const PortInputs&)>;

  void record_on_model();
  void take_states();
  [[nodiscard]] Verdict call_driver(const Tick& tick) const;
  [[nodiscard]] Verdict judge(const RunResult& result) const;

  Subject subject_;
  std::vector<Pins> pins_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  RunResult right_;
  std::vector<bool> right_answers_;
  std::vector<State> states_;
  std::size_t stride_ = 0;
};

}  // namespace jali::inject
