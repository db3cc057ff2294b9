#include "assembler/checker/flow_graph.hpp"

#include <limits>

namespace jali::checker {
namespace {

using isa::Opcode;
using Pcs = std::vector<std::size_t>;

// Bourdoncle's weak topological order: each loop is its head, its body, and its head once more.
class LoopOrder {
 public:
  explicit LoopOrder(const std::vector<Pcs>& next) : next_(next), numbers_(next.size()) {}

  Pcs all() {
    Pcs order;
    for (std::size_t root = 0; root < next_.size(); ++root) {
      if (numbers_[root] == 0) visit(root);
      order.insert(order.end(), reversed_.rbegin(), reversed_.rend());
      reversed_.clear();
    }
    return order;
  }

 private:
  // Returns the lowest number of an unplaced instruction that can be reached.
  std::size_t visit(std::size_t pc) {
    constexpr std::size_t kPlaced = std::numeric_limits<std::size_t>::max();
    const std::size_t depth = stack_.size();
    const std::size_t own = numbers_[pc] = ++count_;
    stack_.push_back(pc);
    std::size_t lowest = kPlaced;
    for (const std::size_t to : next_[pc]) {
      lowest = std::min(lowest, numbers_[to] == 0 ? visit(to) : numbers_[to]);
    }
    if (lowest < own) return lowest;
    for (; stack_.size() > depth; stack_.pop_back()) numbers_[stack_.back()] = 0;
    numbers_[pc] = kPlaced;
    if (lowest == own) {
      reversed_.push_back(pc);
      for (const std::size_t to : next_[pc]) {
        if (numbers_[to] == 0) visit(to);
      }
    }
    reversed_.push_back(pc);
    return kPlaced;
  }

  const std::vector<Pcs>& next_;
  Pcs numbers_;  // in order of visit, from 1
  Pcs stack_;
  Pcs reversed_;
  std::size_t count_ = 0;
};

class GraphBuilder {
 public:
  explicit GraphBuilder(const Program& program)
      : program_(program), nodes_(program.code.size()), next_(nodes_.size()) {
    for (std::size_t pc = 0; pc < nodes_.size(); ++pc) {
      const isa::InstructionSpec* spec = isa::decode(program.code[pc]);
      if (spec == nullptr) continue;
      steps_.push_back(
          &nodes_[pc].step.emplace(pc, *spec, program.code[pc], program.notes->instructions[pc]));
    }
  }

  std::vector<FlowNode> build() {
    link();
    link_computed_jumps();
    rank();
    find_live_registers();
    return std::move(nodes_);
  }

 private:
  [[nodiscard]] bool exists(std::size_t pc) const { return pc < nodes_.size(); }
  [[nodiscard]] bool calls(const Step& step) const {
    return step.opcode == Opcode::Call && exists(step.target);
  }

  // In `next_`, a call leads to the instruction after it.
  void link() {
    for (const Step* step : steps_) {
      const Opcode opcode = step->opcode;
      const bool goes_on =
          opcode != Opcode::Halt && opcode != Opcode::Jump && opcode != Opcode::Ret;
      if (step->has_target && exists(step->target)) {
        nodes_[step->target].paths_meet = true;
        if (opcode != Opcode::Call) next_[step->pc].push_back(step->target);
      }
      if (goes_on && exists(step->pc + 1)) next_[step->pc].push_back(step->pc + 1);
    }
  }

  // A `ret` whose register no `call` has set is taken to lead to the code that nothing else does.
  void link_computed_jumps() {
    computed_.assign(nodes_.size(), {});
    computed_[0].set();
    std::vector<bool> entered(nodes_.size());
    for (bool changed = true; changed;) {
      changed = false;
      for (const Step* step : steps_) {
        RegisterSet after = computed_[step->pc];
        if (step->writes_rd()) after[step->rd] = step->opcode != Opcode::Call;
        for (const std::size_t to : next_and_callee(*step)) {
          changed |= (after & ~computed_[to]).any();
          computed_[to] |= after;
          entered[to] = true;
        }
      }
    }
    for (const Step* step : steps_) {
      if (step->opcode != Opcode::Ret || !computed_[step->pc][step->rd]) continue;
      for (std::size_t pc = 1; exists(pc); ++pc) {
        if (!entered[pc]) next_[step->pc].push_back(pc);
      }
    }
  }

