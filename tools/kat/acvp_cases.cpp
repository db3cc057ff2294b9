#include "kat/acvp_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "assembler/text.hpp"
#include "kat/acvp_reader.hpp"
#include "kat/hashes.hpp"
#include "reference/ml_dsa.hpp"
#include "runtime/builtins.hpp"
#include "runtime/manifest.hpp"
#include "sim/errors.hpp"

namespace jali::kat {
namespace {

using assembler::in_quotes;
using reference::Bytes;
using Steps = std::vector<Step>;

// A well-formed case that the core cannot run. what() is the reason.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
  Unsupported(const AcvpTest& test, std::string_view field)
      : Unsupported(fmt::format("{} {} is not supported", field, in_quotes(test.text(field)))) {}
};

std::string program_for(const AcvpTest& test, std::string_view operation) {
  std::string name = fmt::format("{}-{}", test.text("parameterSet"), operation);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  const Manifest* manifest = find_manifest(name);
  if (manifest == nullptr || manifest->scheme != test.algorithm) {
    throw Unsupported(test, "parameterSet");
  }
  return name;
}

Step dsa_key_from_seed(const AcvpTest& test) {
  const Bytes seed =
      test.algorithm == "SLH-DSA"
          ? reference::concat({test.bytes("skSeed"), test.bytes("skPrf"), test.bytes("pkSeed")})
          : test.bytes("seed");
  return {.program = program_for(test, "keygen"), .inputs = {{"seed", seed}}};
}

Step kem_key_from_seed(const AcvpTest& test) {
  return {.program = program_for(test, "keygen"),
          .inputs = {{"coins", reference::concat({test.bytes("d"), test.bytes("z")})}}};
}

// Gives the step its secret key: the field, or what key generation makes of the seed.
Steps with_secret_key(const AcvpTest& test, Step step, std::string_view field,
                      Step (*from_seed)(const AcvpTest&)) {
  if (test.has(field) || !test.has("keyFormat") || test.text("keyFormat") == "expanded") {
    step.inputs["sk"] = test.bytes(field);
    return {std::move(step)};
  }
  if (test.text("keyFormat") != "seed") throw Unsupported(test, "keyFormat");
  step.inputs["sk"] = Bytes(find_manifest(step.program)->port("sk")->size);
  step.takes_made_key = true;
  return {from_seed(test), std::move(step)};
}

// Files from before the external interface was tested name no interface.
Inputs message_inputs(const AcvpTest& test) {
  if (!test.has("signatureInterface") || test.text("signatureInterface") == "internal") {
    if (test.has("externalMu") && test.flag("externalMu")) return {{"mu", test.bytes("mu")}};
    return {{"mprime", test.bytes("message")}};
  }
  if (test.text("signatureInterface") != "external") throw Unsupported(test, "signatureInterface");
  const Bytes context = test.has("context") ? test.bytes("context") : Bytes{};
  if (test.text("preHash") == "pure") return {{"msg", test.bytes("message")}, {"ctx", context}};
  if (test.text("preHash") != "preHash") throw Unsupported(test, "preHash");
  const auto hashed = reference::ml_dsa::pre_hash(test.text("hashAlg"), test.bytes("message"));
  if (!hashed) throw Unsupported(test, "hashAlg");
  return {{"digest", hashed->digest}, {"oid", hashed->oid}, {"ctx", context}};
}

Steps dsa_keygen(const AcvpTest& test) {
  Step step = dsa_key_from_seed(test);
  step.outputs = {{"pk", test.bytes("pk")}, {"sk", test.bytes("sk")}};
  return {std::move(step)};
}

Steps dsa_sign(const AcvpTest& test) {
  Step step{.program = program_for(test, "sign"), .inputs = message_inputs(test)};
  if (!test.flag("deterministic")) {
    step.inputs["rnd"] = test.bytes(test.algorithm == "SLH-DSA" ? "additionalRandomness" : "rnd");
  }
  step.outputs["sig"] = test.bytes("signature");
  return with_secret_key(test, std::move(step), "sk", dsa_key_from_seed);
}

Steps dsa_verify(const AcvpTest& test) {
  Step step{.program = program_for(test, "verify"), .inputs = message_inputs(test)};
  step.inputs["pk"] = test.bytes("pk");
  step.inputs["sig"] = test.bytes("signature");
  step.valid = test.flag("testPassed");
  return {std::move(step)};
}

Steps kem_keygen(const AcvpTest& test) {
  Step step = kem_key_from_seed(test);
  step.outputs = {{"pk", test.bytes("ek")}, {"sk", test.bytes("dk")}};
  return {std::move(step)};
}

// The core checks a key as it uses it, so the operation runs with zeros for its other input.
Step key_check(const AcvpTest& test, std::string program) {
  Step step{.program = std::move(program), .valid = test.flag("testPassed")};
  for (const Port& each : builtin(step.program).inputs) step.inputs[each.name] = Bytes(each.size);
  return step;
}

Steps kem_operation(const AcvpTest& test) {
  const std::string& function = test.text("function");
  const std::string encaps = program_for(test, "encaps");
  const std::string decaps = program_for(test, "decaps");
  if (function == "encapsulation") {
    return {{.program = encaps,
             .inputs = {{"pk", test.bytes("ek")}, {"coins", test.bytes("m")}},
             .outputs = {{"ct", test.bytes("c")}, {"ss", test.bytes("k")}}}};
  }
  if (function == "decapsulation") {
    const Step step{.program = decaps,
                    .inputs = {{"ct", test.bytes("c")}},
                    .outputs = {{"ss", test.bytes("k")}}};
    return with_secret_key(test, step, "dk", kem_key_from_seed);
  }
  if (function == "encapsulationKeyCheck") {
    Step step = key_check(test, encaps);
    step.inputs["pk"] = test.bytes("ek");
    return {std::move(step)};
  }
  if (function == "decapsulationKeyCheck") {
    return with_secret_key(test, key_check(test, decaps), "dk", kem_key_from_seed);
  }
  throw Unsupported(test, "function");
}

Bytes bytes_of_length(const AcvpTest& test, std::string_view field, std::size_t length) {
  Bytes bytes = test.bytes(field);
  if (length == 0 && bytes == Bytes{0}) return {};  // as NIST sometimes writes an empty message
  if (bytes.size() != length) {
    test.fail(fmt::format("'{}' has {} bytes, not {}", field, bytes.size(), length));
  }
  return bytes;
}

// Monte Carlo chains (MCT) and messages of gigabytes (LDT) are left out.
Steps hash_message(const AcvpTest& test) {
  const Hash& hash = *std::ranges::find(kHashes, test.algorithm, &Hash::acvp_title);
  if (test.text("testType") != "AFT" && test.text("testType") != "VOT") {
    throw Unsupported(test, "testType");
  }
  const std::size_t message_bits = test.number("len");
  const std::size_t output_bits = hash.extendable ? test.number("outLen") : hash.bits;
  if (const auto obstacle = hash_obstacle(message_bits, output_bits)) {
    throw Unsupported(*obstacle);
  }
  return {hash_step(hash, bytes_of_length(test, "msg", message_bits / 8),
                    bytes_of_length(test, "md", output_bits / 8))};
}

struct Mode {
  std::string_view algorithm;
  std::string_view name;
  std::string_view question;  // a field that no file of answers has
  std::string_view answer;    // a field that no prompt has, as is "testPassed"
  Steps (*steps)(const AcvpTest&);
};

constexpr Mode kHashing{"", "", "testType", "md", hash_message};
constexpr std::array<Mode, 8> kModes{{
    {"ML-DSA", "keyGen", "parameterSet", "pk", dsa_keygen},
    {"ML-DSA", "sigGen", "parameterSet", "signature", dsa_sign},
    {"ML-DSA", "sigVer", "parameterSet", "testPassed", dsa_verify},
    {"ML-KEM", "keyGen", "parameterSet", "ek", kem_keygen},
    {"ML-KEM", "encapDecap", "parameterSet", "k", kem_operation},
    {"SLH-DSA", "keyGen", "parameterSet", "pk", dsa_keygen},
    {"SLH-DSA", "sigGen", "parameterSet", "signature", dsa_sign},
    {"SLH-DSA", "sigVer", "parameterSet", "testPassed", dsa_verify},
}};

const Mode& mode_of(AcvpFields heading, std::string_view file) {
  const std::string& algorithm = heading["algorithm"];
  if (algorithm.empty()) throw UsageError(fmt::format("{}: the file names no 'algorithm'", file));
  if (std::ranges::count(kHashes, algorithm, &Hash::acvp_title) != 0) return kHashing;
  if (std::ranges::count(kModes, algorithm, &Mode::algorithm) == 0) {
    throw UsageError(fmt::format("{}: no case can run: the algorithm is {}; {}", file,
                                 in_quotes(algorithm), kWhatIsRead));
  }
  const std::string& name = heading["mode"];
  if (name.empty()) throw UsageError(fmt::format("{}: the file names no 'mode'", file));
  for (const Mode& mode : kModes) {
    if (mode.algorithm == algorithm && mode.name == name) return mode;
  }
  throw UsageError(
      fmt::format("{}: no case can run: the mode is {}; the core has keyGen, sigGen and sigVer "
                  "of ML-DSA and SLH-DSA, and ML-KEM's keyGen and encapDecap",
                  file, in_quotes(name)));
}

// Of that name beside `file`, or else the same gzipped.
std::string neighbour(std::string_view file, std::string_view name) {
  const std::string plain = std::filesystem::path(file).replace_filename(name).string();
  std::error_code ignored;
  const bool zipped =
      !std::filesystem::exists(plain, ignored) && std::filesystem::exists(plain + ".gz", ignored);
  return zipped ? plain + ".gz" : plain;
}

AcvpSet read_other_half(const std::string& path, std::string_view file, std::string_view lack) {
  std::string text;
  try {
    text = read_answer_file(path);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}: {}", file, lack, error.what()));
  }
  return read_acvp(text, path);
}

