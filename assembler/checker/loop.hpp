// One execution of a loop. It is followed round by round at first. Then it is summarised: the
// registers that change get intervals that cover all later rounds, so that following it ends.
#pragma once

#include <vector>

#include "assembler/checker/effort.hpp"
#include "assembler/checker/flow_graph.hpp"

namespace jali::checker {

class Loop {
 public:
  // `closing` is the instruction that goes back to `head`, and `work` is the work done so far.
  Loop(const std::vector<FlowNode>& graph, const Effort& effort, std::size_t head,
       std::size_t closing, std::size_t work);

  // Replaces the paths that go round again by those that remain to be followed. `last_exit` is the
  // work at which a path last went on beyond the loop. Returns false if the effort will not do.
  bool go_round(Paths& paths, std::size_t work, std::size_t last_exit);

  [[nodiscard]] std::size_t closing() const { return closing_; }
  [[nodiscard]] std::size_t states() const { return seen_.size(); }

 private:
  // A path that has been followed from the head, or is due to be.
  struct Seen {
    std::unique_ptr<State> state;
    bool due = false;
    unsigned widenings = 0;
  };

  [[nodiscard]] Seen* find_like(const State& state);
  [[nodiscard]] bool is_time_to_summarise(const Paths& paths, std::size_t spent);
  [[nodiscard]] bool would_exhaust_budget(const State& state, std::size_t spent) const;
  void summarise(Paths& paths);
  void widen(Seen& seen, const State& state) const;
  [[nodiscard]] Interval widened(std::size_t reg, Interval before, const State& state,
                                 unsigned widenings) const;

  const std::vector<FlowNode>& graph_;
  const Effort& effort_;
  const FlowNode& head_;
  std::size_t closing_;
  std::size_t started_;
  bool repetitive_;          // every round uses the same addresses
  bool open_ended_ = false;  // some paths have left it while others went on
  RegisterSet kept_apart_;   // paths that differ in these are not summarised together
  std::size_t rounds_ = 0;
  std::optional<std::size_t> most_seen_;  // once it is being summarised
  std::vector<Seen> seen_;
};

}  // namespace jali::checker
