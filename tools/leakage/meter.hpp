// Counts the bits that change in the Verilated RTL: in registers, RAM words, and the wires that
// Verilator keeps. It sees each once a cycle, and so no glitch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "leakage/units.hpp"
#include "sim/rtl_device.hpp"

namespace jali::leakage {

class Meter {
 public:
  explicit Meter(const BareRtl& rtl);

  // Since the last call, which was a cycle ago unless this is `after_a_pause`.
  Switching read(bool after_a_pause);

 private:
  struct Word {
    std::size_t offset;
    std::uint64_t mask;  // the part's bits in it
    std::uint64_t last = 0;
  };
  struct Block {  // of a RAM, where little changes at once
    std::size_t offset;
    std::size_t part;
    std::vector<std::uint64_t> last;
    const std::uint8_t* writes;  // if known, whether the next clock edge will write to the RAM
    bool written = true;
  };

  std::span<const std::uint8_t> storage_;
  std::array<std::vector<Word>, kParts.size()> words_;
  std::vector<Block> blocks_;
};

}  // namespace jali::leakage
