// Follows what is written and what is secret through memory, the sponge and the fail flag.
#pragma once

#include <vector>

#include "assembler/checker/findings.hpp"
#include "assembler/checker/step.hpp"

namespace jali::checker {

class DataFlow {
 public:
  DataFlow(const Program& program, Findings& findings);

  [[nodiscard]] State initial_state() const;

  // For an instruction of any engine but the controller. Returns whether it may handle a secret.
  bool execute(const Step& step, State& state, bool timing_is_public);
  void load(const Step& step, State& state);
  void transfer(const Step& step, State& state);  // `receive` or `send`
  void require_outputs(const State& state);

  // Call it once every path has been followed: only then is it known which faults they all share.
  // `closely` says whether short loops were followed round by round.
  void report_unwritten(bool closely);

 private:
  // What the paths to one instruction had written, of the cells that it needs.
  struct Needs {
    Cells written;
    Cells unwritten;
    bool are_outputs = false;
    bool doubtful = true;  // only doubtful paths lacked any
  };

  // Returns whether any of it may be secret.
  bool read(const Step& step, const Operand& operand, State& state);
  void write(const Step& step, const Operand& operand, bool secret, State& state) const;
  bool require_written(CellRange cells, const State& state, bool is_output);
  [[nodiscard]] Interval byte_at(std::int64_t address, const State& state) const;
  void absorb_stream(const Step& step, State& state);
  void report_leftovers(CellRange cells, const State& state);
  void report_leak(const Step& step);

  const Program& program_;
  Findings& findings_;
  Cells host_bytes_;          // of `length=` and `given=`
  std::vector<Needs> needs_;  // by pc
};

}  // namespace jali::checker
