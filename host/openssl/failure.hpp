#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace jali::openssl {

// What ERR_GET_REASON gives for an error of this provider.
enum class Reason : std::uint8_t { BadArgument = 1, BadKey, NoCore, CoreFailed, System };

class Failure : public std::runtime_error {
 public:
  Failure(Reason reason, const std::string& detail) : std::runtime_error(detail), reason_(reason) {}

  [[nodiscard]] Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

}  // namespace jali::openssl
