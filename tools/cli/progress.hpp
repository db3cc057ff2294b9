#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <string_view>

#include "runtime/parallel.hpp"

namespace jali::cli {

// A count on standard error that is erased at the end; nothing unless that is a terminal.
inline Progress terminal_progress(std::string_view things) {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [things](std::size_t done, std::size_t total) {
    std::cerr << (done < total ? fmt::format("\r{} of {} {}", done, total, things) : "\r\033[K");
  };
}

}  // namespace jali::cli
