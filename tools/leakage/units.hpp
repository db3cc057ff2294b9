// The parts of the core whose switching is counted apart.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/device.hpp"

namespace jali::leakage {

constexpr unsigned bit_of(Unit engine) { return 1U << static_cast<unsigned>(engine); }

struct Part {
  std::string_view name;
  std::string_view instance;  // in the name of each of its signals; the first part that fits has it
  unsigned engines;           // whose instructions pass through it
  std::string_view ending{};  // of those names
};

inline constexpr unsigned kMovers = bit_of(Unit::Sampler) | bit_of(Unit::Codec);
inline constexpr unsigned kAnyEngine = kMovers | bit_of(Unit::Sponge) | bit_of(Unit::Arith);

inline constexpr std::array kParts{
    Part{"controller", "u_controller", bit_of(Unit::Control)},
    Part{"dispatcher", "u_dispatcher", kAnyEngine},
    Part{"sponge", "u_sponge", bit_of(Unit::Sponge) | bit_of(Unit::Sampler)},
    Part{"sampler", "u_sampler", bit_of(Unit::Sampler)},
    Part{"codec", "u_codec", bit_of(Unit::Codec)},
    Part{"arith", "u_arith", bit_of(Unit::Arith)},
    Part{"randomness", "u_randomness", bit_of(Unit::Codec)},
    Part{"masked sponge", "u_keccak", bit_of(Unit::Codec)},
    Part{"masker", "g_masking", bit_of(Unit::Codec)},
    Part{"slots", "u_poly_memory", kMovers | bit_of(Unit::Arith), "words"},
    Part{"slot ports", "u_poly_memory", kMovers | bit_of(Unit::Arith)},
    Part{"bytes", "u_byte_memory", kMovers, "__words"},
    Part{"byte ports", "u_byte_memory", kMovers | bit_of(Unit::Sponge)},
    Part{"wiring", "u_core", kAnyEngine},
    Part{"host", "", kAnyEngine}};

// Of each part, the bits that changed in one cycle.
using Switching = std::array<std::uint32_t, kParts.size()>;

}  // namespace jali::leakage
