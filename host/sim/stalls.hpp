// Decides when one channel of the bus holds back: about every other cycle, and now and then for
// longer than a Keccak permutation. With no seed it never does.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

namespace jali {

class Stalls {
 public:
  Stalls() = default;

  Stalls(std::uint64_t seed, unsigned channel) {
    std::seed_seq sequence{static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32), channel};
    random_.emplace(sequence);
  }

  // Whether the channel may act in this cycle.
  bool allow() {
    if (!random_) return true;
    if (pause_ > 0) {
      --pause_;
      return false;
    }
    const auto bits = static_cast<unsigned>((*random_)());
    if (bits % 64 == 0) pause_ = (bits >> 6) % 48;
    return (bits >> 20) & 1;
  }

 private:
  std::optional<std::minstd_rand> random_;
  unsigned pause_ = 0;
};

}  // namespace jali
