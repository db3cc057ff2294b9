#include "leakage/sums.hpp"
#include "tb/catch.hpp"

namespace jali::leakage {
namespace {

Sums sums_of(const std::vector<std::uint32_t>& fixed, const std::vector<std::uint32_t>& random) {
  Sums sums;
  for (const std::uint32_t bits : fixed) sums.add(false, std::vector(1, Switching{bits}));
  for (const std::uint32_t bits : random) sums.add(true, std::vector(1, Switching{bits}));
  return sums;
}

TEST_CASE("t is Welch's") {
  // Means of 3 and 10, and variances of 2.5 and 16.
  CHECK(std::abs(sums_of({1, 2, 3, 4, 5}, {6, 10, 14}).t(0, 0) +
                 (7 / std::sqrt((2.5 / 5) + (16.0 / 3)))) < 1e-12);
}

TEST_CASE("classes that never vary give a number") {
  CHECK(sums_of({7, 7, 7}, {7, 7}).t(0, 0) == 0);
  CHECK(std::abs(sums_of({8, 8}, {7, 7}).t(0, 0) - std::sqrt(12.0)) < 1e-12);
}

TEST_CASE("a trace that ends early has no switching after its end") {
  Sums sums = sums_of({1, 1}, {});
  for (int i = 0; i < 2; ++i) sums.add(true, std::array{Switching{1}, Switching{5}});
  REQUIRE(sums.cycles() == 2);
  CHECK(sums.t(0, 0) == 0);
  CHECK(sums.t(1, 0) < -17);
}

}  // namespace
}  // namespace jali::leakage
