#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/output_files.hpp"
#include "cli/progress.hpp"
#include "cli/shard.hpp"
#include "stress/campaign.hpp"

namespace jali::cli {
namespace {

// Each leaves a record in memory. This many take a thread more than a day.
constexpr std::uint64_t kMostPrograms = 1'000'000;

void check_shares(const jali::stress::Campaign& campaign) {
  if (campaign.shards > campaign.programs) {
    throw UsageError(
        fmt::format("{} programs are too few for {} shards", campaign.programs, campaign.shards));
  }
  if (campaign.programs > kMostPrograms * campaign.shards) {
    throw UsageError(fmt::format(
        "--programs takes at most {} for each shard, not {} for {}; --shard divides the work",
        kMostPrograms, campaign.programs, campaign.shards));
  }
}

}  // namespace

Exit stress(const StressArguments& arguments) {
  jali::stress::Campaign campaign{
      .first_seed = arguments.seed, .programs = arguments.programs, .jobs = arguments.jobs};
  campaign.build = arguments.build;
  campaign.make_device = [&] {
    return make_device({.backend = Backend::Cosim, .build = arguments.build});
  };
  choose_shard(arguments.shard, campaign);
  check_shares(campaign);
  OutputFiles files({});
  OutputFile* junit = arguments.junit ? &files.add(*arguments.junit) : nullptr;

  const jali::stress::Report report = jali::stress::run(campaign, terminal_progress("programs"));
  for (const jali::stress::Trial& trial : report.trials) {
    if (trial.failure.empty()) continue;
    std::cerr << fmt::format("seed {}: {}\n{}", trial.seed, trial.failure, trial.shrunk);
  }
  if (junit != nullptr) junit->stream() << to_junit(report);
  files.commit();

  const std::size_t passed = report.trials.size() - report.failed();
  if (arguments.json) {
    print_json({{"passed", passed},
                {"failed", report.failed()},
                {"cycles", report.cycles()},
                {"opcodes", report.retired.size()},
                {"trap_causes", report.traps.size()}});
  } else {
    std::cout << fmt::format(
        "{} passed, {} failed, in {} cycles; {} of {} instructions ran, and {} causes trapped\n",
        passed, report.failed(), report.cycles(), report.retired.size(),
        (arguments.build != nullptr ? *arguments.build : isa::standard_build()).instruction_count(),
        report.traps.size());
  }
  return report.failed() == 0 ? Exit::Ok : Exit::Fault;
}

}  // namespace jali::cli
