// What a run tells the user about a program: faults, divergences and the log.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "assembler/program.hpp"
#include "model/device.hpp"
#include "sim/lockstep.hpp"

namespace jali {

// As "pc 7 (FILE:LINE: TEXT, from FILE:LINE)".
std::string locate(const Program& program, std::size_t pc);

std::string describe_trap(const Program& program, isa::Fault cause, std::uint32_t pc);
std::string describe_divergence(const Program& program, const Divergence& divergence);

// Writes a line for each retired instruction: cycle, unit, pc, disassembly and source line.
class RetirementLog {
 public:
  RetirementLog(const Program& program, std::ostream& stream);

  // Throws UsageError if the stream has failed, so that a long run stops with it.
  void operator()(const CycleTrace& trace);

 private:
  std::ostream* stream_;
  std::vector<std::string> instructions_;  // each line's text after the pc
  std::vector<Event> retired_;
};

}  // namespace jali
