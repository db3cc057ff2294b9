// A Keccak sponge (FIPS 202) whose output is read as a string of bits.
#pragma once

#include <array>
#include <cstdint>

namespace jali::model {

using KeccakState = std::array<std::uint64_t, 25>;
void keccak(KeccakState& lanes);

class Hash {
 public:
  enum class Phase : std::uint8_t { None, Absorbing, Squeezing };

  void start(unsigned rate_bytes, std::uint8_t padding);
  void absorb(std::uint8_t byte);
  void pad();
  std::uint32_t read(unsigned bits);  // at most 32, once padded

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] unsigned rate_bytes() const { return rate_bytes_; }

 private:
  void permute();

  KeccakState lanes_{};
  Phase phase_ = Phase::None;
  unsigned rate_bytes_ = 0;
  unsigned position_ = 0;  // in bits
  std::uint8_t padding_ = 0;
};

}  // namespace jali::model
