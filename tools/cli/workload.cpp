#include "cli/workload.hpp"

#include <algorithm>
#include <utility>

#include "assembler/ports.hpp"
#include "reference/dilithium.hpp"
#include "reference/falcon.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ntru.hpp"
#include "runtime/builtins.hpp"

namespace jali::cli {
namespace {

constexpr std::size_t kMessageBytes = 32;

// The plainest call: nothing optional, and the first combination.
bool is_needed(const Program& program, const Port& port) {
  return !port.optional && (!assembler::is_alternative(program, port) ||
                            std::ranges::count(program.combinations.front(), port.name) != 0);
}

std::size_t attempts(const reference::dilithium::Parameters& set, const Inputs& inputs) {
  const reference::Bytes& msg = *inputs.at("msg").bytes();
  const reference::Bytes message = set.is_ml_dsa() ? reference::ml_dsa::pure_message(msg, {}) : msg;
  return reference::dilithium::sign(set, *inputs.at("sk").bytes(), message).attempts;
}

}  // namespace

RunResult run_builtin(Runner& runner, const std::string& name, const Inputs& inputs,
                      const RunOptions& options) {
  RunResult result = runner.run(builtin(name), inputs, options);
  if (result.status != Status::Ok) throw WorkloadFailure(name, result);
  return result;
}

Workload::Workload(std::string program) : program_(std::move(program)), set_(set_of(program_)) {}

std::vector<std::uint8_t> Workload::draw(std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  std::ranges::generate(bytes, [this] { return static_cast<std::uint8_t>(random_()); });
  return bytes;
}

std::vector<std::int64_t> Workload::draw_numbers(std::size_t count, std::int64_t low,
                                                 std::int64_t high) {
  std::vector<std::int64_t> numbers(count);
  std::ranges::generate(
      numbers, [&] { return low + static_cast<std::int64_t>(random_() % (high - low + 1)); });
  return numbers;
}

Inputs Workload::next_falcon_case() {
  namespace falcon = reference::falcon;
  constexpr std::int64_t kSpread = 280;  // about the variance of a real signature
  const falcon::Parameters& set = *falcon::find(set_);
  while (true) {
    const auto message = draw(kMessageBytes);
    const auto nonce = draw(falcon::kNonceBytes);
    const auto s1 = draw_numbers(set.n(), -kSpread, kSpread);
    const auto s2 = draw_numbers(set.n(), -kSpread, kSpread);
    if (const auto instance = falcon::solve(set, message, nonce, s1, s2)) {
      return {{"pk", instance->pk}, {"msg", message}, {"sig", instance->sig}};
    }
  }
}

Inputs Workload::next_ntru_case() {
  namespace ntru = reference::ntru;
  const std::size_t n = builtin(program_).inputs.front().size / 2;
  return {{"a", ntru::encode(draw_numbers(n, 0, ntru::kQ - 1))},
          {"b", ntru::encode(draw_numbers(n, -1, 1))}};
}

Inputs Workload::next() {
  if (set_.starts_with("falcon")) return next_falcon_case();
  if (set_.starts_with("ntru")) return next_ntru_case();

  // A set's programs are listed in order of use. An input that none of the earlier ones made is
  // randomness, and is drawn afresh.
  std::map<std::string, std::vector<std::uint8_t>> made;
  const std::vector<std::uint8_t> message = draw(kMessageBytes);
  Inputs inputs;
  for (const std::string& name : builtin_names()) {
    if (set_of(name) != set_) continue;
    inputs.clear();
    for (const Port& port : builtin(name).inputs) {
      if (!is_needed(builtin(name), port)) continue;
      if (port.stream) {
        inputs[port.name] = message;
      } else {
        inputs[port.name] = made.contains(port.name) ? made[port.name] : draw(port.size);
      }
    }
    if (name == program_) break;
    made.merge(run_builtin(model_, name, inputs).outputs);
  }
  return inputs;
}

Inputs Workload::next_best_case() {
  Inputs inputs = next();
  const auto* set = reference::dilithium::find(set_);
  if (set == nullptr || !program_.ends_with("-sign")) return inputs;
  while (attempts(*set, inputs) > 1) inputs["msg"] = draw(kMessageBytes);
  return inputs;
}

}  // namespace jali::cli
