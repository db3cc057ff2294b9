#include "reference/ntt.hpp"

#include <cstddef>
#include <stdexcept>

namespace jali::reference {
namespace {

std::size_t reverse_byte(std::size_t k) {
  std::size_t reversed = 0;
  for (unsigned bit = 0; bit < 8; ++bit) reversed = (reversed << 1) | ((k >> bit) & 1);
  return reversed;
}

}  // namespace

Ntt::Ntt(std::int64_t q, std::int64_t root) : q_(q), n_inverse_(q - ((q - 1) / std::int64_t{kN})) {
  std::int64_t power = 1;
  for (std::size_t k = 0; k < kN; ++k) {
    zetas_[reverse_byte(k)] = power;
    power = mod(power * root, q);
  }
  if (power != q - 1) throw std::invalid_argument("the root's order is not 512");
}

Poly Ntt::forward(const Poly& a) const {
  Poly w = each([this](std::int64_t x) { return mod(x, q_); }, a);
  std::size_t k = 0;
  for (std::size_t length = kN / 2; length > 0; length /= 2) {
    for (std::size_t start = 0; start < kN; start += 2 * length) {
      const std::int64_t zeta = zetas_[++k];
      for (std::size_t j = start; j < start + length; ++j) {
        const std::int64_t t = zeta * w[j + length];
        w[j + length] = mod(w[j] - t, q_);
        w[j] = mod(w[j] + t, q_);
      }
    }
  }
  return w;
}

Poly Ntt::inverse(const Poly& a) const {
  Poly w = each([this](std::int64_t x) { return mod(mod(x, q_) * n_inverse_, q_); }, a);
  std::size_t k = kN;
  for (std::size_t length = 1; length < kN; length *= 2) {
    for (std::size_t start = 0; start < kN; start += 2 * length) {
      const std::int64_t zeta = zetas_[--k];
      for (std::size_t j = start; j < start + length; ++j) {
        const std::int64_t difference = w[j + length] - w[j];
        w[j] = mod(w[j] + w[j + length], q_);
        w[j + length] = mod(zeta * difference, q_);
      }
    }
  }
  return w;
}

}  // namespace jali::reference
