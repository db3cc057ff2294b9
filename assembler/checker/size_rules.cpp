#include <bit>

#include "assembler/checker/rules.hpp"

namespace jali::checker {
namespace {

using isa::Opcode;
namespace field = isa::field;

// The largest coefficient that `sample` or `unpack` makes of those fields.
std::int64_t largest_of(Interval fields, const Step& step, std::int64_t q) {
  const std::int64_t offset = step.constant(field::kY);
  const Interval values = step.has(isa::Flag::Flip)
                              ? Interval{offset - fields.high, offset - fields.low}
                              : Interval{fields.low - offset, fields.high - offset};
  // A negative value has q added only once.
  return values.low < -q ? isa::kValueMask : std::max<std::int64_t>(values.high, 0);
}

// A hash gives every field. Of what is unpacked, only a bound says which fields are expected.
std::int64_t largest_result(const Step& step, std::int64_t q) {
  const std::int64_t bound = step.constant(field::kZ);
  if (step.opcode == Opcode::SampleBelow) return std::min(bound - 1, largest_candidate(step));
  if (step.opcode != Opcode::Sample && step.opcode != Opcode::Unpack) return 0;
  const std::int64_t fields = std::int64_t{1} << step.constant(field::kWidth);
  const bool is_signed = step.has(isa::Flag::Signed);
  if (step.opcode == Opcode::Unpack) {
    return bound == 0 || is_signed ? 0 : largest_of({0, std::min(bound, fields) - 1}, step, q);
  }
  const std::int64_t least = is_signed ? -fields / 2 : 0;
  return largest_of({least, least + fields - 1}, step, q);
}

}  // namespace

std::int64_t largest_candidate(const Step& step) {
  std::uint32_t ones = (1U << step.constant(field::kWidth)) - 1;
  if (step.has(isa::Flag::Big))
    ones = (ones & 0xFF0000U) | (ones & 0xFFU) << 8 | (ones >> 8 & 0xFFU);
  return ones & (std::bit_ceil(static_cast<std::uint32_t>(step.constant(field::kZ))) - 1);
}

void check_sizes(const Step& step, State& state, Findings& findings) {
  for (const Operand& operand : step.operands) {
    // With a bound, arithmetic sets the fail flag for such an operand.
    const bool is_source = step.engine == isa::Engine::Arith && !step.can_set_flag &&
                           operand.is_read() && operand.value.known();
    if (!is_source || state.largest[operand.value.low] < state.q) continue;
    findings.warning("unreduced", step.pc, [&] {
      return fmt::format("{} may hold values up to {}, and '{}' gives 0 for any of {} or more",
                         findings.slot_name(operand.value.low), state.largest[operand.value.low],
                         step.spec->mnemonic, state.q);
    });
  }
  const Operand& destination = step[field::kD];
  // After a test of the size, the program may well refuse what is too large.
  if (destination.spec == nullptr && !step.can_set_flag) return;
  const Operand& changed = destination.spec == nullptr ? step[field::kA] : destination;
  if (changed.spec == nullptr) return;
  const Interval slots = changed.value.within({0, isa::kSlots - 1});
  for (std::int64_t slot = slots.low; slot <= slots.high; ++slot) {
    state.largest[slot] = slots.known() ? largest_result(step, state.q) : 0;
  }
}

}  // namespace jali::checker
