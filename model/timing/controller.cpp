#include "model/timing/controller.hpp"

#include <algorithm>
#include <utility>

namespace jali::model {
namespace {

using isa::Engine;
using isa::Opcode;
using Kind = Event::Kind;

constexpr unsigned kProbeCycles = 1;  // before the scoreboard has an answer for a load
constexpr unsigned kLoadCycles = 2;   // from the read to the register's write

bool reads_flag(Opcode opcode) {
  return opcode == Opcode::Bfail || opcode == Opcode::Bpass || opcode == Opcode::Clear ||
         opcode == Opcode::Cmov;
}

bool pads(const Operation& operation, const Machine& machine) {
  return operation.engine == Engine::Sampler && machine.hash.phase() == Hash::Phase::Absorbing;
}

bool jumps(const Operation& operation, std::uint32_t rd, bool failed) {
  switch (operation.opcode) {
    case Opcode::Jump:
    case Opcode::Call:
    case Opcode::Ret:
      return true;
    case Opcode::Beq:
      return rd == operation.x;
    case Opcode::Bne:
      return rd != operation.x;
    case Opcode::Blt:
      return rd < operation.x;
    case Opcode::Bge:
      return rd >= operation.x;
    case Opcode::Loop:
      return ((rd + 1) & isa::kValueMask) < operation.x;
    case Opcode::Bfail:
      return failed;
    case Opcode::Bpass:
      return !failed;
    default:
      return false;
  }
}

bool transfers(const Operation& operation) {
  return operation.fault == isa::Fault::None &&
         (operation.opcode == Opcode::Receive || operation.opcode == Opcode::Send);
}

unsigned places_of(const Operation& operation) { return operation.x % 32; }

std::optional<std::uint32_t> result_of(const Operation& operation, std::uint32_t rd) {
  switch (operation.opcode) {
    case Opcode::Set:
      return operation.x;
    case Opcode::Inc:
      return rd + operation.x;
    case Opcode::Dec:
      return rd - operation.x;
    case Opcode::Mask:
      return rd & operation.x;
    case Opcode::Or:
      return rd | operation.x;
    case Opcode::Xor:
      return rd ^ operation.x;
    case Opcode::Shl:
      return rd << places_of(operation);
    case Opcode::Shr:
      return rd >> places_of(operation);
    case Opcode::Loop:
      return rd + 1;
    case Opcode::Call:
      return operation.pc + 1;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Outcome> Controller::tick(Cycle& cycle, std::span<const isa::Word> program,
                                        Machine& machine, Dispatcher& dispatcher) {
  if (delay_ > 0) {
    --delay_;
    return std::nullopt;
  }
  switch (step_) {
    case Step::Prepare:
      operation_ = decode(machine, program, pc_, cycle.build.features);
      may_go_ = !must_wait(machine, dispatcher);
      step_ = Step::Execute;
      break;
    case Step::Execute:
      if (std::exchange(stale_, false))
        operation_ = decode(machine, program, pc_, cycle.build.features);
      if (stops()) {
        const bool moves_nothing = transfers(operation_) && operation_.length == 0;
        if (dispatcher.idle()) step_ = moves_nothing ? Step::Resume : Step::Finish;
      } else if (!may_go_) {
        may_go_ = !must_wait(machine, dispatcher);
      } else if (operation_.loads()) {
        bytes_read_ = 0;
        go_to(Step::Await, kProbeCycles);
      } else if (operation_.opcode == Opcode::Shl || operation_.opcode == Opcode::Shr) {
        go_to(Step::Resume, places_of(operation_));
      } else if (operation_.opcode == Opcode::Wait) {
        step_ = Step::Drain;
      } else if (operation_.engine == Engine::Control) {
        run_control(cycle, machine);
      } else {
        queue(machine, dispatcher);
      }
      break;
    case Step::Await:
      if (!dispatcher.conflicts(operation_.footprint)) step_ = Step::Ask;
      break;
    case Step::Ask:
      if (!cycle.hash_port_busy && ++bytes_read_ == operation_.length)
        go_to(Step::Resume, kLoadCycles);
      break;
    case Step::Stream:
      if (dispatcher.empty(Engine::Sponge)) step_ = Step::Resume;
      break;
    case Step::Drain:
      if (dispatcher.idle()) step_ = Step::Resume;
      break;
    case Step::Resume:
      complete(cycle, machine);
      break;
    case Step::Finish:
      return finish(cycle);
    case Step::Paused:
      break;
  }
  return std::nullopt;
}

bool Controller::stops() const {
  return operation_.fault != isa::Fault::None || operation_.opcode == Opcode::Halt ||
         operation_.opcode == Opcode::Rewind || transfers(operation_);
}

std::optional<Outcome> Controller::finish(const Cycle& cycle) {
  using isa::State;
  if (operation_.fault != isa::Fault::None) return Outcome{State::Fault, operation_.fault, pc_};
  if (operation_.opcode == Opcode::Halt) {
    cycle.note({Kind::Retire, Unit::Control, pc_});
    return Outcome{operation_.x == 0 ? State::Ok : State::Invalid};
  }
  step_ = Step::Paused;
  if (operation_.opcode == Opcode::Rewind) return Outcome{State::WantsMessage};
  return Outcome{.state = operation_.opcode == Opcode::Send ? State::HasOutput : State::WantsInput,
                 .request = {operation_.x, operation_.length}};
}

// Ends an instruction that has taken more than its three cycles.
void Controller::complete(const Cycle& cycle, Machine& machine) {
  if (operation_.loads()) write_register(cycle, machine, number_at(machine.memory, operation_));
  if (operation_.engine == Engine::Control) {
    run_control(cycle, machine);
  } else {
    go_on();
  }
}

bool Controller::must_wait(const Machine& machine, const Dispatcher& dispatcher) const {
  return (serial_ && !dispatcher.idle()) ||
         (operation_.engine != Engine::Control && dispatcher.full(operation_.engine)) ||
         (pads(operation_, machine) && dispatcher.full(Engine::Sponge)) ||
         (reads_flag(operation_.opcode) && dispatcher.flag_pending());
}

Stall Controller::stall(const Cycle& cycle, const Machine& machine,
                        const Dispatcher& dispatcher) const {
  if (step_ == Step::Stream && !dispatcher.empty(Engine::Sponge)) return {Cause::Message};
  if (step_ == Step::Drain && !dispatcher.idle()) return {Cause::Engines};
  if (step_ == Step::Paused) return {Cause::Host};
  if (step_ == Step::Await) return dispatcher.conflict(operation_.footprint);
  if (step_ == Step::Ask && cycle.hash_port_busy) return {Cause::BytePort};
  if (step_ != Step::Execute) return {};
  if (stops() || serial_) return {dispatcher.idle() ? Cause::None : Cause::Engines};
  if (!must_wait(machine, dispatcher)) return {};
  if (reads_flag(operation_.opcode) && dispatcher.flag_pending()) return dispatcher.flag_stall();
  const Engine full = dispatcher.full(operation_.engine) ? operation_.engine : Engine::Sponge;
  return {.cause = Cause::Queue, .place = static_cast<std::uint32_t>(full)};
}

void Controller::queue(Machine& machine, Dispatcher& dispatcher) {
  if (pads(operation_, machine)) dispatcher.push(Engine::Sponge, operation_);
  execute(machine, operation_, dispatcher.push(operation_.engine, operation_).effect);
  if (operation_.opcode == Opcode::AbsorbStream) {
    step_ = Step::Stream;
  } else if (operation_.opcode == Opcode::MaskedSeed) {
    step_ = Step::Drain;
  } else {
    go_on();
  }
}

void Controller::run_control(const Cycle& cycle, Machine& machine) {
  const std::uint32_t rd = machine.registers[operation_.rd];
  if (const auto result = result_of(operation_, rd)) write_register(cycle, machine, *result);
  if (operation_.opcode == Opcode::Modulus) {
    machine.modulus =
        std::ranges::find(isa::kModuli, operation_.x, &isa::Modulus::q) - isa::kModuli.begin();
  } else if (operation_.opcode == Opcode::Clear) {
    machine.failed = false;
    machine.hints_made = 0;
    if (std::exchange(flag_, false)) cycle.note({Kind::FlagWrite, Unit::Control, pc_});
  }
  cycle.note({Kind::Retire, Unit::Control, pc_});
  if (jumps(operation_, rd, machine.failed)) {
    go_on(operation_.opcode == Opcode::Ret ? rd : operation_.y);
  } else {
    go_on();
  }
}

void Controller::write_register(const Cycle& cycle, Machine& machine, std::uint32_t value) const {
  if (operation_.rd == 0) return;
  machine.registers[operation_.rd] = value & isa::kValueMask;
  cycle.note({.kind = Kind::RegisterWrite,
              .unit = Unit::Control,
              .pc = pc_,
              .address = static_cast<std::uint16_t>(operation_.rd),
              .value = machine.registers[operation_.rd]});
}

void Controller::raise_flag(const Cycle& cycle, Unit unit, std::uint16_t pc) {
  if (std::exchange(flag_, true)) return;
  cycle.note({.kind = Kind::FlagWrite, .unit = unit, .pc = pc, .value = 1});
}

void Controller::go_on(std::optional<std::uint32_t> target) {
  pc_ = target.value_or(pc_ + 1);
  go_to(Step::Prepare, target ? kBeforeTarget : kBeforeNext);
}

void Controller::go_to(Step step, unsigned delay) {
  step_ = step;
  delay_ = delay;
}

}  // namespace jali::model
