#include "reference/falcon.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "reference/hash.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::falcon {
namespace {

// Falcon writes every number most significant bit first.
using Bits = std::vector<bool>;

void append_number(Bits& bits, std::int64_t number, unsigned width) {
  while (width-- > 0) bits.push_back(((number >> width) & 1) != 0);
}

std::int64_t number_at(const Bits& bits, std::size_t position, unsigned width) {
  std::int64_t number = 0;
  for (unsigned i = 0; i < width; ++i) number = (2 * number) + (bits.at(position + i) ? 1 : 0);
  return number;
}

Bits bits_of(ByteView bytes) {
  Bits bits;
  for (const std::uint8_t byte : bytes) append_number(bits, byte, 8);
  return bits;
}

Bytes bytes_of(Bits bits) {
  Bytes bytes((bits.size() + 7) / 8);
  bits.resize(8 * bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = number_at(bits, 8 * i, 8);
  return bytes;
}

// Algorithm 3.
Polynomial hash_to_point(ByteView nonce, ByteView message, std::size_t n) {
  Xof stream(shake256, concat({nonce, message}));
  Polynomial c;
  while (c.size() < n) {
    const std::int64_t high = stream.next();
    const std::int64_t t = (256 * high) + stream.next();
    if (t < (1 << 16) / kQ * kQ) c.push_back(t % kQ);
  }
  return c;
}

// Algorithm 17.
Bytes compress(const Polynomial& s) {
  Bits bits;
  for (const std::int64_t coefficient : s) {
    bits.push_back(coefficient < 0);
    append_number(bits, std::abs(coefficient), 7);
    bits.insert(bits.end(), std::abs(coefficient) >> 7, false);
    bits.push_back(true);
  }
  return bytes_of(bits);
}

// Algorithm 18. Only what `compress` would write is accepted, with zeros after it if `padded`, and,
// as in the submission's code, no magnitude above 2047.
std::optional<Polynomial> decompress(ByteView bytes, std::size_t n, bool padded) {
  const Bits bits = bits_of(bytes);
  Polynomial s;
  for (std::size_t position = 0; s.size() < n;) {
    std::size_t one = position + 8;
    while (one < bits.size() && !bits[one]) ++one;
    if (one >= bits.size()) return std::nullopt;
    const auto high = static_cast<std::int64_t>(one - position - 8);
    const std::int64_t magnitude = number_at(bits, position + 1, 7) + (128 * high);
    if (magnitude > 2047) return std::nullopt;
    s.push_back(bits[position] ? -magnitude : magnitude);
    position = one + 1;
  }
  Bytes expected = compress(s);
  if (padded) expected.resize(bytes.size());
  return std::ranges::equal(expected, bytes) ? std::optional(s) : std::nullopt;
}

std::int64_t power(std::int64_t base, std::size_t exponent) {
  if (exponent == 0) return 1;
  return power(base * base % kQ, exponent / 2) * (exponent % 2 != 0 ? base : 1) % kQ;
}

std::int64_t evaluate(const Polynomial& a, std::int64_t x) {
  return std::accumulate(
      a.rbegin(), a.rend(), std::int64_t{0},
      [&](std::int64_t sum, std::int64_t next) { return mod((sum * x) + next, kQ); });
}

// a / b, by interpolating through the roots of x^n + 1.
std::optional<Polynomial> divide(const Polynomial& a, const Polynomial& b) {
  constexpr std::int64_t kGenerator = 11;
  const std::size_t n = a.size();
  Polynomial quotient(n);
  for (std::size_t i = 0; i < n; ++i) {
    const std::int64_t root = power(kGenerator, (kQ - 1) / (2 * n) * (2 * i + 1));
    const std::int64_t divisor = evaluate(b, root) * static_cast<std::int64_t>(n) % kQ;
    if (divisor == 0) return std::nullopt;
    const std::int64_t inverse_root = power(root, kQ - 2);
    std::int64_t term = evaluate(a, root) * power(divisor, kQ - 2) % kQ;
    for (std::int64_t& coefficient : quotient) {
      coefficient = (coefficient + term) % kQ;
      term = term * inverse_root % kQ;
    }
  }
  return quotient;
}

}  // namespace

const Parameters* find(std::string_view name) {
  const auto* set = std::ranges::find(kSets, name, &Parameters::name);
  return set == kSets.end() ? nullptr : set;
}

// Algorithm 16.
bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig) {
  require_length("pk", pk, set.pk_bytes());
  if (pk[0] != set.log_n || sig.size() <= kNonceBytes || sig[0] != set.sig_header()) return false;
  const std::size_t n = set.n();
  const std::optional<Polynomial> s2 =
      decompress(sig.subspan(1 + kNonceBytes), n, sig.size() == set.padded_bytes);
  if (!s2) return false;

  const Bits key = bits_of(pk.subspan(1));
  Polynomial s1 = hash_to_point(sig.subspan(1, kNonceBytes), message, n);
  for (std::size_t i = 0; i < n; ++i) {
    const std::int64_t h = number_at(key, kKeyBits * i, kKeyBits);
    if (h >= kQ) return false;
    for (std::size_t j = 0; j < n; ++j) s1[(i + j) % n] -= (i + j < n ? h : -h) * (*s2)[j];
  }

  std::int64_t norm = 0;
  for (std::size_t i = 0; i < n; ++i) {
    norm += centred(s1[i], kQ) * centred(s1[i], kQ) + (*s2)[i] * (*s2)[i];
  }
  return norm <= set.bound;
}

std::optional<Instance> solve(const Parameters& set, ByteView message, ByteView nonce,
                              const Polynomial& s1, const Polynomial& s2) {
  Polynomial product = hash_to_point(nonce, message, set.n());
  std::ranges::transform(product, s1, product.begin(), std::minus{});
  const std::optional<Polynomial> h = divide(product, s2);
  if (!h) return std::nullopt;
  Bits key;
  append_number(key, set.log_n, 8);
  for (const std::int64_t coefficient : *h) append_number(key, coefficient, kKeyBits);
  return Instance{.pk = bytes_of(key),
                  .sig = concat({Bytes{set.sig_header()}, nonce, compress(s2)})};
}

}  // namespace jali::reference::falcon
