// Bytes as the 64-bit beats of a stream: little-endian, the last one padded with zeros.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace jali {

inline constexpr unsigned kBeatBytes = 8;

class Beats {
 public:
  Beats() = default;

  // The bytes must outlive this object.
  explicit Beats(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  // Only while not done().
  std::uint64_t next() {
    const std::size_t count = std::min<std::size_t>(rest_.size(), kBeatBytes);
    std::uint64_t beat = 0;
    for (std::size_t i = 0; i < count; ++i) beat |= std::uint64_t{rest_[i]} << (8 * i);
    rest_ = rest_.subspan(count);
    return beat;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

}  // namespace jali
