// The parameter sets of Dilithium 3.1 and of ML-DSA, and the sizes that follow from them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "reference/polynomial.hpp"

namespace jali::reference::dilithium {

inline constexpr std::int64_t kQ = (1 << 23) - (1 << 13) + 1;
inline constexpr std::int64_t kRoot = 1753;  // of order 512
inline constexpr unsigned kD = 13;           // bits dropped from t
inline constexpr unsigned kT1Bits = 23 - kD;
inline constexpr std::size_t kSeedBytes = 32;  // of the seed, ρ, K and rnd
inline constexpr std::size_t kCrhBytes = 64;   // of μ and of both seeds called ρ'

constexpr unsigned bit_length(std::int64_t x) {
  return static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(x)));
}

struct Parameters {
  std::string_view name;
  std::string_view title;  // as the submission spells it
  std::size_t k;
  std::size_t l;
  std::int64_t eta;
  std::int64_t tau;
  std::int64_t gamma1;
  std::int64_t gamma2;
  std::size_t omega;
  std::size_t lambda = 0;  // c̃'s collision strength in bits, which only ML-DSA sets

  [[nodiscard]] constexpr bool is_ml_dsa() const { return lambda != 0; }
  [[nodiscard]] constexpr std::size_t tr_bytes() const {
    return is_ml_dsa() ? kCrhBytes : kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t c_tilde_bytes() const {
    return is_ml_dsa() ? lambda / 4 : kSeedBytes;
  }

  [[nodiscard]] constexpr std::int64_t beta() const { return tau * eta; }
  [[nodiscard]] constexpr unsigned eta_bits() const { return bit_length(2 * eta); }
  [[nodiscard]] constexpr unsigned z_bits() const { return bit_length((2 * gamma1) - 1); }
  [[nodiscard]] constexpr unsigned w1_bits() const {
    return bit_length(((kQ - 1) / (2 * gamma2)) - 1);
  }

  [[nodiscard]] constexpr std::size_t hint_bytes() const { return omega + k; }
  [[nodiscard]] constexpr std::size_t pk_bytes() const {
    return kSeedBytes + (k * packed_size(kT1Bits));
  }
  [[nodiscard]] constexpr std::size_t sk_bytes() const {
    return (2 * kSeedBytes) + tr_bytes() + ((l + k) * packed_size(eta_bits())) +
           (k * packed_size(kD));
  }
  [[nodiscard]] constexpr std::size_t sig_bytes() const {
    return c_tilde_bytes() + (l * packed_size(z_bits())) + hint_bytes();
  }
};

// clang-format off
inline constexpr std::array<Parameters, 3> kSets{{
    {.name = "dilithium2", .title = "Dilithium2", .k = 4, .l = 4, .eta = 2, .tau = 39,
     .gamma1 = 1 << 17, .gamma2 = (kQ - 1) / 88, .omega = 80},
    {.name = "dilithium3", .title = "Dilithium3", .k = 6, .l = 5, .eta = 4, .tau = 49,
     .gamma1 = 1 << 19, .gamma2 = (kQ - 1) / 32, .omega = 55},
    {.name = "dilithium5", .title = "Dilithium5", .k = 8, .l = 7, .eta = 2, .tau = 60,
     .gamma1 = 1 << 19, .gamma2 = (kQ - 1) / 32, .omega = 75},
}};
// clang-format on

// FIPS 204 keeps each level's parameters, and adds lambda.
constexpr Parameters standardised(Parameters set, std::string_view name, std::string_view title,
                                  std::size_t lambda) {
  set.name = name;
  set.title = title;
  set.lambda = lambda;
  return set;
}

inline constexpr std::array kMlDsaSets{standardised(kSets[0], "ml-dsa-44", "ML-DSA-44", 128),
                                       standardised(kSets[1], "ml-dsa-65", "ML-DSA-65", 192),
                                       standardised(kSets[2], "ml-dsa-87", "ML-DSA-87", 256)};

// Null if neither scheme has such a set.
constexpr const Parameters* find(std::string_view name) {
  for (const auto* sets : {&kSets, &kMlDsaSets}) {
    const auto* set = std::ranges::find(*sets, name, &Parameters::name);
    if (set != sets->end()) return set;
  }
  return nullptr;
}

}  // namespace jali::reference::dilithium
