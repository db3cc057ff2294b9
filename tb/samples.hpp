// Seeded data for the C++ tests. One that needs a series of draws keeps a Dice itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "stress/dice.hpp"  // IWYU pragma: export

namespace jali::test {

inline std::vector<std::uint8_t> noise(std::uint64_t seed, std::size_t length) {
  return Dice(seed).bytes(length);
}

// From −spread to spread.
inline std::vector<std::int64_t> small_numbers(std::uint64_t seed, std::size_t count,
                                               std::int64_t spread) {
  Dice dice(seed);
  std::vector<std::int64_t> numbers(count);
  for (std::int64_t& number : numbers) number = dice.below((2 * spread) + 1) - spread;
  return numbers;
}

}  // namespace jali::test
