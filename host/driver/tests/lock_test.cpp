// The driver on a core with the lock.
#include <jali/lock.h>

#include "driver/tests/rig.hpp"

namespace jali::test {
namespace {

constexpr std::string_view kLayout = ".input key, 301\n.input how, 1\n.output tag, 203\n";

// Hashes the key, unless `how` makes it refuse or spin.
std::string keyed(std::string_view hash) {
  return std::string(kLayout) + std::string(hash) + R"(
    absorb key
    squeeze tag
    load r1, how
spin:
    beq r1, 2, spin
    beq r1, 1, refuse
    halt ok
refuse:
    halt invalid)";
}

struct LockedRig : Rig {
  explicit LockedRig(Mode mode = {}) : Rig({mode.dma, mode.interrupt, false, "secure"}) {}

  jali_status lock() {
    const jali_input secret{"key", source_of(key)};
    return jali_lock(&core, images.data(), images.size(), &secret);
  }

  jali_status run(const jali_image* which, std::uint8_t how = 0) {
    const jali_input input{"how", jali_bytes(&how, 1)};
    output = {"tag", tag.data(), tag.size()};
    const jali_job job{&input, 1, &output, 1, 0};
    return jali_run(&core, which, &job);
  }

  void expect_both_to_work() {
    REQUIRE(run(images[0]) == JALI_OK);
    CHECK(tag == reference::shake256(key, tag.size()));
    REQUIRE(run(images[1]) == JALI_OK);
    CHECK(tag == reference::shake128(key, tag.size()));
  }

