// Reading and writing known-answer files. Running them is tested in tb/programs.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "kat/cases.hpp"
#include "kat/drbg.hpp"
#include "kat/rsp_writer.hpp"
#include "sim/errors.hpp"
#include "tb/catch.hpp"

using jali::kat::Bytes;
using jali::kat::Case;
using jali::kat::read_cases;
using jali::kat::reference_rsp;

namespace {

std::string hex(const Bytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string error_of(std::string_view text) {
  try {
    read_cases(text, "f");
  } catch (const jali::UsageError& error) {
    return replaced(error.what(), jali::kat::kWhatIsRead, "KINDS");
  }
  return "no error";
}

// Everything but the line numbers.
std::string meaning_of(std::string_view text) {
  std::string meaning;
  for (const Case& known : read_cases(text, "f")) {
    meaning += known.skip_reason;
    for (const auto& step : known.steps) {
      meaning += step.program;
      for (const auto& [name, input] : step.inputs)
        meaning += " " + name + "=" + hex(*input.bytes());
      for (const auto& [name, output] : step.outputs) meaning += " " + name + "=" + hex(output);
    }
    meaning += ";";
  }
  return meaning;
}

constexpr std::string_view kShake =
    "# SHAKE256 VariableOut\n[Input Length = 8]\n"
    "COUNT = 0\nOutputlen = 16\nMsg = ab\nOutput = 0102\n\n"
    "COUNT = 1\nOutputlen = 24\nMsg = cd\nOutput = 030405\n";

}  // namespace

TEST_CASE("the generator gives the published draws") {
  const std::vector<Case> cases = read_cases(reference_rsp("saber", 1), "f");
  const std::string keygen = hex(*cases[0].steps[0].inputs.at("coins").bytes());
  CHECK(keygen.substr(0, 8) == "7c9935a0");
  CHECK(keygen.substr(64, 8) == "8626ed79");
  CHECK(keygen.substr(128, 8) == "147c03f7");
  CHECK(hex(*cases[0].steps[1].inputs.at("coins").bytes()).substr(0, 8) == "c82ce050");
}

TEST_CASE("lines may end in LF, CR LF or CR") {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    std::string text;
    for (const char c : reference_rsp("lightsaber", 2)) text += c == '\n' ? end : std::string{c};
    const std::vector<Case> cases = read_cases(text, "f");
    REQUIRE(cases.size() == 2);
    CHECK(cases[1].place == "f:10");
  }
}

TEST_CASE("the set is told from the sizes, whatever the title") {
  for (const std::string set :
       {"lightsaber", "saber", "firesaber", "dilithium2", "dilithium3", "dilithium5"}) {
    const std::string text = reference_rsp(set, 2);
    const std::vector<Case> cases = read_cases("# Other" + text.substr(text.find('\n')), "f");
    REQUIRE(cases.size() == 2);
    CHECK(cases[0].place == "f:3");
    REQUIRE(cases[1].steps.size() == 3);
    CHECK(cases[1].steps[0].program == set + "-keygen");
  }
  CHECK_THROWS_AS(reference_rsp("kyber"), jali::UsageError);
}

