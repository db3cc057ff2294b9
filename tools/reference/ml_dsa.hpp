// What ML-DSA puts around the internal algorithms of dilithium.hpp: the forms of the message M'.
#pragma once

#include <optional>
#include <string_view>

#include "reference/bytes.hpp"

namespace jali::reference::ml_dsa {

struct PreHash {
  Bytes oid;  // in DER
  Bytes digest;
};

// By a hash that is named as in ACVP, such as "SHA2-512/256" or "SHAKE-128". Empty for any other.
std::optional<PreHash> pre_hash(std::string_view hash, ByteView message);

// These throw std::invalid_argument for a context of more than 255 bytes.
Bytes pure_message(ByteView message, ByteView context);           // FIPS 204, algorithms 2 and 3
Bytes pre_hash_message(const PreHash& hashed, ByteView context);  // algorithms 4 and 5

}  // namespace jali::reference::ml_dsa
