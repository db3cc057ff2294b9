// Hashes from OpenSSL, so that they share nothing with the model's Keccak or the driver's SHA-512.
#pragma once

#include <cstddef>
#include <cstdint>

#include "reference/bytes.hpp"

namespace jali::reference {

Bytes sha512(ByteView message);
Bytes sha3_256(ByteView message);
Bytes sha3_512(ByteView message);
Bytes shake128(ByteView message, std::size_t length);
Bytes shake256(ByteView message, std::size_t length);

// SHAKE's output, for a reader who does not know how much it will need.
class Xof {
 public:
  using Shake = Bytes (*)(ByteView, std::size_t);

  Xof(Shake shake, Bytes message);

  std::uint8_t next();
  [[nodiscard]] std::size_t bytes_read() const { return position_; }

 private:
  Shake shake_;
  Bytes message_;
  Bytes output_;
  std::size_t position_ = 0;
};

}  // namespace jali::reference
