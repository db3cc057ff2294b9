// Keys that stay in the core between runs.
#include "driver/tests/sets.hpp"

namespace jali::test {
namespace {

jali_message pure(const Bytes& m) { return jali_pure(m.data(), m.size(), nullptr, 0); }

TEST_CASE("under a resident key, later runs are shorter than a cold one, with the same results") {
  Wide rig(GENERATE(Mode{true, true}, Mode{false, false}));
  for (const SignatureSet& set : signature_sets()) {
    CAPTURE(set.name);
    auto [pk, sk] = make_keys(rig, set);
    const std::vector<Bytes> messages{noise(1, 32), {}, noise(1, 32)};
    std::vector<Bytes> sigs;
    std::vector<std::uint32_t> cold;
    for (const Bytes& m : messages) {
      std::uint8_t* sig = sigs.emplace_back(set.sig).data();
      REQUIRE(jali_sign(&rig.core, set.sign, sig, pure(m), sk.data(), nullptr) == JALI_OK);
      cold.push_back(rig.core.report.cycles);
    }
    jali_key secret = jali_resident_key(set.sign_resident, sk.data());
    for (std::size_t i = 0; i < messages.size(); ++i) {
      Bytes sig(set.sig);
      REQUIRE(jali_sign_resident(&rig.core, &secret, sig.data(), pure(messages[i]), nullptr) ==
              JALI_OK);
      CHECK((sig == sigs[i]));
      CHECK((rig.core.report.cycles < cold[i]) == (i > 0));
      std::ranges::fill(sk, 0xFF);
    }

    REQUIRE(jali_verify(&rig.core, set.verify, sigs[0].data(), set.sig, pure(messages[0]),
                        pk.data()) == JALI_OK);
    const std::uint32_t cold_verify = rig.core.report.cycles;
    jali_key known = jali_resident_key(set.verify_resident, pk.data());
    const auto verify = [&](const Bytes& sig, const Bytes& m) {
      return jali_verify_resident(&rig.core, &known, sig.data(), sig.size(), pure(m));
    };
    const Bytes bad_hints(set.sig, 0xFF);
    CHECK(verify(bad_hints, messages[0]) == JALI_INVALID);
    CHECK(verify(sigs[1], messages[1]) == JALI_OK);
    std::ranges::fill(pk, 0);
    CHECK(verify(sigs[1], messages[0]) == JALI_INVALID);
    CHECK(verify(bad_hints, messages[0]) == JALI_INVALID);
    CHECK(verify({}, messages[0]) == JALI_INVALID);
    CHECK(verify(sigs[0], messages[0]) == JALI_OK);
    CHECK(rig.core.report.cycles < cold_verify);
  }
}

TEST_CASE("a key that has left the core says so, and no other program sees it") {
  Wide rig;
  const SignatureSet set = signature_sets()[0];
  const Bytes sk = make_keys(rig, set).sk;
  const Bytes other_sk = make_keys(rig, set, 2).sk;
  Bytes sig(set.sig);
  const auto sign = [&](jali_key& key) {
    return jali_sign_resident(&rig.core, &key, sig.data(), pure({}), nullptr);
  };
  jali_key key = jali_resident_key(set.sign_resident, sk.data());
  REQUIRE(sign(key) == JALI_OK);
  REQUIRE(sign(key) == JALI_OK);
  const Bytes expected = sig;

  SECTION("a wipe") { CHECK(jali_wipe(&rig.core) == JALI_OK); }
  SECTION("a wipe from outside") {
    rig.poke(JALI_REG_COMMAND, JALI_COMMAND_WIPE);
    CHECK(rig.await_irq(2000));
  }
  SECTION("a reset") { rig.reset_core(); }
  SECTION("a new start") { CHECK(jali_init(&rig.core, &rig.platform, kTimeout) == JALI_OK); }
  SECTION("loading another program") { CHECK(jali_load(&rig.core, rig.image.get()) == JALI_OK); }
  SECTION("another program") {
    const jali_output output{"spoils", sig.data(), 2000};
    const jali_job job{nullptr, 0, &output, 1, JALI_NO_SECRETS};
    CHECK(jali_run(&rig.core, Image(".output spoils, 2000\nhalt ok").get(), &job) == JALI_OK);
    CHECK(is_zero({sig.data(), 2000}));
  }
  SECTION("another key") {
    jali_key other = jali_resident_key(set.sign_resident, other_sk.data());
    CHECK(sign(other) == JALI_OK);
    CHECK(sign(key) == JALI_ERROR_NOT_RESIDENT);
    CHECK(sign(other) == JALI_OK);
    CHECK((sig == dilithium::sign(set.parameters(), other_sk, {}).sig));
  }
  SECTION("a time-out") {
    rig.core.settings.run_timeout = 100;
    CHECK(sign(key) == JALI_ERROR_TIMEOUT);
    CHECK(rig.is_clean());
    rig.core.settings.run_timeout = kTimeout;
  }
  CHECK(sign(key) == JALI_ERROR_NOT_RESIDENT);
  key = jali_resident_key(set.sign_resident, sk.data());
  REQUIRE(sign(key) == JALI_OK);
  CHECK((sig == expected));
}

TEST_CASE("a malformed key, or an image that keeps none, does not become resident") {
  Wide rig;
  const Bytes ones(JALI_DILITHIUM2_SK_BYTES, 0xFF);
  Bytes sig(JALI_DILITHIUM2_SIG_BYTES);
  jali_key key = jali_resident_key(&jali_dilithium2_sign_resident_image, ones.data());
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK(jali_sign_resident(&rig.core, &key, sig.data(), pure({}), nullptr) == JALI_INVALID);
    CHECK(rig.is_clean());
  }
  key = jali_resident_key(&jali_dilithium2_sign_image, ones.data());
  CHECK(jali_sign_resident(&rig.core, &key, sig.data(), pure({}), nullptr) == JALI_ERROR_ARGUMENT);
}

}  // namespace
}  // namespace jali::test
