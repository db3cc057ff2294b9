// The fastest published software that we found: cycles on a Cortex-A72, with Neon.
// docs/integrate/offload.md names the sources.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace jali::offload::published {

struct Dilithium {
  std::uint64_t keygen, sign, verify;  // of ML-DSA, by mldsa-native
  std::uint64_t inner_product;         // of a row, in the NTT domain
  std::size_t attempts;                // the mean, rounded
};

inline constexpr std::array<Dilithium, 3> kDilithium{{
    {215'871, 595'858, 215'049, 1'194, 4},
    {381'915, 999'845, 369'574, 1'378, 5},
    {637'710, 1'319'993, 618'336, 1'839, 4},
}};
inline constexpr std::uint64_t kNtt = 1'811;
inline constexpr std::uint64_t kInverseNtt = 1'902;
inline constexpr std::uint64_t kPointwise = 599;

struct Saber {
  std::uint64_t keygen, encaps, decaps;
  std::uint64_t matrix_product, encryption_product, decryption_product;
};

inline constexpr std::array<Saber, 3> kSaber{{
    {62'542, 86'470, 91'159, 17'978, 6'943, 10'999},
    {114'743, 145'379, 151'031, 34'439, 9'468, 15'765},
    {175'040, 212'668, 222'254, 58'821, 11'884, 21'523},
}};

// We found none for NTRUEncrypt's own degrees. This is a product modulo (x^677 − 1, 2048).
inline constexpr std::size_t kNtruDegree = 677;
inline constexpr std::uint64_t kNtruProduct = 26'907;

}  // namespace jali::offload::published
