#pragma once

#include <memory>

#include "model/device.hpp"

namespace jali {

// Hides what the netlist cannot match: the trace, and the bytes of a last beat beyond TKEEP, which
// come from memory that starts at random.
class PortsOnly final : public Device {
 public:
  explicit PortsOnly(std::unique_ptr<Device> device) : device_(std::move(device)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    PortOutputs outputs = device_->tick(inputs, nullptr);
    if (outputs.out_tvalid) outputs.out_tdata &= strobe_mask(outputs.out_tkeep);
    return outputs;
  }

 private:
  std::unique_ptr<Device> device_;
};

}  // namespace jali
