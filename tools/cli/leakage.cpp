#include <fmt/format.h>

#include <iostream>

#include "assembler/disassembler.hpp"
#include "assembler/ports.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/leakage_sums.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"
#include "cli/progress.hpp"
#include "cli/shard.hpp"
#include "cli/workload.hpp"
#include "leakage/report.hpp"
#include "runtime/binding.hpp"
#include "runtime/host_share.hpp"
#include "runtime/key_shares.hpp"
#include "runtime/report.hpp"

namespace jali::cli {
namespace {

using leakage::kParts;

constexpr std::uint32_t kLongestTrace = 500'000;  // a thread's sums then take 240 MB

bool splits_its_key(const Program& program) {
  return program.host_share && share_of(program)->call == CallKind::KemDecapsMasked;
}

// The campaign splits the key itself, from its seed, so here the masks are zeros.
Inputs as_the_core_takes(const Program& program, Inputs inputs) {
  if (!splits_its_key(program)) return inputs;
  const auto zeros = [](std::size_t size) { return std::vector<std::uint8_t>(size); };
  inputs["shares"] = split_key(*inputs.extract("sk").mapped().bytes(), zeros);
  return inputs;
}

Inputs drawn_inputs(const std::string& name, const Program& program, Dice& dice) {
  return is_builtin(name) ? Workload(name, dice.word()).next() : seeded_inputs(program, dice);
}

Inputs fixed_inputs(const LeakageArguments& arguments, const Program& program,
                    const Inputs& given) {
  Dice dice(arguments.seed);
  Inputs inputs = given.empty() ? drawn_inputs(arguments.program, program, dice)
                                : repeatable_inputs(arguments, face_of(program), given);
  if (const std::string rejection = bind_inputs(face_of(program), inputs).rejection;
      !rejection.empty()) {
    throw UsageError(rejection);
  }
  if (const auto& name = arguments.tamper) {
    require_port(face_of(program).inputs, *name, "input");
    if (!inputs.contains(*name) || inputs.at(*name).bytes()->empty()) {
      throw UsageError(fmt::format("input '{}' has no byte to tamper with", *name));
    }
    std::vector<std::uint8_t> bytes = *inputs.at(*name).bytes();
    bytes[0] ^= 1;
    inputs[*name] = bytes;
  }
  return inputs;
}

Json instruction_json(const Program& program, std::size_t pc) {
  Json lines = Json::array();
  for (std::size_t i = 0; pc < program.origins.size() && i < program.origins[pc].size(); ++i) {
    const SourceLine& line = program.origins[pc][i];
    lines.push_back({{"file", line.file}, {"line", line.line}, {"text", line.text}});
  }
  return {{"pc", pc}, {"instruction", disassemble(program.code[pc])}, {"source", lines}};
}

Json to_json(const Program& program, const leakage::Sums& sums, const leakage::Report& report,
             const std::vector<bool>& declassified) {
  Json json{{"traces", sums.traces[0] + sums.traces[1]},
            {"largest_t", std::ranges::max(report.largest)},
            {"threshold", leakage::kThreshold},
            {"cycles", sums.cycles()},
            {"units", Json::object()},
            {"leaks", Json::array()},
            {"declassified", Json::array()},
            {"points_left_out", report.left_out}};
  for (std::size_t part = 0; part < kParts.size(); ++part)
    json["units"][kParts[part].name] = report.largest[part];
  for (const leakage::Leak& leak : report.leaks) {
    Json instructions = Json::array();
    for (const std::size_t pc : leak.instructions)
      instructions.push_back(instruction_json(program, pc));
    json["leaks"].push_back({{"unit", kParts[leak.part].name},
                             {"t", leak.t},
                             {"cycle", leak.cycle},
                             {"points", leak.points},
                             {"instructions", instructions}});
  }
  for (std::size_t pc = 0; pc < declassified.size(); ++pc) {
    if (declassified[pc]) json["declassified"].push_back(instruction_json(program, pc));
  }
  return json;
}

void print(const Program& program, const leakage::Sums& sums, const leakage::Report& report,
           const std::vector<bool>& declassified, std::size_t top) {
  for (std::size_t i = 0; i < report.leaks.size() && (top == 0 || i < top); ++i) {
    const leakage::Leak& leak = report.leaks[i];
    std::cout << fmt::format("leak in {}: |t| = {:.1f} in cycle {}, and over {} in {} cycles\n",
                             kParts[leak.part].name, leak.t, leak.cycle, leakage::kThreshold,
                             leak.points);
    for (const std::size_t pc : leak.instructions) std::cout << "  " << locate(program, pc) << '\n';
  }
  if (report.left_out > 0)
    std::cout << fmt::format("declassified, and left out ({} points):\n", report.left_out);
  for (std::size_t pc = 0; pc < declassified.size() && report.left_out > 0; ++pc) {
    if (declassified[pc]) std::cout << "  " << locate(program, pc) << '\n';
  }
  const std::size_t worst = std::ranges::max_element(report.largest) - report.largest.begin();
  std::cout << fmt::format("{} traces of {} cycles: {} {}; the largest |t| is {:.1f}, in {}\n",
                           sums.traces[0] + sums.traces[1], sums.cycles(), report.leaks.size(),
                           report.leaks.size() == 1 ? "leak" : "leaks", report.largest[worst],
                           kParts[worst].name);
}

}  // namespace

Exit test_leakage(const LeakageArguments& arguments) {
  leakage::Campaign campaign = arguments;
  choose_shard(arguments.shard_text, campaign);
  if (campaign.runs / campaign.shards < kLeastLeakageRuns) {
    throw UsageError(fmt::format("a shard needs at least {} runs", kLeastLeakageRuns));
  }
  const Program any_form = load_program(arguments.program, arguments);
  const Program& program = form_for(any_form, arguments.simulated_build().features);
  if (!assembler::has_secret_input(face_of(program))) {
    throw UsageError(
        "the program has no input that is marked 'secret', so there is nothing to vary");
  }
  Program on_core = program;
  if (splits_its_key(program)) on_core.host_share = nullptr;
  const auto other = [&](Dice& dice) {
    return as_the_core_takes(program, drawn_inputs(arguments.program, program, dice));
  };
  const Inputs given = parse_inputs(face_of(program), arguments.inputs);
  leakage::Subject subject{on_core, arguments.simulated_build(),
                           as_the_core_takes(program, fixed_inputs(arguments, program, given)),
                           other, arguments.options};
  subject.options.max_cycles =
      std::min(subject.options.max_cycles.value_or(kLongestTrace), kLongestTrace);

  std::vector<NamedFile> read = files_read(arguments, program, given);
  for (const std::string& path : arguments.merge) read.push_back({"a shard", path});
  OutputFiles files(read);
  const bool secret = !given.empty();
  OutputFile* saved = arguments.save
                          ? &files.add(*arguments.save, {.role = "the sums", .secret = secret})
                          : nullptr;
  OutputFile* svg =
      arguments.svg ? &files.add(*arguments.svg, {.role = "the plot", .secret = secret}) : nullptr;

  const leakage::Timeline timeline(subject);
  if (timeline.status == Status::Invalid) {
    std::cerr << "jali: warning: the fixed inputs end in 'invalid', so the test may miss most of "
                 "the program; --in gives others\n";
  }
  const leakage::Sums sums = arguments.merge.empty()
                                 ? leakage::measure(subject, campaign, terminal_progress("traces"))
                                 : merge_sums(subject, campaign, arguments.merge);
  if (std::ranges::min(sums.traces) < 2) throw UsageError("the shards hold too few traces");
  const leakage::Report report = leakage::judge(sums, timeline);
  if (saved != nullptr) saved->stream() << sums_file(subject, campaign, sums);
  if (svg != nullptr) svg->stream() << leakage::plot(report, arguments.program);
  files.commit();

  if (arguments.json) {
    print_json(to_json(program, sums, report, timeline.declassified));
  } else {
    print(program, sums, report, timeline.declassified, arguments.top);
  }
  return report.leaks.empty() ? Exit::Ok : Exit::Invalid;
}

}  // namespace jali::cli
