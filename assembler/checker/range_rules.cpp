#include "assembler/checker/rules.hpp"

namespace jali::checker {
namespace {

using isa::Flag;
using isa::Opcode;
namespace field = isa::field;

std::int64_t capped_product(std::int64_t one, std::int64_t other) {
  if (one == 0 || std::abs(other) < Range::kHuge / std::abs(one)) return one * other;
  return (one < 0) == (other < 0) ? Range::kHuge : -Range::kHuge;
}

Range with_zero(Range range) {
  range.low = std::min<std::int64_t>(range.low, 0);
  range.high = std::max<std::int64_t>(range.high, 0);
  return range;
}

Range sum_of(Range one, const Range& other) {
  if (!one.known() || !other.known() || one.transformed != other.transformed) return {};
  one.low += other.low;
  one.high += other.high;
  one.terms = static_cast<std::int16_t>(std::min<int>(one.terms + other.terms, isa::kCoefficients));
  return one.known() ? one : Range{};
}

Range product_of(Range one, const Range& other) {
  const auto [low, high] =
      std::minmax({capped_product(one.low, other.low), capped_product(one.low, other.high),
                   capped_product(one.high, other.low), capped_product(one.high, other.high)});
  one.low = low;
  one.high = high;
  one.terms = std::min(one.terms, other.terms);
  return one.known() ? one : Range{};
}

// Modulo x^256 + 1, each coefficient is a sum of products with either sign.
Range convolution_of(const Range& one, const Range& other) {
  const Range each = product_of(one, other);
  const std::int64_t most = capped_product(std::max(-each.low, each.high), each.terms);
  return {.low = -most, .high = most, .transformed = true};
}

class RangeRules {
 public:
  RangeRules(const Step& step, const State& state) : step_(step), state_(state), q_(state.q) {}

  Range result() {
    Range range = step_.engine == isa::Engine::Arith ? bounded(computed()) : made();
    range.needs_flag |= needs_flag_;
    return range.known() ? range : Range{};
  }

 private:
  [[nodiscard]] std::int64_t constant(isa::Field which) const { return step_.constant(which); }

  [[nodiscard]] static Range field_of(std::int64_t width, bool is_signed) {
    const std::int64_t values = std::int64_t{1} << width;
    return is_signed ? Range{-values / 2, (values / 2) - 1} : Range{0, values - 1};
  }

  // ---- The sampler and the codec

  Range made() {
    const std::int64_t width = constant(field::kWidth);
    const auto either_sign = [&](std::int64_t most) { return Range{-most, most, state_.q}; };
    switch (step_.opcode) {
      case Opcode::SampleBelow:
        return {0, std::min(constant(field::kZ) - 1, largest_candidate(step_))};
      case Opcode::SampleSmall:
      case Opcode::SampleBinomial:
        return either_sign(width);
      case Opcode::SampleBall:
        return {-1, 1, state_.q, static_cast<std::int16_t>(constant(field::kY))};
      case Opcode::UnpackHints:
        return {0, 1, 0,
                static_cast<std::int16_t>(
                    std::min<std::int64_t>(step_.length.high, isa::kCoefficients))};
      case Opcode::UnpackRice:
        return either_sign(constant(field::kY) - 1);
      default:
        return converted();
    }
  }

  Range converted() {
    const bool is_signed = step_.has(Flag::Signed);
    Range fields = field_of(constant(field::kWidth), is_signed);
    if (const std::int64_t bound = constant(field::kZ); bound != 0 && bound <= fields.high) {
      fields = {0, bound - 1};
      needs_flag_ = true;
    }
    const std::int64_t offset = constant(field::kY);
    Range range = step_.has(Flag::Flip) ? Range{offset - fields.high, offset - fields.low}
                                        : Range{fields.low - offset, fields.high - offset};
    if (range.low < 0) range.q = state_.q;
    if (range.low < -q_ || range.high >= (range.low < 0 ? q_ : isa::kValueMask + 1)) return {};
    if (step_.opcode == Opcode::Sample || constant(field::kCount) == isa::kCoefficients)
      return range;
    range.terms = static_cast<std::int16_t>(constant(field::kCount));
    return with_zero(range);
  }

  // ---- Arithmetic

  // As residues of the current modulus. A coefficient of q or more makes its result 0.
  Range source(isa::Field which) {
    const Operand& operand = step_[which];
    if (operand.spec == nullptr) return {};
    Range range = range_at(operand.value, state_);
    needs_flag_ |= range.needs_flag;
    if (range.q != 0 && range.q != state_.q) range = {};
    gives_zeros_ |= range.q == 0 && range.high >= q_;
    if (range.q == 0 && range.known())
      range = {std::min(range.low, q_ - 1), std::min(range.high, q_ - 1), 0, range.terms};
    return range;
  }

  [[nodiscard]] Range scalar() const {
    constexpr std::int64_t kSignBit = 1 << (isa::kValueBits - 1);
    const auto [low, high] = step_[field::kX].sum.range + Interval::of(kSignBit);
    return low < 0 ? Range{-kSignBit, kSignBit - 1} : Range{low - kSignBit, high - kSignBit};
  }

