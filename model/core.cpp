#include "model/core.hpp"

#include <utility>

namespace jali::model {

using isa::Engine;

void Core::start(const Memory& memory, bool serial, std::uint32_t message_length) {
  static_cast<RunState&>(machine_) = {};
  machine_.memory = memory;
  controller_ = Controller(serial);
  dispatcher_.reset();
  engines_ = {.arith = Arith(build_)};
  view_ = {};
  view_.snapshot.edit = [this](const std::function<void(Machine&)>& change) {
    change(machine_);
    view_.edited = true;
    controller_.prepare_again();
  };
  message_left_ = message_length;
}

void Core::resume(const Memory& memory, std::uint32_t message_length) {
  machine_.memory.bytes = memory.bytes;
  controller_.resume();
  message_left_ = message_length;
}

// Every unit acts on the state that the cycle began with, so retiring comes last.
std::optional<Outcome> Core::tick(Cycle& cycle, std::span<const isa::Word> program) {
  const Done done = run_engines(cycle);
  if (observer_ != nullptr) look_at_units(cycle);
  start_and_issue(cycle, done);
  const std::optional<Outcome> outcome = controller_.tick(cycle, program, machine_, dispatcher_);
  dispatcher_.tick();
  std::optional<std::uint16_t> arith_fails;
  for (unsigned number = 0; number < build_.engines(); ++number) {
    if (!done[number]) continue;
    const Engine engine = build_.kind_of(number);
    const Job& job = dispatcher_.retire(number);
    const Event::Kind kind = job.only_pads ? Event::Kind::Pad : Event::Kind::Retire;
    cycle.note({kind, unit_of(engine), job.operation.pc});
    if (!job.effect.failed) continue;
    if (engine == Engine::Arith) {
      arith_fails = job.operation.pc;
    } else {
      controller_.raise_flag(cycle, unit_of(engine), job.operation.pc);
    }
  }
  auto& [newer, older] = engines_.arith_failures;
  if (const auto pc = std::exchange(older, std::exchange(newer, arith_fails))) {
    controller_.raise_flag(cycle, Unit::Arith, *pc);
  }
  if (outcome && view_.edited) cycle.memory = machine_.memory;
  if (observer_ != nullptr) show(cycle, outcome && !controller_.paused());
  return outcome;
}

void Core::look_at_units(const Cycle& cycle) {
  Snapshot& snapshot = view_.snapshot;
  std::array<Activity, kMostEngines> activities;
  snapshot.units = {};
  for (unsigned number = 0; number < build_.engines(); ++number) {
    Activity& activity = activities[number];
    activity = dispatcher_.activity(number, engines_.slots[number].held_by);
    const Engine engine = build_.kind_of(number);
    // If the hash's input is what is missing, the sampler waits for that, and not for Keccak.
    if (engine == Engine::Sampler && activity.stall.cause == Cause::Keccak && !cycle.permuting) {
      const Stall& feeder = activities[number - build_.hash_lanes].stall;
      if (feeder.cause == Cause::Bytes) activity.stall = feeder;
    }
    // Of two lanes, the observer sees the busier, or else the one with the older job.
    Activity& shown = snapshot.units[static_cast<std::size_t>(engine)];
    if (std::pair(activity.state, activity.job) < std::pair(shown.state, shown.job))
      shown = activity;
  }
  snapshot.units[0] =
      Activity::of(controller_.pc(), 0, controller_.stall(cycle, machine_, dispatcher_));
  const Job* oldest = dispatcher_.oldest();
  snapshot.oldest_pc = oldest != nullptr ? oldest->operation.pc : controller_.pc();
  view_.preparing = controller_.preparing();
}

void Core::show(const Cycle& cycle, bool last) {
  Snapshot& snapshot = view_.snapshot;
  snapshot.permuting = cycle.permuting;
  snapshot.pc = controller_.pc();
  snapshot.arrived = view_.preparing && !controller_.preparing();
  snapshot.machine = &machine_;
  snapshot.memory = &cycle.memory;
  snapshot.flag = controller_.flag();
  snapshot.last = last;
  observer_->observe(snapshot);
  ++snapshot.cycle;
}

Core::Done Core::run_engines(Cycle& cycle) {
  auto& [sponges, samplers, codec, masker, arith, slots, arith_failures] = engines_;
  const unsigned lanes = build_.hash_lanes;
  Done done{};
  const auto run = [&](unsigned number, auto tick) {
    done[number] = tick(slots[number].running);
    slots[number].held_by = std::exchange(cycle.held_by, {});
  };

  run((2 * lanes) + 1, [&](const Job*) { return arith.tick(cycle); });
  std::array<SpongeDemand, 2> demands;
  for (unsigned lane = 0; lane < lanes; ++lane) {
    run(lanes + lane, [&](const Job* job) {
      return job != nullptr && samplers[lane].tick(cycle, *job, sponges[lane], demands[lane]);
    });
  }
  for (unsigned lane = 0; lane < lanes; ++lane) {
    run(lane, [&](const Job* job) {
      return sponges[lane].tick(cycle, job, demands[lane], machine_.hash);
    });
  }
  run(2 * lanes, [&](const Job* job) {
    if (job == nullptr) return false;
    return isa::is_masked(job->operation.opcode) ? masker.tick(cycle, *job, machine_.masked.masks)
                                                 : codec.tick(cycle, *job);
  });
  return done;
}

void Core::start_and_issue(const Cycle& cycle, const Done& done) {
  for (unsigned number = 0; number < build_.engines(); ++number) {
    const Engine engine = build_.kind_of(number);
    auto& [starting, running, held_by] = engines_.slots[number];
    if (done[number]) running = nullptr;
    if (starting != nullptr) {
      running = std::exchange(starting, nullptr);
      const unsigned lane = number % build_.hash_lanes;
      if (engine == Engine::Sponge) engines_.sponges[lane].start(*running, message_left_);
      if (engine == Engine::Sampler) engines_.samplers[lane].start(build_, *running);
      const bool masked = isa::is_masked(running->operation.opcode);
      if (masked) engines_.masker.start(*running);
      if (engine == Engine::Codec && !masked) engines_.codec.start(build_, *running);
      if (engine == Engine::Arith) engines_.arith.start(*running);
    } else if (engine == Engine::Arith ? engines_.arith.ready() : running == nullptr) {
      starting = dispatcher_.issue(number);
      if (starting != nullptr)
        cycle.note({Event::Kind::Issue, unit_of(engine), starting->operation.pc});
    }
  }
}

}  // namespace jali::model
