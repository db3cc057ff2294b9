// The integers that a slot's coefficients stand for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "isa/isa.hpp"

namespace jali::checker {

// Each coefficient is congruent to an integer from `low` to `high`: the one that the same sums and
// products would give if nothing were reduced.
struct Range {
  static constexpr std::int64_t kHuge = std::int64_t{1} << 62;  // or more

  std::int64_t low = -kHuge;
  std::int64_t high = kHuge;
  std::uint32_t q = 0;                      // 0 if the coefficients are the integers themselves
  std::int16_t terms = isa::kCoefficients;  // at most this many are not 0
  bool transformed = false;                 // the slot is the `ntt` of such a polynomial
  bool needs_flag = false;                  // it holds only while the fail flag is clear

  [[nodiscard]] bool known() const { return low > -kHuge && high < kHuge; }

  [[nodiscard]] Range joined(const Range& other) const {
    // Plain numbers below the modulus are residues as well.
    const auto suits = [](const Range& one, const Range& two) {
      return one.q == two.q || (one.q == 0 && one.high < two.q);
    };
    if (!known() || !other.known() || transformed != other.transformed ||
        !(suits(*this, other) || suits(other, *this))) {
      return {};
    }
    return {std::min(low, other.low),
            std::max(high, other.high),
            std::max(q, other.q),
            std::max(terms, other.terms),
            transformed,
            needs_flag || other.needs_flag};
  }
  [[nodiscard]] bool holds(const Range& other) const { return !known() || joined(other) == *this; }

  bool operator==(const Range&) const = default;
};

}  // namespace jali::checker
