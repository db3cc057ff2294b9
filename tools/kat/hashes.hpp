// The hashes of FIPS 202, and the case that tests one.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "kat/cases.hpp"

namespace jali::kat {

struct Hash {
  std::string_view title;
  std::string_view acvp_title;
  std::string_view start;  // the instruction
  std::size_t bits;        // the digest's, or else the strength
  bool extendable;
};

inline constexpr std::array<Hash, 6> kHashes{{
    {"SHA3-224", "SHA3-224", "sponge 144, 0x06", 224, false},
    {"SHA3-256", "SHA3-256", "sha3_256", 256, false},
    {"SHA3-384", "SHA3-384", "sponge 104, 0x06", 384, false},
    {"SHA3-512", "SHA3-512", "sha3_512", 512, false},
    {"SHAKE128", "SHAKE-128", "shake128", 128, true},
    {"SHAKE256", "SHAKE-256", "shake256", 256, true},
}};

// Why the core cannot run a case of these lengths, if it cannot.
std::optional<std::string> hash_obstacle(std::size_t message_bits, std::size_t output_bits);

Step hash_step(const Hash& hash, reference::Bytes message, reference::Bytes digest);

}  // namespace jali::kat