  [[nodiscard]] Range scaled(Range a) const {
    const Range all = step_.has(Flag::Centred) ? Range{-q_ / 2, q_ / 2} : Range{0, q_ - 1};
    if (a.transformed || a.low < all.low || a.high > all.high) a = all;
    const auto at = [&](std::int64_t x) {
      return (x * constant(field::kX) + constant(field::kY)) >> isa::kValueBits;
    };
    const Range fields = field_of(constant(field::kWidth), step_.has(Flag::Signed));
    return at(a.low) < fields.low || at(a.high) > fields.high ? fields
                                                              : Range{at(a.low), at(a.high)};
  }

  Range product(const Range& a, const Range& b) const {
    if (!a.transformed && !b.transformed) return product_of(a, b);
    // With seven layers, the transform's points are not single coefficients.
    const bool is_whole = std::ranges::find(isa::kModuli, q_, &isa::Modulus::q)->table_bits >= 8;
    return a.transformed && b.transformed && is_whole ? convolution_of(a, b) : Range{};
  }

  Range computed() {
    Range a = source(field::kA);
    const Range c = source(field::kC);
    if (step_.has(Flag::Swap)) {
      if (a.transformed) a = {};
      a.terms = isa::kCoefficients;
    }
    switch (step_.opcode) {
      case Opcode::Ntt:
      case Opcode::Intt:
        if (constant(field::kWidth) != 1 || a.transformed != (step_.opcode == Opcode::Intt))
          return {};
        a.transformed = !a.transformed;
        return a;
      case Opcode::Check:
        return a;
      case Opcode::Add:
        return sum_of(c, a);
      case Opcode::Sub:
        return sum_of(c, product_of(a, {-1, -1}));
      case Opcode::Mul:
        return product(a, source(field::kX));
      case Opcode::Mac:
        return sum_of(c, product(a, source(field::kX)));
      case Opcode::Muli:
        return product_of(a, scalar());
      case Opcode::Maci:
        return sum_of(c, product_of(a, scalar()));
      case Opcode::Scale:
        return scaled(a);
      case Opcode::ScaleAdd:
        return sum_of(c, scaled(a));
      case Opcode::Makehint:
        return {0, 1};
      default:
        return {0, std::max(constant(field::kLevels) - 1, 256 - constant(field::kLevels))};
    }
  }

  Range bounded(Range range) {
    if (gives_zeros_) range = with_zero(range);
    // Only an unsigned `scale` can leave a coefficient of q or more.
    const bool is_field = step_.opcode == Opcode::Scale && !step_.has(Flag::Signed);
    const bool is_plain = range.low >= 0 && (range.high < q_ || is_field) && !range.transformed;
    range.q = is_plain ? 0 : state_.q;
    if (step_.opcode == Opcode::Check && gives_zeros_) needs_flag_ = true;

    const std::int64_t most = constant(field::kZ) - 1;
    if (most < 0 || step_.opcode == Opcode::Makehint || range.transformed) return range;
    if (range.low >= -most && range.high <= most) return range;
    needs_flag_ = true;
    // The bound is on the centred residue, which is the integer itself only if that is small.
    if (range.low < -q_ / 2 || range.high > q_ / 2) return {-most, most, state_.q};
    range.low = std::clamp(range.low, -most, most);
    range.high = std::clamp(range.high, -most, most);
    return range;
  }

  const Step& step_;
  const State& state_;
  std::int64_t q_;
  bool needs_flag_ = false;
  bool gives_zeros_ = false;
};

}  // namespace

Range range_at(Interval slots, const State& state) {
  slots = slots.within({0, isa::kSlots - 1});
  if (slots.empty()) return {};
  Range range = state.ranges[slots.low];
  for (std::int64_t slot = slots.low + 1; slot <= slots.high; ++slot) {
    range = range.joined(state.ranges[slot]);
  }
  return range;
}

void follow_ranges(const Step& step, State& state) {
  const Operand& changed = step[step.opcode == Opcode::Check ? field::kA : field::kD];
  if (state.ranges.empty() || changed.spec == nullptr) return;
  const Range result = RangeRules(step, state).result();
  const Interval slots = changed.value.within({0, isa::kSlots - 1});
  for (std::int64_t slot = slots.low; slot <= slots.high; ++slot) {
    state.ranges[slot] = slots.known() ? result : result.joined(state.ranges[slot]);
  }
}

void settle_bounds(State& state) {
  for (Range& range : state.ranges) {
    if (range.needs_flag && state.flag != FailFlag::Clear) range = {};
    range.needs_flag = false;
  }
}

void check_claim(const assembler::RangeClaim& claim, const State& state, Findings& findings) {
  if (state.flag == FailFlag::Set) return;
  for (std::int64_t i = 0; i < claim.count; ++i) {
    const Interval slots =
        (Interval::of(claim.start + i) + state.registers[claim.reg].range).unwrapped();
    const Range range = range_at(slots, state);
    if (range.known() && range.low >= claim.low && range.high <= claim.high) continue;
    findings.error_at("range", claim.site, [&] {
      const std::string name = slots.known() ? findings.slot_name(slots.low) : "the slot";
      if (!range.known()) return fmt::format("the coefficients of {} have no known range", name);
      return fmt::format("the coefficients of {} may be from {} to {}, and not only from {} to {}",
                         name, range.low, range.high, claim.low, claim.high);
    });
  }
}

}  // namespace jali::checker
