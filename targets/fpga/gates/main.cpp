// Runs programs on the synthesized netlist, and compares its ports with the model's on every cycle.
#include <exception>
#include <iostream>
#include <numeric>
#include <stdexcept>

#include "model/model.hpp"
#include "runtime/builtins.hpp"
#include "runtime/runner.hpp"
#include "sim/lockstep.hpp"
#include "targets/fpga/gates/netlist_device.hpp"
#include "targets/fpga/gates/ports_only.hpp"

namespace jali {
namespace {

std::vector<std::uint8_t> counting(std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

RunResult run(Runner& runner, const std::string& name, const Inputs& inputs) {
  RunResult result = runner.run(builtin(name), inputs);
  if (result.status != Status::Ok) throw std::runtime_error(name + ": " + result.message);
  return result;
}

void check_netlist() {
  Runner model(make_model());
  Runner both(make_lockstep(std::make_unique<PortsOnly>(make_model()),
                            std::make_unique<PortsOnly>(make_netlist())));
  const auto made_by = [&](const std::string& name, const Inputs& inputs) {
    return run(model, name, inputs).outputs;
  };
  const auto check = [&](const std::string& name, const Inputs& inputs) {
    const std::uint32_t cycles = run(both, name, inputs).cycles;
    std::cout << name << ": the netlist and the model agree, over " << cycles << " cycles\n"
              << std::flush;
  };

  auto saber = made_by("saber-keygen", {{"coins", counting(96)}});
  auto sealed = made_by("saber-encaps", {{"pk", saber["pk"]}, {"coins", counting(32)}});
  check("saber-decaps", {{"sk", saber["sk"]}, {"ct", sealed["ct"]}});

  auto dilithium = made_by("dilithium3-keygen", {{"seed", counting(32)}});
  check("dilithium3-sign", {{"sk", dilithium["sk"]}, {"msg", counting(32)}});

  // A third prime, and the pairwise products.
  auto kem = made_by("ml-kem-512-keygen", {{"coins", counting(64)}});
  sealed = made_by("ml-kem-512-encaps", {{"pk", kem["pk"]}, {"coins", counting(32)}});
  check("ml-kem-512-decaps", {{"sk", kem["sk"]}, {"ct", sealed["ct"]}});
}

}  // namespace
}  // namespace jali

int main() {
  try {
    jali::check_netlist();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
