// NTRU, as submitted to round 3 of NIST's process. Written to be read: nothing here runs in
// constant time. An input of the wrong length throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "reference/keys.hpp"
#include "reference/ntru.hpp"

namespace jali::reference::ntru_kem {

using ntru::Polynomial;

inline constexpr std::size_t kRejectionKeyBytes = 32;

struct Parameters {
  std::string_view name;
  std::size_t n;
  unsigned log_q;
  bool hrss;

  [[nodiscard]] constexpr std::int64_t q() const { return std::int64_t{1} << log_q; }
  [[nodiscard]] constexpr std::size_t weight() const { return (q() / 8) - 2; }  // of HPS's m and g
  [[nodiscard]] constexpr std::size_t s3_bytes() const { return (n + 3) / 5; }
  [[nodiscard]] constexpr std::size_t sq_bytes() const { return (((n - 1) * log_q) + 7) / 8; }
  [[nodiscard]] constexpr std::size_t sk_bytes() const {
    return (2 * s3_bytes()) + sq_bytes() + kRejectionKeyBytes;
  }
  [[nodiscard]] constexpr std::size_t coins_bytes() const {
    return n - 1 + (hrss ? n - 1 : ((30 * (n - 1)) + 7) / 8);
  }
};

inline constexpr std::array<Parameters, 4> kSets{{
    {.name = "ntruhps2048509", .n = 509, .log_q = 11, .hrss = false},
    {.name = "ntruhps2048677", .n = 677, .log_q = 11, .hrss = false},
    {.name = "ntruhps4096821", .n = 821, .log_q = 12, .hrss = false},
    {.name = "ntruhrss701", .n = 701, .log_q = 13, .hrss = true},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

// `coins` are those of f and g, and then the rejection key.
KeyPair keygen(const Parameters& set, ByteView coins);

// DPKE_Encrypt, which checks nothing.
Bytes encrypt(const Parameters& set, ByteView pk, const Polynomial& r, const Polynomial& m);

Encapsulation encaps(const Parameters& set, ByteView pk, ByteView coins);
Bytes decaps(const Parameters& set, ByteView sk, ByteView ct);

}  // namespace jali::reference::ntru_kem
