// Follows every path through a program.
#pragma once

#include <vector>

#include "assembler/checker/effort.hpp"
#include "assembler/checker/findings.hpp"

namespace jali::checker {

struct Exploration {
  bool finished = false;
  std::vector<Finding> findings;       // only `too-complex`, if it has not
  std::vector<bool> handles_secret{};  // by pc
};

Exploration explore(const Program& program, const Effort& effort);

}  // namespace jali::checker
