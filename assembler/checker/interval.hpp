// The values that a register or an operand may have.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "isa/isa.hpp"

namespace jali::checker {

// Values are modulo 2^24. An interval that wraps round from 2^24 - 1 to 0 has a negative `low`.
struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  static constexpr Interval of(std::int64_t value) { return {value, value}; }
  static constexpr Interval any() { return {0, isa::kValueMask}; }
  static constexpr Interval none() { return {1, 0}; }
  static constexpr Interval wrapping(std::int64_t low, std::int64_t high) {
    if (high - low >= isa::kValueMask) return any();
    return {(high & isa::kValueMask) - (high - low), high & isa::kValueMask};
  }

  [[nodiscard]] bool known() const { return low == high; }
  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool wraps() const { return low < 0; }
  [[nodiscard]] Interval unwrapped() const { return wraps() ? any() : *this; }

  // Neither may wrap.
  [[nodiscard]] Interval within(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  // The same values, as intervals that do not wrap. The second may be empty.
  [[nodiscard]] std::array<Interval, 2> pieces() const {
    return {within(any()), Interval{low + isa::kValueMask + 1, isa::kValueMask}};
  }

  // The shortest interval that holds both.
  [[nodiscard]] Interval joined(Interval other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    const Interval one = stretched_over(other);
    const Interval two = other.stretched_over(*this);
    return one.high - one.low <= two.high - two.low ? one : two;
  }
  [[nodiscard]] bool holds(Interval other) const { return stretched_over(other) == *this; }

  Interval operator+(Interval other) const { return wrapping(low + other.low, high + other.high); }
  Interval operator-(Interval other) const { return wrapping(low - other.high, high - other.low); }
  bool operator==(const Interval&) const = default;

 private:
  [[nodiscard]] Interval stretched_over(Interval other) const {
    const std::int64_t start = low + ((other.low - low) & isa::kValueMask);
    return wrapping(low, std::max(high, start + other.high - other.low));
  }
};

}  // namespace jali::checker
