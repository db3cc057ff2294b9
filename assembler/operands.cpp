#include "assembler/operands.hpp"

#include <fmt/format.h>

#include "isa/masking.hpp"

namespace jali::assembler {
namespace {

using isa::OperandKind;

constexpr std::int64_t kSignBit = std::int64_t{1} << (isa::kValueBits - 1);

bool is_signed(const isa::OperandSpec& operand) {
  return operand.kind == OperandKind::Value && operand.name == "k";
}

// How many bytes the instruction touches at an address; 0 if that is not a constant.
std::uint32_t constant_length(const isa::InstructionSpec& spec, isa::Field address,
                              const isa::Word& word) {
  if (isa::is_masked(spec.opcode)) {
    return isa::masked_parts(spec.opcode, address, word.get(isa::field::kZ),
                             word.get(isa::field::kWidth))
        .total();
  }
  std::uint32_t count = 0;
  std::uint32_t width = 0;
  for (const isa::OperandSpec& operand : spec.operands) {
    const std::uint32_t value = word.get(operand.field);
    if (operand.kind == OperandKind::Length) return index_in(word, operand) == 0 ? value : 0;
    if (operand.name == "bytes") return value;
    if (operand.name == "count") count = value;
    if (operand.name == "width") width = value;
  }
  return (count * width + 7) / 8;
}

}  // namespace

Range range_of(const isa::OperandSpec& operand, std::size_t program_length) {
  if (operand.kind == OperandKind::Target) return {0, isa::program_span(program_length) - 1};
  if (operand.kind != OperandKind::Value) return {operand.min, operand.max};
  return {-kSignBit, is_signed(operand) ? kSignBit - 1 : operand.max};
}

std::int64_t constant_in(const isa::Word& word, const isa::OperandSpec& operand) {
  const std::int64_t bits = word.get(operand.field);
  return is_signed(operand) && bits >= kSignBit ? bits - 2 * kSignBit : bits;
}

unsigned index_in(const isa::Word& word, const isa::OperandSpec& operand) {
  return operand.index.width == 0 ? 0 : word.get(operand.index);
}

std::optional<std::string> byte_range_problem(const isa::InstructionSpec& spec,
                                              const isa::OperandSpec& operand,
                                              const isa::Word& word) {
  if (operand.kind != OperandKind::Address || index_in(word, operand) != 0) return std::nullopt;
  const std::uint32_t address = word.get(operand.field);
  const std::uint32_t length = constant_length(spec, operand.field, word);
  if (address % operand.multiple != 0) {
    return fmt::format("'{}' needs an address that is a multiple of {}, not {}", spec.mnemonic,
                       operand.multiple, address);
  }
  if (address + length <= isa::kByteMemory) return std::nullopt;
  return fmt::format("{} bytes at address {} run past the end of byte memory, which has {}", length,
                     address, isa::kByteMemory);
}

bool absorbs_stream(const isa::Word& word) {
  const isa::InstructionSpec* spec = isa::decode(word);
  return spec != nullptr && spec->opcode == isa::Opcode::AbsorbStream;
}

}  // namespace jali::assembler
