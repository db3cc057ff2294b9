// The arithmetic instructions, in lockstep, against their definitions.
#include <algorithm>
#include <bit>

#include "model/meaning/machine.hpp"
#include "reference/dilithium_rounding.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

using reference::each;
using reference::mod;
using Int = std::int64_t;

Int zeta(const isa::Modulus& modulus, unsigned k) {
  Int power = 1;
  for (unsigned bit = 0; bit < modulus.table_bits; ++bit) {
    power = power * power % modulus.q * ((k >> bit) % 2 != 0 ? modulus.root : 1) % modulus.q;
  }
  return power;
}

// Places 2i and 2i + 1 hold the polynomial's values at a square root and its negative, or, where
// there are only seven layers, its remainder by a quadratic.
Poly evaluated(const Poly& poly, const isa::Modulus& modulus, unsigned root) {
  const bool whole = modulus.table_bits >= 8;
  Poly result{};
  for (unsigned i = 0; i < result.size(); ++i) {
    const unsigned leaf = whole ? i : i / 2;
    const Int point =
        zeta(modulus, (root * (whole ? 128 : 64)) + (leaf / 2)) * (leaf % 2 != 0 ? -1 : 1);
    for (unsigned degree = poly.size(); degree-- > 0;) {
      if (whole || degree % 2 == i % 2)
        result[i] = mod((result[i] * point) + poly[degree], modulus.q);
    }
  }
  return result;
}

TEST_CASE("transforms evaluate at the roots, and their inverses undo them") {
  Bench bench;
  Dice dice(1);
  for (const isa::Modulus& modulus : isa::kModuli) {
    for (unsigned root = 1; root <= (modulus.table_bits > 8 ? 7 : 1); ++root) {
      CAPTURE(modulus.q, root);
      const Poly a = random_poly(dice, modulus.q);
      const auto after = bench.apply(
          fmt::format("modulus {0}\nntt p[1], p[0], {1}\nintt p[2], p[1], {1}", modulus.q, root),
          {a, {}, {}});
      CHECK(after.slots == PolyVector{a, evaluated(a, modulus, root), a});
    }
  }
}

TEST_CASE("pointwise arithmetic is exact for all four primes") {
  Bench bench;
  Dice dice(2);
  for (const isa::Modulus& modulus : isa::kModuli) {
    const Int q = modulus.q;
    for (int round = 0; round < 8; ++round) {
      const Poly a = random_poly(dice, q);
      const Poly b = random_poly(dice, q);
      const Poly c = random_poly(dice, q);
      const Int k = Int{dice.edgy(0, q - 1)} - (q / 2);
      CAPTURE(q, round);
      const auto after = bench.apply(fmt::format(R"(modulus {0}
          mac  p[3], p[0], p[1], p[2]
          maci p[4], p[0], {1}, p[2]
          sub  p[5], p[0], p[1]
          add  p[2], p[2], p[0]
          mul  p[1], p[1], p[0]
          muli p[0], p[0], {1})",
                                                 q, k),
                                     {a, b, c, {}, {}, {}});
      CHECK(after.slots ==
            PolyVector{each([&](Int x) { return mod(x * k, q); }, a),
                       each([&](Int x, Int y) { return x * y % q; }, a, b),
                       each([&](Int x, Int z) { return (x + z) % q; }, a, c),
                       each([&](Int x, Int y, Int z) { return (x * y + z) % q; }, a, b, c),
                       each([&](Int x, Int z) { return mod((x * k) + z, q); }, a, c),
                       each([&](Int x, Int y) { return mod(x - y, q); }, a, b)});
    }
  }
}

TEST_CASE("lanes pair up as the suffixes say") {
  Dice dice(3);
  const Poly a = random_poly(dice, 3329);
  const auto after = Bench().apply(
      "muli.swap p[1], p[0], 1\nmuli.even p[2], p[0], 1\nmuli.odd p[3], p[0], 1", {a, {}, {}, {}});
  for (unsigned i = 0; i < a.size(); ++i) {
    CHECK(after.slots[1][i] == a[i ^ 1U]);
    CHECK(after.slots[2][i] == a[i & ~1U]);
    CHECK(after.slots[3][i] == a[i | 1U]);
  }
}

TEST_CASE("an operand of q or more gives zero, and fails a bound") {
  Bench bench;
  for (const isa::Modulus& modulus : isa::kModuli) {
    const Int q = modulus.q;
    Poly a = constant(1);
    Poly expected = constant(2);
    for (unsigned bit = 0; bit < isa::kValueBits; ++bit) {
      for (const Int value : {(q - 1) ^ (1 << bit), q + (1 << bit) - 1}) {
        const unsigned place = 2 * bit + (value == q + (1 << bit) - 1 ? 1 : 0);
        a[place] = std::min<Int>(value, isa::kValueMask);
        expected[place] = value < q ? (value + 1) % q : 0;
      }
    }
    for (const char* operands : {"p[0], p[1], p[1]", "p[1], p[0], p[1]", "p[1], p[1], p[0]"}) {
      CAPTURE(q, operands);
      const auto after = bench.apply(
          fmt::format("modulus {0}\nmac p[2], {1}, bound={0}", q, operands), {a, constant(1), {}});
      CHECK(after.slots[2] == expected);
      CHECK(after.failed);
    }
  }
}

