#include "reference/dilithium_encoding.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace jali::reference::dilithium {
namespace {

constexpr std::int64_t kT0Top = 1 << (kD - 1);

PolyVector subtract_from(std::int64_t top, const PolyVector& v) {
  return each([top](std::int64_t x) { return top - x; }, v);
}

}  // namespace

Bytes pack_below(std::int64_t top, const PolyVector& v, unsigned width) {
  return pack(subtract_from(top, v), width);
}

PolyVector unpack_below(std::int64_t top, Cursor& bytes, std::size_t polynomials, unsigned width) {
  return subtract_from(top, unpack(bytes, polynomials, width));
}

Bytes encode_hints(const Parameters& set, const PolyVector& h) {
  Bytes positions;
  Bytes counts;
  for (const Poly& hints : h) {
    for (std::size_t j = 0; j < kN; ++j) {
      if (hints[j] != 0) positions.push_back(static_cast<std::uint8_t>(j));
    }
    counts.push_back(static_cast<std::uint8_t>(positions.size()));
  }
  if (positions.size() > set.omega) throw std::invalid_argument("there are too many hints");
  positions.resize(set.omega);
  return concat({positions, counts});
}

std::optional<PolyVector> decode_hints(const Parameters& set, ByteView bytes) {
  if (bytes.size() != set.hint_bytes()) return std::nullopt;
  PolyVector h(set.k);
  std::size_t first = 0;
  for (std::size_t i = 0; i < set.k; ++i) {
    const std::size_t end = bytes[set.omega + i];
    if (end < first || end > set.omega) return std::nullopt;
    for (std::size_t j = first; j < end; ++j) {
      if (j > first && bytes[j] <= bytes[j - 1]) return std::nullopt;
      h[i][bytes[j]] = 1;
    }
    first = end;
  }
  const ByteView unused = bytes.subspan(first, set.omega - first);
  if (std::ranges::any_of(unused, [](std::uint8_t byte) { return byte != 0; })) return std::nullopt;
  return h;
}

Bytes encode(const PublicKey& pk) { return concat({pk.rho, pack(pk.t1, kT1Bits)}); }

Bytes encode(const Parameters& set, const SecretKey& sk) {
  return concat({sk.rho, sk.key, sk.tr, pack_below(set.eta, sk.s1, set.eta_bits()),
                 pack_below(set.eta, sk.s2, set.eta_bits()), pack_below(kT0Top, sk.t0, kD)});
}

Bytes encode(const Parameters& set, const Signature& signature) {
  return concat({signature.c_tilde, pack_below(set.gamma1, signature.z, set.z_bits()),
                 encode_hints(set, signature.h)});
}

PublicKey decode_public_key(const Parameters& set, ByteView bytes) {
  require_length("the public key", bytes, set.pk_bytes());
  Cursor rest(bytes);
  return {.rho = rest.take(kSeedBytes), .t1 = unpack(rest, set.k, kT1Bits)};
}

SecretKey decode_secret_key(const Parameters& set, ByteView bytes) {
  require_length("the secret key", bytes, set.sk_bytes());
  Cursor rest(bytes);
  return {.rho = rest.take(kSeedBytes),
          .key = rest.take(kSeedBytes),
          .tr = rest.take(set.tr_bytes()),
          .s1 = unpack_below(set.eta, rest, set.l, set.eta_bits()),
          .s2 = unpack_below(set.eta, rest, set.k, set.eta_bits()),
          .t0 = unpack_below(kT0Top, rest, set.k, kD)};
}

std::optional<Signature> decode_signature(const Parameters& set, ByteView bytes) {
  if (bytes.size() != set.sig_bytes()) return std::nullopt;
  std::optional<PolyVector> h = decode_hints(set, bytes.last(set.hint_bytes()));
  if (!h) return std::nullopt;
  Cursor rest(bytes);
  return Signature{.c_tilde = rest.take(set.c_tilde_bytes()),
                   .z = unpack_below(set.gamma1, rest, set.l, set.z_bits()),
                   .h = std::move(*h)};
}

}  // namespace jali::reference::dilithium
