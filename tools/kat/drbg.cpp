#include "kat/drbg.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>

namespace jali::kat {

Drbg::Drbg(ByteView seed) {
  reference::require_length("the generator's seed", seed, kSeedBytes);
  update(seed);
}

Bytes Drbg::draw(std::size_t length) {
  Bytes bytes = key_stream(length);
  update(Bytes(kSeedBytes));
  return bytes;
}

Bytes Drbg::key_stream(std::size_t length) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> aes(EVP_CIPHER_CTX_new(),
                                                                            EVP_CIPHER_CTX_free);
  bool good =
      aes && EVP_EncryptInit_ex(aes.get(), EVP_aes_256_ecb(), nullptr, key_.data(), nullptr) == 1;
  Bytes stream;
  while (good && stream.size() < length) {
    std::size_t digit = counter_.size() - 1;
    while (++counter_[digit] == 0 && digit > 0) --digit;

    decltype(counter_) block{};
    int written = 0;
    good = EVP_EncryptUpdate(aes.get(), block.data(), &written, counter_.data(),
                             static_cast<int>(counter_.size())) == 1;
    reference::append(stream, block);
  }
  if (!good) throw std::runtime_error("OpenSSL cannot compute AES-256");
  stream.resize(length);
  return stream;
}

void Drbg::update(ByteView data) {
  Bytes state = key_stream(kSeedBytes);
  std::ranges::transform(state, data, state.begin(), std::bit_xor<std::uint8_t>{});
  std::ranges::copy(ByteView(state).first(key_.size()), key_.begin());
  std::ranges::copy(ByteView(state).last(counter_.size()), counter_.begin());
}

SaberCoins saber_coins(ByteView seed) {
  Drbg drbg(seed);
  return {.keygen = reference::concat({drbg.draw(32), drbg.draw(32), drbg.draw(32)}),
          .encaps = drbg.draw(32)};
}

Bytes dilithium_seed(ByteView seed) { return Drbg(seed).draw(32); }

}  // namespace jali::kat
