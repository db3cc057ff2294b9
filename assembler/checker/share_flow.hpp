// Follows shares through memory and the engines' buffers, and refuses whatever lets a secret's two
// come together.
#pragma once

#include <vector>

#include "assembler/checker/findings.hpp"
#include "assembler/checker/step.hpp"

namespace jali::checker {

class ShareFlow {
 public:
  ShareFlow(const Program& program, Findings& findings);

  void start(State& state) const;
  void follow(const Step& step, State& state);

 private:
  void follow_masked(const Step& step, State& state);
  void follow_plain(const Step& step, State& state);
  Shares whole(const Step& step, Shares shares);
  void pass(const Step& step, Shares shares, std::size_t buffer, bool fills, State& state);
  void run_beside_others(const Step& step, Shares shares, State& state);

  const Program& program_;
  Findings& findings_;
  std::vector<unsigned> sharings_;  // by pc: the one that the instruction makes
};

}  // namespace jali::checker
