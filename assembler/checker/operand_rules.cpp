#include <bit>

#include "assembler/checker/rules.hpp"

namespace jali::checker {
namespace {

using isa::Fault;
using isa::Opcode;
namespace field = isa::field;

bool takes_scalar(const Step& step) {
  return step.opcode == Opcode::Muli || step.opcode == Opcode::Maci;
}

// The scalars that suit no modulus q, as 24 unsigned bits.
Interval bad_scalars(std::int64_t q) {
  constexpr std::int64_t kSignBit = 1 << (isa::kValueBits - 1);
  return {std::min(q, kSignBit), 2 * kSignBit - std::min(q, kSignBit) - 1};
}

bool may_be_within(Interval values, Interval range) {
  return std::ranges::any_of(values.pieces(),
                             [&](Interval piece) { return !piece.within(range).empty(); });
}

bool may_suit_modulus(const Step& step, std::uint32_t q) {
  if (step.engine != isa::Engine::Arith) return true;
  const std::int64_t width = step.constant(field::kWidth);
  const auto q_bits = static_cast<std::int64_t>(std::bit_width(q));
  if (takes_scalar(step)) return !bad_scalars(q).holds(step[field::kX].sum.range);
  switch (step.opcode) {
    case Opcode::Ntt:
    case Opcode::Intt:
      return width == 1 || std::ranges::find(isa::kModuli, q, &isa::Modulus::q)->table_bits > 8;
    case Opcode::Scale:
      return width <= q_bits;
    case Opcode::ScaleAdd:
      return width < q_bits + (step.has(isa::Flag::Signed) ? 1 : 0);
    default:
      return true;
  }
}

bool copies_onto_itself(const Step& step) {
  const Operand& to = step[field::kX];
  const Operand& from = step[field::kY];
  if (to.spec == nullptr || from.spec == nullptr || to.is_read() || !from.is_address())
    return false;
  return to.value.high < from.value.low + step.length_at(from).low &&
         from.value.high < to.value.low + step.length_at(to).low;
}

bool suits_hash(const Step& step, HashPhase phase) {
  if (step.absorbs()) return phase == HashPhase::Absorbing;
  return step.engine != isa::Engine::Sampler || phase != HashPhase::None;
}

// What an onlooker learns from the operand's value; empty if it is only data.
std::string_view what_shows(const Step& step, const Operand& operand, std::uint32_t q) {
  if (operand.is_slot()) return "a slot index";
  if (operand.is_address() || operand.spec->name == "distance") return "an address";
  if (operand.spec->kind == isa::OperandKind::Length || step.opcode == Opcode::PackHints) {
    return "a length";
  }
  if (step.shifts()) return "the time that a shift takes";
  if (takes_scalar(step) && may_be_within(operand.sum.range, bad_scalars(q))) {
    return "whether the scalar is in range";
  }
  return "";
}

// `first` is a slot, or the first of `size` bytes.
std::string describe_overrun(const Operand& operand, std::int64_t first, std::int64_t size) {
  const assembler::Home* home = operand.home;
  const std::int64_t offset = first - (home == nullptr ? 0 : home->start);
  return fmt::format(
      "{} outside {}",
      operand.is_slot() ? fmt::format("slot {} is", offset)
                        : fmt::format("bytes {} to {} reach", offset, offset + size - 1),
      home == nullptr ? "memory" : fmt::format("'{}', which has {}", home->name, home->size));
}

void check_bounds(const Step& step, const Operand& operand, Findings& findings) {
  const assembler::Home memory{"", 0, operand.is_slot() ? isa::kSlots : isa::kByteMemory};
  const assembler::Home& home = operand.home == nullptr ? memory : *operand.home;
  const Interval start = operand.value;
  const Interval size = operand.is_slot() ? Interval::of(1) : step.length_at(operand);
  const Operand& length = operand.is_slot() ? operand : step.length_operand();
  const Operand& worst = length.sum.fit > operand.sum.fit ? length : operand;
  const bool inside =
      size.high == 0 || (start.low >= home.start && start.high + size.high <= home.end());
  if (worst.sum.fit == Fit::Widened || (worst.sum.fit == Fit::Merged && !inside)) {
    findings.warning("imprecise", step.pc, [&] {
      return fmt::format(
          "{} has too many values to follow one by one, so an overrun or an unwritten {} may go "
          "unseen here",
          findings.register_name(worst.reg), operand.is_slot() ? "slot" : "byte");
    });
    return;
  }
  if (inside) return;

  const bool before = start.high < home.start;
  if (size.low > 0 && (before || start.low + size.low > home.end())) {
    findings.error("out-of-bounds", step.pc, [&] {
      return describe_overrun(operand, before ? start.high : start.low, size.low);
    });
  }
  // The start and the length may be related, so only one of them is taken at its largest.
  const auto check_reach = [&](const Register& varied, std::int64_t first, std::int64_t count) {
    if (varied.fit != Fit::Tight || varied.range.wraps()) return;
    if (count == 0 || first + count <= home.end()) return;
    findings.warning("out-of-bounds", step.pc,
                     [&] { return "for some inputs, " + describe_overrun(operand, first, count); });
  };
  check_reach(operand.sum, start.high, size.low);
  check_reach(length.sum, start.low, size.high);
}

// Taking the low bytes of a register is common, so only a constant counts as cut.
void check_width(const Step& step, const Operand& operand, Findings& findings) {
  const std::int64_t bits = step.opcode == Opcode::Fill ? 8 : 8 * step.constant(field::kWidth);
  const std::int64_t values = std::int64_t{1} << bits;
  const Interval too_large{values, isa::kValueMask - values / 2};  // whether signed or not
  if (too_large.empty() || !too_large.holds(Interval::of(operand.constant))) return;
  if (!too_large.holds(operand.sum.range)) return;
  findings.warning("truncated", step.pc, [&] {
    return fmt::format("{} does not fit in {} bits, so '{}' uses {}", operand.constant, bits,
                       step.spec->mnemonic, operand.constant % values);
  });
}

}  // namespace

Fault certain_fault(const Step& step, const State& state, std::size_t program_length) {
  const std::int64_t span = isa::program_span(program_length);
  for (const Operand& operand : step.operands) {
    const std::int64_t least = operand.value.low;
    if (operand.spec->kind == isa::OperandKind::Target && least >= span) {
      return Fault::PcOutOfRange;
    }
    if (operand.is_slot() && least >= isa::kSlots) return Fault::SlotOutOfRange;
    if (operand.is_address() &&
        least + std::max<std::int64_t>(step.length_at(operand).low, 1) > isa::kByteMemory) {
      return Fault::AddressOutOfRange;
    }
    if (operand.value.known() && least % operand.spec->multiple != 0) {
      return Fault::AddressOutOfRange;
    }
  }
  if (step.opcode == Opcode::Ret && state.registers[step.rd].range.low >= span) {
    return Fault::PcOutOfRange;
  }
  if (!may_suit_modulus(step, state.q)) return Fault::OperandOutOfRange;
  if (copies_onto_itself(step)) return Fault::OverlappingCopy;
  return suits_hash(step, state.hash) ? Fault::None : Fault::HashOrder;
}

const Operand* blurred_operand(const Step& step) {
  for (const Operand& operand : step.operands) {
    if (step.is_steered_by(operand) && operand.sum.fit >= Fit::Merged) return &operand;
  }
  return nullptr;
}

void check_operands(const Step& step, const State& state, Findings& findings) {
  for (const Operand& operand : step.operands) {
    if (operand.is_slot() || operand.is_address()) check_bounds(step, operand, findings);
    if (step.is_data(operand)) check_width(step, operand, findings);
    const std::string_view shown = operand.sum.secret ? what_shows(step, operand, state.q) : "";
    if (shown.empty()) continue;
    findings.leak("secret-operand", step.pc, [&] {
      return fmt::format("{} depends on a secret, through {}", shown,
                         findings.register_name(operand.reg));
    });
  }
}

}  // namespace jali::checker
