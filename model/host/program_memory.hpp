// jali_program_memory: holds several programs, and shows one of them.
#pragma once

#include <bit>
#include <vector>

#include "model/device.hpp"

namespace jali::model {

// In instructions.
struct ProgramRange {
  std::uint32_t base = 0;
  std::uint32_t length = isa::reg::kProgramWindowSize / sizeof(isa::Word);
};

inline std::uint32_t add_to_program_sum(std::uint32_t sum, std::uint64_t beat) {
  for (const unsigned half : {0, 32}) sum = std::rotr(sum, 5) ^ (beat >> half);
  return sum;
}

class ProgramMemory {
 public:
  explicit ProgramMemory(std::size_t words) : words_(words) {}

  [[nodiscard]] std::size_t size() const { return words_.size(); }

  // `offset` counts bytes from the base.
  std::uint64_t& half_at(ProgramRange range, std::uint32_t offset) {
    isa::Word& word = words_[(range.base + (offset / 16)) % words_.size()];
    return offset % 16 < 8 ? word.low : word.high;
  }

  void write(ProgramRange range, std::uint32_t offset, std::uint8_t strobe, std::uint64_t value) {
    std::uint64_t& half = half_at(range, offset);
    half ^= (half ^ value) & strobe_mask(strobe);
  }

  // All that a run can reach.
  [[nodiscard]] std::vector<isa::Word> seen_by_run(ProgramRange range) const {
    const std::size_t short_reach = ProgramRange().length;
    std::vector<isa::Word> seen(range.length > short_reach ? kLongReach : short_reach);
    for (std::size_t pc = 0; pc < range.length; ++pc) {
      seen[pc] = words_[(range.base + pc) % words_.size()];
    }
    return seen;
  }

 private:
  static constexpr std::size_t kLongReach = 4096;

  std::vector<isa::Word> words_;
};

}  // namespace jali::model
