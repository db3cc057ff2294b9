#include "reference/ntru_pke.hpp"

#include <algorithm>
#include <stdexcept>

namespace jali::reference::ntru_pke {
namespace {

using ntru::add;
using ntru::centre;
using ntru::kQ;

constexpr unsigned kQBits = 11;
constexpr std::array kDigitWeights{81, 27, 9, 3, 1};

// H(seed) || H(H(seed)) || ..., least significant bit first.
class Chain {
 public:
  Chain(const Means& means, ByteView seed) : means_(means), block_(means.hash(seed)) {}

  std::size_t read(unsigned width) {
    std::size_t field = 0;
    for (unsigned i = 0; i < width; ++i, ++used_) {
      if (used_ == 8 * block_.size()) {
        block_ = means_.hash(block_);
        used_ = 0;
      }
      field |= (block_[used_ / 8] >> (used_ % 8) & 1U) << i;
    }
    return field;
  }

 private:
  const Means& means_;
  Bytes block_;
  std::size_t used_ = 0;
};

Bytes hash_of(const Means& means, const Polynomial& a) {
  return means.hash(ntru::encode(a, 1 << 16));
}

// About 116 coefficients of each sign. A word of 64 bits gives six positions.
Polynomial sparse(const Parameters& set, Chain chain) {
  Polynomial a(set.n);
  for (const auto& [sign, fewest] : {std::pair{1, 116}, {-1, 115}}) {
    while (std::ranges::count(a, sign) < fewest) {
      for (unsigned i = 0; i < 6; ++i) {
        const std::size_t position = chain.read(10);
        if (position < set.n && a[position] == 0) a[position] = sign;
      }
      chain.read(4);
    }
  }
  return a;
}

// t = 3 r h
Polynomial blinding(const Parameters& set, const Polynomial& h, const Polynomial& m,
                    const Means& means) {
  const Polynomial r = sparse(set, Chain(means, concat({hash_of(means, m), hash_of(means, h)})));
  return add(Polynomial(set.n), 3, means.times(h, r));
}

Polynomial mask_of(const Polynomial& t, const Means& means) {
  Polynomial mask;
  for (Chain chain(means, hash_of(means, t)); mask.size() < t.size();) {
    const auto field = static_cast<std::int64_t>(chain.read(2));
    if (field != 3) mask.push_back(field - 1);
  }
  return mask;
}

// After the id, most significant bit first.
Bytes pack_ring(const Parameters& set, const Polynomial& a) {
  Bytes bytes(set.pk_bytes());
  bytes[0] = set.id;
  for (std::size_t i = 0; i < kQBits * set.n; ++i) {
    bytes[1 + (i / 8)] |= (a[i / kQBits] >> (kQBits - 1 - (i % kQBits)) & 1) << (7 - (i % 8));
  }
  return bytes;
}

Polynomial unpack_ring(const Parameters& set, ByteView bytes) {
  require_length("a polynomial", bytes, set.pk_bytes());
  Polynomial a(set.n);
  for (std::size_t i = 0; i < kQBits * set.n; ++i) {
    a[i / kQBits] = a[i / kQBits] << 1 | (bytes[1 + (i / 8)] >> (7 - (i % 8)) & 1);
  }
  return a;
}

std::optional<Bytes> unpad(const Parameters& set, const Polynomial& m) {
  const auto byte_at = [&](std::size_t first) {
    std::uint8_t byte = 0;
    for (unsigned i = 0; i < 8; ++i) byte |= (m[first + i] & 1) << i;
    return byte;
  };
  Bytes message(byte_at(set.length_at()));
  if (message.size() > set.longest_message()) return std::nullopt;
  for (std::size_t i = 0; i < message.size(); ++i) message[i] = byte_at(8 * i);
  const bool is_padded =
      std::equal(m.begin(), m.end() - kSaltBytes, pad(set, message, Bytes(kSaltBytes)).begin());
  return is_padded ? std::optional(message) : std::nullopt;
}

}  // namespace

const Parameters* find(std::string_view name) {
  const auto* found = std::ranges::find(kSets, name, &Parameters::name);
  return found == kSets.end() ? nullptr : found;
}

KeyPair keygen(const Parameters& set, ByteView seed) {
  constexpr std::int64_t kThird = (kQ + 1) / 3;
  const Means means;
  const Polynomial big_f = sparse(set, Chain(means, concat({seed, Bytes{0}})));
  const auto three_h = ntru::public_key(big_f, sparse(set, Chain(means, concat({seed, Bytes{1}}))));
  if (!three_h) return keygen(set, sha512(seed));

  const Bytes pk = pack_ring(set, add(Polynomial(set.n), kThird, *three_h));
  Bytes digits((set.n + 4) / 5);
  for (std::size_t i = 0; i < set.n; ++i) {
    digits[i / 5] += mod(big_f[i], 3) * kDigitWeights.at(i % 5);
  }
  return {.pk = pk, .sk = concat({Bytes{set.id}, digits, pk})};
}

Polynomial pad(const Parameters& set, ByteView message, ByteView salt) {
  require_length("the salt", salt, kSaltBytes);
  if (message.size() > set.longest_message())
    throw std::invalid_argument("the message is too long");
  Polynomial m(set.length_at());
  for (std::size_t i = 0; i < 8 * message.size(); ++i) m[i] = message[i / 8] >> (i % 8) & 1;
  for (unsigned i = 0; i < 8; ++i) m.push_back(std::ssize(message) >> i & 1);
  m.insert(m.end(), salt.begin(), salt.end());
  return centre(m, 3);
}

Bytes encrypt(const Parameters& set, ByteView pk, const Polynomial& m, const Means& means) {
  const Polynomial t = blinding(set, unpack_ring(set, pk), m, means);
  return pack_ring(set, add(t, 1, centre(add(m, 1, mask_of(t, means), 3), 3)));
}

std::optional<Bytes> decrypt(const Parameters& set, ByteView sk, ByteView ct, const Means& means) {
  require_length("the secret key", sk, set.sk_bytes());
  Polynomial big_f(set.n);
  for (std::size_t i = 0; i < set.n; ++i) big_f[i] = sk[1 + (i / 5)] / kDigitWeights.at(i % 5);
  const Polynomial e = unpack_ring(set, ct);
  if (!std::ranges::equal(pack_ring(set, e), ct)) return std::nullopt;

  const Polynomial masked = ntru::decrypt(centre(big_f, 3), e, means.times);
  const Polynomial t = add(e, -1, masked);
  const Polynomial m = centre(add(masked, -1, mask_of(t, means), 3), 3);
  if (blinding(set, unpack_ring(set, sk.last(set.pk_bytes())), m, means) != t) return std::nullopt;
  return unpad(set, m);
}

}  // namespace jali::reference::ntru_pke
