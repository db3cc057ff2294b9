#include "kat/line_cases.hpp"

#include <fmt/format.h>

#include <utility>

#include "assembler/text.hpp"
#include "kat/acvp_reader.hpp"

namespace jali::kat {
namespace {

using Names = std::initializer_list<const char*>;

// The line's fields of these names, as a step's inputs or outputs.
template <typename Ports>
Ports fields_named(const AcvpTest& line, Names names) {
  Ports ports;
  for (const char* name : names) ports[name] = line.bytes(name);
  return ports;
}

Step line_step(const AcvpTest& line, std::string program, Names inputs, Names outputs = {}) {
  return {.program = std::move(program),
          .inputs = fields_named<Inputs>(line, inputs),
          .outputs = fields_named<decltype(Step::outputs)>(line, outputs)};
}

Step with_optional(const AcvpTest& line, Step step, Names inputs) {
  for (const char* name : inputs) {
    if (line.has(name)) step.inputs[name] = line.bytes(name);
  }
  return step;
}

// The set is known by the sizes of its keys, and of one more field.
const Manifest& sized_program(const AcvpTest& line, CallKind call, const char* third) {
  const auto size = [&](const char* name) { return line.bytes(name).size(); };
  const Manifest* found =
      program_with(call, {{"pk", size("pk")}, {"sk", size("sk")}, {third, size(third)}});
  if (found == nullptr) {
    line.fail(fmt::format("no built-in set has a pk of {} bytes, an sk of {} and a {} of {}",
                          size("pk"), size("sk"), third, size(third)));
  }
  return *found;
}

Step verification(const AcvpTest& line, std::string program) {
  return with_optional(line, line_step(line, std::move(program), {"pk", "msg", "sig"}), {"ctx"});
}

std::vector<Step> verdict_steps(const AcvpTest& line) {
  const std::string program = line.text("set") + "-verify";
  if (find_manifest(program) == nullptr) {
    line.fail(fmt::format("no built-in set {} verifies", assembler::in_quotes(line.text("set"))));
  }
  Step step = verification(line, program);
  step.valid = line.flag("valid");
  return {std::move(step)};
}

std::vector<Step> signature_steps(const AcvpTest& line) {
  const Manifest& keygen = sized_program(line, CallKind::SignatureKeygen, "sig");
  const Step sign = line_step(line, program_of(keygen, "sign"), {"sk", "msg"}, {"sig"});
  return {line_step(line, std::string(keygen.name), {"seed"}, {"pk", "sk"}),
          with_optional(line, sign, {"ctx", "rnd"}),
          verification(line, program_of(keygen, "verify"))};
}

std::vector<Step> exchange_steps(const AcvpTest& line) {
  const Manifest& encaps = sized_program(line, CallKind::KemEncaps, "ct");
  const std::string decaps = program_of(encaps, "decaps");
  std::vector<Step> steps{line_step(line, std::string(encaps.name), {"pk"}, {"ct", "ss"}),
                          line_step(line, decaps, {"sk", "ct"}, {"ss"})};
  steps[0].inputs["coins"] = line.bytes("enc_coins");
  if (line.has("bad_ct")) {
    steps.push_back({.program = decaps,
                     .inputs = {{"sk", line.bytes("sk")}, {"ct", line.bytes("bad_ct")}},
                     .outputs = {{"ss", line.bytes("bad_ss")}}});
  }
  return steps;
}

std::vector<Step> encryption_steps(const AcvpTest& line) {
  const Manifest& encrypt = sized_program(line, CallKind::NtruEncrypt, "ct");
  return {line_step(line, std::string(encrypt.name), {"pk", "msg", "salt"}, {"ct"}),
          line_step(line, program_of(encrypt, "decrypt"), {"sk", "ct"}, {"msg"})};
}

std::vector<Step> steps_of_line(const AcvpTest& line) {
  if (line.has("set") && line.has("valid")) return verdict_steps(line);
  if (line.has("seed") && line.has("sig")) return signature_steps(line);
  if (line.has("enc_coins")) return exchange_steps(line);
  if (line.has("salt")) return encryption_steps(line);
  line.fail(
      fmt::format("the line is of no built-in scheme, so it needs --program; {}", kWhatIsRead));
}

}  // namespace

std::vector<Case> read_line_cases(std::string_view text, std::string_view file) {
  std::vector<Case> cases;
  for (const AcvpTest& line : read_json_lines(text, file)) {
    require_usable(cases.emplace_back(Case{.place = line.place, .steps = steps_of_line(line)}));
  }
  return cases;
}

}  // namespace jali::kat
