// What the controller's arithmetic and tests tell of its registers.
#pragma once

#include "assembler/checker/step.hpp"

namespace jali::checker {

// For the instructions that compute rd from itself and a value.
void calculate(const Step& step, State& state);

// What the tested register may hold if a branch is taken, and if it is not. The fail flag counts
// as a register that holds 0 or 1.
struct Outcomes {
  Interval taken;
  Interval not_taken;

  [[nodiscard]] bool undecided() const { return !taken.empty() && !not_taken.empty(); }
};

Outcomes outcomes_of(const Step& step, const State& state);

// Narrows the state to the runs that take the branch, or to those that do not.
void assume(const Step& step, const Outcomes& outcomes, bool taken, State& state);

}  // namespace jali::checker
