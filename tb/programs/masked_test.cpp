// Masked decapsulation, against the reference. Each run has other shares and other entropy.
#include "reference/ml_kem.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;

namespace {

TEST_EACH_ML_KEM_SET(masked_decaps, "masking changes no secret, accepted or rejected") {
  namespace kem = reference::ml_kem;
  const kem::Parameters& set = *kem::find(name);
  const Program& program = builtin(name + "-decaps-masked");
  Runner runner(secure_core());
  for (unsigned seed = 0; seed < 6; ++seed) {
    const auto [pk, sk] = kem::keygen(set, noise(seed, 64));
    const Bytes ct = kem::encaps(set, pk, noise(100 + seed, 32)).value().ct;
    // The lowest bit of a field moves it to the next interval. Each row gets its turn.
    Bytes tampered = ct;
    tampered.at(seed % (set.k + 1) * 32 * set.du) ^= 1;
    for (const Bytes& each : {ct, tampered}) {
      const std::uint32_t cycles =
          expect_ok(runner.run(program, {{"sk", sk}, {"ct", each}}, {.locked = seed == 0}),
                    {{"ss", kem::decaps(set, sk, each).value()}});
      if (set.k == 3) CHECK(cycles <= 20'000);
    }
    if (seed == 0)
      expect_invalid(runner.run(program, {{"sk", flipped(sk, sk.size() - 40)}, {"ct", ct}}));
  }
}

// A bound that is off by one would reject some honest ciphertexts, or accept a field's neighbour.
TEST_EACH_ML_KEM_SET(masked_bounds, "masking keeps the bounds of every compressed field") {
  namespace kem = reference::ml_kem;
  const kem::Parameters& set = *kem::find(name);
  Runner runner(make_model(nullptr, *isa::find_build("secure")));
  const auto [pk, sk] = kem::keygen(set, noise(1, 64));
  for (unsigned seed = 0; seed < 150; ++seed) {
    Bytes ct = kem::encaps(set, pk, noise(seed, 32)).value().ct;
    const unsigned field = seed * 37 % 256;
    const std::size_t bit =
        seed % 3 == 1 ? field * set.du : (256 * set.k * set.du) + (field * set.dv);
    if (seed % 3 != 0) ct.at(bit / 8) ^= 1U << (bit % 8);
    expect_ok(runner.run(builtin(name + "-decaps-masked"), {{"sk", sk}, {"ct", ct}}),
              {{"ss", kem::decaps(set, sk, ct).value()}});
  }
}

}  // namespace
