// Dilithium's supporting algorithms on one coefficient, which may be any integer. `alpha` is 2·γ2.
#pragma once

#include <cstdint>

#include "reference/dilithium_parameters.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::dilithium {

struct Parts {
  std::int64_t high;
  std::int64_t low;

  bool operator==(const Parts&) const = default;
};

constexpr Parts power2round(std::int64_t r) {
  r = mod(r, kQ);
  const std::int64_t r0 = centred(r, 1 << kD);
  return {.high = (r - r0) >> kD, .low = r0};
}

constexpr Parts decompose(std::int64_t r, std::int64_t alpha) {
  r = mod(r, kQ);
  const std::int64_t r0 = centred(r, alpha);
  if (r - r0 == kQ - 1) return {.high = 0, .low = r0 - 1};
  return {.high = (r - r0) / alpha, .low = r0};
}

// Whether adding z to r changes its high part.
constexpr bool make_hint(std::int64_t z, std::int64_t r, std::int64_t alpha) {
  return decompose(r, alpha).high != decompose(r + z, alpha).high;
}

constexpr std::int64_t use_hint(bool hint, std::int64_t r, std::int64_t alpha) {
  const auto [r1, r0] = decompose(r, alpha);
  if (!hint) return r1;
  return mod(r0 > 0 ? r1 + 1 : r1 - 1, (kQ - 1) / alpha);
}

}  // namespace jali::reference::dilithium
