#include "kat/acvp_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "kat/acvp_reader.hpp"
#include "kat/known_answers.hpp"
#include "reference/ml_dsa.hpp"
#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"
#include "runtime/file.hpp"
#include "sim/errors.hpp"

namespace jali::kat {
namespace {

using reference::Bytes;

// A well-formed case that the core cannot run. what() is the reason.
struct Unsupported : std::runtime_error {
  Unsupported(const AcvpTest& test, std::string_view field)
      : std::runtime_error(fmt::format("{} '{}' is not supported", field, test.text(field))) {}
};

std::string program_for(const AcvpTest& test, std::string_view operation) {
  std::string name = fmt::format("{}-{}", test.text("parameterSet"), operation);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  if (!name.starts_with("ml-") || !is_builtin(name)) throw Unsupported(test, "parameterSet");
  return name;
}

Bytes secret_key(const AcvpTest& test, std::string_view field) {
  if (!test.has(field) && test.has("keyFormat")) throw Unsupported(test, "keyFormat");
  return test.bytes(field);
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

Step dsa_keygen(const AcvpTest& test) {
  return {.program = program_for(test, "keygen"),
          .inputs = {{"seed", test.bytes("seed")}},
          .outputs = {{"pk", test.bytes("pk")}, {"sk", test.bytes("sk")}}};
}

Step dsa_sign(const AcvpTest& test) {
  Step step{.program = program_for(test, "sign"), .inputs = message_inputs(test)};
  step.inputs["sk"] = secret_key(test, "sk");
  if (!test.flag("deterministic")) step.inputs["rnd"] = test.bytes("rnd");
  step.outputs["sig"] = test.bytes("signature");
  return step;
}

Step dsa_verify(const AcvpTest& test) {
  Step step{.program = program_for(test, "verify"), .inputs = message_inputs(test)};
  step.inputs["pk"] = test.bytes("pk");
  step.inputs["sig"] = test.bytes("signature");
  step.valid = test.flag("testPassed");
  return step;
}

Step kem_keygen(const AcvpTest& test) {
  return {.program = program_for(test, "keygen"),
          .inputs = {{"coins", reference::concat({test.bytes("d"), test.bytes("z")})}},
          .outputs = {{"pk", test.bytes("ek")}, {"sk", test.bytes("dk")}}};
}

// The core checks a key as it uses it, so the operation runs with zeros for its other input.
Step key_check(const AcvpTest& test, std::string program, const std::string& port, Bytes key) {
  Step step{.program = std::move(program), .valid = test.flag("testPassed")};
  for (const Port& each : builtin(step.program).inputs) step.inputs[each.name] = Bytes(each.size);
  step.inputs[port] = std::move(key);
  return step;
}

Step kem_operation(const AcvpTest& test) {
  const std::string& function = test.text("function");
  const std::string encaps = program_for(test, "encaps");
  const std::string decaps = program_for(test, "decaps");
  if (function == "encapsulation") {
    return {.program = encaps,
            .inputs = {{"pk", test.bytes("ek")}, {"coins", test.bytes("m")}},
            .outputs = {{"ct", test.bytes("c")}, {"ss", test.bytes("k")}}};
  }
  if (function == "decapsulation") {
    return {.program = decaps,
            .inputs = {{"sk", secret_key(test, "dk")}, {"ct", test.bytes("c")}},
            .outputs = {{"ss", test.bytes("k")}}};
  }
  if (function == "encapsulationKeyCheck") return key_check(test, encaps, "pk", test.bytes("ek"));
  if (function == "decapsulationKeyCheck")
    return key_check(test, decaps, "sk", secret_key(test, "dk"));
  throw Unsupported(test, "function");
}

struct Mode {
  std::string_view algorithm;
  std::string_view name;
  std::string_view answer;  // a field that no prompt has, as is "testPassed"
  Step (*step)(const AcvpTest&);
};

constexpr std::array<Mode, 5> kModes{{
    {"ML-DSA", "keyGen", "pk", dsa_keygen},
    {"ML-DSA", "sigGen", "signature", dsa_sign},
    {"ML-DSA", "sigVer", "testPassed", dsa_verify},
    {"ML-KEM", "keyGen", "ek", kem_keygen},
    {"ML-KEM", "encapDecap", "k", kem_operation},
}};

const Mode& mode_of(AcvpFields heading, std::string_view file) {
  for (const char* name : {"algorithm", "mode"}) {
    if (heading[name].empty())
      throw UsageError(fmt::format("{}: the file names no '{}'", file, name));
  }
  for (const Mode& mode : kModes) {
    if (mode.algorithm == heading["algorithm"] && mode.name == heading["mode"]) return mode;
  }
  throw UsageError(fmt::format(
      "{}: no case can run: the algorithm is '{}' and the mode '{}'; the core has ML-DSA's keyGen, "
      "sigGen and sigVer, and ML-KEM's keyGen and encapDecap",
      file, heading["algorithm"], heading["mode"]));
}

void find_answers(AcvpSet& prompt, std::string_view file) {
  const std::string path =
      std::filesystem::path(file).replace_filename("expectedResults.json").string();
  std::string text;
  try {
    text = read_text(path, kLongestAnswerFile);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: the file holds no answers: {}", file, error.what()));
  }
  add_answers(prompt, read_acvp(text, path), path);
}

// So that a damaged file is refused before any case runs.
void require_usable(const Step& step, const AcvpTest& test) {
  try {
    if (step.valid) bind_inputs(builtin(step.program), step.inputs);
  } catch (const UsageError& error) {
    test.fail(fmt::format("{}: {}", step.program, error.what()));
  }
}

Case case_of(const Mode& mode, const AcvpTest& test) {
  try {
    Step step = mode.step(test);
    require_usable(step, test);
    return {.place = test.place, .steps = {std::move(step)}};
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
  if (!any_has("parameterSet")) {
    throw UsageError(
        fmt::format("{}: no group has a 'parameterSet'; if this is an expectedResults.json, name "
                    "its prompt.json",
                    file));
  }
  if (!any_has(mode.answer) && !any_has("testPassed")) find_answers(set, file);

  std::vector<Case> cases;
  cases.reserve(set.tests.size());
  for (const AcvpTest& test : set.tests) cases.push_back(case_of(mode, test));
  return cases;
}

}  // namespace jali::kat
