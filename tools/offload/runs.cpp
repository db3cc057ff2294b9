#include "offload/runs.hpp"

#include <stdexcept>

#include "offload/instructions.hpp"

namespace jali::offload {
namespace {

Measurement run_all(Runner& runner, const Runs& runs, const BoardSettings& board, bool wipes) {
  Measurement total{.runs = runs.size()};
  const Run* previous = &runs.back();
  for (const Run& run : runs) {
    const RunResult result = runner.run(run.program, run.inputs,
                                        {.keep_secrets = !(wipes && run.wipes), .board = board});
    if (result.status != Status::Ok) throw std::runtime_error(result.message);
    if (result.outputs != run.outputs) {
      throw std::runtime_error("the core's bytes differ from the software's");
    }
    total.running += result.cycles;
    total.end_to_end += result.end_to_end_cycles;
    total.loading += result.load_cycles;
    const Instructions counts = driver_instructions(run.name);
    const std::uint64_t resident = previous->name == run.name ? counts.loaded : counts.switched;
    const std::uint64_t own = result.load_cycles > 0 ? counts.reloaded : resident;
    total.driver_instructions +=
        board.master ? counts.master + counts.master_copying : own + counts.copying;
    previous = &run;
  }
  return total;
}

}  // namespace

Measurement measure(const Runs& runs, Before before, const BoardSettings& board) {
  Runner runner(Backend::Soc);
  if (before == Before::TheSameRuns) run_all(runner, runs, board, true);
  return run_all(runner, runs, board, true);
}

// The core does not count a wipe's cycles, so they are what one adds on a bus with no delay.
std::uint64_t wipe_cycles(const Runs& runs) {
  const auto cycles = [&runs](bool wipes) {
    Runner runner(Backend::Soc);
    return run_all(runner, runs, {.timing = {.register_access = 0}}, wipes).end_to_end;
  };
  return cycles(true) - cycles(false);
}

}  // namespace jali::offload
