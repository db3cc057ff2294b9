// A run on the model that goes on only when told to.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "inspect/inspector.hpp"
#include "runtime/backend.hpp"

namespace jali::python {

// Called every so many cycles. It may throw.
using Poll = void (*)();

// The model calls its observer and cannot return halfway, so the run has a thread of its own. That
// thread and the caller take turns. Only one caller may use a Stepper at a time.
class Stepper final : private model::Observer {
 public:
  // Asked at the end of each cycle whether to stop there.
  using Goal = std::function<bool(const model::Snapshot&)>;

  // Which state a stop shows: docs/program/debugger.md tells them apart.
  enum class Order : std::uint8_t { Program, Hardware };

  // Stops before the first instruction. Throws UsageError if the inputs do not suit.
  Stepper(Program program, Inputs inputs, const RunOptions& options, const isa::Build& build);
  ~Stepper() override;

  // Returns false if the run has ended. If `poll` throws, the run stays stopped where it is.
  bool advance(Goal goal, Order order, Poll poll);

  [[nodiscard]] const tools::Names& names() const { return names_; }
  [[nodiscard]] const std::optional<RunResult>& result() const { return result_; }

  // Of the latest stop, or of the halt. Both throw UsageError after a run that never reached one.
  [[nodiscard]] const model::Snapshot& snapshot() const;
  [[nodiscard]] tools::View view() const;

 private:
  enum class Turn : std::uint8_t { Caller, Run };

  void observe(const model::Snapshot& snapshot) override;
  void run(const Inputs& inputs, const RunOptions& options, const isa::Build& build);
  void give(Turn turn);
  void await(Turn turn);

  Program program_;
  tools::Names names_;

  Goal goal_;
  Order order_ = Order::Program;
  bool reached_ = false;
  bool abandoned_ = false;

  std::optional<model::Snapshot> snapshot_;
  std::unique_ptr<model::Machine> final_;
  std::optional<RunResult> result_;
  std::exception_ptr error_;

  std::mutex mutex_;
  std::condition_variable turn_changed_;
  Turn turn_ = Turn::Run;
  std::thread thread_;
};

}  // namespace jali::python
