// Falcon's verification, as submitted to round 3 of NIST's process, and a way to make cases for it
// with no secret key. Written to be read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "reference/bytes.hpp"

namespace jali::reference::falcon {

inline constexpr std::int64_t kQ = 12289;
inline constexpr std::size_t kNonceBytes = 40;
inline constexpr unsigned kKeyBits = 14;

using Polynomial = std::vector<std::int64_t>;

struct Parameters {
  std::string_view name;
  unsigned log_n;
  std::int64_t bound;  // on the squared norm, inclusive
  std::size_t padded_bytes;

  [[nodiscard]] constexpr std::size_t n() const { return std::size_t{1} << log_n; }
  [[nodiscard]] constexpr std::size_t pk_bytes() const { return 1 + (n() * kKeyBits / 8); }
  [[nodiscard]] constexpr std::uint8_t sig_header() const { return 0x30 + log_n; }
};

inline constexpr std::array<Parameters, 2> kSets{{
    {.name = "falcon-512", .log_n = 9, .bound = 34034726, .padded_bytes = 666},
    {.name = "falcon-1024", .log_n = 10, .bound = 70265242, .padded_bytes = 1280},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

// The signature is detached: a header byte, the nonce, the compressed s2, and perhaps zeros up to
// `padded_bytes`. A key of the wrong length throws std::invalid_argument.
bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig);

struct Instance {
  Bytes pk;
  Bytes sig;
};

// The key under which (s1, s2) signs the message, whatever its norm. Empty if s2 has no inverse.
std::optional<Instance> solve(const Parameters& set, ByteView message, ByteView nonce,
                              const Polynomial& s1, const Polynomial& s2);

}  // namespace jali::reference::falcon
