#include "reference/saber.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "reference/hash.hpp"

namespace jali::reference::saber {
namespace {

// Every modulus is a power of two, so sums stay unreduced until `pack` takes their low bits.

constexpr std::int64_t kH1 = 1 << (kEq - kEp - 1);

constexpr std::int64_t h2(const Parameters& set) {
  return (1 << (kEp - 2)) - (1 << (kEp - set.et - 1)) + kH1;
}

PolyMatrix transpose(const PolyMatrix& a) {
  PolyMatrix result = a;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < a.size(); ++j) result[i][j] = a[j][i];
  }
  return result;
}

// (A·s + h) >> (εq − εp)
PolyVector rounded_product(const PolyMatrix& a, const PolyVector& s, Products& products) {
  const PolyVector product = products.times(a, s);
  return each([](std::int64_t x) { return (x + kH1) >> (kEq - kEp); }, product);
}

struct Derived {
  Bytes pre_key;
  Bytes seed;
};

// (K̂, r) = G(m, F(pk))
Derived derive(ByteView message, ByteView pk_hash) {
  const Bytes hash = sha3_512(concat({message, pk_hash}));
  Cursor halves(hash);
  return {.pre_key = halves.take(kSeedBytes), .seed = halves.take(kSeedBytes)};
}

Bytes session_key(ByteView pre_key, ByteView ct) {
  return sha3_256(concat({pre_key, sha3_256(ct)}));
}

}  // namespace

Poly Products::inner_product(const PolyVector& a, const PolyVector& b) {
  Poly sum{};
  for (std::size_t i = 0; i < a.size(); ++i) sum = each(std::plus{}, sum, multiply(a[i], b.at(i)));
  return sum;
}

PolyVector Products::times(const PolyMatrix& a, const PolyVector& s) {
  PolyVector product;
  for (const PolyVector& row : a) product.push_back(inner_product(row, s));
  return product;
}

Products& plain_products() {
  static Products plain;
  return plain;
}

const Parameters* find(std::string_view name) {
  const auto* set = std::ranges::find(kSets, name, &Parameters::name);
  return set == kSets.end() ? nullptr : set;
}

PolyMatrix gen_matrix(const Parameters& set, ByteView seed) {
  const Bytes stream = shake128(seed, set.l * set.l * packed_size(kEq));
  Cursor bytes(stream);
  PolyMatrix a(set.l);
  for (PolyVector& row : a) row = unpack(bytes, set.l, kEq);
  return a;
}

PolyVector gen_secret(const Parameters& set, ByteView seed) {
  const Bytes stream = shake128(seed, set.l * packed_size(set.mu));
  Cursor bytes(stream);
  const unsigned half = set.mu / 2;
  const auto binomial = [half](std::uint64_t bits) {
    return std::popcount(bits % (1U << half)) - std::popcount(bits >> half);
  };
  return each(binomial, unpack(bytes, set.l, set.mu));
}

KeyPair pke_keygen(const Parameters& set, ByteView seed_a, const PolyVector& s,
                   Products& products) {
  const PolyVector b = rounded_product(transpose(gen_matrix(set, seed_a)), s, products);
  return {.pk = concat({pack(b, kEp), seed_a}), .sk = pack(s, kEq)};
}

Bytes pke_encrypt(const Parameters& set, ByteView pk, ByteView message, ByteView seed,
                  Products& products) {
  require_length("the public key", pk, set.pk_bytes());
  Cursor key(pk);
  const PolyVector b = unpack(key, set.l, kEp);
  const PolyMatrix a = gen_matrix(set, key.take(kSeedBytes));

  const PolyVector s_prime = gen_secret(set, seed);
  const PolyVector b_prime = rounded_product(a, s_prime, products);
  const auto encode = [&set](std::int64_t v_prime, std::int64_t m) {
    return (v_prime + kH1 - (m << (kEp - 1))) >> (kEp - set.et);
  };
  const Poly c_m = each(encode, products.inner_product(b, s_prime), unpack(message, 1));
  return concat({pack(b_prime, kEp), pack(c_m, set.et)});
}

Bytes pke_decrypt(const Parameters& set, ByteView secret, ByteView ct, Products& products) {
  require_length("the packed secret", secret, set.secret_bytes());
  require_length("the ciphertext", ct, set.ct_bytes());
  Cursor key(secret);
  const PolyVector s = unpack(key, set.l, kEq);
  Cursor ciphertext(ct);
  const PolyVector b_prime = unpack(ciphertext, set.l, kEp);
  const Poly c_m = unpack(ciphertext.take(packed_size(set.et)), set.et);

  const auto decode = [&set](std::int64_t v, std::int64_t c) {
    return (v - (c << (kEp - set.et)) + h2(set)) >> (kEp - 1);
  };
  return pack(each(decode, products.inner_product(b_prime, s), c_m), 1);
}

KeyPair keys_for_secret(const Parameters& set, ByteView seed_a, const PolyVector& s, ByteView z,
                        Products& products) {
  const auto [pk, secret] = pke_keygen(set, seed_a, s, products);
  return {.pk = pk, .sk = concat({secret, pk, sha3_256(pk), z})};
}

KeyPair keygen(const Parameters& set, ByteView coins, Products& products) {
  require_length("the coin string", coins, 3 * kSeedBytes);
  Cursor draws(coins);
  const Bytes seed_a = shake128(draws.take(kSeedBytes), kSeedBytes);
  const PolyVector s = gen_secret(set, draws.take(kSeedBytes));
  return keys_for_secret(set, seed_a, s, draws.take(kSeedBytes), products);
}

Encapsulation encaps(const Parameters& set, ByteView pk, ByteView coins, Products& products) {
  require_length("the coin string", coins, kSeedBytes);
  const Bytes message = sha3_256(coins);
  const auto [pre_key, seed] = derive(message, sha3_256(pk));
  const Bytes ct = pke_encrypt(set, pk, message, seed, products);
  return {.ct = ct, .ss = session_key(pre_key, ct)};
}

Bytes decaps(const Parameters& set, ByteView sk, ByteView ct, Products& products) {
  require_length("the secret key", sk, set.sk_bytes());
  Cursor key(sk);
  const Bytes secret = key.take(set.secret_bytes());
  const Bytes pk = key.take(set.pk_bytes());
  const Bytes pk_hash = key.take(kSeedBytes);
  const Bytes z = key.take(kSeedBytes);

  const Bytes message = pke_decrypt(set, secret, ct, products);
  const auto [pre_key, seed] = derive(message, pk_hash);
  const bool same = std::ranges::equal(ct, pke_encrypt(set, pk, message, seed, products));
  return session_key(same ? pre_key : z, ct);
}

}  // namespace jali::reference::saber
