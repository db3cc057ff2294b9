// jali_core: the controller and the engines, a cycle at a time.
//
// It keeps the memories twice. The machine's run ahead, an instruction at a time, and are what
// results are computed from; the caller's follow, as the engines release each write.
#pragma once

#include "model/timing/arith.hpp"
#include "model/timing/codec.hpp"
#include "model/timing/controller.hpp"
#include "model/timing/masker.hpp"
#include "model/timing/sampler.hpp"

namespace jali::model {

class Core {
 public:
  Core(Observer* observer, const isa::Build& build)
      : observer_(observer), build_(build), dispatcher_(build), engines_{.arith = Arith(build_)} {}

  void start(const Memory& memory, bool serial, std::uint32_t message_length);

  // After a pause, in which the host may have written to byte memory.
  void resume(const Memory& memory, std::uint32_t message_length);

  // Has a value in the run's last cycle.
  std::optional<Outcome> tick(Cycle& cycle, std::span<const isa::Word> program);

 private:
  // An engine's job is issued in one cycle, starts in the next, and runs from the one after that.
  struct Slot {
    const Job* starting = nullptr;
    const Job* running = nullptr;
    Cause held_by = Cause::None;
  };

  struct Engines {
    std::array<Sponge, 2> sponges{};
    std::array<Sampler, 2> samplers{};
    Codec codec{};
    Masker masker{};
    Arith arith;
    std::array<Slot, kMostEngines> slots{};
    // Arithmetic reports a failure two cycles after it retires. These are the instructions' places.
    std::array<std::optional<std::uint16_t>, 2> arith_failures{};
  };

  using Done = std::array<bool, kMostEngines>;

  Done run_engines(Cycle& cycle);
  void start_and_issue(const Cycle& cycle, const Done& done);
  void look_at_units(const Cycle& cycle);
  void show(const Cycle& cycle, bool last);

  // What only an observer needs.
  struct View {
    Snapshot snapshot;
    bool edited = false;
    bool preparing = false;  // the controller, before its tick
  };

  Observer* observer_;
  isa::Build build_;
  View view_;
  Machine machine_;
  Controller controller_;
  Dispatcher dispatcher_;
  Engines engines_;
  std::uint32_t message_left_ = 0;
};

}  // namespace jali::model
