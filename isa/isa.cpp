#include "isa/isa.hpp"

#include <algorithm>
#include <array>

namespace jali::isa {
namespace {

bool in_range(const OperandSpec& operand, const Word& word) {
  const std::uint32_t value = word.get(operand.field);
  switch (operand.kind) {
    case OperandKind::Choice:
      return std::ranges::find(operand.choices, value, &Choice::value) != operand.choices.end();
    case OperandKind::Constant:
      return value >= operand.min && value <= operand.max && value % operand.multiple == 0;
    default:
      return true;
  }
}

bool allows_width(const FlagSpec& flag, const Word& word) {
  return flag.max_width == 0 || (word.get(field::kFlags) & flag.mask) == 0 ||
         word.get(field::kWidth) <= flag.max_width;
}

}  // namespace

std::uint32_t InstructionSpec::features_of(const Word& word) const {
  std::uint32_t needed = features;
  for (const FlagSpec& flag : flags) {
    if ((word.get(field::kFlags) & flag.mask) != 0) needed |= flag.features;
  }
  return needed;
}

std::span<const InstructionSpec> instructions() {
  static const std::vector<InstructionSpec> table{
#include "isa/generated/instructions.inc"
  };
  return table;
}

const InstructionSpec* find(std::string_view mnemonic) {
  const auto all = instructions();
  const auto found = std::ranges::find(all, mnemonic, &InstructionSpec::mnemonic);
  return found == all.end() ? nullptr : &*found;
}

const InstructionSpec* decode(const Word& word) {
  static const auto by_opcode = [] {
    std::array<const InstructionSpec*, field::kOpcode.largest() + 1> table{};
    for (const auto& spec : instructions()) table[static_cast<unsigned>(spec.opcode)] = &spec;
    return table;
  }();
  const InstructionSpec* spec = by_opcode[word.get(field::kOpcode)];
  if (spec == nullptr) return nullptr;
  const bool legal =
      (word.low & ~spec->used_bits.low) == 0 && (word.high & ~spec->used_bits.high) == 0 &&
      std::ranges::all_of(spec->operands, [&](const auto& each) { return in_range(each, word); }) &&
      std::ranges::all_of(spec->flags, [&](const auto& each) { return allows_width(each, word); });
  return legal ? spec : nullptr;
}

}  // namespace jali::isa
