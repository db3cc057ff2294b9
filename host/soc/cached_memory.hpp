// The platform's memory, and the host's cache in front of it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/errors.hpp"

namespace jali::soc {

// The cache is as unkind as a real one may be: it holds every line for ever, and writes a dirty
// one back unasked only when that destroys what the DMA engine has just written.
class CachedMemory {
 public:
  static constexpr std::size_t kSize = 1 << 16;
  static constexpr std::size_t kLine = 64;

  std::uint8_t* host_view() { return cache_.data(); }
  std::uint8_t* bus_view() { return memory_.data(); }

  // These two act on every line that the range touches.
  void write_back(std::size_t offset, std::size_t length) {
    for (std::size_t at = first_line(offset, length); at < offset + length; at += kLine) {
      if (std::equal(&cache_[at], &cache_[at] + kLine, &clean_[at])) continue;
      std::copy_n(&cache_[at], kLine, &memory_[at]);
      std::copy_n(&cache_[at], kLine, &clean_[at]);
    }
  }

  void invalidate(std::size_t offset, std::size_t length) {
    for (std::size_t at = first_line(offset, length); at < offset + length; at += kLine) {
      std::copy_n(&memory_[at], kLine, &cache_[at]);
      std::copy_n(&memory_[at], kLine, &clean_[at]);
    }
  }

 private:
  using Contents = std::array<std::uint8_t, kSize>;

  static std::size_t first_line(std::size_t offset, std::size_t length) {
    if (offset > kSize || length > kSize - offset) {
      throw BusError("a cache operation went outside the DMA buffer");
    }
    return length == 0 ? offset : offset / kLine * kLine;
  }

  alignas(kLine) Contents cache_{};
  Contents clean_{};  // the cache as it was when last in step: a line that differs is dirty
  Contents memory_{};
};

}  // namespace jali::soc
