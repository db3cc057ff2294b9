// The bits of the Verilated RTL that hold state, and so can be flipped.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rtl_device.hpp"

namespace jali::inject {

// Counted from the start of BareRtl::storage.
using Bit = std::uint32_t;
using State = std::vector<std::uint8_t>;

inline void flip(std::span<std::uint8_t> state, Bit bit) { state[bit / 8] ^= 1U << (bit % 8); }

// Into an RTL that may be new.
inline void restore(BareRtl& rtl, const State& state) {
  rtl.tick({.reset = true}, nullptr);  // Verilator's first evaluation sets initial values
  std::ranges::copy(state, rtl.storage().begin());
}

class Targets {
 public:
  // `states` are from all through a run. A RAM's word is used if it is not zero in one of them.
  Targets(BareRtl& rtl, std::span<const State> states);

  std::vector<Bit> registers;  // with the small arrays
  std::vector<Bit> control;    // those of them that are in no engine and no memory
  std::vector<Bit> used_ram;

  [[nodiscard]] bool is_ram(Bit bit) const;

  // Whether all that holds state is equal.
  [[nodiscard]] bool same(std::span<const std::uint8_t> one,
                          std::span<const std::uint8_t> other) const;

  // As `u_core.u_controller.flag_q:0`. The elements of an array count on from one another.
  [[nodiscard]] std::string name_of(Bit bit) const;
  [[nodiscard]] std::optional<Bit> find(std::string_view name) const;

 private:
  [[nodiscard]] const BareRtl::Variable& variable_of(Bit bit) const;

  std::vector<BareRtl::Variable> variables_;  // in order of offset
};

}  // namespace jali::inject
