// Random programs on a few slots and bytes, so that they are dense with hazards.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/build.hpp"

namespace jali::stress {

struct RandomProgram {
  std::uint64_t seed = 0;
  std::string prologue;           // sets every slot and byte that the body can reach
  std::vector<std::string> body;  // any of these statements can be left out
  std::string epilogue;           // makes outputs of those slots and bytes
  std::vector<std::uint8_t> message;
  std::vector<std::uint8_t> pieces;  // to receive

  [[nodiscard]] std::string source() const;
};

// For a core with those features.
RandomProgram generate(std::uint64_t seed, std::uint32_t features = isa::standard_build().features);

}  // namespace jali::stress
