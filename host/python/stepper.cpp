#include "python/stepper.hpp"

#include <utility>

#include "model/model.hpp"

namespace jali::python {
namespace {

// Thrown through the model, to leave a run.
struct Abandon : std::exception {};

}  // namespace

Stepper::Stepper(Program program, Inputs inputs, const RunOptions& options, const isa::Build& build)
    : program_(std::move(program)),
      names_(program_),
      goal_([](const model::Snapshot& now) { return now.arrived; }),
      thread_([this, held = std::move(inputs), options, &build] { run(held, options, build); }) {
  await(Turn::Caller);
  if (!error_) return;
  thread_.join();
  std::rethrow_exception(error_);
}

Stepper::~Stepper() {
  abandoned_ = true;
  give(Turn::Run);
  thread_.join();
}

bool Stepper::advance(Goal goal, Order order, Poll poll) {
  goal_ = std::move(goal);
  while (!result_ && !error_) {
    give(Turn::Run);
    await(Turn::Caller);
    order_ = reached_ ? order : Order::Hardware;
    if (reached_) return true;
    poll();
  }
  if (error_) std::rethrow_exception(error_);
  return false;
}

const model::Snapshot& Stepper::snapshot() const {
  if (snapshot_) return *snapshot_;
  throw UsageError("the core has no state to show: " +
                   (result_ ? result_->message : "the run failed"));
}

tools::View Stepper::view() const {
  const model::Snapshot& now = snapshot();
  if (order_ == Order::Hardware) return {now.machine, now.memory, now.flag, now.pc};
  return {now.machine, &now.machine->memory, now.machine->failed, now.pc};
}

void Stepper::observe(const model::Snapshot& snapshot) {
  reached_ = goal_(snapshot);
  if (reached_ || (snapshot.cycle + 1) % kCyclesBetweenPolls == 0) {
    snapshot_ = snapshot;
    give(Turn::Caller);
    await(Turn::Run);
    if (abandoned_) throw Abandon();
    snapshot_.reset();
    reached_ = false;
  }
  if (!snapshot.last) return;
  // The host may wipe the core before the run returns.
  final_ = std::make_unique<model::Machine>(*snapshot.machine);
  snapshot_ = snapshot;
  snapshot_->machine = final_.get();
  snapshot_->memory = &final_->memory;
  snapshot_->flag = final_->failed;
}

void Stepper::run(const Inputs& inputs, const RunOptions& options, const isa::Build& build) {
  try {
    result_ = Runner(make_model(this, build)).run(program_, inputs, options);
  } catch (...) {
    error_ = std::current_exception();
  }
  give(Turn::Caller);
}

void Stepper::give(Turn turn) {
  const std::scoped_lock lock(mutex_);
  turn_ = turn;
  turn_changed_.notify_one();
}

void Stepper::await(Turn turn) {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return turn_ == turn; });
}

}  // namespace jali::python
