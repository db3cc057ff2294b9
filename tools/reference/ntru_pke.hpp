// NTRUEncrypt with its padding, as its reference code for round 1 of NIST's process has it. Written
// to be read. An input of the wrong length throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "reference/hash.hpp"
#include "reference/keys.hpp"
#include "reference/ntru_encrypt.hpp"

namespace jali::reference::ntru_pke {

using ntru::Polynomial;

inline constexpr std::size_t kSaltBytes = 167;

struct Parameters {
  std::string_view name;
  std::size_t n;
  std::uint8_t id;  // the first byte of each key and ciphertext

  [[nodiscard]] constexpr std::size_t length_at() const { return n - kSaltBytes - 8; }
  [[nodiscard]] constexpr std::size_t longest_message() const { return length_at() / 8; }
  [[nodiscard]] constexpr std::size_t pk_bytes() const { return 1 + (((11 * n) + 7) / 8); }
  [[nodiscard]] constexpr std::size_t sk_bytes() const { return 1 + ((n + 4) / 5) + pk_bytes(); }
};

inline constexpr std::array<Parameters, 2> kSets{{
    {.name = "ntru-pke-443", .n = 443, .id = 2},
    {.name = "ntru-pke-743", .n = 743, .id = 3},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

// The costly steps, for a caller who counts or replaces them.
struct Means {
  ntru::Multiply times = ntru::multiply;
  std::function<Bytes(ByteView)> hash = sha512;
};

// Keys of the submission's shape, from a seed of any length. Its own generator is another.
KeyPair keygen(const Parameters& set, ByteView seed);

// The message, its length and the salt, whose bytes are 0, 1, or 2 for −1.
Polynomial pad(const Parameters& set, ByteView message, ByteView salt);

Bytes encrypt(const Parameters& set, ByteView pk, const Polynomial& m, const Means& means = {});

// Empty unless `ct` is the encryption of what `pad` can give.
std::optional<Bytes> decrypt(const Parameters& set, ByteView sk, ByteView ct,
                             const Means& means = {});

}  // namespace jali::reference::ntru_pke
