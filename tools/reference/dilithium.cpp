#include "reference/dilithium.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>
#include <stdexcept>

#include "reference/hash.hpp"
#include "reference/ntt.hpp"

namespace jali::reference::dilithium {
namespace {

using KeyPart = Products::KeyPart;

constexpr std::size_t kNonces = 1 << 16;

const Ntt& ntt() {
  static const Ntt transform(kQ, kRoot);
  return transform;
}

PolyVector operator+(const PolyVector& a, const PolyVector& b) { return each(std::plus{}, a, b); }
PolyVector operator-(const PolyVector& a, const PolyVector& b) { return each(std::minus{}, a, b); }

std::size_t count_ones(const PolyVector& h) {
  std::size_t ones = 0;
  for (const Poly& hints : h) ones += static_cast<std::size_t>(std::ranges::count(hints, 1));
  return ones;
}

Bytes challenge_seed(const Parameters& set, ByteView mu, const PolyVector& w1) {
  return shake256(concat({mu, pack(w1, set.w1_bits())}), set.c_tilde_bytes());
}

// One turn of the signing loop, with the mask y. Empty if it is rejected.
std::optional<Signature> attempt(const Parameters& set, const SecretKey& sk, const PolyMatrix& a,
                                 ByteView mu, const PolyVector& y, Products& products) {
  const std::int64_t alpha = 2 * set.gamma2;
  const auto high_bits = [alpha](std::int64_t r) { return decompose(r, alpha).high; };
  const auto low_bits = [alpha](std::int64_t r) { return decompose(r, alpha).low; };
  const auto hint = [alpha](std::int64_t ct0, std::int64_t r) {
    return make_hint(-ct0, r + ct0, alpha) ? 1 : 0;
  };

  const PolyVector w = products.times(a, y);
  const Bytes c_tilde = challenge_seed(set, mu, each(high_bits, w));
  const Poly c = sample_in_ball(c_tilde, set.tau);

  const PolyVector z = y + products.times(c, KeyPart::S1, sk.s1);
  if (infinity_norm(z) >= set.gamma1 - set.beta()) return std::nullopt;

  const PolyVector r = w - products.times(c, KeyPart::S2, sk.s2);
  if (infinity_norm(each(low_bits, r)) >= set.gamma2 - set.beta()) return std::nullopt;

  const PolyVector ct0 = products.times(c, KeyPart::T0, sk.t0);
  const PolyVector h = each(hint, ct0, r);
  if (infinity_norm(ct0) >= set.gamma2 || count_ones(h) > set.omega) return std::nullopt;

  return Signature{.c_tilde = c_tilde, .z = z, .h = h};
}

Bytes challenge_for_mu(const Parameters& set, ByteView pk, ByteView mu, const Signature& signature,
                       Products& products) {
  const auto [rho, t1] = decode_public_key(set, pk);
  const auto& [c_tilde, z, h] = signature;
  const Poly c = sample_in_ball(c_tilde, set.tau);
  const PolyVector t = each([](std::int64_t x) { return x << kD; }, t1);
  const auto high_bits = [&set](std::int64_t hint, std::int64_t r) {
    return use_hint(hint != 0, r, 2 * set.gamma2);
  };
  const PolyVector az = products.times(expand_a(set, rho), z);
  return challenge_seed(set, mu, each(high_bits, h, az - products.times(c, KeyPart::T1, t)));
}

}  // namespace

PolyVector Products::times(const PolyMatrix& a_hat, PolyVector v) {
  for (Poly& element : v) element = ntt().forward(element);
  PolyVector product;
  for (const PolyVector& row : a_hat) {
    Poly sum{};
    for (const Poly& term : each(std::multiplies{}, row, v)) sum = each(std::plus{}, sum, term);
    product.push_back(ntt().inverse(sum));
  }
  return product;
}

PolyVector Products::times(const Poly& c, KeyPart /*part*/, PolyVector v) {
  const Poly c_hat = ntt().forward(c);
  for (Poly& element : v) {
    element = ntt().inverse(each(std::multiplies{}, c_hat, ntt().forward(element)));
  }
  return each([](std::int64_t x) { return centred(x, kQ); }, v);
}

Products& plain_products() {
  static Products plain;
  return plain;
}

std::int64_t infinity_norm(const PolyVector& v) {
  std::int64_t norm = 0;
  for (const Poly& element : v) {
    for (const std::int64_t x : element) norm = std::max(norm, std::abs(centred(x, kQ)));
  }
  return norm;
}

KeyPair keygen(const Parameters& set, ByteView seed, Products& products) {
  require_length("the seed", seed, kSeedBytes);
  const Bytes dimensions =
      set.is_ml_dsa() ? concat({little_endian(set.k, 1), little_endian(set.l, 1)}) : Bytes{};
  const Bytes expanded = shake256(concat({seed, dimensions}), kSeedBytes + kCrhBytes + kSeedBytes);
  Cursor seeds(expanded);
  const Bytes rho = seeds.take(kSeedBytes);
  const Bytes rho_prime = seeds.take(kCrhBytes);
  const Bytes key = seeds.take(kSeedBytes);

  const auto [s1, s2] = expand_s(set, rho_prime);
  const PolyVector t = products.times(expand_a(set, rho), s1) + s2;
  const PolyVector t1 = each([](std::int64_t r) { return power2round(r).high; }, t);
  const PolyVector t0 = each([](std::int64_t r) { return power2round(r).low; }, t);

  const Bytes pk = encode(PublicKey{.rho = rho, .t1 = t1});
  const Bytes tr = shake256(pk, set.tr_bytes());
  const SecretKey sk{.rho = rho, .key = key, .tr = tr, .s1 = s1, .s2 = s2, .t0 = t0};
  return {.pk = pk, .sk = encode(set, sk)};
}

Signed sign(const Parameters& set, ByteView sk, ByteView message, ByteView rnd,
            Products& products) {
  const Bytes tr = decode_secret_key(set, sk).tr;
  return sign_mu(set, sk, shake256(concat({tr, message}), kCrhBytes), rnd, products);
}

Signed sign_mu(const Parameters& set, ByteView sk, ByteView mu, ByteView rnd, Products& products) {
  const Bytes zeros(set.is_ml_dsa() ? kSeedBytes : 0);
  if (rnd.empty()) rnd = zeros;
  require_length("rnd", rnd, zeros.size());
  require_length("mu", mu, kCrhBytes);
  const SecretKey secret = decode_secret_key(set, sk);
  if (std::max(infinity_norm(secret.s1), infinity_norm(secret.s2)) > set.eta) {
    throw std::invalid_argument("the secret key has a coefficient out of range");
  }
  const PolyMatrix a = expand_a(set, secret.rho);
  const Bytes rho_prime = shake256(concat({secret.key, rnd, mu}), kCrhBytes);

  for (std::size_t kappa = 0; kappa + set.l <= kNonces; kappa += set.l) {
    const PolyVector y = expand_mask(set, rho_prime, kappa);
    if (const auto signature = attempt(set, secret, a, mu, y, products)) {
      return {.sig = encode(set, *signature), .attempts = (kappa / set.l) + 1};
    }
  }
  throw std::invalid_argument("no nonce gives a signature with this secret key");
}

std::vector<Bytes> passing_attempts(const Parameters& set, ByteView sk, ByteView message,
                                    std::size_t attempts) {
  const SecretKey secret = decode_secret_key(set, sk);
  const PolyMatrix a = expand_a(set, secret.rho);
  const Bytes mu = shake256(concat({secret.tr, message}), kCrhBytes);
  const Bytes rnd(set.is_ml_dsa() ? kSeedBytes : 0);
  const Bytes rho_prime = shake256(concat({secret.key, rnd, mu}), kCrhBytes);
  std::vector<Bytes> signatures;
  for (std::size_t kappa = 0; kappa < attempts * set.l; kappa += set.l) {
    const PolyVector y = expand_mask(set, rho_prime, kappa);
    if (const auto signature = attempt(set, secret, a, mu, y, plain_products())) {
      signatures.push_back(encode(set, *signature));
    }
  }
  return signatures;
}

Bytes message_representative(const Parameters& set, ByteView pk, ByteView message) {
  return shake256(concat({shake256(pk, set.tr_bytes()), message}), kCrhBytes);
}

Bytes implied_challenge(const Parameters& set, ByteView pk, ByteView message,
                        const Signature& signature) {
  return challenge_for_mu(set, pk, message_representative(set, pk, message), signature,
                          plain_products());
}

bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig,
            Products& products) {
  return verify_mu(set, pk, message_representative(set, pk, message), sig, products);
}

bool verify_mu(const Parameters& set, ByteView pk, ByteView mu, ByteView sig, Products& products) {
  require_length("mu", mu, kCrhBytes);
  require_length("the public key", pk, set.pk_bytes());
  const std::optional<Signature> signature = decode_signature(set, sig);
  return signature && infinity_norm(signature->z) < set.gamma1 - set.beta() &&
         signature->c_tilde == challenge_for_mu(set, pk, mu, *signature, products);
}

}  // namespace jali::reference::dilithium
