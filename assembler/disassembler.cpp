#include "assembler/disassembler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "assembler/operands.hpp"
#include "assembler/ports.hpp"

namespace jali {
namespace {

using isa::InstructionSpec;
using isa::OperandKind;
using isa::OperandSpec;
using isa::Word;

using Labels = std::map<std::int64_t, std::string>;

// Null if no instruction assembles to the word.
const InstructionSpec* decode_writable(const Word& word, std::size_t program_length) {
  const InstructionSpec* spec = isa::decode(word);
  if (spec == nullptr) return nullptr;
  const bool writable = std::ranges::all_of(spec->operands, [&](const OperandSpec& operand) {
    return assembler::range_of(operand, program_length)
               .holds(assembler::constant_in(word, operand)) &&
           !assembler::byte_range_problem(*spec, operand, word);
  });
  return writable ? spec : nullptr;
}

std::string raw(const Word& word) {
  return fmt::format(".word 0x{:016x}, 0x{:016x}", word.low, word.high);
}

std::string operand_text(const Word& word, const OperandSpec& operand, const Labels& labels) {
  const std::int64_t value = assembler::constant_in(word, operand);
  if (operand.kind == OperandKind::Register) return fmt::format("r{}", value);
  if (operand.kind == OperandKind::Choice) {
    return std::string(std::ranges::find(operand.choices, value, &isa::Choice::value)->name);
  }
  if (operand.kind == OperandKind::Target && labels.contains(value)) return labels.at(value);
  const unsigned index = assembler::index_in(word, operand);
  if (index == 0) return std::to_string(value);
  return value == 0 ? fmt::format("r{}", index) : fmt::format("{} + r{}", value, index);
}

std::string instruction_text(const Word& word, const Labels& labels, std::size_t program_length) {
  const InstructionSpec* spec = decode_writable(word, program_length);
  if (spec == nullptr) return raw(word);
  std::string text(spec->mnemonic);
  std::uint32_t flags = word.get(isa::field::kFlags);
  for (const isa::FlagSpec& flag : spec->flags) {
    if ((flags & flag.mask) != flag.mask) continue;
    text += fmt::format(".{}", flag.name);
    flags &= ~flag.mask;
  }
  std::vector<std::string> operands;
  bool by_name = false;
  for (const OperandSpec& operand : spec->operands) {
    by_name |= operand.default_value.has_value();
    if (operand.default_value == word.get(operand.field)) continue;
    const std::string value = operand_text(word, operand, labels);
    operands.push_back(by_name ? fmt::format("{}={}", operand.name, value) : value);
  }
  return operands.empty() ? text : fmt::format("{} {}", text, fmt::join(operands, ", "));
}

Labels labels_of(const Program& program) {
  const auto is_port = [&](const std::string& name) {
    return std::ranges::count(program.inputs, name, &Port::name) != 0 ||
           std::ranges::count(program.outputs, name, &Port::name) != 0;
  };
  Labels labels;
  for (const Word& word : program.code) {
    const InstructionSpec* spec = decode_writable(word, program.code.size());
    if (spec == nullptr) continue;
    for (const OperandSpec& operand : spec->operands) {
      const std::uint32_t target = word.get(operand.field);
      if (operand.kind != OperandKind::Target || target >= program.code.size()) continue;
      std::string name = fmt::format("L{}", target);
      for (unsigned n = 1; is_port(name); ++n) name = fmt::format("L{}_{}", target, n);
      labels[target] = name;
    }
  }
  return labels;
}

std::string port_line(std::string_view directive, const Port& port, bool says_public) {
  std::string line = fmt::format("{} {}, ", directive, port.name);
  if (port.piecewise) {
    line += fmt::format("{}, piecewise", port.size);
  } else {
    line += port.stream ? "stream" : fmt::format("{}, at={}", port.size, port.address);
  }
  if (port.reject_length) line += ", reject_length";
  if (port.optional) line += ", optional";
  if (port.length_at) line += fmt::format(", length={}", *port.length_at);
  if (port.min_size != 0) line += fmt::format(", min={}", port.min_size);
  if (port.given_at) line += fmt::format(", given={}", *port.given_at);
  if (port.secret || says_public) line += port.secret ? ", secret" : ", public";
  return line + '\n';
}

// Whether writing the word as an instruction would ask for a port or a feature that is not there.
bool is_foreign(const Program& program, const Word& word) {
  const InstructionSpec* spec = isa::decode(word);
  return assembler::missing_port(program, word) ||
         (spec != nullptr && (spec->features_of(word) & ~program.features) != 0);
}

}  // namespace

std::string disassemble(const Word& word) {
  return instruction_text(word, {}, isa::kLongProgramWords);
}

std::string disassemble(const Program& program) {
  std::string text;
  for (const isa::Feature& feature : isa::kFeatures) {
    if ((program.features & feature.mask) != 0) text += fmt::format(".needs {}\n", feature.name);
  }
  for (const Port& port : program.inputs) text += port_line(".input", port, false);
  for (const Port& port : program.outputs)
    text += port_line(".output", port, assembler::has_secret_input(program));
  for (const Combination& combination : program.combinations) {
    text += fmt::format(".accept {}\n", fmt::join(combination, ", "));
  }
  // Without this, the checker would refuse every program that rightly declassifies something.
  for (const Port& port : program.inputs) {
    if (!port.secret || port.stream || port.piecewise) continue;
    text +=
        fmt::format(".declassify {}, \"an image does not say what becomes public\"\n", port.name);
  }
  if (!text.empty()) text += '\n';

  // The assembler wants a stream and an absorb_stream to come together, unless raw words say
  // otherwise.
  const bool has_stream = assembler::stream_of(program) != nullptr;
  const bool unread = has_stream && std::ranges::none_of(program.code, assembler::absorbs_stream);
  const Labels labels = labels_of(program);
  std::int64_t index = 0;
  for (const Word& word : program.code) {
    if (labels.contains(index)) text += labels.at(index) + ":\n";
    const bool as_raw = (unread && index == 0) || is_foreign(program, word);
    text += fmt::format("    {:<55} ; {}\n",
                        as_raw ? raw(word) : instruction_text(word, labels, program.code.size()),
                        index);
    ++index;
  }
  return text;
}

}  // namespace jali
