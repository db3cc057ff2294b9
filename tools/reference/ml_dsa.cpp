#include "reference/ml_dsa.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "reference/hash.hpp"

namespace jali::reference::ml_dsa {
namespace {

// The OID of each is 2.16.840.1.101.3.4.2.n, with n counting from 1 in this order.
constexpr std::array<std::string_view, 12> kHashes{
    "SHA2-256", "SHA2-384", "SHA2-512", "SHA2-224", "SHA2-512/224", "SHA2-512/256",
    "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE-128",    "SHAKE-256"};
constexpr std::array<std::uint8_t, 10> kOidPrefix{0x06, 0x09, 0x60, 0x86, 0x48,
                                                  0x01, 0x65, 0x03, 0x04, 0x02};

Bytes digest_of(const std::string& hash, ByteView message) {
  if (hash == "SHAKE-128") return shake128(message, 32);
  if (hash == "SHAKE-256") return shake256(message, 64);
  Bytes digest(EVP_MAX_MD_SIZE);
  std::size_t size = 0;
  if (EVP_Q_digest(nullptr, hash.c_str(), nullptr, message.data(), message.size(), digest.data(),
                   &size) != 1) {
    throw std::runtime_error("OpenSSL cannot compute " + hash);
  }
  digest.resize(size);
  return digest;
}

Bytes prefix(std::uint8_t domain, ByteView context) {
  if (context.size() > 255) throw std::invalid_argument("the context has more than 255 bytes");
  return concat({Bytes{domain}, little_endian(context.size(), 1), context});
}

}  // namespace

std::optional<PreHash> pre_hash(std::string_view hash, ByteView message) {
  const auto* found = std::ranges::find(kHashes, hash);
  if (found == kHashes.end()) return std::nullopt;
  return PreHash{.oid = concat({kOidPrefix, little_endian(found - kHashes.begin() + 1, 1)}),
                 .digest = digest_of(std::string(hash), message)};
}

Bytes pure_message(ByteView message, ByteView context) {
  return concat({prefix(0, context), message});
}

Bytes pre_hash_message(const PreHash& hashed, ByteView context) {
  return concat({prefix(1, context), hashed.oid, hashed.digest});
}

}  // namespace jali::reference::ml_dsa
