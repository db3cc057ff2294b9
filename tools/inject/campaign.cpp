#include "inject/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/number.hpp"
#include "stress/dice.hpp"

namespace jali::inject {
namespace {

constexpr std::uint64_t kDefaultRuns = 1000;
constexpr std::uint64_t kMostRuns = 20'000'000;  // of a shard, which keeps them all in memory

using Run = std::vector<Flip>;

class Plan {
 public:
  Plan(const Recording& recording, const Targets& targets, const Campaign& campaign)
      : targets_(targets),
        campaign_(campaign),
        cycles_(recording.end() - recording.start()),
        window_(std::min(campaign.window.value_or(cycles_), cycles_)) {}

  [[nodiscard]] std::vector<Run> runs() const {
    if (!campaign_.flips.empty()) return {named_run()};
    const bool whole = campaign_.window && !campaign_.runs;
    const std::uint64_t all = campaign_.runs.value_or(
        whole ? std::uint64_t{window_} * targets_.control.size() : kDefaultRuns);
    const std::uint64_t first = all * campaign_.shard / campaign_.shards;
    const std::uint64_t end = all * (campaign_.shard + 1) / campaign_.shards;
    if (end == first || end - first > kMostRuns) {
      throw UsageError(fmt::format("a shard must have from 1 to {} runs, and this one has {}",
                                   kMostRuns, end - first));
    }
    std::vector<Run> runs;
    for (std::uint64_t number = first; number < end; ++number) {
      runs.push_back(whole ? Run{nth_of_window(number)} : drawn_run(number));
    }
    return runs;
  }

 private:
  [[nodiscard]] Flip nth_of_window(std::uint64_t number) const {
    return {targets_.control[number / window_],
            cycles_ - 1 - static_cast<std::uint32_t>(number % window_)};
  }

  [[nodiscard]] Run drawn_run(std::uint64_t number) const {
    Dice dice(Dice(campaign_.seed).word() + number);
    const auto draw = [&](bool in_ram) {
      const auto& random_bits = in_ram ? targets_.used_ram : targets_.registers;
      const auto& bits = campaign_.window ? targets_.control : random_bits;
      return Flip{bits[dice.below(bits.size())], cycles_ - 1 - dice.below(window_)};
    };
    Run run{draw(number % 2 != 0)};
    if (campaign_.doubles) run.push_back(draw(dice.one_in(2)));
    std::ranges::stable_sort(run, {}, &Flip::cycle);
    return run;
  }

  [[nodiscard]] Run named_run() const {
    Run run;
    for (const std::string_view text : campaign_.flips) {
      const std::size_t at = std::min(text.rfind('@'), text.size());
      const auto bit = targets_.find(text.substr(0, at));
      const auto cycle = to_number<std::uint32_t>(text.substr(std::min(at + 1, text.size())));
      if (!bit)
        throw UsageError(
            fmt::format("'{}' names no bit of a register or a RAM, as NAME:BIT@CYCLE", text));
      if (!cycle || *cycle >= cycles_) {
        throw UsageError(
            fmt::format("'{}' must end with @ and a cycle from 0 to {}", text, cycles_ - 1));
      }
      run.push_back({*bit, *cycle});
    }
    std::ranges::stable_sort(run, {}, &Flip::cycle);
    return run;
  }

  const Targets& targets_;
  const Campaign& campaign_;
  std::uint32_t cycles_;
  std::uint32_t window_;
};

// Each thread has all flips of some bits.
std::vector<Verdict> sweep_all(const Recording& recording, const Targets& targets,
                               const std::vector<Run>& runs, unsigned jobs,
                               const Progress& progress) {
  std::vector<Verdict> verdicts(runs.size());
  for_each_index(jobs, jobs, [&](std::size_t job, std::size_t /*thread*/) {
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (runs[i][0].bit % 257 % jobs == job) numbers.push_back(i);
    }
    std::ranges::sort(numbers, {}, [&](std::size_t i) { return runs[i][0].cycle; });
    std::vector<Flip> flips(numbers.size());
    std::ranges::transform(numbers, flips.begin(), [&](std::size_t i) { return runs[i][0]; });
    std::vector<Verdict> found = sweep(recording, targets, flips, [&](std::size_t done) {
      if (progress && job == 0) progress(done * (runs.size() - 1) / flips.size(), runs.size());
    });
    for (std::size_t i = 0; i < found.size(); ++i) verdicts[numbers[i]] = std::move(found[i]);
  });
  if (progress) progress(runs.size(), runs.size());
  return verdicts;
}

}  // namespace

Report run(const Recording& recording, const Campaign& campaign, const Progress& progress) {
  const Targets targets(*make_bare_rtl(0, recording.subject().build), recording.states());
  const std::vector<Run> runs = Plan(recording, targets, campaign).runs();
  std::vector<Verdict> verdicts(runs.size());
  if (runs[0].size() == 1 && campaign.flips.empty()) {
    verdicts = sweep_all(recording, targets, runs, campaign.jobs, progress);
  } else {
    const auto work = [&](std::size_t i, std::size_t /*thread*/) {
      verdicts[i] = run_alone(recording, targets, runs[i]);
    };
    for_each_index(runs.size(), campaign.jobs, work, progress);
  }

  Report report{.runs = runs.size(),
                .register_bits = targets.registers.size(),
                .control_bits = targets.control.size(),
                .used_ram_bits = targets.used_ram.size()};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    ++report.outcomes[static_cast<std::size_t>(verdicts[i].outcome)];
    if (verdicts[i].outcome != Outcome::Harmful) continue;
    HarmfulRun& harmful = report.harmful.emplace_back(HarmfulRun{{}, verdicts[i].harm});
    for (const Flip& each : runs[i]) {
      harmful.flips.push_back(fmt::format("{}@{}", targets.name_of(each.bit), each.cycle));
    }
  }
  return report;
}

}  // namespace jali::inject
