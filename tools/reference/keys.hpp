// What the schemes' operations return.
#pragma once

#include "reference/bytes.hpp"

namespace jali::reference {

struct KeyPair {
  Bytes pk;
  Bytes sk;
};

struct Encapsulation {
  Bytes ct;
  Bytes ss;
};

}  // namespace jali::reference
