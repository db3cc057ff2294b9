// The hardened programs, on the model of `secure`. `./dev builds` runs their known answers on its
// RTL.
#include "assembler/checker.hpp"
#include "reference/dilithium.hpp"
#include "reference/ml_dsa.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;

namespace {

// Runs a built-in program on both builds, the secure one locked.
struct BothForms {
  RunResult run(const std::string& name, const Inputs& inputs) {
    RunResult expected = plain.run(builtin(name), inputs);
    const RunResult result = secure.run(builtin(name), inputs, {.locked = true});
    INFO(result.message);
    REQUIRE(result.status == expected.status);
    REQUIRE((result.outputs == expected.outputs));
    CHECK(result.cycles > expected.cycles);
    plain_cycles += expected.cycles;
    hardened_cycles += result.cycles;
    return expected;
  }

  Runner plain{Backend::Model};
  Runner secure{make_model(nullptr, *isa::find_build("secure"))};
  std::uint64_t plain_cycles = 0;
  std::uint64_t hardened_cycles = 0;
};

TEST_EACH_ML_KEM_SET(hardened_decaps, "hardened decapsulation gives the plain one's bytes") {
  BothForms both;
  const Outputs keys = both.plain.run(builtin(name + "-keygen"), {{"coins", noise(1, 64)}}).outputs;
  const Bytes& sk = keys.at("sk");
  const Bytes ct =
      both.plain.run(builtin(name + "-encaps"), {{"pk", keys.at("pk")}, {"coins", noise(2, 32)}})
          .outputs.at("ct");
  for (const Bytes& each : {ct, flipped(ct, 0), flipped(ct, ct.size() - 1)}) {
    REQUIRE(both.run(name + "-decaps", {{"sk", sk}, {"ct", each}}).status == Status::Ok);
  }
  CHECK(both.hardened_cycles * 10 <= both.plain_cycles * 16);
  expect_invalid(both.secure.run(builtin(name + "-decaps"),
                                 {{"sk", flipped(sk, sk.size() - 40)}, {"ct", ct}}));
  CHECK(check_program(hardened_builtin(name + "-decaps")).diagnostics.empty());
}

TEST_EACH_ML_DSA_SET(hardened_signatures, "hardened signatures and verdicts are the plain ones") {
  BothForms both;
  const Outputs keys = both.plain.run(builtin(name + "-keygen"), {{"seed", noise(1, 32)}}).outputs;
  const std::vector<Inputs> messages{{{"msg", noise(2, 500)}, {"ctx", noise(3, 9)}},
                                     {{"msg", Bytes()}},
                                     {{"mprime", noise(4, 3)}},
                                     {{"mu", noise(5, 64)}}};
  for (const Inputs& message : messages) {
    Inputs signing = message;
    signing.insert({{"sk", keys.at("sk")}, {"rnd", noise(6, 32)}});
    const Bytes sig = both.run(name + "-sign", signing).outputs.at("sig");
    for (const Bytes& each : {sig, flipped(sig, 100)}) {
      Inputs verifying = message;
      verifying.insert({{"pk", keys.at("pk")}, {"sig", each}});
      expect_verdict(both.run(name + "-verify", verifying), each == sig);
    }
  }
  CHECK(check_program(hardened_builtin(name + "-sign")).diagnostics.empty());
  CHECK(check_program(hardened_builtin(name + "-verify")).diagnostics.empty());
}

}  // namespace
