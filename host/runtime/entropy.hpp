#pragma once

#include <sys/random.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>
#include <vector>

namespace jali {

// From the kernel, so that a process and its forked child never draw the same.
inline std::vector<std::uint8_t> random_bytes(std::size_t size) {
  constexpr std::size_t kMostAtOnce = 256;
  std::vector<std::uint8_t> bytes(size);
  for (std::size_t at = 0; at < size; at += kMostAtOnce) {
    if (getentropy(&bytes[at], std::min(size - at, kMostAtOnce)) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot draw random bytes");
    }
  }
  return bytes;
}

}  // namespace jali
