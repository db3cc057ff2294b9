#include "assembler/checker/step.hpp"

#include "assembler/operands.hpp"

namespace jali::checker {
namespace {

namespace field = isa::field;

Interval length_of(const Step& step) {
  switch (step.opcode) {
    case isa::Opcode::Pack:
    case isa::Opcode::Unpack:
      return Interval::of((step.constant(field::kCount) * step.constant(field::kWidth) + 7) / 8);
    case isa::Opcode::PackHints: {
      const std::int64_t list = step.constant(field::kZ) + 1;
      return {list + step[field::kY].value.low, list + step[field::kY].value.high};
    }
    case isa::Opcode::Load:
      return Interval::of(1);
    case isa::Opcode::LoadInt:
    case isa::Opcode::Store:
      return Interval::of(step.constant(field::kWidth));
    default:
      return step[field::kZ].value;
  }
}

}  // namespace

Step::Step(std::size_t index, const isa::InstructionSpec& instruction, const isa::Word& word,
           const assembler::InstructionNote& note)
    : pc(index),
      spec(&instruction),
      opcode(spec->opcode),
      engine(spec->engine),
      flags(spec->flags.empty() ? 0 : word.get(field::kFlags)),
      data_shows(spec->data_steers_time || spec->data_steers_addresses),
      can_set_flag(spec->can_set_flag(word)) {
  for (const isa::OperandSpec& operand : spec->operands) {
    const std::uint32_t bits = word.get(operand.field);
    operands.push_back({&operand, note.homes.empty() ? nullptr : note.homes[operands.size()], bits,
                        assembler::index_in(word, operand), Register{Interval::of(bits)},
                        Interval::of(bits)});
    if (operand.kind == isa::OperandKind::Register) {
      has_rd = true;
      rd = bits;
    } else if (operand.kind == isa::OperandKind::Target) {
      has_target = true;
      target = bits;
    }
    has_slots |= operand.kind == isa::OperandKind::Slot;
    // Such an instruction tests nothing, even if its trait makes readers of the flag wait for it.
    if (operand.name == "bound" && bits == 0) can_set_flag = false;
  }
  length = length_of(*this);
}

void Step::bind(const State& state) {
  for (Operand& operand : operands) {
    if (operand.reg == 0) continue;
    operand.sum = state.registers[operand.reg];
    operand.sum.range = operand.sum.range + Interval::of(operand.constant);
    operand.value = operand.sum.range.unwrapped();
    length = length_of(*this);
  }
}

CellRange certain_cells(const Step& step, const Operand& operand) {
  if (!operand.value.known()) return {};
  return operand.is_slot() ? CellRange{kFirstSlotCell + operand.value.low, 1}
                           : CellRange{operand.value.low, step.length_at(operand).low};
}

CellRange possible_cells(const Step& step, const Operand& operand) {
  const auto [low, high] = operand.value;
  if (operand.is_slot()) {
    return {kFirstSlotCell + low, std::min<std::int64_t>(high + 1, isa::kSlots) - low};
  }
  return {low, std::min<std::int64_t>(high + step.length_at(operand).high, isa::kByteMemory) - low};
}

}  // namespace jali::checker
