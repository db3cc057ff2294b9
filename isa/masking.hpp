// The byte ranges of the masked instructions.
#pragma once

#include <bit>
#include <cstdint>

#include "isa/isa.hpp"

namespace jali::isa {

inline constexpr unsigned kMaskedNumberBytes = 2;  // in an arithmetic share

// It runs on the masker, which shares the codec's queue.
constexpr bool is_masked(Opcode opcode) {
  return opcode >= Opcode::MaskedSeed && opcode <= Opcode::MaskedClear;
}

// Equal parts of a range. Two are the shares of a secret.
struct Parts {
  std::uint32_t count = 0;
  std::uint32_t bytes = 0;

  [[nodiscard]] constexpr std::uint32_t total() const { return count * bytes; }
};

// The bits that `masked_lift`, whose eta is 0, or `masked_binomial` takes for a coefficient.
constexpr unsigned masked_field_bits(unsigned eta) { return std::bit_ceil(2 * eta); }

// Of `to`, which is in field x, or of `from`.
constexpr Parts masked_parts(Opcode opcode, Field address, std::uint32_t length, unsigned eta) {
  constexpr std::uint32_t kNumbers = kMaskedNumberBytes * kCoefficients;
  const bool target = address == field::kX;
  switch (opcode) {
    case Opcode::MaskedZeros:
    case Opcode::MaskedLift:
    case Opcode::MaskedBinomial:
      return {2, target ? kNumbers : masked_field_bits(eta) * kCoefficients / 8};
    case Opcode::MaskedWithin:
    case Opcode::MaskedCheck:
      return target ? Parts{2, kCoefficients / 8} : Parts{3, kNumbers};
    case Opcode::MaskedAbsorbPlain:
      return {1, length};
    case Opcode::MaskedReveal:
      return {target ? 1U : 2U, length};
    default:
      return {2, length};
  }
}

}  // namespace jali::isa
