#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <map>
#include <optional>

#include "assembler/utf8.hpp"
#include "cli/case_file.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/programs.hpp"
#include "cli/progress.hpp"
#include "cli/workload.hpp"
#include "model/model.hpp"
#include "published/published.hpp"
#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"
#include "runtime/manifest.hpp"
#include "sim/rtl_device.hpp"

namespace jali::cli {
namespace {

constexpr std::string_view kMeanSuffix = "-mean";
constexpr std::size_t kMedianOf = 5;

struct Figures {
  std::string name;
  std::uint32_t cycles = 0;
  std::uint32_t serial_cycles = 0;

  [[nodiscard]] std::optional<std::uint32_t> paper_cycles() const {
    return published::paper_cycles(name);
  }
  [[nodiscard]] double speedup() const { return static_cast<double>(*paper_cycles()) / cycles; }
  [[nodiscard]] double saving() const { return 1 - static_cast<double>(cycles) / serial_cycles; }
};

std::vector<std::string> choose_rows(const BenchArguments& arguments) {
  std::vector<std::string> rows;
  for (const Manifest& manifest : manifests()) {
    rows.emplace_back(manifest.name);
    if (manifest.retries) rows.push_back(fmt::format("{}{}", manifest.name, kMeanSuffix));
  }
  for (const std::string& name : arguments.rows) {
    if (std::ranges::count(rows, name) != 0 || names_a_file(name)) continue;
    throw UsageError(fmt::format("unknown program '{}'{}", name, suggestion(name, rows)));
  }
  // Those that are slow, or need masking, are measured only by name.
  std::erase_if(rows, [](const std::string& row) {
    const Manifest* manifest = find_manifest(row);
    return manifest != nullptr && (manifest->slow || manifest->call == CallKind::KemDecapsMasked);
  });
  return arguments.rows.empty() ? rows : arguments.rows;
}

bool is_mean(const std::string& row) {
  return row.ends_with(kMeanSuffix) && is_builtin(row.substr(0, row.size() - kMeanSuffix.size()));
}

// A row that is the median of some cases.
struct Trial {
  Program program;
  std::vector<Inputs> cases{};
};

std::vector<Inputs> given_cases(const std::string& name, const Program& program,
                                const BenchArguments& arguments) {
  if (!arguments.cases) {
    Inputs inputs = with_raw_keys(program, name, parse_inputs(program, arguments.inputs));
    const std::string rejection = read_buffers(face_of(program), inputs);
    if (!rejection.empty()) throw UsageError(rejection);
    for (const NamedFile& file : files_of(inputs)) {
      if (!exists(file.path) || is_regular_file(file.path)) continue;
      throw UsageError(fmt::format("{} is read twice, so it must be a regular file", file.role));
    }
    return {inputs};
  }
  std::vector<Inputs> cases;
  for (ProgramCase& each : read_case_file(*arguments.cases, program, arguments)) {
    if (each.status == Status::Ok) cases.push_back(std::move(each.inputs));
  }
  if (cases.empty()) throw UsageError(fmt::format("{}: no case ends ok", *arguments.cases));
  return cases;
}

// The rows that the user has given a program or inputs for. They are read before anything runs.
std::map<std::string, Trial> own_trials(const BenchArguments& arguments) {
  const bool given = arguments.cases || !arguments.inputs.empty();
  if (given && (arguments.rows.size() != 1 || is_mean(arguments.rows.front()))) {
    throw UsageError("--in and --cases apply only to a single program");
  }
  if (std::ranges::none_of(arguments.rows, names_a_file)) refuse_source_options(arguments);
  std::map<std::string, Trial> trials;
  for (const std::string& name : arguments.rows) {
    if (is_mean(name) || (is_builtin(name) && !given)) continue;
    Trial& trial = trials[name] = {load_program(name, arguments)};
    if (given) {
      trial.cases = given_cases(name, trial.program, arguments);
    } else {
      Dice dice(std::mt19937_64::default_seed);
      while (trial.cases.size() < kMedianOf)
        trial.cases.push_back(seeded_inputs(trial.program, dice));
    }
  }
  return trials;
}

Trial builtin_trial(const std::string& name) {
  Workload workload(name);
  Trial trial{builtin(name)};
  const std::size_t count = find_manifest(name)->slow ? 1 : kMedianOf;
  while (trial.cases.size() < count) trial.cases.push_back(workload.next_accepted_at(1));
  return trial;
}

Figures measure_median(const std::string& name, const Trial& trial, Runner& runner,
                       const BoardSettings& board) {
  const auto median = [&](bool serial) {
    std::vector<std::uint32_t> cycles;
    for (const Inputs& inputs : trial.cases) {
      const RunResult result =
          runner.run(trial.program, inputs, {.serial = serial, .board = board});
      if (result.status != Status::Ok) throw WorkloadFailure(name, result);
      cycles.push_back(result.cycles);
    }
    std::ranges::sort(cycles);
    return cycles[cycles.size() / 2];
  };
  return {name, median(false), median(true)};
}

Figures measure_mean(const std::string& row, std::uint32_t count, const isa::Build& build) {
  const std::string name = row.substr(0, row.size() - kMeanSuffix.size());
  Workload workload(name);
  Runner runner(make_model(nullptr, build));
  std::uint64_t overlapped = 0;
  std::uint64_t serial = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Inputs inputs = workload.next();
    overlapped += run_builtin(runner, name, inputs).cycles;
    serial += run_builtin(runner, name, inputs, {.serial = true}).cycles;
  }
  const auto mean = [&](std::uint64_t sum) {
    return static_cast<std::uint32_t>((sum + count / 2) / count);
  };
  return {row, mean(overlapped), mean(serial)};
}

// The run's own cycles over the processor time of whole runs, with their transfers but no wipe.
std::int64_t cycles_per_second(std::unique_ptr<Device> device) {
  const std::string name = "dilithium3-sign";
  Workload workload(name);
  const Inputs inputs = workload.next();
  Runner runner(std::move(device));
  run_builtin(runner, name, inputs);  // loads the program

  const std::clock_t start = std::clock();
  double seconds = 0;
  double cycles = 0;
  while (seconds < 0.5) {
    cycles += run_builtin(runner, name, inputs, {.keep_secrets = true}).cycles;
    seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  return std::llround(cycles / seconds);
}

Json to_json(const Figures& row) {
  const auto paper = row.paper_cycles();
  return {{"name", printable(row.name)},
          {"cycles", row.cycles},
          {"paper_cycles", paper ? Json(*paper) : Json()},
          {"speedup", paper ? Json(row.speedup()) : Json()},
          {"serial_cycles", row.serial_cycles},
          {"saving", row.saving()}};
}

constexpr std::string_view kLine = "{:<25} {:>9} {:>7} {:>9} {:>9} {:>7}\n";

std::string to_text(const Figures& row) {
  const auto paper = row.paper_cycles();
  return fmt::format(kLine, printable(row.name), row.cycles, paper ? std::to_string(*paper) : "-",
                     paper ? fmt::format("{:.2f}x", row.speedup()) : "-", row.serial_cycles,
                     fmt::format("{:.0f}%", 100 * row.saving()));
}

}  // namespace

Exit bench(const BenchArguments& arguments) {
  const std::vector<std::string> rows = choose_rows(arguments);
  const std::map<std::string, Trial> own = own_trials(arguments);
  std::vector<Runner> runners = make_runners(arguments, arguments.jobs);
  const isa::Build& build = arguments.simulated_build();
  std::vector<Figures> figures(rows.size());
  const auto measure = [&](std::size_t index, std::size_t thread) {
    const std::string& row = rows[index];
    figures[index] = is_mean(row)
                         ? measure_mean(row, arguments.mean_of, build)
                         : measure_median(row, own.contains(row) ? own.at(row) : builtin_trial(row),
                                          runners[thread], arguments.board);
  };
  // A report that cannot be written is not worth the wait.
  if (!arguments.json) {
    std::cout << fmt::format(kLine, "program", "cycles", "paper", "speed-up", "serial", "saving");
    if (!std::cout.flush()) return Exit::Usage;
  }
  for_each_index(rows.size(), runners.size(), measure, terminal_progress("rows"));

  if (arguments.json) {
    Json programs = Json::array();
    for (const Figures& row : figures) programs.push_back(to_json(row));
    const Json rates{
        {"model", cycles_per_second(make_model(nullptr, build))},
        {"rtl", kHasBareRtl && has_rtl(build) ? Json(cycles_per_second(make_bare_rtl(0, build)))
                                              : Json()}};
    print_json(
        {{"programs", programs}, {"mean_of", arguments.mean_of}, {"cycles_per_second", rates}});
  } else {
    for (const Figures& row : figures) std::cout << to_text(row);
  }
  return Exit::Ok;
}

}  // namespace jali::cli
