// No run may leave a coefficient outside the range that the checker has worked out for it.
#include <fmt/format.h>

#include <array>
#include <sstream>

#include "assembler/assembler.hpp"
#include "assembler/checker.hpp"
#include "runtime/runner.hpp"
#include "stress/dice.hpp"
#include "tb/catch.hpp"

namespace jali::test {
namespace {

// Each sets slot {0} from slots {1} and {2}, a width {3} and a small number {4}.
constexpr std::array kRangeMakers{
    "unpack {0}, data, {3}",
    "unpack.signed {0}, data + 1, {3}, count={4}",
    "unpack.flip {0}, data, {3}, {4}",
    "unpack {0}, data, {3}, 2, bound={4}",
    "sample_binomial {0}, 2",
    "sample_ball {0}, {4}",
    "sample_below {0}, 8, 100 + {4}",
    "add {0}, {1}, {2}",
    "sub {0}, {1}, {2}",
    "add {0}, {1}, {2}, bound=20 * {4}",
    "check {0}, 20 * {4}",
    "mul.swap {0}, {1}, {2}",
    "mac {0}, {1}, {2}, {0}",
    "maci {0}, {1}, {4} - 30, {2}",
    "load r1, data\nmuli {0}, {1}, r1 - 200",
    "scale {0}, {1}, {4} << 18, 1 << 23, {3}",
    "scale_add.centred.signed {0}, {1}, {4} << 18, 0, {3}, {2}",
    "highbits {0}, {1}, 1 << 23, 0, {4}",
    "ntt 3, {1}\nntt 4, {2}\nmul 3, 3, 4\nmaci 3, 4, {4}, 3\nintt {0}, 3",
    ".loop r2, 3\nadd {0}, {0}, {1}\n.endloop",
    "load r1, data\nblt r1, 128, skip{5}\nsub {0}, {1}, {2}\nskip{5}:",
    "clear",
};

constexpr const char* kRangeEnding =
    "modulus saber\npack out, 0, 24\nbpass good\nhalt invalid\ngood: halt ok";

// Of slot 0. A refusal names the range of one path, so the claim grows until it is accepted.
std::optional<std::pair<std::int64_t, std::int64_t>> proven_range(const std::string& source) {
  std::optional<std::pair<std::int64_t, std::int64_t>> range;
  while (true) {
    const std::string claim =
        range ? fmt::format("{}, {}", range->first, range->second) : "1 << 62, 1 << 62";
    const CheckReport report = check_program(
        assemble(fmt::format("{}.range 0, {}\n{}", source, claim, kRangeEnding), "range.s"));
    const auto found = std::ranges::find(report.diagnostics, "range", &Diagnostic::kind);
    if (found == report.diagnostics.end()) return range;
    const std::size_t at = found->message.find("may be from");
    if (at == std::string::npos) return std::nullopt;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::string word;
    std::istringstream(found->message.substr(at)) >> word >> word >> word >> low >> word >> high;
    range = range ? std::pair(std::min(low, range->first), std::max(high, range->second))
                  : std::pair(low, high);
  }
}

TEST_CASE("the checker's ranges hold in runs on extreme inputs") {
  Runner runner(Backend::Model);
  unsigned compared = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    const std::int64_t q = isa::kModuli[seed % 4].q;
    std::string source = fmt::format(
        ".input data, 400\n.output out, 768\nmodulus {}\nshake128\nabsorb data, 8\n", q);
    for (unsigned i = 0; i < 7; ++i) {
      const std::array<unsigned, 5> n{dice.below(3), dice.below(3), dice.below(3), dice.edgy(1, 12),
                                      dice.edgy(1, 60)};
      const char* maker = kRangeMakers[dice.below(i < 3 ? 7 : kRangeMakers.size())];
      // The first three set each slot, and the last sets slot 0.
      const unsigned slot = i < 3 || i == 6 ? i % 3 : n[0];
      source += fmt::format(fmt::runtime(maker), slot, n[1], n[2], n[3], n[4], i) + '\n';
    }
    CAPTURE(source);
    const auto range = proven_range(source);
    if (!range) continue;
    const auto [low, high] = *range;
    const Program program = assemble(source + kRangeEnding, "range.s");

    using Bytes = std::vector<std::uint8_t>;
    for (const Bytes& data : {Bytes(400, 0), Bytes(400, 0xFF), Bytes(400, 0xAA), dice.bytes(400)}) {
      const RunResult result = runner.run(program, {{"data", data}});
      if (result.status != Status::Ok) continue;
      const Bytes& out = result.outputs.at("out");
      std::int64_t furthest = 0;
      for (std::size_t i = 0; i < out.size(); i += 3) {
        const std::int64_t value = out[i] | (out[i + 1] << 8) | (out[i + 2] << 16);
        furthest = std::max(furthest, (((value - low) % q) + q) % q);
      }
      REQUIRE(furthest <= high - low);
      compared += high - low < q / 2;
    }
  }
  CHECK(compared > 1000);
}

}  // namespace
}  // namespace jali::test
