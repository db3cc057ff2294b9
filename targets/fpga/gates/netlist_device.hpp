// A Verilated netlist of jali_top as a Device. It has only ports, and so gives no trace.
//
// This is a template so that it can be read without the class that Verilator generates.
#pragma once

#include <memory>

#include "model/device.hpp"
#include "sim/verilated_pins.hpp"

namespace jali {

// Defined beside the generated class, in a file that CMakeLists.txt writes.
std::unique_ptr<Device> make_netlist();

template <typename Context, typename Top>
class NetlistDevice final : public Device {
 public:
  NetlistDevice() {
    // Whatever has no initial value in the netlist starts with random bits.
    context_.randReset(2);
    context_.randSeed(1);
    top_ = std::make_unique<Top>(&context_);
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    return clock_once(*top_, inputs);
  }

 private:
  Context context_;
  std::unique_ptr<Top> top_;
};

}  // namespace jali
