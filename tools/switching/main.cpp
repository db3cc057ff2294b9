// count_switching CIRCUIT BUILD PROGRAM...
//
// Runs each built-in program on a netlist, and compares its ports with the model's on every cycle.
// Prints, as JSON, how often each net changed between the run's start and its halt.
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/workload.hpp"
#include "model/model.hpp"
#include "runtime/backend.hpp"
#include "sim/lockstep.hpp"
#include "sim/verilated_pins.hpp"
#include "switching/circuit.hpp"
#include "targets/fpga/gates/ports_only.hpp"

namespace jali::switching {
namespace {

// A port, which reads and takes numbers as those of a Verilated module do.
struct Pin {
  Circuit& circuit;
  const Bus& bus;

  operator std::uint64_t() const { return circuit.get(bus); }  // NOLINT(*-explicit-*)
  Pin& operator=(std::uint64_t value) {
    circuit.set(bus, value);
    return *this;
  }
};

class Netlist final : public Device {
 public:
  explicit Netlist(Circuit& gates) : circuit(gates) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    drive(*this, inputs);
    circuit.settle();
    const PortOutputs outputs = sample(*this);
    circuit.take_edge();
    return outputs;
  }

  Circuit& circuit;
#define JALI_PIN(name) \
  name { circuit, circuit.port(#name) }
  Pin JALI_PIN(aresetn), JALI_PIN(irq), JALI_PIN(s_axi_awvalid), JALI_PIN(s_axi_awready),
      JALI_PIN(s_axi_awaddr), JALI_PIN(s_axi_wvalid), JALI_PIN(s_axi_wready), JALI_PIN(s_axi_wdata),
      JALI_PIN(s_axi_wstrb), JALI_PIN(s_axi_bvalid), JALI_PIN(s_axi_bready), JALI_PIN(s_axi_bresp),
      JALI_PIN(s_axi_arvalid), JALI_PIN(s_axi_arready), JALI_PIN(s_axi_araddr),
      JALI_PIN(s_axi_rvalid), JALI_PIN(s_axi_rready), JALI_PIN(s_axi_rresp), JALI_PIN(s_axi_rdata),
      JALI_PIN(s_axis_tvalid), JALI_PIN(s_axis_tready), JALI_PIN(s_axis_tdata),
      JALI_PIN(m_axis_tvalid), JALI_PIN(m_axis_tready), JALI_PIN(m_axis_tdata),
      JALI_PIN(m_axis_tkeep), JALI_PIN(m_axis_tlast);
};

// The model, which also tells the circuit when a run is under way.
class Timekeeper final : public Device {
 public:
  Timekeeper(const isa::Build& build, Circuit& circuit)
      : model_(make_model(nullptr, build)), circuit_(circuit) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    const PortOutputs outputs = model_->tick(inputs, &trace_);
    circuit_.counts = trace_.cycle.has_value();
    return outputs;
  }

 private:
  std::unique_ptr<Device> model_;
  Circuit& circuit_;
  CycleTrace trace_;
};

nlohmann::ordered_json count(std::span<char*> arguments) {
  Circuit circuit(nlohmann::json::parse(std::ifstream(arguments[1])));
  auto model = std::make_unique<Timekeeper>(build_named(arguments[2]), circuit);
  Runner both(make_lockstep(std::make_unique<PortsOnly>(std::move(model)),
                            std::make_unique<PortsOnly>(std::make_unique<Netlist>(circuit))));
  nlohmann::ordered_json runs;
  for (const char* name : arguments.subspan(3)) {
    std::ranges::fill(circuit.changes, 0);
    const RunResult result = cli::run_builtin(both, name, cli::Workload(name).next_accepted_at(1));
    runs[name] = {{"cycles", result.cycles}, {"changes", circuit.changes}};
  }
  return runs;
}

}  // namespace
}  // namespace jali::switching

int main(int count, char** arguments) try {
  if (count < 4) throw std::runtime_error("usage: count_switching CIRCUIT BUILD PROGRAM...");
  std::cout << jali::switching::count({arguments, arguments + count});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
