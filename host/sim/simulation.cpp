// The direct board with the model, for C. No exception may reach that, so an access that the core
// refuses is lost, as on a bus that reports no errors.
#include <jali/simulation.h>

#include <new>

#include "model/model.hpp"
#include "sim/direct_board.hpp"

namespace {

struct Simulation : jali_platform {
  std::unique_ptr<jali::Board> board;
};

}  // namespace

jali_platform* jali_simulation_open() { return jali_simulation_open_build("standard"); }

jali_platform* jali_simulation_open_build(const char* build) try {
  const jali::isa::Build* found = build != nullptr ? jali::isa::find_build(build) : nullptr;
  if (found == nullptr) return nullptr;
  auto simulation = std::make_unique<Simulation>();
  simulation->board =
      jali::make_direct_board(jali::make_model(nullptr, *found), jali::Refusals::Lost);
  (*simulation->board).reset();
  simulation->board->run({}, {}, [&](const jali_platform& platform) {
    static_cast<jali_platform&>(*simulation) = platform;
  });
  return simulation.release();
} catch (const std::bad_alloc&) {
  return nullptr;
}

void jali_simulation_close(jali_platform* platform) { delete static_cast<Simulation*>(platform); }
