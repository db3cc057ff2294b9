// The secret parts of a program's inputs, and their shares.
#pragma once

#include "assembler/program.hpp"
#include "runtime/input.hpp"
#include "stress/dice.hpp"

namespace jali::leakage {

// Replaces each secret byte by that of `other`. In an image, all of a secret input counts.
void take_secrets(const Program& program, const Inputs& other, Inputs& inputs);

// Splits each pair that the source names by `.shares` anew. Without dice, its first share is zero.
void split_anew(const Program& program, Dice* dice, Inputs& inputs);

}  // namespace jali::leakage