  Image first{keyed("shake256")};
  Image second{keyed("clear\nshake128")};
  std::array<const jali_image*, 2> images{first.get(), second.get()};
};

TEST_CASE("a locked key outlasts every ending, and serves a later context") {
  LockedRig rig(each_mode());
  REQUIRE(rig.lock() == JALI_OK);
  rig.expect_both_to_work();
  CHECK(rig.run(rig.images[0], 1) == JALI_INVALID);
  rig.core.settings.run_timeout = 2000;
  CHECK(rig.run(rig.images[0], 2) == JALI_ERROR_TIMEOUT);
  CHECK(jali_wipe(&rig.core) == JALI_OK);
  rig.expect_both_to_work();

  REQUIRE(jali_init(&rig.core, &rig.platform, kTimeout) == JALI_OK);
  CHECK(rig.core.hardware.locked);
  CHECK(rig.run(rig.images[0]) == JALI_ERROR_LOCKED);
  const std::array swapped{rig.images[1], rig.images[0]};
  CHECK(jali_attach(&rig.core, swapped.data(), 2, "key") == JALI_ERROR_LOCKED);
  REQUIRE(jali_attach(&rig.core, rig.images.data(), 2, "key") == JALI_OK);
  rig.expect_both_to_work();
}

TEST_CASE("outputs that overlap cannot hide a buffer between them") {
  LockedRig rig;
  Image hiding(".output a, 32\n.output again = a\n.buffer hidden, 32\n.output b, 32\nhalt ok");
  Image backwards(".output b, 32, at=32\n.output a, 20, at=0\n.output again = a\nhalt ok");
  const jali_image* image = hiding.get();
  CHECK(jali_lock(&rig.core, &image, 1, nullptr) == JALI_ERROR_ARGUMENT);
  image = backwards.get();
  CHECK(jali_lock(&rig.core, &image, 1, nullptr) == JALI_OK);
}

TEST_CASE("a locked core is asked for nothing that it would refuse") {
  LockedRig rig;
  CHECK(jali_attach(&rig.core, rig.images.data(), 2, "key") == JALI_ERROR_NOT_RESIDENT);
  REQUIRE(rig.lock() == JALI_OK);
  CHECK(rig.lock() == JALI_ERROR_LOCKED);
  CHECK(jali_load(&rig.core, rig.image.get()) == JALI_ERROR_LOCKED);
  for (int i = 0; i < 2 * JALI_KNOWN_PROGRAMS; ++i) {
    CHECK(rig.run(Image(keyed("set r2, " + std::to_string(i) + "\nshake256")).get()) ==
          JALI_ERROR_LOCKED);
  }
  rig.expect_both_to_work();
}

TEST_CASE("a locked signer takes no other key") {
  LockedRig rig;
  Bytes pk(JALI_ML_DSA_44_PK_BYTES);
  Bytes sk(JALI_ML_DSA_44_SK_BYTES);
  Bytes expected(JALI_ML_DSA_44_SIG_BYTES);
  Bytes sig = expected;
  const jali_message message = jali_pure(rig.key.data(), rig.key.size(), nullptr, 0);
  const jali_image* signer = &jali_ml_dsa_44_sign_hardened_image;
  REQUIRE(jali_ml_dsa_44_keygen(&rig.core, pk.data(), sk.data(), rig.key.data()) == JALI_OK);
  REQUIRE(jali_sign(&rig.core, &jali_ml_dsa_44_sign_image, expected.data(), message, sk.data(),
                    nullptr) == JALI_OK);
  const jali_input key{"sk", source_of(sk)};
  REQUIRE(jali_lock(&rig.core, &signer, 1, &key) == JALI_OK);
  CHECK(jali_sign(&rig.core, signer, sig.data(), message, sk.data(), nullptr) == JALI_ERROR_LOCKED);
  REQUIRE(jali_sign(&rig.core, signer, sig.data(), message, nullptr, nullptr) == JALI_OK);
  CHECK(sig == expected);

  // Its second pass must see the same message.
  jali_message changing = message;
  std::uint8_t reads = 0;
  changing.source = {nullptr, 8,
                     [](void* count, std::uint8_t* buffer, std::size_t size) {
                       std::fill_n(buffer, size, ++*static_cast<std::uint8_t*>(count));
                       return true;
                     },
                     &reads};
  jali_allow_rewind(&rig.core, [](void*) { return true; });
  CHECK(jali_sign(&rig.core, signer, sig.data(), changing, nullptr, nullptr) == JALI_INVALID);
}

TEST_CASE("a layout that would open private memory is not locked") {
  LockedRig rig;
  const std::string source =
      GENERATE(".input how, 1\n.input key, 301\n.output tag, 203",
               ".input key, 301\n.output tag, 203\n.input how, 1",
               ".input key, 301\n.input how, 1\n.output tag, 64",
               ".input key, 301\n.input how, 1\n.output tag, 32\n.buffer b, 32\n.output t, 139",
               ".input key, 301\n.input how, 1\n.output tag, 203, piecewise");
  Image other(source + "\nhalt ok");
  rig.images[1] = other.get();
  CHECK(rig.lock() == JALI_ERROR_ARGUMENT);
  CHECK(rig.peek(JALI_REG_LOCKED) == 0);

  Rig open;
  CHECK(jali_lock(&open.core, rig.images.data(), 1, nullptr) == JALI_ERROR_UNSUPPORTED);
}

TEST_CASE("an alert at any access gives its error, and no output") {
  const Mode mode = each_mode();
  for (unsigned moment = 1;; moment += 1 + (moment / 12)) {
    CAPTURE(moment);
    LockedRig rig(mode);
    REQUIRE(rig.lock() == JALI_OK);
    rig.core.settings = {
        .run_timeout = 3000, .bus_timeout = 3000, .serial = false, .keep_secrets = true};
    rig.accesses = 0;
    bool raised = false;
    bool has_verdict = false;
    const auto count = [&](std::uint32_t offset) {
      has_verdict |= offset == JALI_REG_VERDICT;
      if (rig.accesses == moment && !has_verdict) {
        rig.zeroize();
        raised = true;
      }
      return true;
    };
    rig.on_read = [&](std::uint32_t offset, std::uint32_t& /*value*/) { count(offset); };
    rig.on_write = [&](std::uint32_t offset, std::uint32_t /*value*/) { return count(offset); };
    const jali_status status = rig.run(rig.images[0]);
    REQUIRE(status == (raised ? JALI_ERROR_ALERT : JALI_OK));
    if (!raised) break;
    CHECK(is_zero(rig.tag));
    CHECK(jali_init(&rig.core, &rig.platform, kTimeout) == JALI_ERROR_ALERT);
  }
}

}  // namespace
}  // namespace jali::test
