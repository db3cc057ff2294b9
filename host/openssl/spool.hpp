// A message that comes in pieces. The core must know its length first, so it is kept until its end:
// in memory while it is short, and then in an unlinked file.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/input.hpp"

namespace jali::openssl {

// Copies are independent, and so are a process and its forked child.
class Spool {
 public:
  void append(std::span<const std::uint8_t> piece);

  // Good until the next change.
  Input input();

 private:
  class File;

  void write_out();

  std::shared_ptr<File> file_;  // may have grown past `written_`, through another Spool
  off_t written_ = 0;
  std::vector<std::uint8_t> tail_;
};

}  // namespace jali::openssl
