// Which programs stay in the core, and how the driver knows an image again.
#include <string>

#include "driver/tests/rig.hpp"

namespace jali::test {
namespace {

// Has `words` instructions, and gives `mark` only if its first and its last are in place.
Image marker(unsigned words, unsigned mark) {
  return Image(".output mark, 1\nset r1, " + std::to_string(mark) + "\njump last\n.for I, " +
               std::to_string(words - 4) +
               "\nhalt invalid\n.endfor\nlast: fill mark, r1, 1\nhalt ok\n");
}

jali_status run_marker(Rig& rig, Image& image, unsigned mark) {
  std::uint8_t seen = 0;
  const jali_output output{"mark", &seen, 1};
  const jali_job job{nullptr, 0, &output, 1, JALI_NO_SECRETS};
  const jali_status status = jali_run(&rig.core, image.get(), &job);
  REQUIRE(seen == (status == JALI_OK ? mark : 0));
  return status;
}

void push_out_all(Rig& rig) {
  for (unsigned words = 0; words <= rig.core.hardware.program_words; words += 512) {
    Image other = marker(512, 200 + (words / 512));
    REQUIRE(jali_load(&rig.core, other.get()) == JALI_OK);
  }
}

TEST_CASE("init finds what each build has, and what the first release lacks") {
  for (const isa::Build& build : isa::builds()) {
    const Rig rig({.build = build.name});
    CHECK(rig.core.hardware.has_program_base);
    CHECK(rig.core.hardware.build == build.id);
    CHECK(rig.core.hardware.features == build.features);
    CHECK(rig.core.hardware.program_words == build.program_words);
  }
  Rig first({.first_release = true});
  CHECK_FALSE(first.core.hardware.has_program_base);
  CHECK(first.core.hardware.features == 0);
  CHECK(first.core.hardware.program_words == 512);
  first.expect_working();
}

TEST_CASE("a program is loaded only when it changes, even in place") {
  Mode mode = each_mode();
  mode.first_release = GENERATE(false, true);
  Rig rig(mode);
  rig.expect_working();
  CHECK((rig.program_writes == 0) == (mode.dma && !mode.first_release));
  CHECK(rig.has_loaded());
  rig.image.bytes = Bytes(rig.image.bytes);
  rig.expect_working();
  CHECK_FALSE(rig.has_loaded());

  std::string source(kKeyedHash);
  const Image other(source.replace(source.find("halt ok"), 7, "halt invalid"));
  std::ranges::copy(other.bytes, rig.image.bytes.begin());
  CHECK(rig.hash({}) == JALI_INVALID);
  CHECK(rig.has_loaded());
}

TEST_CASE("alternating encapsulation and signing loads no program after the first pair") {
  for (const isa::Build& build : isa::builds()) {
    CAPTURE(build.name);
    Rig rig({.build = build.name});
    const Bytes seed = noise(1, 64);
    Bytes ek(JALI_ML_KEM_768_PK_BYTES);
    Bytes ct(JALI_ML_KEM_768_CT_BYTES);
    Bytes pk(JALI_ML_DSA_65_PK_BYTES);
    Bytes sk(JALI_ML_DSA_65_SK_BYTES);
    Bytes sig(JALI_ML_DSA_65_SIG_BYTES);
    Bytes ss(32);
    REQUIRE(jali_ml_kem_768_keygen(&rig.core, ek.data(), sk.data(), seed.data()) == JALI_OK);
    REQUIRE(jali_ml_dsa_65_keygen(&rig.core, pk.data(), sk.data(), seed.data()) == JALI_OK);
    for (int pair = 0; pair < 3; ++pair) {
      REQUIRE(jali_ml_kem_768_encaps(&rig.core, ct.data(), ss.data(), ek.data(), seed.data()) ==
              JALI_OK);
      REQUIRE(jali_ml_dsa_65_sign(&rig.core, sig.data(), ct.data(), 32, nullptr, 0, sk.data(),
                                  nullptr) == JALI_OK);
      CHECK(rig.has_loaded() == (pair == 0));
    }
    CHECK(jali_ml_dsa_65_verify(&rig.core, sig.data(), sig.size(), ct.data(), 32, nullptr, 0,
                                pk.data()) == JALI_OK);
  }
}

TEST_CASE("in any order of programs each runs its own code, and the last two both stay") {
  const auto [dma, build] = GENERATE(
      table<bool, std::string_view>({{true, "standard"}, {false, "standard"}, {true, "fast"}}));
  Rig rig({.dma = dma, .build = build});
  rig.dma.max_transfer = 256;
  Dice dice(1);
  std::vector<Image> images;
  images.reserve(2 * JALI_KNOWN_PROGRAMS);
  for (unsigned mark = 0; mark < 2 * JALI_KNOWN_PROGRAMS; ++mark) {
    images.push_back(marker(dice.edgy(5, mark % 2 == 0 ? 512 : 60), mark));
  }
  for (int round = 0; round < 150; ++round) {
    const unsigned choices = dice.one_in(2) ? 6 : images.size();
    const std::array pair{dice.below(choices), dice.below(choices)};
    CAPTURE(round, pair);
    for (const unsigned mark : pair) REQUIRE(run_marker(rig, images[mark], mark) == JALI_OK);
    rig.has_loaded();
    for (const unsigned mark : pair) REQUIRE(run_marker(rig, images[mark], mark) == JALI_OK);
    REQUIRE_FALSE(rig.has_loaded());
  }
}

TEST_CASE("damage to a known image shows within a few calls, and before its code runs") {
  Mode mode = each_mode();
  mode.first_release = GENERATE(false, true);
  Rig rig(mode);
  Image image = marker(500, 7);
  REQUIRE(run_marker(rig, image, 7) == JALI_OK);
  std::uint8_t& victim = image.bytes[image.bytes.size() - 100];

  SECTION("while the core holds the good code") {
    victim ^= 1U;
    unsigned calls = 0;
    while (run_marker(rig, image, 7) == JALI_OK) REQUIRE(++calls <= image.bytes.size() / 256);
  }
  SECTION("when it is loaded again") {
    push_out_all(rig);
    victim ^= 1U;
    rig.on_write = [](auto offset, auto value) {
      REQUIRE((offset != JALI_REG_COMMAND || value != JALI_COMMAND_RUN));
      return true;
    };
  }
  SECTION("in jali_load") {
    victim ^= 1U;
    CHECK(jali_load(&rig.core, image.get()) == JALI_ERROR_IMAGE);
  }
  CHECK(run_marker(rig, image, 7) == JALI_ERROR_IMAGE);
  CHECK(std::string(rig.core.report.detail) == "its checksum does not match");

  rig.on_write = nullptr;
  victim ^= 1U;
  CHECK(run_marker(rig, image, 7) == JALI_OK);
}

TEST_CASE("code that is damaged on its way, or stops coming, is not run and is sent again") {
  Rig rig;
  Image image = marker(50, 7);
  SECTION("damaged") {
    rig.on_write = [&](auto offset, auto value) {
      if (offset == JALI_REG_COMMAND && value == JALI_COMMAND_LOAD_PROGRAM) rig.dma.buffer[3] ^= 1U;
      return true;
    };
  }
  SECTION("stopped") {
    rig.on_status = [&](jali_dma_status& status) {
      if (rig.program_transfers > 2) status = JALI_DMA_FAILED;
    };
  }
  CHECK(run_marker(rig, image, 7) == JALI_ERROR_DMA);
  CHECK(jali_load(&rig.core, image.get()) == JALI_ERROR_DMA);
  rig.on_write = nullptr;
  rig.on_status = nullptr;
  CHECK(run_marker(rig, image, 7) == JALI_OK);
}

}  // namespace
}  // namespace jali::test
