#include "cli/workload.hpp"

#include <algorithm>

#include "reference/dilithium.hpp"
#include "reference/falcon.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ntru_pke.hpp"
#include "reference/slh_dsa.hpp"
#include "runtime/builtins.hpp"

namespace jali::cli {
namespace {

using reference::Bytes;

std::size_t attempts(const reference::dilithium::Parameters& set, const Inputs& inputs) {
  const Bytes& msg = *inputs.at("msg").bytes();
  const Bytes message = set.is_ml_dsa() ? reference::ml_dsa::pure_message(msg, {}) : msg;
  return reference::dilithium::sign(set, *inputs.at("sk").bytes(), message).attempts;
}

std::vector<std::int64_t> draw_numbers(Dice& dice, std::size_t count, std::int64_t low,
                                       std::int64_t high) {
  std::vector<std::int64_t> numbers(count);
  std::ranges::generate(numbers, [&] { return low + dice.below(high - low + 1); });
  return numbers;
}

Bytes draw_port(Dice& dice, const PortManifest& port) {
  const Sample& sample = port.sample;
  const std::size_t width = sample.modulus <= 256 ? 1 : 2;
  Bytes bytes;
  for (const std::int64_t number : draw_numbers(dice, port.size / width, sample.low, sample.high)) {
    const std::int64_t residue = (number + sample.modulus) % sample.modulus;
    reference::append(bytes, reference::little_endian(residue, width));
  }
  return bytes;
}

// No program signs for Falcon, so the key is solved from a signature. That may take several
// messages.
Inputs solve_falcon(Dice& dice, std::string_view set_name, Bytes message) {
  namespace falcon = reference::falcon;
  constexpr std::int64_t kSpread = 280;  // about the variance of a real signature
  const falcon::Parameters* set = falcon::find(set_name);
  if (set == nullptr) throw UsageError(std::string(set_name) + " is no set of Falcon");
  for (;; message = dice.bytes(kMessageBytes)) {
    const Bytes nonce = dice.bytes(falcon::kNonceBytes);
    const auto s1 = draw_numbers(dice, set->n(), -kSpread, kSpread);
    const auto s2 = draw_numbers(dice, set->n(), -kSpread, kSpread);
    if (const auto instance = falcon::solve(*set, message, nonce, s1, s2)) {
      return {{"pk", instance->pk}, {"msg", message}, {"sig", instance->sig}};
    }
  }
}

Inputs make_ntru_encrypt(Dice& dice, const Manifest& program, const Bytes& message) {
  namespace ntru_pke = reference::ntru_pke;
  const ntru_pke::Parameters* set = ntru_pke::find(program.set);
  if (set == nullptr) throw UsageError(std::string(program.set) + " is no set of NTRUEncrypt");
  const auto [pk, sk] = ntru_pke::keygen(*set, dice.bytes(kMessageBytes));
  const auto digits = draw_numbers(dice, ntru_pke::kSaltBytes, 0, 2);
  const Bytes salt(digits.begin(), digits.end());
  if (program.call == CallKind::NtruEncrypt) return {{"pk", pk}, {"msg", message}, {"salt", salt}};
  return {{"sk", sk}, {"ct", ntru_pke::encrypt(*set, pk, ntru_pke::pad(*set, message, salt))}};
}

// The model would take minutes to make some of SLH-DSA's signatures.
std::map<std::string, Bytes> by_reference(const reference::slh_dsa::Parameters& set,
                                          const Inputs& inputs) {
  if (inputs.contains("seed")) {
    const auto [pk, sk] = reference::slh_dsa::keygen(set, *inputs.at("seed").bytes());
    return {{"pk", pk}, {"sk", sk}};
  }
  const Bytes message = reference::ml_dsa::pure_message(*inputs.at("msg").bytes(), {});
  return {{"sig", reference::slh_dsa::sign(set, *inputs.at("sk").bytes(), message)}};
}

}  // namespace

RunResult run_builtin(Runner& runner, std::string_view name, const Inputs& inputs,
                      const RunOptions& options) {
  RunResult result = runner.run(builtin(name), inputs, options);
  if (result.status != Status::Ok) throw WorkloadFailure(std::string(name), result);
  return result;
}

Workload::Workload(std::string_view program, std::uint64_t seed)
    : manifest_(*find_manifest(program)), dice_(seed) {}

Inputs Workload::inputs_of(const Manifest& program, Case& made) {
  Inputs inputs;
  for (const PortManifest& port : program.inputs) {
    const std::string name(port.name);
    switch (port.sample.kind) {
      case Sample::Kind::LeftOut:
        break;
      case Sample::Kind::Numbers:
        inputs[name] = draw_port(dice_, port);
        break;
      case Sample::Kind::Message:
        inputs[name] = made.message;
        break;
      case Sample::Kind::Output:
        inputs[name] = outputs_of(*program.sibling(port.sample.operation), made).at(name);
        break;
      case Sample::Kind::Falcon:
        return solve_falcon(dice_, program.set, made.message);
      case Sample::Kind::NtruEncrypt:
        return make_ntru_encrypt(dice_, program, made.message);
    }
  }
  return inputs;
}

const Workload::Outputs& Workload::outputs_of(const Manifest& program, Case& made) {
  if (!made.outputs.contains(program.name)) {
    const Inputs inputs = inputs_of(program, made);
    const auto* slow_set = reference::slh_dsa::find(program.set);
    made.outputs[program.name] = slow_set != nullptr
                                     ? by_reference(*slow_set, inputs)
                                     : run_builtin(model_, program.name, inputs).outputs;
  }
  return made.outputs.at(program.name);
}

Inputs Workload::next() {
  Case made{.message = dice_.bytes(kMessageBytes)};
  return inputs_of(manifest_, made);
}

Inputs Workload::next_accepted_at(std::size_t attempt) {
  Inputs inputs = next();
  const auto* set = reference::dilithium::find(manifest_.set);
  if (!manifest_.retries || set == nullptr) return inputs;
  while (attempts(*set, inputs) != attempt) inputs["msg"] = dice_.bytes(kMessageBytes);
  return inputs;
}

}  // namespace jali::cli
