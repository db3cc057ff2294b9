// A Dilithium or ML-DSA key that stays in a Runner's core, already expanded.
#pragma once

#include <jali/driver.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"
#include "sim/errors.hpp"

namespace jali {

// The key has left the core: after a wipe, another program or a fault.
class NotResident : public UsageError {
 public:
  using UsageError::UsageError;
};

class ResidentKey {
 public:
  // `program` names a `sign`, with a secret key, or a `verify`, with a public one. Throws
  // UsageError for any other, or a key of the wrong size.
  ResidentKey(std::string_view program, std::vector<std::uint8_t> key);
  ResidentKey(const ResidentKey&) = delete;
  ResidentKey& operator=(const ResidentKey&) = delete;

 private:
  friend class Runner;

  const Program& program_;
  Program face_;  // without the key
  std::vector<std::uint8_t> key_;
  std::vector<std::uint8_t> image_bytes_;
  jali_image image_;
  jali_key handle_;
};

}  // namespace jali
