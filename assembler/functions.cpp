#include "assembler/functions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "assembler/diagnostics.hpp"

namespace jali::assembler {
namespace {

using Numbers = std::span<const Number>;

constexpr std::int64_t kLargestModulus = std::int64_t{1} << 31;  // so that products fit

std::int64_t residue(std::int64_t value, const Number& modulus) {
  const std::int64_t m = modulus.value;
  if (m < 1 || m > kLargestModulus) fail(*modulus.at, "a modulus must be 1 to 2^31, not {}", m);
  return ((value % m) + m) % m;
}

std::int64_t inverse(const Number& number, const Number& modulus) {
  // Euclid's algorithm. Each remainder is its factor times the number.
  std::int64_t remainder = residue(number.value, modulus);
  std::int64_t factor = 1;
  for (std::int64_t next = modulus.value, next_factor = 0; next != 0;) {
    const std::int64_t quotient = remainder / next;
    remainder = std::exchange(next, remainder % next);
    factor = std::exchange(next_factor, factor - (quotient * next_factor));
  }
  if (remainder != 1) fail(*number.at, "{} has no inverse modulo {}", number.value, modulus.value);
  return residue(factor, modulus);
}

std::int64_t powmod(Numbers numbers) {
  const Number& modulus = numbers[2];
  std::int64_t exponent = numbers[1].value;
  std::int64_t base =
      exponent < 0 ? inverse(numbers[0], modulus) : residue(numbers[0].value, modulus);
  std::int64_t result = 1 % modulus.value;
  for (; exponent != 0; exponent /= 2, base = base * base % modulus.value) {
    if (exponent % 2 != 0) result = result * base % modulus.value;
  }
  return result;
}

std::int64_t bitlen(Numbers numbers) {
  const auto [n, at] = numbers[0];
  if (n < 0) fail(*at, "bitlen needs a number that is not negative, not {}", n);
  return static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(n)));
}

std::int64_t bitrev(Numbers numbers) {
  const auto [n, at] = numbers[0];
  const std::int64_t bits = numbers[1].value;
  if (bits < 0 || bits > 63) fail(*numbers[1].at, "bitrev reverses 0 to 63 bits, not {}", bits);
  if (n >> bits != 0) fail(*at, "{} does not fit in {} bits", n, bits);
  std::int64_t reversed = 0;
  for (int bit = 0; bit < bits; ++bit) reversed = (reversed << 1) | ((n >> bit) & 1);
  return reversed;
}

constexpr std::array<Function, 6> kFunctions{{
    {"min", 0, [](Numbers all) { return std::ranges::min(all, {}, &Number::value).value; }},
    {"max", 0, [](Numbers all) { return std::ranges::max(all, {}, &Number::value).value; }},
    {"bitlen", 1, bitlen},
    {"bitrev", 2, bitrev},
    {"invmod", 2, [](Numbers numbers) { return inverse(numbers[0], numbers[1]); }},
    {"powmod", 3, powmod},
}};

}  // namespace

std::span<const Function> functions() { return kFunctions; }

}  // namespace jali::assembler
