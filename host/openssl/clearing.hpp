// Keeps secrets from staying behind in memory. The heap needs no call: see clearing.cpp.
#pragma once

namespace jali::openssl {

// When it ends, it clears the stack that its function's callees have used.
struct StackClearer {
  ~StackClearer();
};

}  // namespace jali::openssl
