// Keys as other software stores them: SubjectPublicKeyInfo and PKCS#8, in DER or PEM.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"
#include "runtime/input.hpp"
#include "runtime/standard_sets.hpp"

namespace jali {

enum class KeyFormat : std::uint8_t { Pem, Der };

// A public key has only `pk`. A secret one has `seed`, `sk` or both. The rest are empty.
struct StandardKey {
  const StandardSet* set = nullptr;
  std::vector<std::uint8_t> pk{};
  std::vector<std::uint8_t> seed{};
  std::vector<std::uint8_t> sk{};
};

// Throws UsageError if its keys have no such files.
const StandardSet& standard_set_named(std::string_view name);

// Gives a secret key its `sk` even if the file has only the seed, which the model expands. Throws
// UsageError, with `holder` as the subject of the message.
StandardKey read_key(std::span<const std::uint8_t> file, std::string_view holder);

// Writes the parts that the key has. Throws UsageError if they do not make a key.
std::vector<std::uint8_t> write_key(const StandardKey& key, KeyFormat format);

// The inputs, with raw bytes for a `pk` or `sk` that was PEM or DER. `name` is the program's if it
// is built in, and then the key must be of its set. Throws UsageError for a key that does not suit.
Inputs with_raw_keys(const Program& program, std::string_view name, Inputs inputs);

}  // namespace jali
