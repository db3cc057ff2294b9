// How closely the checker follows a program. It tries these in turn, until one ends in time.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

namespace jali::checker {

inline constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

// The rounds after which a loop that an input can end is taken to be very long.
inline constexpr std::size_t kManyRounds = 128;

// Work is counted in instructions followed, and in what takes about as long.
struct Effort {
  std::size_t paths;  // kept apart where they meet

  // A loop is summarised once it has passed any of these.
  std::size_t repetitive_work;  // if every round uses the same addresses
  std::size_t open_rounds;      // if an input can end it, and its addresses come round again
  std::size_t loop_work;        // whatever it does

  std::size_t variants;  // of a loop's addresses that its summary keeps apart
  std::size_t budget;    // of work in all
};

inline constexpr std::array<Effort, 5> kEfforts{{
    {128, 32'768, kManyRounds, kUnlimited, 32, 500'000},
    {16, 0, 2, kUnlimited, 32, 500'000},
    {1, 0, kUnlimited, kUnlimited, 32, 50'000'000},
    {4, 0, 2, 20'000, 16, 2'000'000},
    {1, 0, 2, 0, 0, 2'000'000},
}};

}  // namespace jali::checker
