// SLH-DSA with SHAKE (FIPS 205). Written to be read. Messages are M', which ml_dsa.hpp forms just
// as this standard does. A key, seed or `rnd` of the wrong length throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "reference/bytes.hpp"
#include "reference/keys.hpp"

namespace jali::reference::slh_dsa {

struct Parameters {
  std::string_view name;
  std::size_t n;
  std::size_t h;
  std::size_t d;
  std::size_t a;
  std::size_t k;

  [[nodiscard]] constexpr std::size_t len() const { return (2 * n) + 3; }
  [[nodiscard]] constexpr std::size_t tree_height() const { return h / d; }
  [[nodiscard]] constexpr std::size_t sig_bytes() const {
    return n * (1 + (k * (1 + a)) + h + (d * len()));
  }
};

inline constexpr std::array<Parameters, 6> kSets{{
    {.name = "slh-dsa-shake-128s", .n = 16, .h = 63, .d = 7, .a = 12, .k = 14},
    {.name = "slh-dsa-shake-128f", .n = 16, .h = 66, .d = 22, .a = 6, .k = 33},
    {.name = "slh-dsa-shake-192s", .n = 24, .h = 63, .d = 7, .a = 14, .k = 17},
    {.name = "slh-dsa-shake-192f", .n = 24, .h = 66, .d = 22, .a = 8, .k = 33},
    {.name = "slh-dsa-shake-256s", .n = 32, .h = 64, .d = 8, .a = 14, .k = 22},
    {.name = "slh-dsa-shake-256f", .n = 32, .h = 68, .d = 17, .a = 9, .k = 35},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

// Algorithm 18. The seed is SK.seed, SK.prf and PK.seed.
KeyPair keygen(const Parameters& set, ByteView seed);

// Algorithm 19. With no `rnd`, the signature is deterministic.
Bytes sign(const Parameters& set, ByteView sk, ByteView message, ByteView rnd = {});

// Algorithm 20.
bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig);

}  // namespace jali::reference::slh_dsa
