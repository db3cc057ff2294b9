// jali_wipe: each step clears a row of every bank, and two words of byte memory. A block that
// nothing has written since the last wipe gets only its first step.
#pragma once

#include "model/timing/cycle.hpp"

namespace jali::model {

class Wipe {
 public:
  void touch(Blocks blocks) { touched_ |= blocks; }

  // True in the last step. It spares the bytes below `key_bytes`.
  bool tick(Cycle& cycle, unsigned key_bytes) {
    static constexpr Poly kZeros{};
    const unsigned rows = cycle.build.rows();
    const unsigned depth = (isa::kSlots + 1) * rows / kBanks;
    const unsigned steps = std::max(depth, kSteps);
    for (unsigned bank = 0; bank < kBanks; ++bank) {
      const unsigned row = (step_ * depth / steps * kBanks) + bank;
      cycle.write_row(Unit::Host, 0, row / rows, row % rows, kZeros);
    }
    for (const unsigned word : {0U, 1U}) {
      const unsigned address = 8 * (word + (2 * (step_ * kSteps / steps)));
      if (address >= key_bytes) cycle.write_word(Unit::Host, 0, address, 0xFF, 0);
    }
    const unsigned block = step_ * kBlocks / steps;
    step_ = (step_ + (block == 0 || touched_[block] ? 1 : steps / kBlocks)) % steps;
    if (step_ == 0) touched_.reset();
    return step_ == 0;
  }

 private:
  static constexpr unsigned kBanks = 4;
  static constexpr unsigned kSteps = isa::kByteMemory / 16;

  Blocks touched_ = Blocks().set();
  unsigned step_ = 0;
};

}  // namespace jali::model
