#include "reference/hash.hpp"

#include <openssl/evp.h>

#include <memory>
#include <stdexcept>
#include <utility>

namespace jali::reference {
namespace {

Bytes digest(const EVP_MD* algorithm, ByteView message, std::size_t length) {
  if (length == 0) return {};
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free);
  const bool extendable = (EVP_MD_flags(algorithm) & EVP_MD_FLAG_XOF) != 0;
  Bytes output(length);
  const bool done = context && EVP_DigestInit_ex(context.get(), algorithm, nullptr) == 1 &&
                    EVP_DigestUpdate(context.get(), message.data(), message.size()) == 1 &&
                    (extendable ? EVP_DigestFinalXOF(context.get(), output.data(), length)
                                : EVP_DigestFinal_ex(context.get(), output.data(), nullptr)) == 1;
  if (!done) throw std::runtime_error("OpenSSL cannot compute a hash");
  return output;
}

}  // namespace

Bytes sha512(ByteView message) { return digest(EVP_sha512(), message, 64); }
Bytes sha3_256(ByteView message) { return digest(EVP_sha3_256(), message, 32); }
Bytes sha3_512(ByteView message) { return digest(EVP_sha3_512(), message, 64); }

Bytes shake128(ByteView message, std::size_t length) {
  return digest(EVP_shake128(), message, length);
}

Bytes shake256(ByteView message, std::size_t length) {
  return digest(EVP_shake256(), message, length);
}

Xof::Xof(Shake shake, Bytes message) : shake_(shake), message_(std::move(message)) {}

std::uint8_t Xof::next() {
  // OpenSSL 3.0 squeezes only once, so a longer output is computed afresh.
  constexpr std::size_t kFirstLength = 256;
  if (position_ == output_.size()) output_ = shake_(message_, (2 * position_) + kFirstLength);
  return output_[position_++];
}

}  // namespace jali::reference
