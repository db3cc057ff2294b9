#pragma once

#include <jali/schemes.h>

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace jali {

// The input `shares` of ML-KEM's masked decapsulation. `draw` gives as many random bytes as asked.
template <typename Draw>
std::vector<std::uint8_t> split_key(std::span<const std::uint8_t> sk, Draw draw) {
  std::vector<std::uint8_t> shares(JALI_ML_KEM_SHARES_BYTES(sk.size()));
  const std::vector<std::uint8_t> coins = draw(JALI_ML_KEM_SPLIT_COINS_BYTES(sk.size()));
  if (jali_ml_kem_split(shares.data(), sk.data(), sk.size(), coins.data()) != JALI_OK) {
    throw std::invalid_argument("that is no key of ML-KEM");
  }
  return shares;
}

}  // namespace jali
