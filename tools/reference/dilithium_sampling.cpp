#include "reference/dilithium_sampling.hpp"

#include "reference/dilithium_encoding.hpp"

namespace jali::reference::dilithium {
namespace {

std::uint64_t read_little_endian(Xof& stream, unsigned bytes) {
  std::uint64_t value = 0;
  for (unsigned i = 0; i < bytes; ++i) value |= std::uint64_t{stream.next()} << (8 * i);
  return value;
}

}  // namespace

Bytes with_nonce(ByteView seed, std::size_t nonce) {
  return concat({seed, little_endian(nonce, 2)});
}

Poly sample_uniform(Xof& stream) {
  Poly a{};
  for (std::size_t i = 0; i < kN;) {
    const auto candidate = static_cast<std::int64_t>(read_little_endian(stream, 3) % (1U << 23));
    if (candidate < kQ) a[i++] = candidate;
  }
  return a;
}

Poly sample_eta(Xof& stream, std::int64_t eta) {
  const std::int64_t values = (2 * eta) + 1;
  const std::int64_t limit = 16 / values * values;
  Poly s{};
  for (std::size_t i = 0; i < kN;) {
    const std::uint8_t byte = stream.next();
    for (const std::int64_t nibble : {byte % 16, byte / 16}) {
      if (nibble < limit && i < kN) s[i++] = eta - (nibble % values);
    }
  }
  return s;
}

Poly sample_in_ball(ByteView seed, std::int64_t tau) {
  Xof stream(shake256, {seed.begin(), seed.end()});
  std::uint64_t signs = read_little_endian(stream, 8);
  Poly c{};
  for (std::size_t i = kN - static_cast<std::size_t>(tau); i < kN; ++i) {
    std::size_t j = stream.next();
    while (j > i) j = stream.next();
    c[i] = c[j];
    c[j] = signs % 2 == 0 ? 1 : -1;
    signs /= 2;
  }
  return c;
}

PolyMatrix expand_a(const Parameters& set, ByteView rho) {
  PolyMatrix a(set.k);
  for (std::size_t i = 0; i < set.k; ++i) {
    for (std::size_t j = 0; j < set.l; ++j) {
      Xof stream(shake128, with_nonce(rho, (256 * i) + j));
      a[i].push_back(sample_uniform(stream));
    }
  }
  return a;
}

Secrets expand_s(const Parameters& set, ByteView rho_prime) {
  Secrets s;
  for (std::size_t i = 0; i < set.l + set.k; ++i) {
    Xof stream(shake256, with_nonce(rho_prime, i));
    (i < set.l ? s.s1 : s.s2).push_back(sample_eta(stream, set.eta));
  }
  return s;
}

PolyVector expand_mask(const Parameters& set, ByteView rho_prime, std::size_t kappa) {
  Bytes stream;
  for (std::size_t i = 0; i < set.l; ++i) {
    append(stream, shake256(with_nonce(rho_prime, kappa + i), packed_size(set.z_bits())));
  }
  Cursor bytes(stream);
  return unpack_below(set.gamma1, bytes, set.l, set.z_bits());
}

}  // namespace jali::reference::dilithium
