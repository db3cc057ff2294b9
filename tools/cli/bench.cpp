#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <iostream>
#include <optional>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "cli/workload.hpp"
#include "model/model.hpp"
#include "published/published.hpp"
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
    if (std::ranges::count(rows, name) != 0) continue;
    throw UsageError(fmt::format("unknown program '{}'{}", name, suggestion(name, rows)));
  }
  return arguments.rows.empty() ? rows : arguments.rows;
}

Figures measure_median(const std::string& name, Runner& runner, const BoardSettings& board) {
  Workload workload(name);
  std::array<std::uint32_t, kMedianOf> overlapped{};
  std::array<std::uint32_t, kMedianOf> serial{};
  for (std::size_t i = 0; i < kMedianOf; ++i) {
    const Inputs inputs = workload.next_best_case();
    overlapped[i] = run_builtin(runner, name, inputs, {.board = board}).cycles;
    serial[i] = run_builtin(runner, name, inputs, {.serial = true, .board = board}).cycles;
  }
  std::ranges::sort(overlapped);
  std::ranges::sort(serial);
  return {name, overlapped[kMedianOf / 2], serial[kMedianOf / 2]};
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
  return {{"name", row.name},
          {"cycles", row.cycles},
          {"paper_cycles", paper ? Json(*paper) : Json()},
          {"speedup", paper ? Json(row.speedup()) : Json()},
          {"serial_cycles", row.serial_cycles},
          {"saving", row.saving()}};
}

constexpr std::string_view kLine = "{:<21} {:>7} {:>7} {:>9} {:>7} {:>7}\n";

std::string to_text(const Figures& row) {
  const auto paper = row.paper_cycles();
  return fmt::format(kLine, row.name, row.cycles, paper ? std::to_string(*paper) : "-",
                     paper ? fmt::format("{:.2f}x", row.speedup()) : "-", row.serial_cycles,
                     fmt::format("{:.0f}%", 100 * row.saving()));
}

}  // namespace

Exit bench(const BenchArguments& arguments) {
  const std::vector<std::string> rows = choose_rows(arguments);
  std::vector<Runner> runners = make_runners(arguments, arguments.jobs);
  const isa::Build& build = arguments.simulated_build();
  std::vector<Figures> figures(rows.size());
  const auto measure = [&](std::size_t index, std::size_t thread) {
    const std::string& row = rows[index];
    figures[index] = row.ends_with(kMeanSuffix)
                         ? measure_mean(row, arguments.mean_of, build)
                         : measure_median(row, runners[thread], arguments.board);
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
