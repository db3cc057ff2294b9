// A key of any set, and what makes one whole and sound. Every fault is a Failure.
#pragma once

#include <map>
#include <string>

#include "openssl/params.hpp"
#include "openssl/provider.hpp"

namespace jali::openssl {

inline unsigned security_bits(const StandardSet& set) {
  return 128 + 64 * ((set.category - 1) / 2);
}

struct Key {
  const Provider* provider;
  const StandardSet* set = nullptr;
  Bytes pk{};  // each is empty if the key lacks it
  Bytes sk{};
  Bytes seed{};

  void generate(const Bytes& from_seed);

  // Takes any of the three parts, and finds the others where it can. It needs the core only if one
  // is missing: see Settings.
  void take(const Bytes& new_pk, Bytes new_sk, Bytes new_seed);

  // That all the parts of a secret key belong together.
  void check_secret() const;

  // Throws unless the key has this part, which is `pk` or `sk`.
  void require(const Bytes& part) const;

  // The outputs of an operation that only a bad key can make invalid.
  [[nodiscard]] std::map<std::string, Bytes> run(std::string_view operation,
                                                 const Inputs& inputs) const;
};

// For a result of `size` bytes, in a buffer of the caller's.
void require_room(std::size_t room, std::size_t size, const char* what);

}  // namespace jali::openssl
