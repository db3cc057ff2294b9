// Which shares of which secrets something may depend on.
#pragma once

#include <array>
#include <cstdint>

namespace jali::checker {

// A bit for each sharing: a pair among the inputs, or the result of a masked instruction.
struct Shares {
  std::array<std::uint64_t, 2> of{};

  static Shares one(unsigned sharing, unsigned share) {
    Shares result;
    result.of[share] = 1ULL << (sharing % 64);
    return result;
  }

  [[nodiscard]] bool any() const { return (of[0] | of[1]) != 0; }

  // Whether the two together have both shares of a secret, one each.
  [[nodiscard]] bool meets(Shares other) const {
    return ((of[0] & other.of[1]) | (of[1] & other.of[0])) != 0;
  }
  [[nodiscard]] bool holds(Shares other) const { return (*this | other) == *this; }

  friend Shares operator|(Shares one, Shares other) {
    return {{one.of[0] | other.of[0], one.of[1] | other.of[1]}};
  }
  bool operator==(const Shares&) const = default;
};

}  // namespace jali::checker
