#include <fmt/format.h>

#include <iostream>

#include "assembler/ports.hpp"
#include "cli/commands.hpp"
#include "isa/isa.hpp"
#include "runtime/builtins.hpp"
#include "runtime/combinations.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

// The ports that are, or are not, named in a combination.
std::string describe(const Program& program, const std::vector<Port>& ports, bool alternatives) {
  std::vector<std::string> parts;
  for (const Port& port : ports) {
    if (assembler::is_alternative(program, port) != alternatives) continue;
    parts.push_back(
        fmt::format("{}[{}]{}", port.name, describe_size(port), port.optional ? "?" : ""));
  }
  return parts.empty() ? "-" : fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

Exit list() {
  constexpr std::string_view kRow = "{:<25} {:>12}  {:<29} {}\n";
  std::cout << fmt::format(kRow, "program", "instructions", "inputs[bytes]", "outputs[bytes]");
  for (const std::string& name : builtin_names()) {
    const Program& program = face_of(builtin(name));
    std::cout << fmt::format(kRow, name, builtin(name).code.size(),
                             describe(program, program.inputs, false),
                             describe(program, program.outputs, false));
    if (program.combinations.empty()) continue;
    std::cout << fmt::format("{0:<40}and one of: {1}\n{0:<40}with {2}\n", "",
                             describe_combinations(program),
                             describe(program, program.inputs, true));
  }
  std::cout << fmt::format(
      "\n? marks an input that may be left out.\n"
      "\nprogram memory:    {} instructions of 128 bits\n"
      "byte memory:       {} bytes\n"
      "polynomial memory: {} slots of {} coefficients of {} bits\n",
      isa::kProgramWords, isa::kByteMemory, isa::kSlots, isa::kCoefficients, isa::kValueBits);
  return Exit::Ok;
}

}  // namespace jali::cli
