#include "reference/ntru.hpp"

namespace jali::reference::ntru {
namespace {

// a^(p^k) modulo p, which only moves the coefficients.
Polynomial frobenius(const Polynomial& a, std::int64_t p, std::size_t k) {
  std::size_t stride = 1;
  for (std::size_t i = 0; i < k; ++i) stride = p * stride % a.size();
  Polynomial result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) result[i * stride % a.size()] = a[i];
  return result;
}

// a^(1 + p + ... + p^(k−1)) modulo p, by Itoh and Tsujii's chain.
Polynomial power_of_ones(const Polynomial& a, std::int64_t p, std::size_t k) {
  if (k == 1) return a;
  if (k % 2 == 1) return multiply_modulo(frobenius(power_of_ones(a, p, k - 1), p, 1), a, p);
  const Polynomial half = power_of_ones(a, p, k / 2);
  return multiply_modulo(frobenius(half, p, k / 2), half, p);
}

}  // namespace

Polynomial constant(std::size_t n, std::int64_t value) {
  Polynomial a(n);
  a.at(0) = value;
  return a;
}

Polynomial add(Polynomial a, std::int64_t k, const Polynomial& b, std::int64_t q) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = mod(a[i] + (k * b.at(i)), q);
  return a;
}

Polynomial multiply_modulo(const Polynomial& a, const Polynomial& b, std::int64_t q) {
  Polynomial full(2 * a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) full[i + j] += a[i] * b[j];
  }
  Polynomial c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = mod(full[i] + full[i + c.size()], q);
  return c;
}

Polynomial centre(Polynomial a, std::int64_t q) {
  for (std::int64_t& coefficient : a) coefficient = mod(coefficient + (q / 2), q) - (q / 2);
  return a;
}

// Modulo p, a unit to the power of 1 + p + ... + p^(n−2) is ±1. Each step of Newton's then doubles
// the bits.
Polynomial invert(const Polynomial& a, std::int64_t q) {
  const std::size_t n = a.size();
  const std::int64_t p = q == 3 ? 3 : 2;
  Polynomial x = frobenius(power_of_ones(a, p, n - 2), p, 1);
  for (std::int64_t modulus = p; modulus < q; modulus *= modulus) {
    x = multiply_modulo(x, add(constant(n, 2), -1, multiply_modulo(a, x, q), q), q);
  }
  return x;
}

Bytes encode(const Polynomial& a, std::int64_t q) {
  Bytes bytes;
  for (const std::int64_t coefficient : a) append(bytes, little_endian(mod(coefficient, q), 2));
  return bytes;
}

Polynomial decode(ByteView bytes) {
  Polynomial a(bytes.size() / 2);
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = bytes[2 * i] + (256 * bytes[(2 * i) + 1]);
  return a;
}

}  // namespace jali::reference::ntru
