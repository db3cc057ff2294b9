// The sizes in which the core comes. Each is a file in isa/builds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "isa/isa.hpp"

namespace jali::isa {

// docs/integrate/builds.md explains the parameters.
struct Build {
  std::string_view name;
  unsigned id;
  unsigned butterflies;
  unsigned fields;
  unsigned hash_lanes;
  bool keccak_buffers;
  unsigned set_one_depth;
  unsigned arith_depth;
  unsigned program_words;
  bool lock;
  bool detection;
  bool masking;
  std::uint32_t features;

  // Of a slot. A row has a coefficient for each butterfly.
  [[nodiscard]] constexpr unsigned rows() const { return kCoefficients / butterflies; }

  [[nodiscard]] std::size_t instruction_count() const {
    return std::ranges::count_if(
        instructions(), [&](const auto& each) { return (each.features & ~features) == 0; });
  }

  // In order: each hash lane's sponge, each one's sampler, the codec and arithmetic.
  [[nodiscard]] constexpr unsigned engines() const { return (2 * hash_lanes) + 2; }
  [[nodiscard]] constexpr Engine kind_of(unsigned engine) const {
    if (engine < 2 * hash_lanes) return engine < hash_lanes ? Engine::Sponge : Engine::Sampler;
    return engine + 1 < engines() ? Engine::Codec : Engine::Arith;
  }
};

std::span<const Build> builds();

// Null if there is no such build.
const Build* find_build(std::string_view name);

const Build& standard_build();

}  // namespace jali::isa
