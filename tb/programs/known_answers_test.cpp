// The published known answers, rebuilt from their generator, and the tally that reports on them.
#include "kat/known_answers.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <map>
#include <memory>
#include <string>

#include "kat/rsp_writer.hpp"
#include "model/device.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;

namespace {

// Of the files that the Saber and CRYSTALS teams published.
std::string published_sha256(const std::string& set) {
  const std::map<std::string, std::string> digests{
      {"lightsaber", "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347"},
      {"saber", "4066d962d8e71dad0b389d321771dd509cd273ec266e032029995516fb351053"},
      {"firesaber", "f1cbf649d410da9fdb32dfeb7963b2b6e91c199c3e7208ed487116aa1462978a"},
      {"dilithium2", "38ed991c5ca11e39ab23945ca37af89e059d16c5474bf8ba96b15cb4e948af2a"},
      {"dilithium3", "8196b32212753f525346201ffec1c7a0a852596fa0b57bd4e2746231dab44d55"},
      {"dilithium5", "7ded97a6e6c809b43b54c248171d7504fa6a0cab651bf288bb00034782667481"},
  };
  return digests.at(set);
}

std::string sha256(const std::string& text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

// Changes the last digit of the first field of that name.
std::string spoiled(std::string text, const std::string& field) {
  char& digit = text.at(text.find('\n', text.find("\n" + field + " = ") + 1) - 1);
  digit = digit == '0' ? '1' : '0';
  return text;
}

TEST_EACH_SET(published_file, "the published known answers pass in lockstep") {
  const std::string text = kat::reference_rsp(name);
  REQUIRE(sha256(text) == published_sha256(name));
  expect_all_pass(text, 100);
}

TEST_CASE("the first published answer of Saber and of Dilithium passes on every build") {
  expect_all_pass(kat::reference_rsp(GENERATE("saber", "dilithium3"), 1), 1);
}

TEST_CASE("every hash agrees with OpenSSL on messages of 0 to 300 bytes") {
  using reference::ByteView;
  const std::map<std::string, Bytes (*)(ByteView)> hashes{
      {"SHA3-256", reference::sha3_256},
      {"SHA3-512", reference::sha3_512},
      {"SHAKE128", [](ByteView m) { return reference::shake128(m, 169); }},
      {"SHAKE256", [](ByteView m) { return reference::shake256(m, 137); }},
  };
  std::string text;
  for (const auto& [title, hash] : hashes) {
    text += fmt::format("# {}\n[Outputlen = {}]\n", title, 8 * hash({}).size());
    for (std::size_t length = 0; length <= 300; ++length) {
      const Bytes message = noise(length, length);
      text +=
          fmt::format("Len = {}\nMsg = {:02x}\n{} = {:02x}\n", 8 * length, fmt::join(message, ""),
                      title.starts_with("SHAKE") ? "Output" : "MD", fmt::join(hash(message), ""));
    }
  }
  expect_all_pass(text, 4 * 301);
}

TEST_CASE("a wrong answer in any field fails its case and no other") {
  const auto [set, field, complaint] = GENERATE(table<std::string, std::string, std::string>({
      {"lightsaber", "seed", "lightsaber-keygen: pk has "},
      {"lightsaber", "pk", "lightsaber-keygen: pk has "},
      {"lightsaber", "sk", "lightsaber-keygen: sk has "},
      {"lightsaber", "ct", "lightsaber-encaps: ct has "},
      {"lightsaber", "ss", "lightsaber-decaps: ss has "},
      {"dilithium2", "pk", "dilithium2-keygen: pk has "},
      {"dilithium2", "sk", "dilithium2-keygen: sk has "},
      {"dilithium2", "msg", "dilithium2-sign: sig has "},
      {"dilithium2", "sm", "dilithium2-verify: invalid"},
  }));
  CAPTURE(set, field);
  Runner runner(Backend::Model);
  const Tally tally = run_known_answers(spoiled(kat::reference_rsp(set, 2), field), "f", runner);
  CHECK(tally.passed == 1);
  CHECK(tally.failed == 1);
  CHECK(tally.faults == 0);
  REQUIRE(tally.failures.size() == 1);
  CHECK_THAT(tally.failures[0], Catch::Matchers::StartsWith("f:3: "));
  CHECK(tally.failures[0].find(complaint) != std::string::npos);
}

TEST_CASE("skipped cases are counted and explained, and progress covers them") {
  const std::string text =
      "# SHAKE128\n[Outputlen = 16]\n"
      "Len = 0\nMsg = 00\nOutput = 7f9c\n"
      "Len = 1\nMsg = 01\nOutput = 0000\n"
      "Len = 0\nMsg = 00\nOutput = 7f9d\n";
  Runner runner(Backend::Model);
  std::string progress;
  const Tally tally = run_known_answers(
      text, "f", runner,
      [&](std::size_t done, std::size_t total) { progress += fmt::format("{}/{} ", done, total); });
  CHECK(progress == "0/3 1/3 2/3 3/3 ");
  CHECK(tally.passed == 1);
  CHECK(tally.skipped == 1);
  CHECK(tally.skips ==
        std::vector<std::string>{"f:6: the case is bit-oriented, and the core hashes whole bytes"});
  CHECK(tally.failures ==
        std::vector<std::string>{"f:9: SHAKE128: digest has 9c at byte 1 where the file has 9d"});
}

TEST_CASE("a fault is told apart from a wrong answer") {
  struct DeadCore : Device {
    PortOutputs tick(const PortInputs& /*inputs*/, CycleTrace* /*trace*/) override { return {}; }
  };
  Runner runner(std::make_unique<DeadCore>());
  const Tally tally = run_known_answers(kat::reference_rsp("lightsaber", 1), "f", runner);
  CHECK(tally.failed == 1);
  CHECK(tally.faults == 1);
  REQUIRE(tally.failures.size() == 1);
  CHECK_THAT(tally.failures[0], Catch::Matchers::StartsWith("f:3: lightsaber-keygen: fault: "));
}

}  // namespace
