#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace jali {

// The standard fixes this generator's output, but not that of its distributions.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t word() { return engine_(); }
  std::uint32_t below(std::uint64_t limit) { return engine_() % limit; }
  bool one_in(unsigned n) { return below(n) == 0; }

  // From `low` to `high`, and often at either end.
  std::uint32_t edgy(std::uint32_t low, std::uint32_t high) {
    const std::uint32_t distance = below(one_in(2) ? high - low + 1 : std::min(high - low + 1, 3U));
    return one_in(2) ? low + distance : high - distance;
  }

  std::vector<std::uint8_t> bytes(std::size_t size) {
    std::vector<std::uint8_t> result(size);
    for (auto& byte : result) byte = below(256);
    return result;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace jali