TEST_CASE("layout does not change a file's meaning") {
  const std::string text = reference_rsp(GENERATE("lightsaber", "dilithium2"), 2);
  const std::string meaning = meaning_of(text);
  CHECK(meaning_of(replaced(text, "\n", "\r\n")) == meaning);
  CHECK(meaning_of("\xEF\xBB\xBF" + text) == meaning);
  CHECK(meaning_of("# cl\xE9 " + text) == meaning);
  CHECK(meaning_of(replaced(text, " = ", "\t=\t ")) == meaning);
  CHECK(meaning_of(replaced(text, " = ", "=")) == meaning);
  CHECK(meaning_of(replaced(text, "\n", " \t\n\n\t")) == meaning);
  CHECK(meaning_of(replaced(text, "\n\n", "\n")) == meaning);
  CHECK(meaning_of(text.substr(0, text.size() - 2)) == meaning);

  std::string lower = text;
  std::ranges::transform(text, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  CHECK(meaning_of(lower) == meaning);
}

TEST_CASE("a file cut anywhere inside a case is called truncated") {
  const std::string text =
      GENERATE(reference_rsp("lightsaber", 2), reference_rsp("dilithium2", 2), std::string(kShake));
  const std::size_t start = text.rfind("\n\n", text.size() - 3) + 2;
  const std::size_t end = text.find_last_not_of('\n');
  for (std::size_t length = start + 1; length <= end; ++length) {
    // The middle of a long value is all alike.
    const bool near_edge = length - text.rfind('\n', length) < 16 || end - length < 16;
    if (!near_edge && length % 101 != 0) continue;
    const std::string error = error_of(text.substr(0, length));
    CAPTURE(length, error);
    REQUIRE(error.find("the file is truncated") != std::string::npos);
  }
}

TEST_CASE("errors name the file, the line and the cause") {
  const std::string kem = reference_rsp("lightsaber", 2);
  CHECK(error_of("") == "f: the file holds no case");
  CHECK(error_of("# Saber\n\n[L = 256]\n") == "f: the file holds no case");
  CHECK(error_of("\xFF\xFE#").starts_with("f:1: the text is not UTF-8"));
  CHECK(error_of("\n<vsId>1</vsId>") ==
        "f:2: expected 'name = value', as in a NIST .rsp file; KINDS");
  CHECK(error_of("[L = 256\n") == "f:1: the '[' is not closed");
  CHECK(error_of("a = 1\n") == "f:1: the case is of no known kind; KINDS");
  CHECK(error_of("count = 0\nmlen = 1\nclen = 1\n") == "f:1: the case has no 'seed'; KINDS");
  CHECK(error_of(replaced(kem, "sk = ", "sk = 0g")) ==
        "f:6: character 2 of 'sk' is not a hex digit");
  CHECK(error_of(replaced(kem, "sk = ", "sk = 0")) == "f:6: 'sk' has an odd number of hex digits");
  CHECK(error_of(replaced(kem, "ss = ", "ss = 00")) == "f:8: 'ss' has 33 bytes, not 32");
  CHECK(error_of(replaced(kem, "seed = ", "seed = 00")) == "f:4: 'seed' has 49 bytes, not 48");
  CHECK(error_of(replaced(kem, "ct = ", "# ")) == "f:3: the case has no 'ct'");
  CHECK(error_of("count = 0\nseed = 00\npk =\nsk =\nct =\nss =\n") ==
        "f:1: 'pk' is empty: this may be a request (.req) file, which holds no answers");

  const std::string signatures = reference_rsp("dilithium2", 2);
  CHECK(error_of(replaced(signatures, "\nmlen = 33", "\nmlen = 32")) ==
        "f:6: 'msg' has 33 bytes, not 32");
  for (const std::string number : {"-33", "0x21", "", "99999999999999999999999"}) {
    CHECK(error_of(replaced(signatures, "\nmlen = 33", "\nmlen = " + number)) ==
          "f:5: 'mlen' is not a decimal number in range");
  }
}

TEST_CASE("sizes that fit no set suggest another version") {
  CHECK(error_of(replaced(reference_rsp("saber", 1), "pk = ", "pk = 00")) ==
        "f:3: no built-in set has a pk of 993 bytes, an sk of 2304 and a ct of 1088, so the "
        "file may be of another version or scheme; KINDS");
  CHECK(error_of(replaced(reference_rsp("dilithium2", 1), "sk = ", "sk = " + hex(Bytes(16)))) ==
        "f:3: no built-in set has a pk of 1312 bytes, an sk of 2544 and a signature of "
        "2420, so the file may be of another version or scheme; KINDS");
}

TEST_CASE("a hash is told from a comment, or else from a section") {
  CHECK(meaning_of(kShake) == "SHAKE256 msg=ab digest=0102;SHAKE256 msg=cd digest=030405;");
  const std::string digest = hex(Bytes(32, 7));
  CHECK(meaning_of("[L = 256]\nLen = 0\nMsg = 00\nMD = " + digest) ==
        "SHA3-256 msg= digest=" + digest + ";");
  CHECK(meaning_of("[Outputlen = 256]\nLen = 8\nMsg = 00\nOutput = " + digest) ==
        "SHAKE256 msg=00 digest=" + digest + ";");
  CHECK(error_of("# SHA-256 ShortMsg\n[L = 32]\nLen = 0\nMsg = 00\nMD = " + digest) ==
        "f:3: no heading above this case names SHA-3 or SHAKE; KINDS");
}

TEST_CASE("what the core cannot hash is skipped with a reason") {
  CHECK(meaning_of(replaced(std::string(kShake), "= 24", "= 23")) ==
        "SHAKE256 msg=ab digest=0102;the case is bit-oriented, and the core hashes whole bytes;");
  CHECK(error_of("[L = 256]\nLen = 5\nMsg = 13\nMD = 00\n") ==
        "f: no case can run: the case is bit-oriented, and the core hashes whole bytes; KINDS");
  CHECK(error_of("[L = 256]\nSeed = 00\n\nCOUNT = 0\nMD = 00\n") ==
        "f: no case can run: Monte Carlo cases are not supported; KINDS");
  CHECK(error_of("# SHAKE128 Monte\nMsg = 00\n\nCOUNT = 0\nOutputlen = 8\nOutput = 00\n") ==
        "f: no case can run: Monte Carlo cases are not supported; KINDS");
  CHECK(error_of("# SHAKE128\nLen = 0\nOutputlen = 131080\nMsg =\nOutput = " + hex(Bytes(16385))) ==
        "f: no case can run: the output is not of 1 to 16384 bytes; KINDS");
}
