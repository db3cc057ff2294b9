#include "inspect/profile.hpp"

#include <fmt/core.h>

#include "cli/case_file.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"
#include "inspect/timeline.hpp"
#include "inspect/trace.hpp"
#include "model/model.hpp"
#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

struct Recorder final : model::Observer {
  void observe(const model::Snapshot& snapshot) override {
    if (snapshot.cycle >= limit) return;  // the host takes a few cycles to stop a run
    profiler.add(snapshot);
    timeline.add(snapshot);
    if (trace) trace->add(snapshot);
  }

  std::uint32_t limit = 0;
  tools::Profiler profiler;
  tools::Timeline timeline;
  std::optional<tools::TraceWriter> trace;
};

Json with_cost(Json row, const tools::Cost& cost) {
  row["cycles"] = cost.cycles;
  row["runs"] = cost.runs;
  row["busy"] = cost.busy;
  row["stalled"] = cost.stalled;
  return row;
}

Json to_json(const RunResult& result, const tools::Profile& profile) {
  Json json{{"status", name_of(result.status)}, {"cycles", result.cycles}};
  if (!result.message.empty()) json["message"] = result.message;
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
    const auto& [busy, stalled, idle] = profile.units[unit];
    json["units"][std::string(tools::kUnitNames[unit])] = {
        {"busy", busy}, {"stalled", stalled}, {"idle", idle}};
  }
  json["keccak_rounds"] = profile.keccak_rounds;
  for (const char* table : {"routines", "lines", "stalls"}) json[table] = Json::array();
  for (const auto& [name, cost, own] : profile.routines) {
    json["routines"].push_back(with_cost({{"name", name}, {"own_cycles", own}}, cost));
  }
  for (const auto& [place, text, cost] : profile.lines) {
    json["lines"].push_back(with_cost({{"line", place}, {"text", text}}, cost));
  }
  for (const tools::StallRow& row : profile.stalls) {
    json["stalls"].push_back({{"unit", row.unit},
                              {"line", row.place},
                              {"cause", row.cause},
                              {"reason", row.reason},
                              {"cycles", row.cycles}});
  }
  return json;
}

Inputs inputs_to_profile(const ProfileArguments& arguments, const Program& program) {
  if (arguments.cases) return read_case_file(*arguments.cases, program, arguments).front().inputs;
  if (is_builtin(arguments.program) || !arguments.inputs.empty()) {
    return given_or_seeded_inputs(arguments, program);
  }
  Dice dice(std::mt19937_64::default_seed);
  return seeded_inputs(program, dice);
}

}  // namespace

Exit profile(const ProfileArguments& arguments) {
  const Program loaded = load_program(arguments.program, arguments);
  const Program& program = form_for(loaded, arguments.simulated_build().features);
  const Inputs inputs = inputs_to_profile(arguments, program);
  const tools::Names names(program);

  RunOptions options = arguments.options;
  options.max_cycles = options.max_cycles.value_or(default_cycles(program));
  options.keep_secrets = true;  // the wipe is no part of the run
  Recorder recorder;
  recorder.limit = *options.max_cycles;
  std::vector<NamedFile> read = files_read(arguments, program, inputs);
  if (arguments.cases) read.push_back({"the cases", *arguments.cases});
  OutputFiles files(read);
  // The timing of a program that has not been checked may show a secret.
  const bool secret = (arguments.cases || !arguments.inputs.empty()) && may_handle_secrets(program);
  OutputFile* svg = arguments.svg
                        ? &files.add(*arguments.svg, {.role = "the timeline", .secret = secret})
                        : nullptr;
  if (arguments.trace) {
    OutputFile& file = files.add(*arguments.trace, {.role = "the trace", .secret = secret});
    recorder.trace.emplace(names, file.stream());
    options.each_cycle = [&] { require_within(file, arguments.max_file_mb); };
  }
  const auto complete_files = [&] {
    if (recorder.trace) recorder.trace->finish();
    if (svg != nullptr) svg->stream() << recorder.timeline.to_svg(names, arguments.program);
    files.commit();
  };

  RunResult result;
  try {
    result = Runner(make_model(&recorder, arguments.simulated_build()))
                 .run(program, with_raw_keys(program, arguments.program, inputs), options);
  } catch (const FileTooLarge&) {
    complete_files();
    throw;
  }
  complete_files();

  const tools::Profile report = recorder.profiler.profile(names);
  if (arguments.json) {
    print_json(to_json(result, report));
  } else {
    std::cout << fmt::format("status: {}\ncycles: {}\n", name_of(result.status), result.cycles)
              << to_text(report, arguments.top);
  }
  return conclude(result, inputs);
}

}  // namespace jali::cli
