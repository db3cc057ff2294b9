// The contents of the core's data memories.
#pragma once

#include <array>
#include <cstdint>

#include "isa/isa.hpp"

namespace jali::model {

using Poly = std::array<std::uint32_t, isa::kCoefficients>;

struct Memory {
  std::array<Poly, isa::kSlots + 1> slots{};  // the last is the transforms' scratch slot
  std::array<std::uint8_t, isa::kByteMemory> bytes{};
};

}  // namespace jali::model
