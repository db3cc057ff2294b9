// NTRU's product, against the schoolbook.
#include <set>

#include "tb/programs/ntru_support.hpp"

using namespace jali;
using namespace jali::test;
namespace ntru = reference::ntru;

namespace {

using ntru::Polynomial;

std::pair<Polynomial, Polynomial> seeded_operands(std::size_t n, std::uint64_t seed) {
  return {ntru::decode(noise((2 * seed) + 1, 2 * n)), small_numbers(2 * seed, n, 1)};
}

TEST_CASE("ntru: the schoolbook product wraps round the ring") {
  CHECK(ntru::multiply({1, 2, 3}, {0, 1, -1}) == Polynomial{1, 2046, 1});
}

TEST_CASE("ntru: products are exact and take the same time, at every size") {
  for (const std::size_t n : {443, 509, 677, 743, 128, 129, 256}) {
    std::vector<std::pair<Polynomial, Polynomial>> cases{
        {Polynomial(n, 2047), Polynomial(n, 1)},
        {Polynomial(n, 1024), Polynomial(n, -1)},
        {Polynomial(n, 2047), Polynomial(n, -1)},
        {Polynomial(n, 0), Polynomial(n, 0)},
    };
    for (std::uint64_t seed = 0; seed < 8; ++seed) cases.push_back(seeded_operands(n, seed));
    NtruMultiplier core(n);
    std::set<std::uint32_t> cycles;
    for (const auto& [a, b] : cases) {
      CAPTURE(n, a[0], b[0]);
      cycles.insert(expect_ok(core.run(ntru::encode(a), ntru::encode(b)),
                              {{"c", ntru::encode(ntru::multiply(a, b))}}));
    }
    CHECK(cycles.size() == 1);
  }
}

TEST_CASE("ntru: an operand out of range is refused, wherever the coefficient lies") {
  for (const std::size_t n : {443, 743}) {
    NtruMultiplier core(n);
    const Bytes zeros(2 * n);
    for (const std::size_t place :
         {std::size_t{0}, std::size_t{127}, std::size_t{128}, n - 129, n - 1}) {
      const auto with = [&](unsigned value) {
        Bytes bytes = zeros;
        bytes[2 * place] = value & 0xFFU;
        bytes[(2 * place) + 1] = value >> 8;
        return bytes;
      };
      for (const unsigned value : {2048, 65535}) {
        CHECK_THROWS_WITH(
            core.run(with(value), zeros),
            fmt::format("coefficient {} of input 'a' is {}, but must be below 2048", place, value));
      }
      for (const unsigned value : {2, 1024, 2046, 2048, 2049, 65535}) {
        CHECK_THROWS_AS(core.run(zeros, with(value)), UsageError);
      }
    }
  }
}

}  // namespace
