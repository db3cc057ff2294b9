#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/suggest.hpp"

namespace jali {

// Wrong usage or unusable input. The message names the cause, and `jali` exits with code 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The core or the DMA engine refused an access, did not answer, or broke the protocol.
class BusError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The end of a message about an unknown name; empty if none of the known ones is close.
inline std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  const auto guess = nearest(name, known);
  return guess ? "; did you mean '" + *guess + "'?" : "";
}

}  // namespace jali
