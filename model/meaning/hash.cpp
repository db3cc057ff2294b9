#include "model/meaning/hash.hpp"

#include <algorithm>
#include <bit>

namespace jali::model {
namespace {

constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned lfsr = 1;
  for (auto& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1U} << ((1U << j) - 1);
      lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171U);
    }
  }
  return constants;
}();

constexpr auto kRotations = [] {
  std::array<int, 25> rotations{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    rotations[x + (5 * y)] = (t + 1) * (t + 2) / 2 % 64;
    const int next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return rotations;
}();

}  // namespace

void Hash::start(unsigned rate_bytes, std::uint8_t padding) {
  lanes_ = {};
  phase_ = Phase::Absorbing;
  rate_bytes_ = rate_bytes;
  position_ = 0;
  padding_ = padding;
}

void Hash::absorb(std::uint8_t byte) {
  lanes_[position_ / 64] ^= std::uint64_t{byte} << (position_ % 64);
  position_ += 8;
  if (position_ == 8 * rate_bytes_) permute();
}

void Hash::pad() {
  lanes_[position_ / 64] ^= std::uint64_t{padding_} << (position_ % 64);
  lanes_[(rate_bytes_ / 8) - 1] ^= 1ULL << 63;
  phase_ = Phase::Squeezing;
  permute();
}

std::uint32_t Hash::read(unsigned bits) {
  std::uint64_t value = 0;
  for (unsigned done = 0; done < bits;) {
    if (position_ == 8 * rate_bytes_) permute();
    const unsigned part = std::min(bits - done, 64 - (position_ % 64));
    value |= ((lanes_[position_ / 64] >> (position_ % 64)) & ((1ULL << part) - 1)) << done;
    position_ += part;
    done += part;
  }
  return static_cast<std::uint32_t>(value);
}

void Hash::permute() {
  keccak(lanes_);
  position_ = 0;
}

void keccak(KeccakState& lanes) {
  for (const std::uint64_t constant : kRoundConstants) {
    std::array<std::uint64_t, 5> parity{};
    std::array<std::uint64_t, 25> moved{};
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) parity[i % 5] ^= lanes[i];
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) {
      const unsigned x = i % 5;
      const unsigned y = i / 5;
      const std::uint64_t theta =
          lanes[i] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      moved[y + (5 * ((2 * x + 3 * y) % 5))] = std::rotl(theta, kRotations[i]);
    }
#pragma GCC unroll 25
    for (unsigned i = 0; i < 25; ++i) {
      const unsigned row = i / 5 * 5;
      lanes[i] = moved[i] ^ (~moved[row + ((i + 1) % 5)] & moved[row + ((i + 2) % 5)]);
    }
    lanes[0] ^= constant;
  }
}

}  // namespace jali::model