TEST_CASE("a bound is exclusive, on both sides and in every lane") {
  Bench bench;
  constexpr Int kQ = reference::dilithium::kQ;
  for (const unsigned place : {0, 1, 2, 3, 4, 5, 6, 7, 236, 255}) {
    for (const Int value : {130993, -130993, 130994, -130994}) {
      Poly a{};
      a[place] = mod(value, kQ);
      CAPTURE(place, value);
      CHECK(bench.apply("check p[0], 130994", {a}).failed == (std::abs(value) == 130994));
    }
  }
}

TEST_CASE("scale takes any field of a centred coefficient, under every modulus") {
  Bench bench;
  Dice dice(4);
  for (unsigned round = 0; round < 4 * 22; ++round) {
    const std::uint32_t q = isa::kModuli[round % 4].q;
    const unsigned shift = (round / 4) + 1;
    const unsigned width = dice.edgy(1, std::bit_width(q));
    const Int addend = dice.below(1U << shift);
    const Poly a = random_poly(dice, q);
    const Poly c = random_poly(dice, q);
    const std::string how =
        fmt::format("p[0], {}, {}, {}", 1 << (24 - shift), addend << (24 - shift), width);
    CAPTURE(q, how);
    const auto after = bench.apply(
        fmt::format(
            "modulus {1}\nscale_add.centred.signed p[1], {0}, p[1]\nscale.centred p[0], {0}", how,
            q),
        {a, c});
    const Poly field = each(
        [&](Int x) { return mod((reference::centred(x, q) + addend) >> shift, 1 << width); }, a);
    const auto add_signed = [&](Int f, Int z) {
      return mod(f - (f >> (width - 1) << width) + z, q);
    };
    CHECK(after.slots == PolyVector{reduced(field, q), each(add_signed, field, c)});
  }
}

std::string rounding_source(std::string_view set) {
  return fmt::format(R"(.include "dilithium/sets/{}.inc"
      .include "dilithium/routines.inc"
      high_bits p[2], p[0]
      use_hint p[1], p[1], p[0]
      )",
                     set);
}

TEST_CASE("high bits and hints are right at every boundary") {
  namespace dilithium = reference::dilithium;
  Bench bench;
  for (const char* name : {"dilithium2", "dilithium3"}) {
    const Int gamma2 = dilithium::find(name)->gamma2;
    for (const Int nudge : {-1, 0, 1, 2}) {
      Poly r{};
      for (unsigned i = 0; i < r.size(); ++i) r[i] = mod((i % 89 * gamma2) + nudge, dilithium::kQ);
      const auto after = bench.apply(rounding_source(name), {r, constant(1), {}});
      CHECK(after.slots[1] ==
            each([&](Int x) { return dilithium::use_hint(true, x, 2 * gamma2); }, r));
      CHECK(after.slots[2] ==
            each([&](Int x) { return dilithium::decompose(x, 2 * gamma2).high; }, r));
    }
  }
}

TEST_CASE("the firmware's constants give Decompose and UseHint for every input") {
  namespace dilithium = reference::dilithium;
  for (const char* name : {"dilithium2", "dilithium3"}) {
    const Int alpha = 2 * dilithium::find(name)->gamma2;
    const Program program =
        assemble(".slot p, 3\n" + rounding_source(name), "test.s", firmware_options());
    const auto machine = std::make_unique<model::Machine>();
    auto& slots = machine->memory.slots;
    model::Effect effect;
    unsigned wrong = 0;
    for (Int first = 0; first < dilithium::kQ; first += 256) {
      for (unsigned i = 0; i < 256; ++i) slots[0][i] = (first + i) % dilithium::kQ;
      slots[1].fill(1);
      for (const isa::Word& word : program.code)
        execute(*machine, decode(*machine, {&word, 1}, 0, isa::kAllFeatures), effect);
      for (unsigned i = 0; i < 256; ++i) {
        wrong += slots[1][i] != dilithium::use_hint(true, slots[0][i], alpha) ||
                 slots[2][i] != dilithium::decompose(slots[0][i], alpha).high;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("makehint counts hints across instructions until they are cleared") {
  Poly high{};
  std::fill_n(high.begin() + 216, 40, 1);
  const std::string hint = "makehint p[2], p[0], p[1], 0, 0, 44, bound=";
  Bench bench;
  const auto fails = [&](const std::string& body) {
    const auto after = bench.apply(body, {{}, high, {}});
    CHECK(after.slots[2] == high);
    return after.failed;
  };
  CHECK_FALSE(fails(hint + "81\n" + hint + "81"));
  CHECK(fails(hint + "80\n" + hint + "80"));
  CHECK_FALSE(fails("add p[2], p[1], p[0]\n" + hint + "41"));  // other odd results are no hints
  CHECK_FALSE(fails(hint + "41\nclear\n" + hint + "41"));
}

}  // namespace
}  // namespace jali::test
