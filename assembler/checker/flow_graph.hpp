// What can be told of a program from its jumps alone: its loops, an order in which to visit its
// instructions, and which registers matter where. A mistake here would cost precision or time, but
// could not hide a leak.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "assembler/checker/step.hpp"
#include "assembler/program.hpp"

namespace jali::checker {

using Rank = std::uint16_t;

struct FlowNode {
  std::optional<Step> step;  // empty if the word is illegal
  bool paths_meet = false;   // a jump leads here, or it follows the exit of a loop

  // Within a routine, only going round a loop leads to a lower rank. The head of a loop has an
  // `end_rank` just above the ranks of its body, and below those of what follows.
  Rank rank = 0;
  Rank end_rank = 0;

  RegisterSet live;      // whose values may still be read
  RegisterSet steering;  // whose values may still reach an address, a length, a slot or a trap

  // Of the loop that starts here, with the routines that it calls.
  RegisterSet written_in_loop = RegisterSet().set();
  std::vector<std::size_t> limits;  // its instructions that compare or mask a register
};

// A node for each instruction.
std::vector<FlowNode> make_flow_graph(const Program& program);

}  // namespace jali::checker
