#include "reference/ntru_kem.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "reference/hash.hpp"

namespace jali::reference::ntru_kem {
namespace {

using ntru::centre;
using ntru::multiply_modulo;

// Modulo q and (x^n − 1) / (x − 1), centred.
Polynomial reduce(const Polynomial& a, std::int64_t q) {
  return centre(ntru::add(a, -a.back(), Polynomial(a.size(), 1), q), q);
}

Polynomial x_minus_one(std::size_t n) {
  Polynomial a = ntru::constant(n, -1);
  a[1] = 1;
  return a;
}

Polynomial s3_inverse(const Polynomial& a) {
  const Polynomial either = ntru::invert(a, 3);
  const Polynomial sign = reduce(multiply_modulo(a, either, 3), 3);
  return reduce(multiply_modulo(either, sign, 3), 3);
}

// The first n − 1 coefficients, least significant bit first. The last is 0.
Polynomial read_fields(const Parameters& set, ByteView bytes, unsigned width) {
  Polynomial a(set.n);
  for (std::size_t i = 0; i < width * (set.n - 1); ++i) {
    a[i / width] |= std::int64_t{bytes[i / 8] >> (i % 8) & 1} << (i % width);
  }
  return a;
}

Bytes pack_sq(const Parameters& set, const Polynomial& a) {
  Bytes bytes(set.sq_bytes());
  for (std::size_t i = 0; i < set.log_q * (set.n - 1); ++i) {
    bytes[i / 8] |= (a[i / set.log_q] >> (i % set.log_q) & 1) << (i % 8);
  }
  return bytes;
}

Polynomial unpack_rq0(const Parameters& set, ByteView bytes) {
  require_length("a polynomial", bytes, set.sq_bytes());
  Polynomial a = read_fields(set, bytes, set.log_q);
  a.back() = -std::reduce(a.begin(), a.end());
  return a;
}

constexpr std::array kPowersOf3{1, 3, 9, 27, 81};

Bytes pack_s3(const Parameters& set, const Polynomial& a) {
  Bytes bytes(set.s3_bytes());
  for (std::size_t i = 0; i + 1 < set.n; ++i) bytes[i / 5] += mod(a[i], 3) * kPowersOf3.at(i % 5);
  return bytes;
}

Polynomial unpack_s3(const Parameters& set, ByteView bytes) {
  Polynomial a(set.n);
  for (std::size_t i = 0; i + 1 < set.n; ++i) a[i] = bytes[i / 5] / kPowersOf3.at(i % 5);
  return centre(a, 3);
}

Polynomial ternary(const Parameters& set, ByteView coins) {
  return centre(read_fields(set, coins, 8), 3);
}

Polynomial ternary_plus(Polynomial a) {
  if (std::inner_product(a.begin() + 1, a.end(), a.begin(), std::int64_t{0}) >= 0) return a;
  for (std::size_t i = 0; i < a.size(); i += 2) a[i] = -a[i];
  return a;
}

// The keys are sorted as signed numbers, as the submission's code and its known answers have it.
Polynomial fixed_type(const Parameters& set, ByteView coins) {
  Polynomial keys = read_fields(set, coins, 30);
  for (std::size_t i = 0; i + 1 < set.n; ++i) {
    const int sign_digit = i < set.weight() / 2 ? 1 : 2;
    const int digit = i < set.weight() ? sign_digit : 0;
    keys[i] = static_cast<std::int32_t>((4 * keys[i]) + digit);
  }
  std::sort(keys.begin(), keys.end() - 1);
  for (std::int64_t& key : keys) key = mod(key, 4);
  return centre(keys, 3);
}

// Sample_rm, and Sample_fg but for Ternary_Plus.
std::pair<Polynomial, Polynomial> sample(const Parameters& set, ByteView coins) {
  require_length("the coins", coins, set.coins_bytes());
  const ByteView rest = coins.subspan(set.n - 1);
  return {ternary(set, coins), set.hrss ? ternary(set, rest) : fixed_type(set, rest)};
}

Polynomial lift(const Parameters& set, const Polynomial& m) {
  if (!set.hrss) return m;
  const Polynomial quotient = reduce(multiply_modulo(m, s3_inverse(x_minus_one(set.n)), 3), 3);
  return multiply_modulo(quotient, x_minus_one(set.n), set.q());
}

bool is_message(const Parameters& set, const Polynomial& m) {
  const auto half = static_cast<std::ptrdiff_t>(set.weight() / 2);
  return set.hrss || (std::ranges::count(m, 1) == half && std::ranges::count(m, -1) == half);
}

Bytes shared_secret(const Parameters& set, const Polynomial& r, const Polynomial& m) {
  return sha3_256(concat({pack_s3(set, r), pack_s3(set, m)}));
}

}  // namespace

const Parameters* find(std::string_view name) {
  const auto* found = std::ranges::find(kSets, name, &Parameters::name);
  return found == kSets.end() ? nullptr : found;
}

KeyPair keygen(const Parameters& set, ByteView coins) {
  require_length("the coins", coins, set.coins_bytes() + kRejectionKeyBytes);
  const auto times = [&](const Polynomial& a, const Polynomial& b) {
    return multiply_modulo(a, b, set.q());
  };
  auto [f, g] = sample(set, coins.first(set.coins_bytes()));
  if (set.hrss) {
    f = ternary_plus(f);
    g = times(ternary_plus(g), x_minus_one(set.n));
  }
  const Polynomial big_g = times(g, ntru::constant(set.n, 3));
  const Polynomial v = ntru::invert(times(big_g, f), set.q());
  const Polynomial h_inverse = reduce(times(times(v, f), f), set.q());
  return {.pk = pack_sq(set, times(times(v, big_g), big_g)),
          .sk = concat({pack_s3(set, f), pack_s3(set, s3_inverse(f)), pack_sq(set, h_inverse),
                        coins.last(kRejectionKeyBytes)})};
}

Bytes encrypt(const Parameters& set, ByteView pk, const Polynomial& r, const Polynomial& m) {
  const Polynomial rh = multiply_modulo(r, unpack_rq0(set, pk), set.q());
  return pack_sq(set, ntru::add(rh, 1, lift(set, m), set.q()));
}

Encapsulation encaps(const Parameters& set, ByteView pk, ByteView coins) {
  const auto [r, m] = sample(set, coins);
  return {.ct = encrypt(set, pk, r, m), .ss = shared_secret(set, r, m)};
}

Bytes decaps(const Parameters& set, ByteView sk, ByteView ct) {
  require_length("the secret key", sk, set.sk_bytes());
  Cursor rest(sk);
  const Polynomial f = unpack_s3(set, rest.take(set.s3_bytes()));
  const Polynomial f_inverse = unpack_s3(set, rest.take(set.s3_bytes()));
  const Polynomial h_inverse = read_fields(set, rest.take(set.sq_bytes()), set.log_q);
  const std::int64_t q = set.q();

  const Polynomial c = unpack_rq0(set, ct);
  const Polynomial m =
      reduce(multiply_modulo(centre(multiply_modulo(c, f, q), q), f_inverse, 3), 3);
  const Polynomial r = reduce(multiply_modulo(ntru::add(c, -1, lift(set, m), q), h_inverse, q), q);
  const bool has_stray_bits = !std::ranges::equal(pack_sq(set, c), ct);
  if (!has_stray_bits && r == centre(r, 3) && is_message(set, m)) return shared_secret(set, r, m);
  return sha3_256(concat({rest.take(kRejectionKeyBytes), ct}));
}

}  // namespace jali::reference::ntru_kem
