// A path runs as the core would run it for as long as its branches can be decided. At one that
// cannot, it goes both ways. Where paths may meet, it waits for the schedule.
#include "assembler/checker/explorer.hpp"

#include <utility>

#include "assembler/checker/data_flow.hpp"
#include "assembler/checker/registers.hpp"
#include "assembler/checker/rules.hpp"
#include "assembler/checker/schedule.hpp"
#include "assembler/checker/share_flow.hpp"

namespace jali::checker {
namespace {

using assembler::Declassification;
using isa::Opcode;
using What = Declassification::What;
namespace field = isa::field;

constexpr std::int64_t kBytesAStep = 256;  // of a range, that are worth an instruction's work

void declassify(const Declassification& each, State& state) {
  const Interval start = Interval::of(each.start) + state.registers[each.reg].range;
  const bool is_slot = each.what == What::Slots;
  if (each.what == What::FailFlag) {
    state.secret.flag = false;
  } else if (each.what == What::Register) {
    state.registers[each.reg].secret = false;
  } else if (each.what != What::Timing && start.known() &&
             start.low + each.size <= (is_slot ? isa::kSlots : isa::kByteMemory)) {
    state.secret.cells.remove({start.low + (is_slot ? kFirstSlotCell : 0), each.size});
  }
}

class Explorer {
 public:
  Explorer(const Program& program, const Effort& effort)
      : program_(program),
        effort_(effort),
        graph_(make_flow_graph(program)),
        findings_(program),
        flow_(program, findings_),
        shares_(program, findings_),
        schedule_(graph_, effort, start()),
        reached_(program.code.size()),
        handles_secret_(program.code.size()) {}

  Exploration run() {
    check_claims(start(), false);
    while (std::optional<Paths> paths = schedule_.next()) {
      for (auto& path : *paths) follow(std::move(path));
    }
    if (schedule_.exhausted()) return {false, {too_complex()}};
    flow_.report_unwritten(effort_.repetitive_work != 0);
    findings_.doubtful = false;
    if (!trapped_) report_dead_ends();  // after a trap, they would only echo it
    return {true, findings_.all(succeeded_), handles_secret_};
  }

 private:
  [[nodiscard]] auto declassifications_at(std::size_t pc) const {
    return std::ranges::equal_range(program_.notes->declassifications, pc, {},
                                    &Declassification::pc);
  }

  [[nodiscard]] State start() const {
    State state = flow_.initial_state();
    shares_.start(state);
    if (!program_.notes->claims.empty()) state.ranges.resize(isa::kSlots);
    for (const Declassification& each : declassifications_at(0)) declassify(each, state);
    return state;
  }

  void follow(std::unique_ptr<State> path) {
    while (!schedule_.exhausted()) {
      const std::size_t from = last_pc_ = path->pc;
      if (!advance(*path)) return;
      if (graph_[path->pc].paths_meet || graph_[from].step->opcode == Opcode::Ret) {
        schedule_.add(std::move(path), from);
        return;
      }
    }
  }

  // Sends a copy of the path another way.
  template <typename Go>
  void fork(const State& state, Go go) {
    auto other = std::make_unique<State>(state);
    if (go(*other)) schedule_.add(std::move(other), state.pc);
  }

  // These return whether the path goes on.

  bool trap(std::size_t pc, std::string_view why, bool is_certain = true) {
    trapped_ = true;
    findings_.add(is_certain, "trap", pc, [&] {
      return fmt::format("the core {} here: {}", is_certain ? "traps" : "may trap", why);
    });
    return false;
  }

  bool arrive(State& state, std::size_t pc, bool by_jump) {
    if (pc >= program_.code.size()) return trap(state.pc, "it runs past the last instruction");
    state.pc = pc;
    for (const Declassification& each : declassifications_at(pc)) {
      schedule_.charge(1);
      if (!by_jump || !each.before_label) declassify(each, state);
    }
    check_claims(state, by_jump);
    return true;
  }

  void check_claims(const State& state, bool by_jump) {
    const auto& claims = program_.notes->claims;
    for (const auto& each :
         std::ranges::equal_range(claims, state.pc, {}, &assembler::RangeClaim::pc)) {
      schedule_.charge(each.count);
      if (!by_jump || !each.before_label) check_claim(each, state, findings_);
    }
  }

  bool advance(State& state) {
    const std::size_t pc = state.pc;
    reached_[pc] = true;
    findings_.doubtful = state.doubtful;
    if (!graph_[pc].step) return trap(pc, isa::describe(isa::Fault::IllegalInstruction));
    Step& step = *graph_[pc].step;
    step.bind(state);
    schedule_.charge(1);
    if (const isa::Fault fault = certain_fault(step, state, program_.code.size());
        fault != isa::Fault::None) {
      return trap(pc, isa::describe(fault), blurred_operand(step) == nullptr);
    }
    check_operands(step, state, findings_);
    shares_.follow(step, state);
    if (step.engine == isa::Engine::Control) return control(step, state);

    if (step.engine != isa::Engine::Arith) {
      const std::int64_t reach = step[field::kX].value.high - step[field::kX].value.low;
      schedule_.charge(std::min(step.length.high + reach, kCells) / kBytesAStep);
    }
    const bool timing_is_public =
        step.data_shows &&
        std::ranges::count(declassifications_at(pc), What::Timing, &Declassification::what) > 0;
    if (flow_.execute(step, state, timing_is_public)) handles_secret_[pc] = true;
    if (step.has_slots) {
      check_sizes(step, state, findings_);
      follow_ranges(step, state);
      follow_forms(step, state, findings_);
    }
    return arrive(state, pc + 1, false);
  }

