#include "cli/harms.hpp"

#include <algorithm>
#include <bit>

#include "cli/workload.hpp"
#include "reference/dilithium.hpp"
#include "reference/ml_dsa.hpp"

namespace jali::cli {
namespace {

using reference::Bytes;

// More than a faulty run has time for.
constexpr std::size_t kAttemptsToKnow = 40;

void tamper(Inputs& inputs, const std::string& name, std::size_t at, std::uint8_t bits) {
  Bytes bytes = *inputs.at(name).bytes();
  bytes.at(at) ^= bits;
  inputs[name] = bytes;
}

// A few bytes in a row, or some in their places with all others as they should be. One wrong bit
// that happens to make a byte of the secret shows nothing.
bool shows_part_of(const Bytes& secret, const Bytes& faulty, const Bytes& right) {
  constexpr std::size_t kRow = 5;
  for (std::size_t at = 0; at + kRow <= secret.size(); ++at) {
    if (!std::ranges::search(faulty, std::span(secret).subspan(at, kRow)).empty()) return true;
  }
  int changed_bits = 0;
  for (std::size_t i = 0; i < right.size(); ++i) {
    if (faulty[i] != right[i] && faulty[i] != secret[i]) return false;
    changed_bits += std::popcount<unsigned>(faulty[i] ^ right[i]);
  }
  return changed_bits > 1;
}

// With its lowest bit changed, a ciphertext still decrypts to the same message.
void aim_at_decapsulation(const Manifest& program, inject::Subject& subject) {
  Runner model(Backend::Model);
  const Bytes secret = run_builtin(model, program.name, subject.inputs).outputs.at("ss");
  tamper(subject.inputs, "ct", 0, 1);
  subject.harm = [secret](const RunResult& faulty, const RunResult& right) {
    const bool shown = shows_part_of(secret, faulty.outputs.at("ss"), right.outputs.at("ss"));
    return shown ? "releases the true secret of a tampered ciphertext" : "";
  };
}

// Rejecting a good attempt only leads to a later one, which is as good.
void aim_at_signing(const Manifest& program, inject::Subject& subject) {
  std::vector<Bytes> harmless;
  if (const auto* set = reference::dilithium::find(program.set)) {
    const Bytes& msg = *subject.inputs.at("msg").bytes();
    harmless = reference::dilithium::passing_attempts(
        *set, *subject.inputs.at("sk").bytes(),
        set->is_ml_dsa() ? reference::ml_dsa::pure_message(msg, {}) : msg, kAttemptsToKnow);
  }
  subject.harm = [harmless](const RunResult& faulty, const RunResult& /*right*/) {
    const bool known = std::ranges::count(harmless, faulty.outputs.at("sig")) > 0;
    return known ? "" : "releases a signature that no fault-free attempt gives";
  };
}

// The signature is of another message or, for an odd seed, has a stray byte after its hints, which
// a single test finds.
void aim_at_verification(const Manifest& program, std::uint64_t seed, inject::Subject& subject) {
  const auto* set = reference::dilithium::find(program.set);
  if (set != nullptr && seed % 2 != 0) {
    tamper(subject.inputs, "sig", program.port("sig")->size - set->k - 1, 0xFF);
  } else {
    subject.inputs["msg"] = Dice(~seed).bytes(kMessageBytes);
  }
}

}  // namespace

void aim_at(const Manifest& program, std::uint64_t seed, inject::Subject& subject) {
  // With a first attempt that must be rejected.
  subject.inputs = Workload(program.name, seed).next_accepted_at(2);
  if (program.operation == "decaps") aim_at_decapsulation(program, subject);
  if (program.operation == "sign") aim_at_signing(program, subject);
  if (program.operation == "verify") aim_at_verification(program, seed, subject);
}

}  // namespace jali::cli
