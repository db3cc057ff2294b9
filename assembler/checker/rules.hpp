// The checks that look at one instruction in one state.
#pragma once

#include "assembler/checker/findings.hpp"
#include "assembler/checker/step.hpp"

namespace jali::checker {

// The fault that the instruction raises whatever the inputs, or Fault::None.
isa::Fault certain_fault(const Step& step, const State& state, std::size_t program_length);

// The first operand, other than data, that may have values which no run gives it because the
// checker has lost precision. Null if there is none.
const Operand* blurred_operand(const Step& step);

// Operands that leave their buffer, are cut to fit, or show a secret register.
void check_operands(const Step& step, const State& state, Findings& findings);

// Coefficients of q or more. Updates the state's largest coefficients.
void check_sizes(const Step& step, State& state, Findings& findings);

// The range that holds for each of those slots.
Range range_at(Interval slots, const State& state);

// Updates the state's ranges, if it has any.
void follow_ranges(const Step& step, State& state);

// Keeps the ranges that rest on a `bound` if the fail flag is known to be clear, or else drops
// them.
void settle_bounds(State& state);

void check_claim(const assembler::RangeClaim& claim, const State& state, Findings& findings);

// Domains and moduli. Updates the state's forms.
void follow_forms(const Step& step, State& state, Findings& findings);

// The largest field that `sample_below` can compare with its bound.
std::int64_t largest_candidate(const Step& step);

}  // namespace jali::checker