  bool control(const Step& step, State& state) {
    if (step.is_branch()) return step.has_target ? branch(step, state) : go_back(step, state);
    switch (step.opcode) {
      case Opcode::Halt:
        halted_ = true;
        if (step.constant(field::kX) != 0) return false;
        succeeded_ |= !state.doubtful;
        flow_.require_outputs(state);
        return false;
      case Opcode::Call:
        state.set_register(step.rd, {Interval::of(static_cast<std::int64_t>(step.pc) + 1)});
        [[fallthrough]];
      case Opcode::Jump:
        return arrive(state, step.target, true);
      case Opcode::Load:
      case Opcode::LoadInt:
        flow_.load(step, state);
        if (state.registers[step.rd].secret) handles_secret_[step.pc] = true;
        break;
      case Opcode::Receive:
      case Opcode::Send:
        schedule_.charge(std::min(step.length.high, kCells) / kBytesAStep);
        flow_.transfer(step, state);
        break;
      case Opcode::Rewind:
        state.stream_absorbed = false;
        break;
      case Opcode::Wait:
        break;
      case Opcode::Clear:
        settle_bounds(state);
        state.flag = FailFlag::Clear;
        state.secret.flag = state.secret.hint_count = false;
        break;
      case Opcode::Modulus:
        state.q = step.constant(field::kX);
        break;
      default:
        calculate(step, state);
    }
    return arrive(state, step.pc + 1, false);
  }

  bool go_back(const Step& step, State& state) {
    if (state.registers[step.rd].secret) secret_branch(step.pc, step.rd);
    const auto return_to = [&](State& path, std::int64_t pc) {
      // Coming back from a call is going on from it, and passes what is declassified after it.
      const bool after_call =
          pc > 0 && std::cmp_less_equal(pc, program_.code.size()) &&
          program_.code[pc - 1].get(field::kOpcode) == static_cast<unsigned>(Opcode::Call);
      path.set_register(step.rd, {Interval::of(pc)});
      return arrive(path, pc, !after_call);
    };
    const auto [first, last] = state.registers[step.rd].range.pieces()[0];
    for (auto pc = first + 1; pc <= last && std::cmp_less(pc, program_.code.size()); ++pc) {
      fork(state, [&](State& path) { return return_to(path, pc); });
    }
    return return_to(state, first);
  }

  bool branch(const Step& step, State& state) {
    const Outcomes outcomes = outcomes_of(step, state);
    const auto go = [&](State& path, bool taken) {
      assume(step, outcomes, taken, path);
      if (step.tests_flag() && path.flag == FailFlag::Clear) settle_bounds(path);
      return arrive(path, taken ? step.target : step.pc + 1, taken);
    };
    if (!outcomes.undecided()) return go(state, outcomes.not_taken.empty());

    const Operand& limit = step[field::kX];
    if (step.tests_flag() && state.secret.flag) {
      findings_.leak("secret-branch", step.pc,
                     [] { return "the branch depends on a secret, through the fail flag"; });
    } else if (limit.sum.secret || state.registers[step.rd].secret) {
      secret_branch(step.pc, limit.sum.secret ? limit.reg : step.rd);
    }
    fork(state, [&](State& path) { return go(path, true); });
    return go(state, false);
  }

  void secret_branch(std::size_t pc, std::size_t reg) {
    findings_.leak("secret-branch", pc, [&] {
      return "the branch depends on a secret, through " + findings_.register_name(reg);
    });
  }

  void report_dead_ends() {
    if (!halted_) findings_.error("no-halt", 0, [] { return "no path reaches a 'halt'"; });
    for (std::size_t pc = 1; pc < reached_.size(); ++pc) {
      if (reached_[pc] || !reached_[pc - 1]) continue;
      findings_.warning("unreachable", pc, [] { return "no path reaches this instruction"; });
    }
  }

  [[nodiscard]] Finding too_complex() const {
    const std::optional<std::size_t> loop = schedule_.current_loop();
    return {true, "too-complex", program_.notes->instructions[loop.value_or(last_pc_)].site,
            fmt::format("too many paths {} to follow, so the program has not been checked",
                        loop ? "go through this loop" : "lead here")};
  }

  const Program& program_;
  const Effort& effort_;
  std::vector<FlowNode> graph_;
  Findings findings_;
  DataFlow flow_;
  ShareFlow shares_;
  Schedule schedule_;
  std::vector<bool> reached_;
  std::vector<bool> handles_secret_;
  std::size_t last_pc_ = 0;
  bool halted_ = false;
  bool succeeded_ = false;  // a path that is not doubtful has reached `halt ok`
  bool trapped_ = false;
};

}  // namespace

Exploration explore(const Program& program, const Effort& effort) {
  return Explorer(program, effort).run();
}

}  // namespace jali::checker
