#include "assembler/checker/registers.hpp"

#include <bit>

namespace jali::checker {
namespace {

using isa::Opcode;
namespace field = isa::field;

Outcomes compare(Opcode opcode, Interval left, Interval right) {
  const Interval equal = left.within(right);
  Interval unequal = left;
  if (right.known() && left.low == right.low) ++unequal.low;
  if (right.known() && left.high == right.low) --unequal.high;
  const Interval below = left.within({0, right.high - 1});
  const Interval not_below = left.within({right.low, isa::kValueMask});
  if (opcode == Opcode::Beq) return {equal, unequal};
  if (opcode == Opcode::Bne) return {unequal, equal};
  return opcode == Opcode::Bge ? Outcomes{not_below, below} : Outcomes{below, not_below};
}

std::int64_t possible_bits(Interval values) {
  if (values.known()) return values.low;
  return std::bit_ceil(static_cast<std::uint32_t>(values.unwrapped().high) + 1) - 1;
}

Interval shifted(Opcode opcode, Interval values, Interval places) {
  constexpr Interval kPlaces{0, 31};
  if (places.known()) places = Interval::of(places.low & kPlaces.high);
  if (!kPlaces.holds(places)) places = kPlaces;
  const auto [low, high] = values.unwrapped();
  if (opcode == Opcode::Shr) return {low >> places.high, high >> places.low};
  return Interval::wrapping(low << places.low, high << places.high);
}

// For `mask`, `or` and `xor`.
Interval combined(Opcode opcode, Interval one, Interval other) {
  const std::int64_t either = possible_bits(one) | possible_bits(other);
  const std::int64_t both = possible_bits(one) & possible_bits(other);
  if (one.known() && other.known()) {
    return Interval::of(opcode == Opcode::Mask ? both : either - (opcode == Opcode::Or ? 0 : both));
  }
  one = one.unwrapped();
  other = other.unwrapped();
  if (opcode == Opcode::Mask) return {0, std::min({one.high, other.high, both})};
  const std::int64_t most = std::min(either, one.high + other.high);
  if (both == 0) return {one.low + other.low, most};
  return {opcode == Opcode::Or ? std::max(one.low, other.low) : 0, most};
}

void loosen(Register& value, Fit fit = Fit::Loose) {
  value.fit = std::max(value.fit, fit);
  value.origin.reset();
}

// A test of one copy of a byte also limits the others, but their intervals do not show that.
void loosen_copies(std::size_t reg, State& state) {
  const std::optional<std::uint16_t> origin = state.registers[reg].origin;
  if (!origin) return;
  state.arbitrary.remove({*origin, 1});
  for (std::size_t other = 0; other < state.registers.size(); ++other) {
    if (other != reg && state.registers[other].origin == origin) loosen(state.registers[other]);
  }
}

}  // namespace

void calculate(const Step& step, State& state) {
  const Register& value = step[field::kX].sum;
  if (step.opcode == Opcode::Set) {
    state.set_register(step.rd, value);
    return;
  }
  const Register& old = state.registers[step.rd];
  Register result{{},
                  old.secret || value.secret,
                  std::max(old.fit, value.fit),
                  old.range.known() ? value.origin : old.origin};
  if (!old.range.known() && !value.range.known()) loosen(result);
  bool leaves_gaps = false;
  if (step.opcode == Opcode::Inc || step.opcode == Opcode::Dec) {
    result.range = step.opcode == Opcode::Inc ? old.range + value.range : old.range - value.range;
  } else if (step.shifts()) {
    result.range = shifted(step.opcode, old.range, value.range);
    leaves_gaps = step.opcode == Opcode::Shl || old.range.wraps() || !value.range.known();
  } else {
    result.range = combined(step.opcode, old.range, value.range);
    leaves_gaps =
        step.opcode != Opcode::Mask || !old.range.holds({0, value.range.unwrapped().high});
  }
  if (leaves_gaps && !(old.range.known() && value.range.known())) loosen(result);
  state.set_register(step.rd, result);
}

Outcomes outcomes_of(const Step& step, const State& state) {
  if (step.tests_flag()) {
    const Interval flag{state.flag == FailFlag::Set ? 1 : 0, state.flag == FailFlag::Clear ? 0 : 1};
    return compare(Opcode::Beq, flag, Interval::of(step.opcode == Opcode::Bfail ? 1 : 0));
  }
  const Interval added = Interval::of(step.opcode == Opcode::Loop ? 1 : 0);
  const auto [low_piece, high_piece] = (state.registers[step.rd].range + added).pieces();
  const Outcomes low = compare(step.opcode, low_piece, step[field::kX].value);
  if (high_piece.empty()) return low;
  const Outcomes high = compare(step.opcode, high_piece, step[field::kX].value);
  return {low.taken.joined(high.taken), low.not_taken.joined(high.not_taken)};
}

void assume(const Step& step, const Outcomes& outcomes, bool taken, State& state) {
  const Interval range = taken ? outcomes.taken : outcomes.not_taken;
  if (step.tests_flag()) {
    state.flag = range.low == 1 ? FailFlag::Set : FailFlag::Clear;
    return;
  }
  Register tested = state.registers[step.rd];
  if (outcomes.undecided()) {
    const Operand& limit = step[field::kX];
    loosen_copies(step.rd, state);
    if (limit.sum.fit >= Fit::Merged) {
      loosen(tested, Fit::Merged);
    } else if (!limit.value.known() && !tested.range.known()) {
      loosen(tested);
    } else if (range.known() && !tested.range.known()) {
      tested.fit = Fit::Tight;
    }
    // Counting up to a limit does not test it.
    const bool counts = step.opcode == Opcode::Loop || tested.range == Interval::of(0);
    if (!limit.value.known() && !counts) {
      loosen_copies(limit.reg, state);
      loosen(state.registers[limit.reg]);
    }
  }
  tested.range = range;
  state.set_register(step.rd, tested);
}

}  // namespace jali::checker
