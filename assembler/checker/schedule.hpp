// Decides which paths to follow next. The one that is least far on goes first, so that paths which
// have parted meet again, and go round a loop together.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "assembler/checker/loop.hpp"

namespace jali::checker {

class Schedule {
 public:
  Schedule(const std::vector<FlowNode>& graph, const Effort& effort, const State& start);

  // The paths at the next place. Nothing once all have ended, or the effort is exhausted.
  std::optional<Paths> next();

  // Puts by a path that came from the last `next`, and has just left the instruction at `from`.
  void add(std::unique_ptr<State> path, std::size_t from);

  void charge(std::size_t work) { work_ += work; }
  [[nodiscard]] bool exhausted() const;

  // The instruction that closes the outermost loop under way.
  [[nodiscard]] std::optional<std::size_t> current_loop() const;

 private:
  // The ranks of the calls under way, and then that of the instruction.
  using Place = std::vector<Rank>;

  struct Waiting {
    Paths paths;
    std::optional<std::size_t> closing;  // the instruction that sent them round a loop
    std::size_t since = 0;               // the work at which the last one came
    bool crowded = false;                // so that paths are no longer kept apart by registers
  };

  void join(Waiting& waiting, std::unique_ptr<State> path);
  void go_round(const Place& place, Waiting& waiting);

  const std::vector<FlowNode>& graph_;
  const Effort& effort_;
  std::map<Place, Waiting> waiting_;
  std::map<Place, Loop> loops_;
  Place calls_;  // of the paths being followed
  std::size_t work_ = 0;
  std::size_t states_ = 0;  // that wait, or that loops keep
  bool given_up_ = false;
};

}  // namespace jali::checker
