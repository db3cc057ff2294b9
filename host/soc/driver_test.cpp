// The built-in programs through the driver on the platform, against the reference.
#include <set>
#include <vector>

#include "model/model.hpp"
#include "reference/dilithium.hpp"
#include "reference/falcon.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ml_kem.hpp"
#include "reference/ntru.hpp"
#include "reference/ntru_kem.hpp"
#include "reference/ntru_pke.hpp"
#include "reference/saber.hpp"
#include "reference/slh_dsa.hpp"
#include "runtime/manifest.hpp"
#include "soc/soc.hpp"
#include "soc/tests/jobs.hpp"
#include "tb/programs/support.hpp"

namespace jali::test {
namespace {

using namespace reference;

struct Case {
  std::string program;
  Inputs inputs;
  Outputs outputs{};
};
using Cases = std::vector<Case>;

Cases exchange(const std::string& set, const Bytes& key_coins, const KeyPair& keys,
               const Bytes& coins, const Encapsulation& sent) {
  return {
      {set + "-keygen", {{"coins", key_coins}}, {{"pk", keys.pk}, {"sk", keys.sk}}},
      {set + "-encaps", {{"pk", keys.pk}, {"coins", coins}}, {{"ct", sent.ct}, {"ss", sent.ss}}},
      {set + "-decaps", {{"sk", keys.sk}, {"ct", sent.ct}}, {{"ss", sent.ss}}}};
}

Cases cases_of(const std::string& name, std::size_t message_bytes = 333) {
  const Bytes coins = noise(1, 32);
  const Bytes msg = noise(2, message_bytes);
  if (const auto* set = saber::find(name)) {
    const KeyPair keys = saber::keygen(*set, noise(3, 96));
    return exchange(name, noise(3, 96), keys, coins, saber::encaps(*set, keys.pk, coins));
  }
  if (const auto* set = ml_kem::find(name)) {
    const KeyPair keys = ml_kem::keygen(*set, noise(3, 64));
    return exchange(name, noise(3, 64), keys, coins, *ml_kem::encaps(*set, keys.pk, coins));
  }
  if (const auto* set = dilithium::find(name)) {
    const auto [pk, sk] = dilithium::keygen(*set, coins);
    const Bytes signed_bytes = set->is_ml_dsa() ? ml_dsa::pure_message(msg, {}) : msg;
    const Bytes sig = dilithium::sign(*set, sk, signed_bytes).sig;
    return {{name + "-keygen", {{"seed", coins}}, {{"pk", pk}, {"sk", sk}}},
            {name + "-sign", {{"sk", sk}, {"msg", msg}}, {{"sig", sig}}},
            {name + "-verify", {{"pk", pk}, {"msg", msg}, {"sig", sig}}}};
  }
  if (const auto* set = falcon::find(name)) {
    const auto made =
        falcon::solve(*set, msg, noise(4, falcon::kNonceBytes), small_numbers(5, set->n(), 250),
                      small_numbers(6, set->n(), 250));
    return {{name + "-verify", {{"pk", made.value().pk}, {"msg", msg}, {"sig", made->sig}}}};
  }
  if (const auto* set = ntru_kem::find(name)) {
    const KeyPair keys = ntru_kem::keygen(*set, noise(3, set->coins_bytes() + 32));
    const Bytes own_coins = noise(1, set->coins_bytes());
    const Cases all =
        exchange(name, {}, keys, own_coins, ntru_kem::encaps(*set, keys.pk, own_coins));
    return {all.begin() + 1, all.end()};
  }
  if (const auto* set = ntru_pke::find(name)) {
    const auto [pk, sk] = ntru_pke::keygen(*set, coins);
    const Bytes salt(ntru_pke::kSaltBytes, 2);
    const Bytes ct = ntru_pke::encrypt(*set, pk, ntru_pke::pad(*set, coins, salt));
    return {{name + "-encrypt", {{"pk", pk}, {"msg", coins}, {"salt", salt}}, {{"ct", ct}}},
            {name + "-decrypt", {{"sk", sk}, {"ct", ct}}, {{"msg", coins}}}};
  }
  if (const auto* set = slh_dsa::find(name)) {
    const auto [pk, sk] = slh_dsa::keygen(*set, noise(3, 3 * set->n));
    const Bytes sig = slh_dsa::sign(*set, sk, ml_dsa::pure_message(msg, {}));
    return {{name + "-verify", {{"pk", pk}, {"msg", msg}, {"sig", sig}}}};
  }
  const std::size_t n = builtin(name + "-mul").outputs.front().size / 2;
  const ntru::Polynomial a = small_numbers(7, n, 1023);
  const ntru::Polynomial b = small_numbers(8, n, 1);
  return {{name + "-mul",
           {{"a", ntru::encode(a)}, {"b", ntru::encode(b)}},
           {{"c", ntru::encode(ntru::multiply(a, b))}}}};
}

RunResult expect_answer(Runner& runner, const Case& known, const BoardSettings& board = {}) {
  CAPTURE(known.program, board.dma, board.interrupt);
  RunResult result = runner.run(builtin(known.program), known.inputs, {.board = board});
  expect_ok(result, known.outputs);
  return result;
}

void expect_answer_every_way(Runner& runner, const Case& known) {
  for (const bool dma : {true, false}) {
    for (const bool interrupt : {true, false}) {
      expect_answer(runner, known, {.dma = dma, .interrupt = interrupt});
    }
  }
  expect_answer(runner, known, {.master = true});
}

TEST_CASE("every quick built-in program, by polling and by interrupt, by every transport") {
  Runner runner(Backend::Soc);
  std::set<std::string> left(builtin_names().begin(), builtin_names().end());
  std::erase_if(left, [](const std::string& name) {
    return find_manifest(name)->slow || !ring::suits_standard(name);
  });
  const Case piecewise = cases_of("slh-dsa-shake-128f").back();
  for (const bool master : {false, true}) expect_answer(runner, piecewise, {.master = master});
  while (!left.empty()) {
    for (const Case& known : cases_of(std::string(set_of(*left.begin())))) {
      REQUIRE(left.erase(known.program) == 1);
      expect_answer_every_way(runner, known);
    }
  }
}

TEST_CASE("masked decapsulation on secure, by every transport") {
  Runner runner(make_soc(make_model(nullptr, *isa::find_build("secure"))));
  Case known = cases_of("ml-kem-512").back();
  known.program += "-masked";
  expect_answer_every_way(runner, known);
}

TEST_CASE("messages that are empty, or longer than a DMA transfer") {
  Runner runner(Backend::Soc);
  for (const std::size_t size : {0, 1, 16'383, 16'384, 70'001}) {
    CAPTURE(size);
    expect_answer_every_way(runner, cases_of("dilithium2", size).back());
  }
}

// Few cycles for an access keep the RTL's simulation short.
TEST_CASE("the RTL takes the model's time, alone and in lockstep, on a bus that stalls") {
  const BusTiming timing{.register_access = 6, .dma_start = 10, .dma_bytes_per_cycle = 5.5};
  Runner model(Backend::Soc);
  Runner rtl(Backend::Soc, {}, GENERATE(Backend::Rtl, Backend::Cosim));
  for (const Case& known : {cases_of("lightsaber").back(), cases_of("ml-dsa-44").back()}) {
    for (const bool modern : {true, false}) {
      const BoardSettings board{modern, modern, timing, 5};
      CHECK(expect_answer(rtl, known, board).end_to_end_cycles ==
            expect_answer(model, known, board).end_to_end_cycles);
    }
  }
}

}  // namespace
}  // namespace jali::test
