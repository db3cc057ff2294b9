#include <bit>

#include "model/meaning/machine.hpp"

namespace jali::model {
namespace {

using isa::Fault;
using isa::Opcode;
using isa::OperandKind;
namespace field = isa::field;

std::uint32_t& member_for(Operation& operation, isa::Field which) {
  if (which == field::kD) return operation.d;
  if (which == field::kA) return operation.a;
  if (which == field::kC) return operation.c;
  if (which == field::kX) return operation.x;
  if (which == field::kY) return operation.y;
  if (which == field::kZ) return operation.z;
  if (which == field::kRd) return operation.rd;
  if (which == field::kCount) return operation.count;
  if (which == field::kLevels) return operation.levels;
  return operation.width;
}

std::uint32_t length_of(const Operation& operation) {
  switch (operation.opcode) {
    case Opcode::Pack:
    case Opcode::Unpack:
      return (operation.count * operation.width + 7) / 8;
    case Opcode::PackHints:
      return operation.z + operation.y + 1;
    case Opcode::Load:
      return 1;
    case Opcode::LoadInt:
    case Opcode::Store:
      return operation.width;
    default:
      return operation.z;
  }
}

bool suits_modulus(const Operation& operation, const isa::Modulus& modulus) {
  const unsigned q_bits = std::bit_width(modulus.q);
  const std::int64_t k = sign_extend(operation.x, isa::kValueBits);
  switch (operation.opcode) {
    case Opcode::Ntt:
    case Opcode::Intt:
      return operation.width == 1 || modulus.table_bits > 8;
    case Opcode::Muli:
    case Opcode::Maci:
      return -std::int64_t{modulus.q} <= k && k < modulus.q;
    case Opcode::Scale:
      return operation.width <= q_bits;
    case Opcode::ScaleAdd:
      return operation.width < q_bits + (operation.has(isa::Flag::Signed) ? 1 : 0);
    default:
      return true;
  }
}

bool suits_hash(const Operation& operation, Hash::Phase phase) {
  switch (operation.opcode) {
    case Opcode::Absorb:
    case Opcode::AbsorbInt:
    case Opcode::AbsorbStream:
      return phase == Hash::Phase::Absorbing;
    default:
      return operation.engine != isa::Engine::Sampler || phase != Hash::Phase::None;
  }
}

bool copies_onto_itself(const Operation& operation) {
  const ByteRange to = operation.footprint.bytes_written;
  const ByteRange from = operation.footprint.bytes_read;
  return operation.opcode != Opcode::Compare && to.length > 0 && from.length > 0 &&
         to.address < from.address + from.length && from.address < to.address + to.length;
}

// Of several faults, the one with the lowest code is reported.
void note(Operation& operation, Fault fault, bool applies) {
  if (applies && (operation.fault == Fault::None || fault < operation.fault)) {
    operation.fault = fault;
  }
}

void inspect(Operation& operation, const isa::InstructionSpec& spec, std::size_t program_words) {
  Footprint& footprint = operation.footprint;
  unsigned sources = 0;
  for (const isa::OperandSpec& operand : spec.operands) {
    const std::uint32_t value = member_for(operation, operand.field);
    const bool writes = operand.access == isa::Access::Write;
    if (operand.kind == OperandKind::Target) {
      note(operation, Fault::PcOutOfRange, value >= program_words);
    } else if (operand.kind == OperandKind::Slot) {
      note(operation, Fault::SlotOutOfRange, value >= isa::kSlots);
      (writes ? footprint.slot_written : footprint.slots_read[sources++]) = value;
      operation.reads_b |= operand.field == field::kX;
      operation.reads_c |= operand.field == field::kC;
    } else if (operand.kind == OperandKind::Address) {
      const std::uint32_t length = operation.length_at(operand.field);
      note(operation, Fault::AddressOutOfRange,
           value >= isa::kByteMemory || value + length > isa::kByteMemory ||
               value % operand.multiple != 0);
      // The scoreboard keeps one range of each kind, so `compare` counts as writing its first.
      const bool first_of_two = operation.opcode == Opcode::Compare && operand.field == field::kX;
      (writes || first_of_two ? footprint.bytes_written : footprint.bytes_read) = {
          .address = value, .length = length};
    }
  }
}

}  // namespace

Operation decode(const Machine& machine, std::span<const isa::Word> program, std::uint16_t pc,
                 std::uint32_t features) {
  Operation operation;
  operation.pc = pc;
  const isa::Word& word = program[pc % program.size()];
  const isa::InstructionSpec* spec = isa::decode(word);
  if (pc >= program.size() || spec == nullptr || (spec->features_of(word) & ~features) != 0) {
    operation.fault = pc >= program.size() ? Fault::PcOutOfRange : Fault::IllegalInstruction;
    return operation;
  }
  operation.opcode = spec->opcode;
  operation.engine = spec->engine;
  operation.flags = spec->flags.empty() ? 0 : word.get(field::kFlags);
  for (const isa::OperandSpec& operand : spec->operands) {
    member_for(operation, operand.field) =
        (word.get(operand.field) + machine.registers[word.get(operand.index)]) & isa::kValueMask;
  }
  operation.length = length_of(operation);

  inspect(operation, *spec, program.size());
  operation.footprint.sets_flag = spec->can_set_flag(word);
  note(operation, Fault::PcOutOfRange,
       spec->opcode == Opcode::Ret && machine.registers[operation.rd] >= program.size());
  note(operation, Fault::OperandOutOfRange,
       !suits_modulus(operation, isa::kModuli[machine.modulus]));
  note(operation, Fault::OverlappingCopy, copies_onto_itself(operation));
  note(operation, Fault::HashOrder, !suits_hash(operation, machine.hash.phase()));
  return operation;
}

}  // namespace jali::model
