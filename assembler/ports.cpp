#include "assembler/ports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "assembler/limits.hpp"
#include "assembler/text.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {
namespace {

constexpr unsigned kTransferBytes = 8;  // the host loads byte memory a word at a time

// Bytes that the host writes.
struct Region {
  std::string title;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

void add_regions(std::vector<Region>& regions, const Port& port) {
  const std::string input = fmt::format("input '{}'", port.name);
  if (!port.stream && !port.piecewise) regions.push_back({input, port.address, port.size});
  if (port.length_at) regions.push_back({"the length of " + input, *port.length_at, kLengthBytes});
  if (port.given_at) regions.push_back({"the 'given' byte of " + input, *port.given_at, 1});
}

std::optional<std::string> placement_problem(const Program& program, const Port& port) {
  std::vector<Region> regions;
  for (const Port& other : program.inputs) add_regions(regions, other);
  const std::size_t known = regions.size();
  add_regions(regions, port);
  for (std::size_t i = known; i < regions.size(); ++i) {
    const auto& [title, address, size] = regions[i];
    if (address + size > isa::kByteMemory) return title + " lies outside byte memory";
    if (address % kTransferBytes != 0) {
      return fmt::format("{} must start at a multiple of {}, not at {}", title, kTransferBytes,
                         address);
    }
    // As both start on a word, two regions that share a word also share a byte.
    for (const Region& other : std::span(regions).first(i)) {
      if (address < other.address + other.size && other.address < address + size) {
        return fmt::format("{} overlaps {}", title, other.title);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> input_problem(const Program& program, const Port& port) {
  if (port.stream &&
      (port.address != 0 || port.size != 0 || port.min_size != 0 || port.reject_length)) {
    return fmt::format("stream '{}' cannot have an address, a size or reject_length", port.name);
  }
  if (port.min_size != 0 && !port.length_at) {
    return fmt::format("input '{}' has a fixed size, so 'min=' needs 'length='", port.name);
  }
  if (port.min_size > port.size) {
    return fmt::format("input '{}' has at most {} bytes, so 'min=' cannot be {}", port.name,
                       port.size, port.min_size);
  }
  return placement_problem(program, port);
}

bool has_input_options(const Port& port) {
  return port != Port{.name = port.name,
                      .address = port.address,
                      .size = port.size,
                      .secret = port.secret,
                      .piecewise = port.piecewise};
}

std::optional<std::string> piecewise_problem(const std::vector<Port>& others, const Port& port) {
  if (port.stream || port.address != 0 || port.size == 0 || port.size > isa::kValueMask) {
    return fmt::format("piecewise port '{}' must have 1 to {} bytes, and no address", port.name,
                       isa::kValueMask);
  }
  const Port* other = piecewise_of(others);
  if (other == nullptr) return std::nullopt;
  return fmt::format("'{}' and '{}' cannot both be piecewise", other->name, port.name);
}

bool names(const Combination& combination, const Port& port) {
  return std::ranges::count(combination, port.name) != 0;
}

bool are_exclusive(const Program& program, const Port& one, const Port& other) {
  return is_alternative(program, one) && is_alternative(program, other) &&
         std::ranges::none_of(program.combinations, [&](const Combination& combination) {
           return names(combination, one) && names(combination, other);
         });
}

std::optional<std::string> problem(const Program& program, Direction direction, const Port& port) {
  if (const auto bad_name = name_problem(port.name)) return "a port is badly named: " + *bad_name;
  if (std::ranges::count(program.inputs, port.name, &Port::name) != 0 ||
      std::ranges::count(program.outputs, port.name, &Port::name) != 0) {
    return fmt::format("two ports are named '{}'", port.name);
  }
  if (program.inputs.size() + program.outputs.size() == kMaxPorts) {
    return fmt::format("a program has at most {} ports", kMaxPorts);
  }
  if (direction == Direction::Output && has_input_options(port)) {
    return fmt::format(
        "'{}' is an output, and only an input takes stream or options besides 'at=', 'secret' and "
        "'public'",
        port.name);
  }
  if (port.piecewise) {
    if (direction == Direction::Output) return piecewise_problem(program.outputs, port);
    const auto found = piecewise_problem(program.inputs, port);
    return found ? found : input_problem(program, port);
  }
  if (port.stream) return input_problem(program, port);
  if (port.size == 0) return fmt::format("port '{}' has no bytes", port.name);
  if (std::uint64_t{port.address} + port.size > isa::kByteMemory) {
    return fmt::format("port '{}' is out of range: {} bytes at {}, and byte memory has {}",
                       port.name, port.size, port.address, isa::kByteMemory);
  }
  return direction == Direction::Input ? input_problem(program, port) : std::nullopt;
}

}  // namespace

std::optional<std::string> add_port(Program& program, Direction direction, const Port& port) {
  auto found = problem(program, direction, port);
  if (!found) (direction == Direction::Input ? program.inputs : program.outputs).push_back(port);
  return found;
}

std::optional<std::string> add_combination(Program& program, const Combination& combination) {
  if (combination.empty()) return "a combination names no input";
  if (program.combinations.size() == kMaxCombinations) {
    return fmt::format("a program has at most {} combinations", kMaxCombinations);
  }
  for (const std::string& name : combination) {
    if (std::ranges::count(program.inputs, name, &Port::name) == 0) {
      return fmt::format("{} is not an input", in_quotes(name));
    }
    if (std::ranges::count(combination, name) > 1) return fmt::format("'{}' is named twice", name);
  }
  program.combinations.push_back(combination);
  return std::nullopt;
}

std::optional<std::string> streams_problem(const Program& program) {
  for (const Port& one : program.inputs) {
    for (const Port& other : program.inputs) {
      if (&one >= &other || !one.stream || !other.stream) continue;
      if (are_exclusive(program, one, other)) continue;
      return fmt::format("a run takes only one stream, so '.accept' must keep '{}' and '{}' apart",
                         one.name, other.name);
    }
  }
  return std::nullopt;
}

bool is_alternative(const Program& program, const Port& port) {
  return std::ranges::any_of(program.combinations,
                             [&](const Combination& each) { return names(each, port); });
}

bool has_secret_input(const Program& program) {
  return std::ranges::any_of(program.inputs, &Port::secret);
}

const Port* stream_of(const Program& program) {
  const auto found = std::ranges::find_if(program.inputs, &Port::stream);
  return found == program.inputs.end() ? nullptr : &*found;
}

const Port* piecewise_of(const std::vector<Port>& ports) {
  const auto found = std::ranges::find_if(ports, &Port::piecewise);
  return found == ports.end() ? nullptr : &*found;
}

std::optional<std::string_view> missing_port(const Program& program, const isa::Word& word) {
  const isa::InstructionSpec* spec = isa::decode(word);
  const isa::Opcode opcode = spec == nullptr ? isa::Opcode::Halt : spec->opcode;
  if (opcode == isa::Opcode::AbsorbStream && stream_of(program) == nullptr) {
    return "there is no stream to absorb; declare one with '.input NAME, stream'";
  }
  if (opcode == isa::Opcode::Rewind && stream_of(program) == nullptr) {
    return "there is no stream to rewind; declare one with '.input NAME, stream'";
  }
  if (opcode == isa::Opcode::Receive && piecewise_of(program.inputs) == nullptr) {
    return "there is nothing to receive; declare it with '.input NAME, SIZE, piecewise'";
  }
  if (opcode == isa::Opcode::Send && piecewise_of(program.outputs) == nullptr) {
    return "there is nothing to send to; declare it with '.output NAME, SIZE, piecewise'";
  }
  return std::nullopt;
}

}  // namespace jali::assembler
