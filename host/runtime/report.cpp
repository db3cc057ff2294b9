#include "runtime/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iterator>
#include <ostream>

#include "assembler/disassembler.hpp"
#include "assembler/utf8.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

// "FILE:LINE: TEXT, from FILE:LINE", or nothing for a program that was read from an image.
std::string source_of(const Program& program, std::size_t pc) {
  if (pc >= program.origins.size()) return "";
  std::string text;
  for (const SourceLine& origin : program.origins[pc]) {
    text += text.empty() ? fmt::format("{}:{}: {}", origin.file, origin.line, origin.text)
                         : fmt::format(", from {}:{}", origin.file, origin.line);
  }
  return printable(text);
}

}  // namespace

std::string locate(const Program& program, std::size_t pc) {
  if (pc >= program.code.size()) return fmt::format("pc {} (past the end of the program)", pc);
  const std::string source = source_of(program, pc);
  return fmt::format("pc {} ({})", pc, source.empty() ? disassemble(program.code[pc]) : source);
}

std::string describe_trap(const Program& program, isa::Fault cause, std::uint32_t pc) {
  return fmt::format("the core trapped at {}: {}", locate(program, pc), isa::describe(cause));
}

std::string describe_divergence(const Program& program, const Divergence& divergence) {
  const auto& [cycle, unit, pc] = divergence.place();
  return fmt::format("model and RTL diverged {}, unit {}{}: {}",
                     cycle ? fmt::format("in cycle {}", *cycle) : "between runs", name_of(unit),
                     pc ? ", " + locate(program, *pc) : "", divergence.what());
}

RetirementLog::RetirementLog(const Program& program, std::ostream& stream) : stream_(&stream) {
  for (std::size_t pc = 0; pc < program.code.size(); ++pc) {
    const std::string instruction = disassemble(program.code[pc]);
    const std::string source = source_of(program, pc);
    instructions_.push_back(source.empty() ? instruction
                                           : fmt::format("{:<44} ; {}", instruction, source));
  }
}

void RetirementLog::operator()(const CycleTrace& trace) {
  if (!trace.cycle) return;
  retired_.clear();
  std::ranges::copy_if(trace.events, std::back_inserter(retired_),
                       [](const Event& event) { return event.kind == Event::Kind::Retire; });
  std::ranges::sort(retired_);  // every back end then gives the same log
  for (const Event& event : retired_) {
    *stream_ << fmt::format("{:>8} {:<7} {:>3}  {}\n", *trace.cycle, name_of(event.unit), event.pc,
                            event.pc < instructions_.size() ? instructions_[event.pc]
                                                            : "(past the end of the program)");
  }
  if (!*stream_) throw UsageError(fmt::format("cannot write the log: {}", std::strerror(errno)));
}

}  // namespace jali
