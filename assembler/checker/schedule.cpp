#include "assembler/checker/schedule.hpp"

#include <limits>
#include <utility>

namespace jali::checker {
namespace {

constexpr std::size_t kMaxStates = 8'000;
constexpr std::size_t kStateWork = 8;         // what copying or merging a state is worth
constexpr std::size_t kComparisonsAStep = 8;  // of two states' registers

// The start of a place that comes after all others. A path waits there if it goes back by a way
// that the flow graph did not foresee.
constexpr Rank kLast = std::numeric_limits<Rank>::max();

}  // namespace

Schedule::Schedule(const std::vector<FlowNode>& graph, const Effort& effort, const State& start)
    : graph_(graph), effort_(effort) {
  join(waiting_[{graph[0].rank}], std::make_unique<State>(start));
}

bool Schedule::exhausted() const {
  return given_up_ || work_ > effort_.budget || states_ > kMaxStates;
}

std::optional<std::size_t> Schedule::current_loop() const {
  if (loops_.empty()) return std::nullopt;
  return loops_.rbegin()->second.closing();
}

std::optional<Paths> Schedule::next() {
  if (waiting_.empty() || exhausted()) return std::nullopt;
  auto first = waiting_.extract(waiting_.begin());
  const Place& place = first.key();
  states_ -= first.mapped().paths.size();
  calls_.assign(place.begin() + (place.front() == kLast ? 1 : 0), place.end() - 1);
  if (first.mapped().closing) go_round(place, first.mapped());
  return std::move(first.mapped().paths);
}

void Schedule::go_round(const Place& place, Waiting& waiting) {
  // The loops that end before this one have been left.
  for (auto each = loops_.begin();
       each != loops_.end() && each->first < place && each->first.front() != kLast;
       each = loops_.erase(each)) {
    states_ -= each->second.states();
    work_ += kStateWork * each->second.states();
  }
  const std::size_t head = waiting.paths.front()->pc;
  Loop& loop =
      loops_.try_emplace(place, graph_, effort_, head, *waiting.closing, work_).first->second;
  std::size_t last_exit = 0;
  for (const auto& each : waiting_) last_exit = std::max(last_exit, each.second.since);
  const std::size_t comparisons = waiting_.size() + waiting.paths.size() * loop.states();
  states_ -= loop.states();
  given_up_ = !loop.go_round(waiting.paths, work_, last_exit);
  states_ += loop.states();
  work_ += 1 + comparisons / kComparisonsAStep;
}

void Schedule::add(std::unique_ptr<State> path, std::size_t from) {
  const FlowNode& node = graph_[path->pc];
  for (std::size_t reg = 1; reg < isa::kRegisters; ++reg) {
    Register& each = path->registers[reg];
    if (!node.live[reg]) each = {Interval::any(), each.secret, Fit::Loose};
  }

  Place there = calls_;
  const isa::Opcode opcode = graph_[from].step->opcode;
  const auto leave_call = [&](std::size_t pc) {
    there.erase(std::ranges::find(there, graph_[pc].rank), there.end());
  };
  if (opcode == isa::Opcode::Ret && path->pc > 0) leave_call(path->pc - 1);
  if (opcode == isa::Opcode::Call) {
    leave_call(from);  // which never returned, if it is under way
    there.push_back(graph_[from].rank);
  }
  there.push_back(node.rank);

  calls_.push_back(graph_[from].rank);
  const bool goes_back = there <= calls_;
  if (goes_back) there.back() = node.end_rank;
  if (goes_back && there <= calls_) there.insert(there.begin(), kLast);
  calls_.pop_back();

  Waiting& waiting = waiting_[std::move(there)];
  if (goes_back) waiting.closing = from;
  join(waiting, std::move(path));
}

void Schedule::join(Waiting& waiting, std::unique_ptr<State> path) {
  Paths& paths = waiting.paths;
  work_ += 1 + paths.size() / kComparisonsAStep;
  waiting.since = work_;
  const RegisterSet compared = waiting.crowded ? RegisterSet() : RegisterSet().set();
  const auto like =
      std::ranges::find_if(paths, [&](const auto& each) { return each->is_like(*path, compared); });
  if (like != paths.end()) {
    work_ += 2 * kStateWork;  // the copy, when they parted, and the merge
    (*like)->merge(*path);
    return;
  }
  paths.push_back(std::move(path));
  ++states_;
  if (waiting.crowded || paths.size() <= effort_.paths) return;
  waiting.crowded = true;
  states_ -= paths.size();
  for (auto& each : std::exchange(paths, {})) join(waiting, std::move(each));
}

}  // namespace jali::checker
