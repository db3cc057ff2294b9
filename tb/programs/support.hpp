// What the end-to-end tests share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "kat/known_answers.hpp"
#include "reference/bytes.hpp"
#include "reference/hash.hpp"
#include "runtime/builtins.hpp"
#include "runtime/runner.hpp"
#include "tb/catch.hpp"

// These head a body that sees a set's `name`, and make a test case of it for each set, so that
// ctest can spread the sets over the cores.
// clang-format off
#define TEST_EACH_SABER_SET(body, title) \
  JALI_TEST_BODY(body); JALI_SABER_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_DILITHIUM_SET(body, title) \
  JALI_TEST_BODY(body); JALI_DILITHIUM_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_ML_DSA_SET(body, title) \
  JALI_TEST_BODY(body); JALI_ML_DSA_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_ML_KEM_SET(body, title) \
  JALI_TEST_BODY(body); JALI_ML_KEM_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_SIGNATURE_SET(body, title) \
  JALI_TEST_BODY(body); JALI_DILITHIUM_CASES(body, title) JALI_ML_DSA_CASES(body, title) \
  JALI_TEST_BODY(body)
#define TEST_EACH_SET(body, title) \
  JALI_TEST_BODY(body); JALI_SABER_CASES(body, title) JALI_DILITHIUM_CASES(body, title) \
  JALI_TEST_BODY(body)

#define JALI_TEST_BODY(body) void body(const std::string& name)
#define JALI_SABER_CASES(body, title) \
  TEST_CASE("lightsaber: " title) { body("lightsaber"); } \
  TEST_CASE("saber: " title) { body("saber"); } \
  TEST_CASE("firesaber: " title) { body("firesaber"); }
#define JALI_DILITHIUM_CASES(body, title) \
  TEST_CASE("dilithium2: " title) { body("dilithium2"); } \
  TEST_CASE("dilithium3: " title) { body("dilithium3"); } \
  TEST_CASE("dilithium5: " title) { body("dilithium5"); }
#define JALI_ML_DSA_CASES(body, title) \
  TEST_CASE("ml-dsa-44: " title) { body("ml-dsa-44"); } \
  TEST_CASE("ml-dsa-65: " title) { body("ml-dsa-65"); } \
  TEST_CASE("ml-dsa-87: " title) { body("ml-dsa-87"); }
#define JALI_ML_KEM_CASES(body, title) \
  TEST_CASE("ml-kem-512: " title) { body("ml-kem-512"); } \
  TEST_CASE("ml-kem-768: " title) { body("ml-kem-768"); } \
  TEST_CASE("ml-kem-1024: " title) { body("ml-kem-1024"); }
// clang-format on

namespace jali::test {

using reference::Bytes;
using Outputs = std::map<std::string, Bytes>;

inline Bytes noise(std::uint64_t seed, std::size_t length) {
  return reference::shake128(reference::little_endian(seed, 8), length);
}

inline Bytes flipped(Bytes bytes, std::size_t index) {
  bytes.at(index) ^= 1U << index % 8;
  return bytes;
}

// Requires `ok` with just these outputs, and returns the cycles.
inline std::uint32_t expect_ok(const RunResult& result, const Outputs& outputs = {}) {
  INFO(result.message);
  REQUIRE(name_of(result.status) == "ok");
  REQUIRE(result.outputs.size() == outputs.size());
  for (const auto& [output, expected] : outputs) {
    CAPTURE(output);
    const bool as_expected = result.outputs.at(output) == expected;  // too long to print
    REQUIRE(as_expected);
  }
  return result.cycles;
}

inline void expect_invalid(const RunResult& result) {
  INFO(result.message);
  REQUIRE(name_of(result.status) == "invalid");
  REQUIRE(result.outputs.empty());
}

inline void expect_verdict(const RunResult& result, bool valid) {
  if (valid) {
    expect_ok(result);
  } else {
    expect_invalid(result);
  }
}

// Runs a known-answer file in lockstep.
inline void expect_all_pass(std::string_view text, std::size_t cases,
                            std::string_view file = "file") {
  Runner runner(Backend::Cosim);
  const Tally tally = run_known_answers(text, file, runner);
  INFO((tally.failures.empty() ? "" : tally.failures.front()));
  CHECK(tally.failed == 0);
  CHECK(tally.skipped == 0);
  CHECK(tally.passed == cases);
}

}  // namespace jali::test
