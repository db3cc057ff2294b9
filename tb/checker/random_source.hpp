// Random programs that move a secret about, and may or may not let it show.
#pragma once

#include <cstddef>
#include <string>

#include "stress/dice.hpp"

namespace jali::test {

// The sizes of the inputs. `key` is secret, and `data` and `text` are not. `text` may be shorter.
inline constexpr std::size_t kKeyBytes = 16;
inline constexpr std::size_t kDataBytes = 64;
inline constexpr std::size_t kTextBytes = 24;

struct RandomSource {
  std::string text;
  bool key_is_alias = false;  // its mark comes from a buffer that lies over it
  bool has_stream = false;    // named `msg`
  bool stream_is_secret = false;
};

RandomSource random_source(Dice& dice);

}  // namespace jali::test
