#include "openssl/clearing.hpp"

#include <array>
#include <cstring>
#include <new>

// A key is copied on its way through the runtime, the driver and a simulator. So every container in
// this module is cleared as it is freed. exports.map keeps this from the rest of the process.
// NOLINTNEXTLINE(misc-new-delete-overloads): the process's own operators still do the allocating
void operator delete(void* memory, std::size_t size) noexcept {
  if (memory != nullptr) explicit_bzero(memory, size);
  ::operator delete(memory);
}

namespace jali::openssl {

[[gnu::noinline]] StackClearer::~StackClearer() {
  std::array<char, 32 << 10> below;
  explicit_bzero(below.data(), below.size());
}

}  // namespace jali::openssl
