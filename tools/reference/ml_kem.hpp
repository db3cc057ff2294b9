// ML-KEM (FIPS 203). Written to be read: nothing here runs in constant time. An input of the wrong
// length throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "reference/bytes.hpp"
#include "reference/keys.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::ml_kem {

inline constexpr std::int64_t kQ = 3329;
inline constexpr unsigned kQBits = 12;
inline constexpr std::size_t kSeedBytes = 32;  // of every seed, hash and shared secret

struct Parameters {
  std::string_view name;
  std::size_t k;
  unsigned eta1;
  unsigned eta2;
  unsigned du;
  unsigned dv;

  [[nodiscard]] constexpr std::size_t vector_bytes() const { return k * packed_size(kQBits); }
  [[nodiscard]] constexpr std::size_t pk_bytes() const { return vector_bytes() + kSeedBytes; }
  [[nodiscard]] constexpr std::size_t sk_bytes() const {
    return vector_bytes() + pk_bytes() + (2 * kSeedBytes);
  }
  [[nodiscard]] constexpr std::size_t ct_bytes() const {
    return (k * packed_size(du)) + packed_size(dv);
  }
};

inline constexpr std::array<Parameters, 3> kSets{{
    {.name = "ml-kem-512", .k = 2, .eta1 = 3, .eta2 = 2, .du = 10, .dv = 4},
    {.name = "ml-kem-768", .k = 3, .eta1 = 2, .eta2 = 2, .du = 10, .dv = 4},
    {.name = "ml-kem-1024", .k = 4, .eta1 = 2, .eta2 = 2, .du = 11, .dv = 5},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

// Equations 4.7 and 4.8.
constexpr std::int64_t compress(std::int64_t x, unsigned d) {
  return mod(((mod(x, kQ) << (d + 1)) + kQ) / (2 * kQ), std::int64_t{1} << d);
}
constexpr std::int64_t decompress(std::int64_t y, unsigned d) {
  return ((2 * kQ * y) + (1 << d)) >> (d + 1);
}

// K-PKE.Encrypt (algorithm 14), which checks nothing.
Bytes pke_encrypt(const Parameters& set, ByteView pk, ByteView m, ByteView r);

// Algorithm 16. `coins` are d, then z.
KeyPair keygen(const Parameters& set, ByteView coins);

// Algorithm 17, with m as `coins`. Empty if the key fails the modulus check.
std::optional<Encapsulation> encaps(const Parameters& set, ByteView pk, ByteView coins);

// Algorithm 18. Empty if the key fails the hash check.
std::optional<Bytes> decaps(const Parameters& set, ByteView sk, ByteView ct);

}  // namespace jali::reference::ml_kem
