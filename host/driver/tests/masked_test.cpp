// The driver's masked decapsulation, with shares that it is given and with shares that are locked
// in.
#include <jali/builtins.h>
#include <jali/lock.h>

#include "driver/tests/rig.hpp"
#include "reference/ml_kem.hpp"

namespace jali::test {
namespace {

struct MaskedRig : Rig {
  MaskedRig() : Rig({.build = "secure"}) {
    const Bytes coins = noise(3, JALI_ML_KEM_SPLIT_COINS_BYTES(JALI_ML_KEM_512_SK_BYTES));
    REQUIRE(jali_ml_kem_split(shares.data(), keys.sk.data(), keys.sk.size(), coins.data()) ==
            JALI_OK);
  }

  jali_status decaps(const std::uint8_t* given) {
    Bytes ss(32);
    const jali_status status =
        jali_ml_kem_512_decaps_masked(&core, ss.data(), sent.ct.data(), given);
    if (status == JALI_OK) CHECK(ss == sent.ss);
    return status;
  }

  const reference::ml_kem::Parameters& set = reference::ml_kem::kSets[0];
  reference::KeyPair keys = reference::ml_kem::keygen(set, noise(1, 64));
  reference::Encapsulation sent = reference::ml_kem::encaps(set, keys.pk, noise(2, 32)).value();
  Bytes shares = Bytes(JALI_ML_KEM_SHARES_BYTES(JALI_ML_KEM_512_SK_BYTES));
};

// Users keep shares, so their layout must not change.
TEST_CASE("masking: shares that are laid out as the manual says are the key") {
  MaskedRig rig;
  const Bytes& sk = rig.keys.sk;
  Bytes shares(5064);
  for (std::size_t i = 0; i < 512; ++i) {
    const unsigned coefficient = (sk[3 * i / 2] | sk[(3 * i / 2) + 1] << 8) >> (i % 2 * 4);
    const std::size_t at = (i / 256 * 1024) + (i % 2 * 512) + (i % 256 * 2);
    shares[at] = coefficient & 0xFF;
    shares[at + 1] = coefficient >> 8 & 0xF;
  }
  std::copy_n(sk.end() - 32, 32, &shares[2048]);
  std::copy_n(&sk[768], 832, &shares[4224]);
  CHECK(rig.decaps(shares.data()) == JALI_OK);
  rig.sent.ct[0] ^= 1;
  rig.sent.ss = reference::ml_kem::decaps(rig.set, sk, rig.sent.ct).value();
  CHECK(rig.decaps(shares.data()) == JALI_OK);
}

TEST_CASE("masking: a run leaves new shares of the key in the other bank") {
  constexpr std::uint32_t kBank = (2 * 1024) + 64;
  MaskedRig rig;
  rig.core.settings.keep_secrets = true;
  REQUIRE(rig.decaps(rig.shares.data()) == JALI_OK);
  Bytes after;
  for (std::uint32_t at = 0; at < rig.shares.size(); ++at) {
    after.push_back(rig.peek(JALI_WINDOW_BYTES + (at / 4 * 4)) >> (8 * (at % 4)));
  }
  for (std::uint32_t at = 0; at < kBank; at += 8) {
    REQUIRE_FALSE(std::equal(&after[at], &after[at + 8], &after[kBank + at]));
  }
  std::fill_n(after.begin(), kBank, 0);
  CHECK(rig.decaps(after.data()) == JALI_OK);
}

TEST_CASE("masking: no abort loses locked shares") {
  MaskedRig rig;
  const jali_image* image = &jali_ml_kem_512_decaps_masked_image;
  const jali_input key{"shares", source_of(rig.shares)};
  REQUIRE(jali_lock(&rig.core, &image, 1, &key) == JALI_OK);
  for (std::uint64_t cycles = 1500; cycles < 6000; cycles += 41) {
    CAPTURE(cycles);
    rig.core.settings.run_timeout = cycles;
    REQUIRE(rig.decaps(nullptr) == JALI_ERROR_TIMEOUT);
    rig.core.settings.run_timeout = kTimeout;
    REQUIRE(rig.decaps(nullptr) == JALI_OK);
  }
}

TEST_CASE("masking: a key of another size, and a core without it, are refused") {
  MaskedRig rig;
  const Bytes coins(5000);
  for (const std::size_t size : {0, 864, 1631, 1633, 3936}) {
    CHECK(jali_ml_kem_split(rig.shares.data(), coins.data(), size, coins.data()) ==
          JALI_ERROR_ARGUMENT);
  }
  Bytes ss(32);
  Rig plain;
  CHECK(jali_ml_kem_512_decaps_masked(&plain.core, ss.data(), rig.sent.ct.data(),
                                      rig.shares.data()) == JALI_ERROR_UNSUPPORTED);
}

}  // namespace
}  // namespace jali::test
