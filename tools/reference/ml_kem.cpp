#include "reference/ml_kem.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "reference/hash.hpp"

namespace jali::reference::ml_kem {
namespace {

constexpr std::int64_t kZeta = 17;  // of order 256
constexpr std::size_t kPairs = kN / 2;

// ζ^e, from a table of one period.
std::int64_t zeta_to(std::size_t exponent) {
  static const Poly powers = [] {
    Poly table{1};
    for (std::size_t e = 1; e < kN; ++e) table[e] = table[e - 1] * kZeta % kQ;
    return table;
  }();
  return powers[exponent % kN];
}

// Pair i of the NTT domain is a residue modulo X² − γ, with γ = ζ^(2·BitRev7(i) + 1).
std::size_t gamma_exponent(std::size_t i) {
  std::size_t reversed = 0;
  for (unsigned bit = 0; bit < 7; ++bit) reversed = (reversed << 1) | ((i >> bit) & 1);
  return (2 * reversed) + 1;
}

Poly reduced(const Poly& f) {
  return each([](std::int64_t x) { return mod(x, kQ); }, f);
}

Poly operator+(const Poly& f, const Poly& g) { return reduced(each(std::plus{}, f, g)); }

// The transforms follow their definition, and so share no butterflies with the core.
Poly ntt(const Poly& f) {
  Poly f_hat{};
  for (std::size_t i = 0; i < kPairs; ++i) {
    const std::size_t exponent = gamma_exponent(i);
    for (std::size_t j = 0; j < kN; ++j)
      f_hat[(2 * i) + (j % 2)] += f[j] * zeta_to(exponent * (j / 2));
  }
  return reduced(f_hat);
}

Poly inverse_ntt(const Poly& f_hat) {
  constexpr std::int64_t kInverseOf128 = kQ - ((kQ - 1) / 128);
  Poly f{};
  for (std::size_t i = 0; i < kPairs; ++i) {
    const std::size_t exponent = kN - gamma_exponent(i);
    for (std::size_t j = 0; j < kN; ++j) {
      f[j] += kInverseOf128 * f_hat[(2 * i) + (j % 2)] * zeta_to(exponent * (j / 2));
    }
  }
  return reduced(f);
}

PolyVector ntt(PolyVector v) {
  for (Poly& f : v) f = ntt(f);
  return v;
}

// The sum of MultiplyNTTs (algorithms 11 and 12) over two vectors.
Poly inner_product(const PolyVector& u, const PolyVector& v) {
  Poly sum{};
  for (std::size_t j = 0; j < u.size(); ++j) {
    for (std::size_t i = 0; i < kN; i += 2) {
      sum[i] += (u[j][i] * v[j][i]) + (u[j][i + 1] * v[j][i + 1] * zeta_to(gamma_exponent(i / 2)));
      sum[i + 1] += (u[j][i] * v[j][i + 1]) + (u[j][i + 1] * v[j][i]);
    }
  }
  return reduced(sum);
}

// Algorithm 7.
Poly sample_ntt(ByteView rho, std::size_t first, std::size_t second) {
  Xof stream(shake128, concat({rho, little_endian(first, 1), little_endian(second, 1)}));
  Poly a{};
  for (std::size_t j = 0; j < kN;) {
    std::int64_t bits = 0;
    for (const unsigned shift : {0, 8, 16}) bits |= std::int64_t{stream.next()} << shift;
    for (const std::int64_t candidate : {bits % (1 << kQBits), bits >> kQBits}) {
      if (candidate < kQ && j < kN) a[j++] = candidate;
    }
  }
  return a;
}

PolyVector matrix_row(const Parameters& set, ByteView rho, std::size_t i, bool transposed) {
  PolyVector row;
  for (std::size_t j = 0; j < set.k; ++j)
    row.push_back(transposed ? sample_ntt(rho, i, j) : sample_ntt(rho, j, i));
  return row;
}

// Algorithm 8, on PRF(seed, n) for `count` values of n from `first` up.
PolyVector sample_cbd(ByteView seed, unsigned eta, std::size_t first, std::size_t count) {
  const auto difference = [eta](std::uint64_t bits) {
    return std::popcount(bits % (1U << eta)) - std::popcount(bits >> eta);
  };
  PolyVector v;
  for (std::size_t n = first; n < first + count; ++n) {
    const Bytes bytes = shake256(concat({seed, little_endian(n, 1)}), packed_size(2 * eta));
    v.push_back(each(difference, unpack(bytes, 2 * eta)));
  }
  return v;
}

Bytes encode_compressed(const Poly& f, unsigned d) {
  return pack(each([d](std::int64_t x) { return compress(x, d); }, f), d);
}

Poly decode_compressed(ByteView bytes, unsigned d) {
  return each([d](std::int64_t y) { return decompress(y, d); }, unpack(bytes, d));
}

// ByteDecode12 (algorithm 6), which reduces.
PolyVector decode_vector(const Parameters& set, ByteView bytes) {
  Cursor rest(bytes);
  PolyVector v = unpack(rest, set.k, kQBits);
  for (Poly& f : v) f = reduced(f);
  return v;
}

std::pair<Bytes, Bytes> hash_g(ByteView first, ByteView second) {
  const Bytes digest = sha3_512(concat({first, second}));
  Cursor halves(digest);
  return {halves.take(kSeedBytes), halves.take(kSeedBytes)};
}

// Algorithm 13.
KeyPair pke_keygen(const Parameters& set, ByteView d) {
  const auto [rho, sigma] = hash_g(d, little_endian(set.k, 1));
  const PolyVector s_hat = ntt(sample_cbd(sigma, set.eta1, 0, set.k));
  const PolyVector e_hat = ntt(sample_cbd(sigma, set.eta1, set.k, set.k));
  PolyVector t_hat;
  for (std::size_t i = 0; i < set.k; ++i) {
    t_hat.push_back(inner_product(matrix_row(set, rho, i, false), s_hat) + e_hat[i]);
  }
  return {.pk = concat({pack(t_hat, kQBits), rho}), .sk = pack(s_hat, kQBits)};
}

// Algorithm 15.
Bytes pke_decrypt(const Parameters& set, ByteView secret, ByteView ct) {
  Cursor rest(ct);
  PolyVector u(set.k);
  for (Poly& f : u) f = decode_compressed(rest.take(packed_size(set.du)), set.du);
  const Poly v = decode_compressed(rest.take(packed_size(set.dv)), set.dv);
  const Poly product = inverse_ntt(inner_product(decode_vector(set, secret), ntt(u)));
  return encode_compressed(each(std::minus{}, v, product), 1);
}

}  // namespace

const Parameters* find(std::string_view name) {
  const auto* set = std::ranges::find(kSets, name, &Parameters::name);
  return set == kSets.end() ? nullptr : set;
}

Bytes pke_encrypt(const Parameters& set, ByteView pk, ByteView m, ByteView r) {
  const PolyVector y_hat = ntt(sample_cbd(r, set.eta1, 0, set.k));
  const PolyVector e = sample_cbd(r, set.eta2, set.k, set.k + 1);  // e1, then e2
  Bytes ct;
  for (std::size_t i = 0; i < set.k; ++i) {
    const PolyVector row = matrix_row(set, pk.last(kSeedBytes), i, true);
    append(ct, encode_compressed(inverse_ntt(inner_product(row, y_hat)) + e[i], set.du));
  }
  const Poly v = inverse_ntt(inner_product(decode_vector(set, pk), y_hat)) + e.back();
  append(ct, encode_compressed(v + decode_compressed(m, 1), set.dv));
  return ct;
}

KeyPair keygen(const Parameters& set, ByteView coins) {
  require_length("the coins", coins, 2 * kSeedBytes);
  const auto [pk, secret] = pke_keygen(set, coins.first(kSeedBytes));
  return {.pk = pk, .sk = concat({secret, pk, sha3_256(pk), coins.last(kSeedBytes)})};
}

std::optional<Encapsulation> encaps(const Parameters& set, ByteView pk, ByteView coins) {
  require_length("the public key", pk, set.pk_bytes());
  require_length("the coins", coins, kSeedBytes);
  if (!std::ranges::equal(pack(decode_vector(set, pk), kQBits), pk.first(set.vector_bytes()))) {
    return std::nullopt;
  }
  const auto [key, r] = hash_g(coins, sha3_256(pk));
  return Encapsulation{.ct = pke_encrypt(set, pk, coins, r), .ss = key};
}

std::optional<Bytes> decaps(const Parameters& set, ByteView sk, ByteView ct) {
  require_length("the secret key", sk, set.sk_bytes());
  require_length("the ciphertext", ct, set.ct_bytes());
  Cursor rest(sk);
  const Bytes secret = rest.take(set.vector_bytes());
  const Bytes pk = rest.take(set.pk_bytes());
  const Bytes h = rest.take(kSeedBytes);
  const Bytes z = rest.take(kSeedBytes);
  if (sha3_256(pk) != h) return std::nullopt;

  const Bytes m = pke_decrypt(set, secret, ct);
  const auto [key, r] = hash_g(m, h);
  return std::ranges::equal(pke_encrypt(set, pk, m, r), ct) ? key
                                                            : shake256(concat({z, ct}), kSeedBytes);
}

}  // namespace jali::reference::ml_kem
