// A core that lasts from one run to the next. Call its methods without the GIL.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "runtime/runner.hpp"

namespace jali::python {

class Session {
 public:
  // `timed` says whether the board's bus takes time, so that end-to-end cycles mean something.
  explicit Session(std::unique_ptr<Board> board, bool timed = false)
      : runner_(std::move(board)), timed_(timed) {}

  [[nodiscard]] bool timed() const { return timed_; }

  // Threads take turns. `what` is a Program or a ResidentKey.
  template <typename What>
  RunResult run(What& what, const Inputs& inputs, const RunOptions& options) {
    const Turn turn(*this);
    if (!runner_) throw UsageError("the session is closed");
    return runner_->run(what, inputs, options);
  }

  void wipe() {
    const Turn turn(*this);
    if (runner_) runner_->wipe();
  }

  void close() {
    const Turn turn(*this);
    runner_.reset();
  }

 private:
  // A signal's handler runs inside a run, on the same thread.
  class Turn {
   public:
    explicit Turn(Session& session) : lock_(session.mutex_), busy_(session.busy_) {
      if (std::exchange(busy_, true)) throw UsageError("the session is in the middle of a run");
    }
    ~Turn() { busy_ = false; }

   private:
    std::scoped_lock<std::recursive_mutex> lock_;
    bool& busy_;
  };

  std::recursive_mutex mutex_;
  bool busy_ = false;
  std::optional<Runner> runner_;
  bool timed_;
};

}  // namespace jali::python
