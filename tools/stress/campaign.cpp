#include "stress/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "assembler/assembler.hpp"
#include "model/model.hpp"
#include "runtime/hex.hpp"
#include "stress/generator.hpp"
#include "stress/watched.hpp"

namespace jali::stress {
namespace {

// Shrinking takes hundreds of runs, and one fault can fail every program.
constexpr std::size_t kMostShrunk = 3;
constexpr std::uint32_t kMostCycles = 1'000'000;

using Retired = std::bitset<isa::kLongProgramWords>;

const isa::Build& build_of(const Campaign& campaign) {
  return campaign.build != nullptr ? *campaign.build : isa::standard_build();
}

class Judge {
 public:
  explicit Judge(const Campaign& campaign) : campaign_(campaign) {}

  // Each program gets a new core, so that its seed alone repeats it.
  Trial judge(const RandomProgram& random) {
    const Program program = assemble(random.source(), fmt::format("seed-{}.s", random.seed));
    const Inputs inputs{{"msg", random.message}, {"pieces", random.pieces}};
    Retired retired;
    const auto note = [&retired](std::uint32_t /*cycle*/, const Event& event) {
      if (event.kind == Event::Kind::Retire && event.pc < retired.size()) retired.set(event.pc);
    };
    Runner lockstep(std::make_unique<Watched>(campaign_.make_device(), note));
    Runner model(make_model(nullptr, build_of(campaign_)));
    const bool serial_in_lockstep = random.seed % 7 == 0;

    RunOptions options;
    options.max_cycles = kMostCycles;
    options.stall_seed = random.seed;
    const RunResult overlapped = lockstep.run(program, inputs, options);
    options.serial = true;
    // The same masks need the same entropy.
    if (serial_in_lockstep && build_of(campaign_).masking) {
      lockstep = Runner(std::make_unique<Watched>(campaign_.make_device(), note));
    }
    const RunResult serial = (serial_in_lockstep ? lockstep : model).run(program, inputs, options);

    for (std::size_t pc = 0; pc < program.code.size(); ++pc) {
      const isa::InstructionSpec* spec = retired[pc] ? isa::decode(program.code[pc]) : nullptr;
      if (spec != nullptr) opcodes.insert(spec->opcode);
    }
    if (overlapped.fault != isa::Fault::None) traps.insert(overlapped.fault);
    return {.seed = random.seed,
            .cycles = std::uint64_t{overlapped.cycles} + (serial_in_lockstep ? serial.cycles : 0),
            .completed = overlapped.status == Status::Ok,
            .failure = compare(overlapped, serial)};
  }

  // Leaves out ever smaller runs of statements, for as long as the program still fails.
  std::string shrink(RandomProgram program) {
    for (std::size_t size = program.body.size(); size > 0; size /= 2) {
      for (std::size_t at = 0; at < program.body.size();) {
        RandomProgram smaller = program;
        const auto first = smaller.body.begin() + static_cast<std::ptrdiff_t>(at);
        const auto count = static_cast<std::ptrdiff_t>(std::min(size, smaller.body.size() - at));
        smaller.body.erase(first, first + count);
        if (judge(smaller).failure.empty()) {
          at += size;
        } else {
          program = std::move(smaller);
        }
      }
    }
    const std::string build =
        campaign_.build ? fmt::format(" --build {}", campaign_.build->name) : "";
    return fmt::format(
        "; jali run FILE --backend cosim{} --stall-seed {} --in msg={} --in pieces={}\n{}", build,
        program.seed, to_hex(program.message), to_hex(program.pieces), program.source());
  }

  std::set<isa::Opcode> opcodes;
  std::set<isa::Fault> traps;

 private:
  static std::string compare(const RunResult& overlapped, const RunResult& serial) {
    const auto broke = [](const RunResult& result) {
      return result.status == Status::Fault && result.fault == isa::Fault::None;
    };
    if (broke(overlapped)) return overlapped.message;
    if (broke(serial)) return "in serial mode, " + serial.message;
    if (overlapped.status != serial.status || overlapped.message != serial.message) {
      return fmt::format("it ends with {} ({}), but in serial mode with {} ({})",
                         name_of(overlapped.status), overlapped.message, name_of(serial.status),
                         serial.message);
    }
    return overlapped.outputs == serial.outputs ? "" : "its outputs differ in serial mode";
  }

  const Campaign& campaign_;
};

}  // namespace

std::size_t Report::failed() const {
  return std::ranges::count_if(trials, [](const Trial& trial) { return !trial.failure.empty(); });
}

std::uint64_t Report::cycles() const {
  std::uint64_t sum = 0;
  for (const Trial& trial : trials) sum += trial.cycles;
  return sum;
}

Report run(const Campaign& campaign, const Progress& progress) {
  Report report;
  for (std::uint64_t i = campaign.shard; i < campaign.programs; i += campaign.shards) {
    report.trials.push_back({.seed = campaign.first_seed + i});
  }
  const std::uint32_t features = build_of(campaign).features;
  std::vector<Judge> judges(campaign.jobs, Judge(campaign));
  const auto work = [&](std::size_t index, std::size_t thread) {
    report.trials[index] = judges[thread].judge(generate(report.trials[index].seed, features));
  };
  for_each_index(report.trials.size(), judges.size(), work, progress);
  for (Judge& judge : judges) {
    report.retired.merge(judge.opcodes);
    report.traps.merge(judge.traps);
  }

  std::size_t shrunk = 0;
  for (Trial& trial : report.trials) {
    if (trial.failure.empty() || shrunk++ >= kMostShrunk) continue;
    trial.shrunk = Judge(campaign).shrink(generate(trial.seed, features));
  }
  return report;
}

}  // namespace jali::stress
