// One instruction, with its operands as far as a state tells them.
#pragma once

#include <vector>

#include "assembler/checker/state.hpp"
#include "assembler/notes.hpp"
#include "isa/masking.hpp"

namespace jali::checker {

struct Operand {
  const isa::OperandSpec* spec = nullptr;
  const assembler::Home* home = nullptr;  // the buffer or array that the source named, if any
  std::int64_t constant = 0;
  unsigned reg = 0;  // added to it
  Register sum{};
  Interval value{};  // the sum's range, which does not wrap

  [[nodiscard]] bool is_slot() const { return spec->kind == isa::OperandKind::Slot; }
  [[nodiscard]] bool is_address() const { return spec->kind == isa::OperandKind::Address; }
  [[nodiscard]] bool is_read() const { return spec->access == isa::Access::Read; }
};

struct Step {
  Step(std::size_t index, const isa::InstructionSpec& instruction, const isa::Word& word,
       const assembler::InstructionNote& note);

  // Adds the state's registers to the operands.
  void bind(const State& state);

  // The operand in that field; one that is a public 0 if there is none.
  [[nodiscard]] const Operand& operator[](isa::Field field) const {
    static constexpr Operand kAbsent;
    for (const Operand& each : operands) {
      if (each.spec->field == field) return each;
    }
    return kAbsent;
  }
  [[nodiscard]] std::int64_t constant(isa::Field field) const { return (*this)[field].constant; }
  [[nodiscard]] bool has(isa::Flag flag) const {
    return (flags & static_cast<std::uint32_t>(flag)) != 0;
  }

  [[nodiscard]] isa::Parts masked_parts(const Operand& address) const {
    return isa::masked_parts(opcode, address.spec->field, constant(isa::field::kZ),
                             constant(isa::field::kWidth));
  }
  [[nodiscard]] Interval length_at(const Operand& address) const {
    return isa::is_masked(opcode) ? Interval::of(masked_parts(address).total()) : length;
  }

  // The operand that `length` follows from, if that is not a constant.
  [[nodiscard]] const Operand& length_operand() const {
    return (*this)[opcode == isa::Opcode::PackHints ? isa::field::kY : isa::field::kZ];
  }
  // Whether an engine only stores or hashes the operand's value, so that any value will do.
  [[nodiscard]] bool is_data(const Operand& operand) const {
    return operand.spec->kind == isa::OperandKind::Value &&
           (opcode == isa::Opcode::AbsorbInt || opcode == isa::Opcode::Fill ||
            opcode == isa::Opcode::Store);
  }
  // Whether the operand decides what is touched, or whether the instruction traps.
  [[nodiscard]] bool is_steered_by(const Operand& operand) const {
    if (engine != isa::Engine::Control) return !is_data(operand);
    return operand.is_address() || operand.spec->kind == isa::OperandKind::Length;
  }
  [[nodiscard]] bool shifts() const {
    return opcode == isa::Opcode::Shl || opcode == isa::Opcode::Shr;
  }
  [[nodiscard]] bool loads() const {
    return opcode == isa::Opcode::Load || opcode == isa::Opcode::LoadInt;
  }
  // Whether what it writes to byte memory depends on what was there.
  [[nodiscard]] bool rewrites() const {
    return opcode == isa::Opcode::Minmax || opcode == isa::Opcode::Cmov ||
           opcode == isa::Opcode::MaskedCmov;
  }
  [[nodiscard]] bool absorbs() const {
    return opcode == isa::Opcode::Absorb || opcode == isa::Opcode::AbsorbInt ||
           opcode == isa::Opcode::AbsorbStream;
  }

  // For the controller: whether a register or the fail flag decides where it goes next.
  [[nodiscard]] bool is_branch() const { return engine == isa::Engine::Control && data_shows; }
  [[nodiscard]] bool tests_flag() const { return is_branch() && has_target && !has_rd; }
  [[nodiscard]] bool tests_register() const { return is_branch() && has_target && has_rd; }
  [[nodiscard]] bool writes_rd() const {
    return has_rd && (!is_branch() || opcode == isa::Opcode::Loop);
  }
  [[nodiscard]] bool reads_rd() const {
    return has_rd && opcode != isa::Opcode::Set && !loads() && opcode != isa::Opcode::Call;
  }

  std::size_t pc;
  const isa::InstructionSpec* spec;
  isa::Opcode opcode;
  isa::Engine engine;
  std::uint32_t flags;
  bool data_shows;  // in its time or its addresses
  bool can_set_flag;
  bool has_rd = false;
  bool has_target = false;
  bool has_slots = false;
  std::size_t rd = 0;
  std::size_t target = 0;
  std::vector<Operand> operands;
  Interval length;  // of its byte ranges, unless it is masked
};

// The cells that an operand covers whatever the registers hold, and those that it may cover.
CellRange certain_cells(const Step& step, const Operand& operand);
CellRange possible_cells(const Step& step, const Operand& operand);

}  // namespace jali::checker
