#include "model/core.hpp"

#include <utility>

namespace jali::model {

using isa::Engine;

void Core::start(const Memory& memory, bool serial, std::uint32_t message_length) {
  static_cast<RunState&>(machine_) = {};
  machine_.memory = memory;
  controller_ = Controller(serial);
  dispatcher_.reset();
  engines_ = {};
  view_ = {};
  message_length_ = message_length;
}

// Every unit acts on the state that the cycle began with, so retiring comes last.
std::optional<Outcome> Core::tick(Cycle& cycle, std::span<const isa::Word> program) {
  const Done done = run_engines(cycle);
  if (observer_ != nullptr) look_at_units(cycle);
  start_and_issue(cycle, done);
  const std::optional<Outcome> outcome = controller_.tick(cycle, program, machine_, dispatcher_);
  dispatcher_.tick();
  std::optional<std::uint16_t> arith_fails;
  for (const Engine engine : kEngines) {
    if (!done[queue_index(engine)]) continue;
    const Job& job = dispatcher_.retire(engine);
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
  if (observer_ != nullptr) show(cycle, outcome.has_value());
  return outcome;
}

void Core::look_at_units(const Cycle& cycle) {
  Snapshot& snapshot = view_.snapshot;
  for (const Engine engine : kEngines) {
    const auto index = static_cast<std::size_t>(engine);
    snapshot.units[index] = dispatcher_.activity(engine, cycle.held_by[index]);
  }
  // If the hash's input is what is missing, the sampler waits for that, and not for Keccak.
  const Stall& feeder = snapshot.units[static_cast<std::size_t>(Engine::Sponge)].stall;
  Stall& sampler = snapshot.units[static_cast<std::size_t>(Engine::Sampler)].stall;
  if (sampler.cause == Cause::Keccak && feeder.cause == Cause::Bytes && !cycle.permuting) {
    sampler = feeder;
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
  auto& [sponge, sampler, codec, arith, slots, arith_failures] = engines_;
  const bool arith_done = arith.tick(cycle);

  SpongeDemand demand;
  const Job* sampling = slot(Engine::Sampler).running;
  const bool sampler_done = sampling != nullptr && sampler.tick(cycle, *sampling, sponge, demand);
  const bool sponge_done = sponge.tick(cycle, slot(Engine::Sponge).running, demand, machine_.hash);
  const Job* coding = slot(Engine::Codec).running;
  return {sponge_done, sampler_done, coding != nullptr && codec.tick(cycle, *coding), arith_done};
}

void Core::start_and_issue(const Cycle& cycle, const Done& done) {
  for (const Engine engine : kEngines) {
    auto& [starting, running] = slot(engine);
    if (done[queue_index(engine)]) running = nullptr;
    if (starting != nullptr) {
      running = std::exchange(starting, nullptr);
      if (engine == Engine::Sponge) engines_.sponge.start(*running, message_length_);
      if (engine == Engine::Sampler) engines_.sampler.start(*running);
      if (engine == Engine::Codec) engines_.codec.start(*running);
      if (engine == Engine::Arith) engines_.arith.start(*running);
    } else if (engine == Engine::Arith ? engines_.arith.ready() : running == nullptr) {
      starting = dispatcher_.issue(engine);
      if (starting != nullptr)
        cycle.note({Event::Kind::Issue, unit_of(engine), starting->operation.pc});
    }
  }
}

}  // namespace jali::model
