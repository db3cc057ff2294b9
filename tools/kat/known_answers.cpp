#include "kat/known_answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assembler/assembler.hpp"
#include "kat/cases.hpp"
#include "runtime/builtins.hpp"
#include "runtime/runner.hpp"

namespace jali {
namespace {

using reference::Bytes;

class Programs {
 public:
  const Program& of(const kat::Step& step) {
    if (step.source.empty()) return builtin(step.program);
    auto known = by_source_.find(step.source);
    if (known == by_source_.end()) {
      known = by_source_.emplace(step.source, assemble(step.source, step.program)).first;
    }
    return known->second;
  }

 private:
  std::map<std::string, Program> by_source_;
};

std::string difference(const Bytes& got, const Bytes& expected) {
  if (got.size() != expected.size()) {
    return fmt::format("has {} bytes where the file has {}", got.size(), expected.size());
  }
  const auto [ours, theirs] = std::ranges::mismatch(got, expected);
  return fmt::format("has {:02x} at byte {} where the file has {:02x}", *ours, ours - got.begin(),
                     *theirs);
}

struct Findings {
  std::vector<std::string> problems;
  bool fault = false;
};

RunResult run_step(Runner& runner, const Program& program, const kat::Step& step,
                   const RunResult& last, const RunOptions& options) {
  Inputs inputs = step.inputs;
  if (step.takes_made_key) inputs["sk"] = last.outputs.at("sk");
  try {
    return runner.run(program, inputs, options);
  } catch (const UsageError& error) {
    if (step.valid) throw;
    return {.status = Status::Invalid, .message = error.what()};  // a key of the wrong length
  }
}

void judge(const kat::Step& step, const RunResult& result, Findings& findings) {
  if (!step.valid && result.status != Status::Fault) {
    if (result.status == Status::Ok) {
      findings.problems.push_back(step.program + ": ok, where the file says that it must fail");
    }
    return;
  }
  if (result.status != Status::Ok) {
    findings.fault = findings.fault || result.status == Status::Fault;
    findings.problems.push_back(
        fmt::format("{}: {}: {}", step.program, name_of(result.status), result.message));
    return;
  }
  const std::size_t before = findings.problems.size();
  for (const auto& [name, expected] : step.outputs) {
    const Bytes& got = result.outputs.at(name);
    if (got != expected) {
      findings.problems.push_back(
          fmt::format("{}: {} {}", step.program, name, difference(got, expected)));
    }
  }
  if (findings.problems.size() > before && !step.advice.empty()) {
    findings.problems.emplace_back(step.advice);
  }
}

}  // namespace

Tally run_known_answers(std::string_view text, std::string_view file_name, Runner& runner,
                        const Progress& progress) {
  return run_known_answers(text, file_name, std::span(&runner, 1), progress);
}

Tally run_known_answers(std::string_view text, std::string_view file_name,
                        std::span<Runner> runners, const Progress& progress,
                        const RunOptions& options) {
  const std::vector<kat::Case> cases = kat::read_cases(text, file_name);
  std::vector<Programs> programs(runners.size());
  std::vector<Findings> all_findings(cases.size());
  const auto run_case = [&](std::size_t index, std::size_t thread) {
    RunResult result;
    for (const kat::Step& step : cases[index].steps) {
      if (step.takes_made_key && result.status != Status::Ok) return;
      result = run_step(runners[thread], programs[thread].of(step), step, result, options);
      judge(step, result, all_findings[index]);
    }
  };
  for_each_index(cases.size(), runners.size(), run_case, progress);

  Tally tally;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const kat::Case& known = cases[index];
    const Findings& findings = all_findings[index];
    const std::string place = known.place + ": ";
    if (known.steps.empty()) {
      ++tally.skipped;
      tally.skips.push_back(place + known.skip_reason);
    } else if (findings.problems.empty()) {
      ++tally.passed;
    } else {
      ++tally.failed;
      if (findings.fault) ++tally.faults;
      tally.failures.push_back(fmt::format("{}{}", place, fmt::join(findings.problems, "; ")));
    }
  }
  return tally;
}

}  // namespace jali
