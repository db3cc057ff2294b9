// The wipe: each step clears a row of every bank, and a word in each half of byte memory.
#pragma once

#include "model/timing/cycle.hpp"

namespace jali::model {

class Wipe {
 public:
  // True in the last step.
  bool tick(Cycle& cycle) {
    static constexpr Poly kZeros{};
    const unsigned rows = cycle.build.rows();
    const unsigned depth = (isa::kSlots + 1) * rows / kBanks;
    const unsigned steps = std::max(depth, kSteps);
    for (unsigned bank = 0; bank < kBanks; ++bank) {
      const unsigned row = (step_ * depth / steps * kBanks) + bank;
      cycle.write_row(Unit::Host, 0, row / rows, row % rows, kZeros);
    }
    for (const unsigned word : {0U, kSteps}) {
      cycle.write_word(Unit::Host, 0, 8 * (word + (step_ * kSteps / steps)), 0xFF, 0);
    }
    step_ = (step_ + 1) % steps;
    return step_ == 0;
  }

 private:
  static constexpr unsigned kBanks = 4;
  static constexpr unsigned kSteps = isa::kByteMemory / 16;

  unsigned step_ = 0;
};

}  // namespace jali::model
