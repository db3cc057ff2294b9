#include <fmt/format.h>

#include <iostream>
#include <regex>

#include "cli/harms.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/programs.hpp"
#include "cli/progress.hpp"
#include "cli/shard.hpp"
#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

std::string for_a_shell(const std::string& word) {
  if (std::regex_match(word, std::regex("[A-Za-z0-9_./:=@-]+"))) return word;
  return "'" + std::regex_replace(word, std::regex("'"), R"('\'')") + "'";
}

// The command that makes this one run again.
std::string command_for(const InjectArguments& arguments, const inject::HarmfulRun& run) {
  std::string command =
      fmt::format("jali inject {} --build {} --seed {}", for_a_shell(arguments.program),
                  arguments.simulated_build().name, arguments.seed);
  const auto repeat = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values)
      command += fmt::format(" {} {}", option, for_a_shell(value));
  };
  repeat("-I", arguments.include_paths);
  repeat("-D", arguments.definitions);
  repeat("--in", arguments.inputs);
  const RunOptions& options = arguments.options;
  if (options.serial) command += " --serial";
  if (options.max_cycles) command += fmt::format(" --max-cycles {}", *options.max_cycles);
  if (options.stall_seed) command += fmt::format(" --stall-seed {}", *options.stall_seed);
  repeat("--flip", run.flips);
  return command;
}

void choose_inputs(const InjectArguments& arguments, inject::Subject& subject) {
  const Program& face = face_of(subject.program);
  if (!arguments.inputs.empty()) {
    subject.inputs = repeatable_inputs(arguments, face, parse_inputs(face, arguments.inputs));
  } else if (is_builtin(arguments.program)) {
    aim_at(*find_manifest(arguments.program), arguments.seed, subject);
  } else {
    Dice dice(arguments.seed);
    subject.inputs = seeded_inputs(face, dice);
  }
}

}  // namespace

Exit inject_faults(const InjectArguments& arguments) {
  inject::Campaign campaign = arguments;
  choose_shard(arguments.shard_text, campaign);
  if (campaign.window && campaign.doubles && !campaign.runs) {
    throw UsageError("--double with --window needs --runs");
  }
  const Program program = load_program(arguments.program, arguments);
  inject::Subject subject{program, {}, arguments.simulated_build(), arguments.options};
  choose_inputs(arguments, subject);
  const inject::Recording recording(std::move(subject));
  const inject::Report report = inject::run(recording, campaign, terminal_progress("runs"));

  Json json{{"runs", report.runs}};
  std::string line = fmt::format("{} runs", report.runs);
  for (std::size_t i = 0; i < report.outcomes.size(); ++i) {
    json[inject::kOutcomeNames[i]] = report.outcomes[i];
    line +=
        fmt::format("{} {} {}", i == 0 ? ":" : ",", report.outcomes[i], inject::kOutcomeNames[i]);
  }
  json["cycles"] = recording.end() - recording.start();
  json["locked"] = recording.subject().options.locked;
  json["bits"] = {{"registers", report.register_bits},
                  {"control", report.control_bits},
                  {"used_ram", report.used_ram_bits}};
  json["harmful_runs"] = Json::array();
  for (const inject::HarmfulRun& run : report.harmful) {
    const std::string command = command_for(arguments, run);
    json["harmful_runs"].push_back({{"harm", run.harm}, {"command", command}});
    if (!arguments.json) std::cout << fmt::format("{}:\n  {}\n", run.harm, command);
  }
  if (arguments.json) {
    print_json(json);
  } else {
    std::cout << line << '\n';
  }
  return report.harmful.empty() ? Exit::Ok : Exit::Invalid;
}

}  // namespace jali::cli
