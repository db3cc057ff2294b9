#include "runtime/combinations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "assembler/ports.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

using Names = std::vector<std::string>;

bool is_optional(const Program& program, const std::string& name) {
  return std::ranges::any_of(program.inputs,
                             [&](const Port& port) { return port.name == name && port.optional; });
}

bool fits(const Program& program, const Combination& combination, const Names& given) {
  const auto belongs = [&](const auto& name) { return std::ranges::count(combination, name) != 0; };
  const auto is_settled = [&](const auto& name) {
    return std::ranges::count(given, name) != 0 || is_optional(program, name);
  };
  return std::ranges::all_of(given, belongs) && std::ranges::all_of(combination, is_settled);
}

void require_combination(const Program& program, const Names& given) {
  const auto accepts = [&](const Combination& each) { return fits(program, each, given); };
  if (program.combinations.empty() || std::ranges::any_of(program.combinations, accepts)) return;
  const std::string cause =
      given.empty() ? "missing input"
                    : fmt::format("wrong combination of inputs '{}'", fmt::join(given, "', '"));
  const std::string choices = describe_combinations(program);
  throw UsageError(fmt::format("{}: the program takes one of: {}{}", cause, choices,
                               choices.find('?') == std::string::npos ? "" : " (? is optional)"));
}

}  // namespace

std::string describe_size(const Port& port) {
  if (port.stream) return "any";
  return port.length_at ? fmt::format("{}..{}", port.min_size, port.size)
                        : std::to_string(port.size);
}

std::string describe_combinations(const Program& program) {
  Names texts;
  for (Combination combination : program.combinations) {
    for (std::string& name : combination) name += is_optional(program, name) ? "?" : "";
    texts.push_back(fmt::format("{}", fmt::join(combination, " ")));
  }
  return fmt::format("{}", fmt::join(texts, " | "));
}

void require_complete(const Program& program, const Inputs& inputs) {
  Names missing;
  Names alternatives;
  for (const Port& port : program.inputs) {
    if (assembler::is_alternative(program, port)) {
      if (inputs.contains(port.name)) alternatives.push_back(port.name);
    } else if (!inputs.contains(port.name) && !port.optional) {
      missing.push_back(fmt::format("'{}' ({} {})", port.name, describe_size(port),
                                    port.stream ? "length" : "bytes"));
    }
  }
  if (!missing.empty()) {
    throw UsageError(
        fmt::format("missing input{} {}", missing.size() > 1 ? "s" : "", fmt::join(missing, ", ")));
  }
  require_combination(program, alternatives);
}

}  // namespace jali
