#include "offload/runs.hpp"

#include <stdexcept>

#include "assembler/assembler.hpp"

namespace jali::offload {

// The core does not count a wipe's cycles, so they are what one adds on a bus with no delay.
Host::Host() {
  const Program halt = assemble("halt ok", "halt.s");
  const auto cycles = [&](bool keep_secrets) {
    const BoardSettings board{.timing = {.register_access = 0}};
    return runner_.run(halt, {}, {.keep_secrets = keep_secrets, .board = board}).end_to_end_cycles;
  };
  wipe_cycles_ = cycles(false) - cycles(true);
}

Measurement Host::measure(const Runs& runs, bool secret, const BoardSettings& board) {
  Measurement total{.wiping = secret ? wipe_cycles_ : 0, .runs = runs.size()};
  for (const Run& run : runs) {
    const bool wipes = secret && &run == &runs.back();
    const RunResult result =
        runner_.run(run.program, run.inputs, {.keep_secrets = !wipes, .board = board});
    if (result.status != Status::Ok) throw std::runtime_error(result.message);
    if (result.outputs != run.outputs) {
      throw std::runtime_error("the core's bytes differ from the software's");
    }
    total.running += result.cycles;
    total.end_to_end += result.end_to_end_cycles;
  }
  return total;
}

}  // namespace jali::offload
