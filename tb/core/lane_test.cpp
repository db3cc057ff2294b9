// One lane of the RTL against the definitions: every input of the roundings, and 10^8 products.
#include <Vjali_lane_bench.h>
#include <verilated.h>

#include <bit>

#include "reference/dilithium_rounding.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

namespace dilithium = reference::dilithium;
using Int = std::int64_t;

struct Example {
  Int a = 0;
  Int b = 0;
  Int c = 0;
  Int d = 0;  // the right result
};

class Lane {
 public:
  Lane(const isa::Word& word, std::uint32_t q) : top_(&context_) {
    for (unsigned i = 0; i < 4; ++i) {
      top_.instruction_i[i] = (i < 2 ? word.low : word.high) >> (i % 2 * 32);
    }
    top_.modulus_i = std::ranges::find(isa::kModuli, q, &isa::Modulus::q) - isa::kModuli.begin();
    pulse(top_.configure_i);
    pulse(top_.clk_i);  // the controls go a cycle ahead of the operands
  }

  // Describes the first wrong result, if there is one.
  std::string first_mistake(Int count, auto example) {
    std::array<Example, kLatency> passing;
    for (Int i = 0; i < count + kLatency; ++i) {
      Example& oldest = passing[i % kLatency];
      if (i >= kLatency && top_.d_o != oldest.d) {
        return fmt::format("a = {}, b = {}, c = {} gives {}, not {}", oldest.a, oldest.b, oldest.c,
                           top_.d_o, oldest.d);
      }
      if (i < count) oldest = example(i);
      top_.a_i = oldest.a;
      top_.b_i = oldest.b;
      top_.c_i = oldest.c;
      pulse(top_.clk_i);
    }
    return "";
  }

 private:
  static constexpr Int kLatency = 10;

  void pulse(CData& clock) {
    for (const CData level : {0, 1}) {
      clock = level;
      top_.eval();
    }
  }

  VerilatedContext context_;
  Vjali_lane_bench top_;
};

isa::Word instruction(const std::string& source) {
  return assemble(source, "test.s", firmware_options()).code.back();
}

void check_every_input(const std::string& set, std::string_view statement, auto example) {
  CAPTURE(set, statement);
  const std::string source =
      fmt::format(".include \"dilithium/sets/{}.inc\"\n.include \"dilithium/routines.inc\"\n{}",
                  set, statement);
  CHECK_THAT(Lane(instruction(source), dilithium::kQ).first_mistake(dilithium::kQ, example),
             Catch::Matchers::Equals(""));
}

void check_products(Int q, Int count, auto operands) {
  CAPTURE(q);
  const auto example = [&](Int i) {
    Example made = operands(i);
    made.d = (made.a * made.b + made.c) % q;
    return made;
  };
  CHECK_THAT(Lane(instruction("mac 0, 0, 0, 0"), q).first_mistake(count, example),
             Catch::Matchers::Equals(""));
}

TEST_CASE("the RTL gives Decompose, UseHint and MakeHint for every input") {
  for (const char* set : {"dilithium2", "dilithium3"}) {
    const Int alpha = 2 * dilithium::find(set)->gamma2;
    check_every_input(set, "high_bits 0, 0", [&](Int r) {
      return Example{.a = r, .d = dilithium::decompose(r, alpha).high};
    });
    for (const bool hint : {false, true}) {
      check_every_input(set, "use_hint 0, 0, 0", [&](Int r) {
        return Example{.a = r, .c = hint, .d = dilithium::use_hint(hint, r, alpha)};
      });
    }
    // Adding a low part moves the high part by one step at most.
    for (const Int z : {-alpha / 2, alpha / 2}) {
      check_every_input(set, "make_hint 0, 0, 0", [&](Int r) {
        return Example{.a = r,
                       .c = dilithium::decompose(r + z, alpha).high,
                       .d = dilithium::make_hint(z, r, alpha)};
      });
    }
  }
}

TEST_CASE("the RTL gives Power2Round for every input") {
  const auto& code = builtin("dilithium2-keygen").code;
  const auto scale = std::ranges::find_if(
      code, [](const isa::Word& word) { return isa::decode(word)->opcode == isa::Opcode::Scale; });
  REQUIRE(scale != code.end());
  const auto example = [](Int r) { return Example{.a = r, .d = dilithium::power2round(r).high}; };
  CHECK_THAT(Lane(*scale, dilithium::kQ).first_mistake(dilithium::kQ, example),
             Catch::Matchers::Equals(""));
}

TEST_CASE("the RTL reduces products at the boundaries of all four primes") {
  for (const isa::Modulus& modulus : isa::kModuli) {
    const Int q = modulus.q;
    std::vector<Int> edges;
    for (Int near = 1; near < q; near *= 2) {
      for (const Int centre : {near, q - near, q / 2 + near}) {
        for (const Int step : {-1, 0, 1}) edges.push_back(reference::mod(centre + step, q));
      }
    }
    const auto count = static_cast<Int>(edges.size());
    check_products(q, 3 * count * count, [&](Int i) {
      return Example{edges[i % count], edges[i / count % count], (i / count / count + q - 1) % q};
    });

    // A quotient's estimate is most at risk where the remainder is next to 0 or q.
    Dice dice(q);
    check_products(q, 150'000, [&](Int i) {
      const Int a = dice.edgy(1, q - 1);
      Int inverse = 1;
      for (Int bit = std::bit_width(modulus.q); bit-- > 0;) {
        inverse = inverse * inverse % q * ((q - 2) >> bit & 1 ? a : 1) % q;
      }
      return Example{a, reference::mod(inverse * (i % 7 - 3), q)};
    });
  }
}

TEST_CASE("the RTL reduces 10^8 seeded products") {
  for (const isa::Modulus& modulus : isa::kModuli) {
    Dice dice(modulus.q);
    const auto residue = [&](std::uint64_t bits) {
      return static_cast<Int>(bits * modulus.q >> 32);
    };
    check_products(modulus.q, 100'000'000 / isa::kModuli.size(), [&](Int i) {
      const std::uint64_t bits = dice.word();
      return Example{residue(bits >> 32), residue(bits & 0xFFFFFFFF), i % modulus.q};
    });
  }
}

}  // namespace
}  // namespace jali::test
