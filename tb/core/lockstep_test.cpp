// The checker can fail: faults are planted between it and the real RTL.
#include "sim/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "assembler/assembler.hpp"
#include "model/model.hpp"
#include "runtime/runner.hpp"
#include "sim/rtl_device.hpp"
#include "tb/catch.hpp"

namespace jali {
namespace {

constexpr std::string_view kSource = R"(.input msg, stream
.output packed, 512
.slot p
  shake128
  absorb_stream
  sample p, 16
  pack packed, p, 16
  halt ok
)";

using Bytes = std::vector<std::uint8_t>;

// Stands in for one tick of the RTL, which it may call as it likes.
using Tamper = std::function<PortOutputs(Device& rtl, PortInputs inputs, CycleTrace& trace)>;

class Tampered final : public Device {
 public:
  explicit Tampered(Tamper tamper) : tamper_(std::move(tamper)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    return tamper_(*rtl_, inputs, *trace);
  }

 private:
  std::unique_ptr<Device> rtl_ = make_rtl();
  Tamper tamper_;
};

Runner tampered_lockstep(Tamper tamper) {
  return Runner(make_lockstep(make_model(), std::make_unique<Tampered>(std::move(tamper))));
}

RunResult run(Runner& runner, std::uint8_t first_byte = 0) {
  return runner.run(assemble(kSource, "planted.s"), {{"msg", Bytes{first_byte, 2, 3}}});
}

Bytes model_output(std::uint8_t first_byte) {
  Runner model(Backend::Model);
  return run(model, first_byte).outputs.at("packed");
}

bool writes_row(const CycleTrace& trace) {
  return std::ranges::count(trace.events, Event::Kind::RowWrite, &Event::kind) != 0;
}

// The cycle in which the sampler writes its first row.
std::uint32_t first_write() {
  std::optional<std::uint32_t> cycle;
  Runner runner = tampered_lockstep([&](Device& rtl, PortInputs inputs, CycleTrace& trace) {
    const PortOutputs ports = rtl.tick(inputs, &trace);
    if (!cycle && writes_row(trace)) cycle = trace.cycle;
    return ports;
  });
  REQUIRE(run(runner).status == Status::Ok);
  return cycle.value();
}

std::string at_first_write() {
  return fmt::format(
      "model and RTL diverged in cycle {}, unit sampler, pc 2 (planted.s:6: sample p, 16): ",
      first_write());
}

// Holds the RTL's clock for the cycle after `last_good`. With `conceal`, the cycle numbers that
// follow are made up to match, and only the events can give the delay away.
Tamper miss_edge(std::uint32_t last_good, bool conceal) {
  return [=, missed = false, ports = PortOutputs{}, cycle = std::optional<std::uint32_t>{}](
             Device& rtl, PortInputs inputs, CycleTrace& trace) mutable {
    if (!missed && cycle == last_good) {
      missed = true;
      trace = {cycle, {}};
    } else {
      ports = rtl.tick(inputs, &trace);
      cycle = trace.cycle;
    }
    if (missed && conceal && trace.cycle) ++*trace.cycle;
    return ports;
  };
}

TEST_CASE("the model and the RTL agree when nothing is planted") {
  Runner lockstep(Backend::Cosim);
  const RunResult result = run(lockstep);
  CHECK(result.message.empty());
  REQUIRE(result.status == Status::Ok);
  CHECK(result.outputs.at("packed") == model_output(0));
}

TEST_CASE("a wrong value is reported at the sampler's write") {
  bool planted = true;
  bool running = false;  // the program comes by the same stream
  Runner runner = tampered_lockstep([&](Device& rtl, PortInputs inputs, CycleTrace& trace) {
    if (planted && running) inputs.in_tdata ^= 1;
    const PortOutputs ports = rtl.tick(inputs, &trace);
    running = trace.cycle.has_value();
    return ports;
  });
  const auto first_coefficient = [](const Bytes& packed) { return packed[0] | packed[1] << 8; };

  const RunResult result = run(runner);
  CHECK(result.status == Status::Fault);
  CHECK(result.outputs.empty());
  CHECK(result.message == at_first_write() + fmt::format("slot 0, row 0, lane 0: model {}, RTL {}",
                                                         first_coefficient(model_output(0)),
                                                         first_coefficient(model_output(1))));

  planted = false;
  CHECK(run(runner).status == Status::Ok);
}

TEST_CASE("a delay of one cycle is reported even if the cycle numbers hide it") {
  Runner runner = tampered_lockstep(miss_edge(first_write() - 2, true));
  const RunResult result = run(runner);
  CHECK(result.status == Status::Fault);
  CHECK(result.message.starts_with("model and RTL diverged in cycle "));
  CHECK(result.cycles > first_write() - 2);
  CHECK(result.cycles <= first_write());
  CAPTURE(result.message);
  CHECK(result.message.find("(planted.s:") != std::string::npos);
  CHECK(result.message.ends_with(", RTL does nothing"));
}

TEST_CASE("a delay of one cycle is reported in that very cycle") {
  for (std::uint32_t cycle = 1, last = first_write(); cycle <= last; ++cycle) {
    Runner runner = tampered_lockstep(miss_edge(cycle - 1, false));
    const RunResult result = run(runner);
    CHECK(result.status == Status::Fault);
    CHECK(result.cycles == cycle);
  }
  Runner runner = tampered_lockstep(miss_edge(first_write() - 1, false));
  const std::string message = run(runner).message;
  CAPTURE(message);
  CHECK(message.starts_with(at_first_write() + "model writes ["));
  CHECK(message.ends_with("] to slot 0, row 0, RTL does nothing"));
}

TEST_CASE("a wrong port is reported") {
  Runner runner = tampered_lockstep([](Device& rtl, PortInputs inputs, CycleTrace& trace) {
    PortOutputs ports = rtl.tick(inputs, &trace);
    ports.out_tlast = false;
    return ports;
  });
  CHECK(run(runner).message ==
        "model and RTL diverged between runs, unit host: port out_tlast: model 0x1, RTL 0x0");
}

TEST_CASE("an event that only the RTL has is reported") {
  Runner runner = tampered_lockstep([](Device& rtl, PortInputs inputs, CycleTrace& trace) {
    const PortOutputs ports = rtl.tick(inputs, &trace);
    if (trace.cycle == 9)
      trace.events.push_back(
          {.kind = Event::Kind::FlagWrite, .unit = Unit::Codec, .pc = 3, .value = 1});
    return ports;
  });
  CHECK(run(runner).message ==
        "model and RTL diverged in cycle 9, unit codec, pc 3 (planted.s:7: pack packed, p, 16): "
        "model does nothing, RTL writes 1 to the fail flag");
}

}  // namespace
}  // namespace jali
