// The generator behind NIST's post-quantum known answers: CTR_DRBG with AES-256 and no derivation
// function (SP 800-90A).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "reference/bytes.hpp"

namespace jali::kat {

using reference::Bytes;
using reference::ByteView;

class Drbg {
 public:
  static constexpr std::size_t kSeedBytes = 48;

  // Throws std::invalid_argument for a seed of another length.
  explicit Drbg(ByteView seed);

  // Every draw ends by changing the key, so two draws differ from one of their joint length.
  Bytes draw(std::size_t length);

 private:
  Bytes key_stream(std::size_t length);
  void update(ByteView data);

  std::array<std::uint8_t, 32> key_{};
  std::array<std::uint8_t, 16> counter_{};  // big-endian
};

// What a case's seed stands for, drawn as each submission's own code draws it.
struct SaberCoins {
  Bytes keygen;
  Bytes encaps;
};

SaberCoins saber_coins(ByteView seed);
Bytes dilithium_seed(ByteView seed);

}  // namespace jali::kat