Case case_of(const Mode& mode, const AcvpTest& test) {
  try {
    Case known{.place = test.place, .steps = mode.steps(test)};
    require_usable(known);
    return known;
  } catch (const Unsupported& reason) {
    return {.place = test.place, .skip_reason = reason.what()};
  }
}

}  // namespace

std::vector<Case> read_acvp_cases(std::string_view text, std::string_view file) {
  AcvpSet set = read_acvp(text, file);
  const Mode& mode = mode_of(set.heading, file);
  const auto any_has = [&](std::string_view field) {
    return std::ranges::any_of(set.tests, [&](const AcvpTest& test) { return test.has(field); });
  };
  if (!any_has(mode.question)) {
    const AcvpSet answers = std::move(set);
    const std::string lack =
        fmt::format("no group has a '{}', so the file needs its prompt", mode.question);
    set = read_other_half(neighbour(file, "prompt.json"), file, lack);
    if (set.heading["algorithm"] != answers.heading.at("algorithm")) {
      throw UsageError(fmt::format("{}: the prompt beside it is of another algorithm", file));
    }
    add_answers(set, answers, file);
  } else if (!any_has(mode.answer) && !any_has("testPassed")) {
    const std::string path = neighbour(file, "expectedResults.json");
    add_answers(set, read_other_half(path, file, "the file holds no answers"), path);
  }

  std::vector<Case> cases;
  cases.reserve(set.tests.size());
  for (const AcvpTest& test : set.tests) cases.push_back(case_of(mode, test));
  return cases;
}

}  // namespace jali::kat
