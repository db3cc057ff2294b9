// The stream cipher Trivium, 64 steps at a time.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>

namespace jali::model {

class Trivium {
 public:
  using Seed = std::array<std::uint64_t, 3>;

  // The key is the seed's lowest 80 bits and the IV the next, each with its first bit highest.
  void seed(const Seed& words) {
    a_ = (Bits(words[1] & 0xFFFF) << 64 | Bits(words[0])) << (kA - 80);
    b_ = (Bits(words[2] & 0xFFFF'FFFF) << 48 | Bits(words[1] >> 16)) << (kB - 80);
    c_ = 0b111;
    for (unsigned steps = 0; steps < 4 * (kA + kB + kC); steps += 64) next();
  }

  // The first bit is the lowest.
  std::uint64_t next() {
    const auto a = [&](unsigned tap) { return low_word(a_ >> (kA - tap)); };
    const auto b = [&](unsigned tap) { return low_word(b_ >> (kA + kB - tap)); };
    const auto c = [&](unsigned tap) { return low_word(c_ >> (288 - tap)); };
    const std::uint64_t output = a(66) ^ a(93) ^ b(162) ^ b(177) ^ c(243) ^ c(288);
    const std::uint64_t to_b = a(66) ^ a(93) ^ (a(91) & a(92)) ^ b(171);
    const std::uint64_t to_c = b(162) ^ b(177) ^ (b(175) & b(176)) ^ c(264);
    const std::uint64_t to_a = c(243) ^ c(288) ^ (c(286) & c(287)) ^ a(69);
    a_ = (a_ >> 64) | (Bits{to_a} << (kA - 64));
    b_ = (b_ >> 64) | (Bits{to_b} << (kB - 64));
    c_ = (c_ >> 64) | (Bits{to_c} << (kC - 64));
    return output;
  }

 private:
  using Bits = std::bitset<128>;
  static constexpr unsigned kA = 93, kB = 84, kC = 111;

  static std::uint64_t low_word(Bits bits) { return (bits & Bits(~0ULL)).to_ullong(); }

  Bits a_, b_, c_;  // the oldest bit is the lowest
};

}  // namespace jali::model
