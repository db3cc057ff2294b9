// The direct board with the model, for C. No exception may reach that, so an access that the core
// refuses is lost, as on a bus that reports no errors.
#include <jali/simulation.h>

#include <new>

#include "model/model.hpp"
#include "sim/direct_board.hpp"

namespace {

struct Simulation : jali_platform {
  std::unique_ptr<jali::Board> board =
      jali::make_direct_board(jali::make_model(), jali::Refusals::Lost);
};

}  // namespace

jali_platform* jali_simulation_open() try {
  auto simulation = std::make_unique<Simulation>();
  (*simulation->board).reset();
  simulation->board->run({}, {}, [&](const jali_platform& platform) {
    static_cast<jali_platform&>(*simulation) = platform;
  });
  return simulation.release();
} catch (const std::bad_alloc&) {
  return nullptr;
}

void jali_simulation_close(jali_platform* platform) { delete static_cast<Simulation*>(platform); }
