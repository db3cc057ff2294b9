#include <cmath>
#include <span>

#include "offload/core_products.hpp"
#include "offload/estimate.hpp"
#include "offload/instructions.hpp"
#include "reference/ntru_encrypt.hpp"
#include "tb/catch.hpp"
#include "tb/samples.hpp"

namespace jali::offload {
namespace {

namespace dilithium = reference::dilithium;
namespace ntru = reference::ntru;

// measure() compares the bytes.
TEST_CASE("every split of every operation gives the software's bytes") {
  for (const std::string& name : operation_names()) {
    CAPTURE(name);
    const Operation operation = make_operation(name);
    CHECK(operation.product_cycles < operation.software_cycles);
    CHECK(operation.splits.contains(Split::Products) == (operation.product_cycles > 0));
    for (const auto& [split, runs] : operation.splits) {
      const BusTiming timing{.register_access = 5};
      const Measurement by_dma = measure(operation, split, {.timing = timing});
      const Measurement by_hand = measure(operation, split, {.dma = false, .timing = timing});
      const Measurement by_master = measure(operation, split, {.timing = timing, .master = true});
      CHECK(by_dma.end_to_end - by_dma.running < by_hand.end_to_end - by_hand.running);
      CHECK((operation.is_mix || (by_dma.loading > 0 && by_master.loading > 0)));
      CHECK(runs.back().wipes != (name.ends_with("verify") || name == "tls-client"));
    }
  }
}

TEST_CASE("a TLS server keeps both its programs in the core") {
  const Operation server = make_operation("tls-server");
  const Measurement run = measure(server, Split::Whole, {});
  CHECK(measure(server, Split::Whole, {.master = true}).loading == 0);
  CHECK(run.loading == 0);
  const Instructions encaps = driver_instructions("ml-kem-768-encaps");
  const Instructions sign = driver_instructions("ml-dsa-65-sign");
  CHECK(encaps.switched > 0);
  CHECK(encaps.copying < sign.copying);
  CHECK(sign.copying <= driver_instructions("").copying);
  CHECK(run.driver_instructions == encaps.switched + encaps.copying + sign.switched + sign.copying);
}

TEST_CASE("only an operation with secrets spends cycles on a wipe") {
  CHECK(wipe_cycles(make_operation("ml-dsa-44-verify").splits.at(Split::Whole)) == 0);
  CHECK(wipe_cycles(make_operation("ml-dsa-44-keygen").splits.at(Split::Whole)) >= 64);
}

TEST_CASE("a split whose bytes differ is an error") {
  Operation operation = make_operation("saber-decaps");
  for (const Split split : {Split::Products, Split::Whole}) {
    operation.splits.at(split).back().outputs.begin()->second.back() ^= 1;
    CHECK_THROWS_WITH(measure(operation, split, {}),
                      "saber-decaps: the core's bytes differ from the software's");
  }
}

TEST_CASE("Dilithium's widest operands and products fit their fields") {
  const dilithium::Parameters& set = dilithium::kSets.at(GENERATE(0, 1, 2));
  const std::int64_t s = GENERATE(1, -1) * set.eta;
  const auto all = [](std::size_t count, std::int64_t value) {
    Poly a;
    a.fill(value);
    return PolyVector(count, a);
  };
  const auto reduced = [](const PolyVector& v) {
    return reference::each([](std::int64_t x) { return reference::mod(x, dilithium::kQ); }, v);
  };
  Poly c{};
  std::fill_n(c.begin(), set.tau, 1);
  const PolyMatrix a(set.k, all(set.l, dilithium::kQ - 1));
  Runs runs;
  DilithiumOnCore core(runs, set, DilithiumUse::Sign);
  dilithium::Products& plain = dilithium::plain_products();
  using enum dilithium::Products::KeyPart;
  for (const PolyVector& y : {all(set.l, set.gamma1), all(set.l, 1 - set.gamma1)}) {
    CHECK((reduced(core.times(a, y)) == plain.times(a, y)));
    // In another order than signing's, and with an s2 that can equal s1.
    for (const auto& [part, v] :
         {std::pair{T0, all(set.k, 4096)}, {S2, all(set.k, s)}, {S1, all(set.l, s)}}) {
      CHECK((core.times(c, part, v) == plain.times(c, part, v)));
    }
  }
  CHECK_NOTHROW(measure(runs, Before::OtherPrograms, {}));
}

TEST_CASE("NTRUEncrypt decrypts what it encrypts") {
  const std::size_t n = GENERATE(443, 743);
  std::uint64_t seed = n;
  const auto ternary = [&] { return test::small_numbers(seed++, n, 1); };
  ntru::Polynomial big_f(n);
  big_f[1] = 1;
  CHECK_FALSE(ntru::public_key(big_f, ternary()));  // 1 + 3x is even at x = 1

  std::optional<ntru::Polynomial> h;
  for (unsigned tries = 0; tries < 20 && !h; ++tries) {
    big_f = ternary();
    h = ntru::public_key(big_f, ternary());
  }
  const ntru::Polynomial m = ternary();
  const ntru::Polynomial e = ntru::encrypt(h.value(), ternary(), m);
  CHECK((ntru::decrypt(big_f, e) == m));
  CHECK((ntru::decrypt(ternary(), e) != m));
}

TEST_CASE("a split pays just below its limit, and not just above it") {
  const System system{
      .preset = "", .host_mhz = 600, .host_slowdown = GENERATE(1.0, 80.0), .core_mhz = 100};
  const Operation operation = make_operation("lightsaber-decaps");
  const std::vector<Cost> costs = estimate(operation, system).costs;
  REQUIRE(costs.size() == 7);
  for (const Cost& cost : std::span(costs).subspan(1)) {
    CAPTURE(system.host_slowdown, describe(cost));
    const auto pays = [&](double latency) {
      BoardSettings board{.timing = with_latency(system.bus, static_cast<std::uint32_t>(latency))};
      board.use(cost.transport);
      const Measurement run = measure(operation, cost.split, board);
      return cost.host + static_cast<double>(run.switched()) / system.core_mhz < costs[0].total();
    };
    const double limit = cost.break_even.value_or(0) * system.core_mhz;
    if (cost.break_even) CHECK(pays(std::floor(0.95 * limit)));
    CHECK_FALSE(pays(std::floor(1.05 * limit) + 1));
  }
}

}  // namespace
}  // namespace jali::offload