  [[nodiscard]] Pcs next_and_callee(const Step& step) const {
    Pcs all = next_[step.pc];
    if (calls(step)) all.push_back(step.target);
    return all;
  }

  void rank() {
    const Pcs order = LoopOrder(next_).all();
    std::vector<bool> ranked(nodes_.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      FlowNode& node = nodes_[order[i]];
      node.end_rank = static_cast<Rank>(i);
      if (ranked[order[i]]) {
        survey_loop(node, Pcs(&order[node.rank], &order[i]));
      } else {
        node.rank = node.end_rank;
        ranked[order[i]] = true;
        node.paths_meet |= order[i] > 0 && nodes_[order[i] - 1].rank + 1U != i;
      }
    }
  }

  void survey_loop(FlowNode& head, const Pcs& body) const {
    std::vector<bool> included(nodes_.size());
    Pcs called;
    head.written_in_loop.reset();
    const auto include = [&](std::size_t pc, bool with_next) {
      const std::optional<Step>& step = nodes_[pc].step;
      if (included[pc] || !step) return;
      included[pc] = true;
      if (step->writes_rd()) head.written_in_loop.set(step->rd);
      if (step->tests_register() || step->opcode == Opcode::Mask) head.limits.push_back(pc);
      if (calls(*step)) called.push_back(step->target);
      if (with_next) called.insert(called.end(), next_[pc].begin(), next_[pc].end());
    };
    for (const std::size_t pc : body) include(pc, false);
    while (!called.empty()) {
      const std::size_t pc = called.back();
      called.pop_back();
      include(pc, true);
    }
  }

  // Where it may really go: into a routine for a `call`, and back out for a `ret`.
  [[nodiscard]] Pcs successors(const Step& step) const {
    if (calls(step)) return {step.target};
    if (step.opcode != Opcode::Ret) return next_[step.pc];
    Pcs all;
    for (const Step* other : steps_) {
      if (computed_[step.pc][step.rd]) {
        all.push_back(other->pc);
      } else if (calls(*other) && other->rd == step.rd && exists(other->pc + 1)) {
        all.push_back(other->pc + 1);
      }
    }
    return all;
  }

  // Takes the sets from after the instruction to before it.
  static void go_back_over(const Step& step, RegisterSet& live, RegisterSet& steering) {
    RegisterSet sources;
    RegisterSet steered_by;
    for (const Operand& operand : step.operands) {
      sources.set(operand.reg);
      if (step.is_steered_by(operand)) steered_by.set(operand.reg);
    }
    if (step.reads_rd()) sources.set(step.rd);
    if (step.opcode == Opcode::Ret || (step.writes_rd() && steering[step.rd]) ||
        (step.tests_register() && (steering & sources).any())) {
      steered_by |= sources;
    }
    if (step.writes_rd()) {
      live.reset(step.rd);
      steering.reset(step.rd);
    }
    live |= sources;
    steering |= steered_by.reset(0);
  }

  void find_live_registers() {
    for (const assembler::Declassification& each : program_.notes->declassifications) {
      if (!exists(each.pc) || each.reg == 0) continue;
      if (each.what == assembler::Declassification::What::Register) continue;
      nodes_[each.pc].live.set(each.reg);
      nodes_[each.pc].steering.set(each.reg);
    }
    std::vector<Pcs> after(nodes_.size());
    for (const Step* step : steps_) after[step->pc] = successors(*step);
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t i = steps_.size(); i-- > 0;) {
        RegisterSet live;
        RegisterSet steering;
        for (const std::size_t to : after[steps_[i]->pc]) {
          live |= nodes_[to].live;
          steering |= nodes_[to].steering;
        }
        go_back_over(*steps_[i], live, steering);
        FlowNode& node = nodes_[steps_[i]->pc];
        changed |= ((live & ~node.live) | (steering & ~node.steering)).any();
        node.live |= live;
        node.steering |= steering;
      }
    }
  }

  const Program& program_;
  std::vector<FlowNode> nodes_;
  std::vector<const Step*> steps_;  // of the legal words
  std::vector<Pcs> next_;
  std::vector<RegisterSet> computed_;  // that may hold something other than a return address
};

}  // namespace

std::vector<FlowNode> make_flow_graph(const Program& program) {
  return GraphBuilder(program).build();
}

}  // namespace jali::checker
