// Prints a line for each ML-DSA operation: its name, the core's cycles for an ordinary run and for
// a resident key's first and later runs, and the cycles end to end of the ordinary and the later
// one.
#include <fmt/core.h>

#include <iostream>
#include <stdexcept>

#include "runtime/builtins.hpp"
#include "runtime/manifest.hpp"
#include "runtime/resident_key.hpp"
#include "runtime/runner.hpp"

namespace {

using Bytes = std::vector<std::uint8_t>;

jali::RunResult checked(jali::RunResult result) {
  if (result.status != jali::Status::Ok) throw std::runtime_error(result.message);
  return result;
}

}  // namespace

int main() try {
  jali::Runner runner(jali::Backend::Soc);
  for (const std::string& set : jali::sets_of("ML-DSA")) {
    const auto keys = runner.run(jali::builtin(set + "-keygen"), {{"seed", Bytes(32)}}).outputs;
    jali::Inputs inputs{{"msg", Bytes(32)}};
    for (const auto& [operation, port] : {std::pair{"-sign", "sk"}, {"-verify", "pk"}}) {
      jali::Inputs all = inputs;
      all[port] = keys.at(port);
      const auto ordinary = checked(runner.run(jali::builtin(set + operation), all));
      jali::ResidentKey key(set + operation, keys.at(port));
      const auto first = checked(runner.run(key, inputs));
      const auto later = checked(runner.run(key, inputs));
      fmt::print("{}{} {} {} {} {} {}\n", set, operation, ordinary.cycles, first.cycles,
                 later.cycles, ordinary.end_to_end_cycles, later.end_to_end_cycles);
      inputs.insert(later.outputs.begin(), later.outputs.end());
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
