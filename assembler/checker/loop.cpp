#include "assembler/checker/loop.hpp"

#include <bit>
#include <utility>

namespace jali::checker {
namespace {

constexpr unsigned kPatientWidenings = 2;  // in which a register may settle by itself
constexpr unsigned kMostWidenings = 8;     // after which one that still grows can hold anything

Interval limit_of(const Step& step, const State& state) {
  const Operand& limit = step[isa::field::kX];
  return (Interval::of(limit.constant) + state.registers[limit.reg].range).unwrapped();
}

}  // namespace

Loop::Loop(const std::vector<FlowNode>& graph, const Effort& effort, std::size_t head,
           std::size_t closing, std::size_t work)
    : graph_(graph),
      effort_(effort),
      head_(graph[head]),
      closing_(closing),
      started_(work),
      repetitive_((head_.steering & head_.written_in_loop).none()),
      kept_apart_(head_.steering | ~head_.written_in_loop) {}

bool Loop::go_round(Paths& paths, std::size_t work, std::size_t last_exit) {
  ++rounds_;
  open_ended_ |= last_exit > started_;
  std::erase_if(paths, [&](const auto& path) {
    return std::ranges::any_of(seen_, [&](const Seen& each) { return each.state->covers(*path); });
  });
  if (paths.empty()) return true;
  for (const auto& path : paths) path->doubtful |= open_ended_ && rounds_ >= kManyRounds;

  const std::size_t spent = work - started_;
  if (!most_seen_ && is_time_to_summarise(paths, spent)) {
    most_seen_ = seen_.size() + paths.size() + effort_.variants;
  }
  if (most_seen_) {
    summarise(paths);
    if (seen_.size() <= *most_seen_) return true;
    kept_apart_.reset();
    return effort_.loop_work != kUnlimited;
  }
  // As in Brent's search for a cycle, which finds one of any length.
  if (std::has_single_bit(rounds_)) {
    seen_.clear();
    for (const auto& path : paths) seen_.push_back({std::make_unique<State>(*path)});
  }
  return !would_exhaust_budget(*paths.front(), spent);
}

Loop::Seen* Loop::find_like(const State& state) {
  const auto found = std::ranges::find_if(
      seen_, [&](const Seen& each) { return each.state->is_like(state, kept_apart_); });
  return found == seen_.end() ? nullptr : &*found;
}

bool Loop::is_time_to_summarise(const Paths& paths, std::size_t spent) {
  if (spent > effort_.loop_work) return true;
  const bool is_long = (repetitive_ && spent >= effort_.repetitive_work) ||
                       (open_ended_ && rounds_ >= effort_.open_rounds);
  return is_long &&
         std::ranges::any_of(paths, [&](const auto& path) { return find_like(*path) != nullptr; });
}

// Giving up early leaves the user waiting less.
bool Loop::would_exhaust_budget(const State& state, std::size_t spent) const {
  const Step& step = *graph_[closing_].step;
  if (step.opcode != isa::Opcode::Loop || repetitive_ || open_ended_ ||
      effort_.loop_work != kUnlimited || spent < effort_.budget / 64) {
    return false;
  }
  const std::int64_t left = limit_of(step, state).low - state.registers[step.rd].range.high;
  return std::cmp_greater(left, effort_.budget * rounds_ / spent);
}

void Loop::summarise(Paths& paths) {
  for (auto& path : paths) {
    if (Seen* like = find_like(*path); like == nullptr) {
      seen_.push_back({std::move(path), true});
    } else if (like->due) {
      like->state->merge(*path);
    } else {
      widen(*like, *path);
    }
  }
  paths.clear();
  for (Seen& each : seen_) {
    if (std::exchange(each.due, false)) paths.push_back(std::make_unique<State>(*each.state));
  }
}

void Loop::widen(Seen& seen, const State& state) const {
  const auto before = seen.state->registers;
  // The rounds so far have been followed, so the summary need not know what they had yet to write.
  if (seen.widenings == 0) {
    *seen.state = state;
  } else {
    for (std::size_t slot = 0; slot < state.ranges.size(); ++slot) {
      Range& range = seen.state->ranges[slot];
      if (seen.widenings > kPatientWidenings && !range.holds(state.ranges[slot])) range = {};
    }
    seen.state->merge(state);
  }
  for (std::size_t reg = 0; reg < before.size(); ++reg) {
    if (before[reg].range.holds(state.registers[reg].range)) continue;
    Register& grown = seen.state->registers[reg];
    grown = {widened(reg, before[reg].range, *seen.state, seen.widenings), grown.secret,
             Fit::Widened};
  }
  ++seen.widenings;
  seen.due = true;
}

// An end that has moved goes on to the next number that the loop compares the register with.
Interval Loop::widened(std::size_t reg, Interval before, const State& state,
                       unsigned widenings) const {
  const Interval now = state.registers[reg].range;
  if (before.wraps() || now.wraps() || widenings >= kMostWidenings) return Interval::any();
  Interval wide = Interval::any();
  bool is_limited = false;
  for (const std::size_t pc : head_.limits) {
    const Step& step = *graph_[pc].step;
    if (step.rd != reg) continue;
    is_limited = true;
    const auto [low, high] = limit_of(step, state);
    for (const std::int64_t stop : {low, low + 1, high - 1, high}) {
      if (stop <= now.low) wide.low = std::max(wide.low, stop);
      if (stop >= now.high) wide.high = std::min(wide.high, stop);
    }
  }
  if (!is_limited && head_.steering[reg] && widenings < kPatientWidenings) return now;
  return {now.low < before.low ? wide.low : now.low, now.high > before.high ? wide.high : now.high};
}

}  // namespace jali::checker
