// A core that shows each event of a run to a function, with the event's cycle.
#pragma once

#include <functional>
#include <memory>

#include "model/device.hpp"

namespace jali {

class Watched final : public Device {
 public:
  using Watch = std::function<void(std::uint32_t cycle, const Event& event)>;

  Watched(std::unique_ptr<Device> core, Watch watch)
      : core_(std::move(core)), watch_(std::move(watch)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    CycleTrace& seen = trace != nullptr ? *trace : own_;
    const PortOutputs outputs = core_->tick(inputs, &seen);
    for (const Event& event : seen.events) {
      if (seen.cycle) watch_(*seen.cycle, event);
    }
    return outputs;
  }

 private:
  std::unique_ptr<Device> core_;
  Watch watch_;
  CycleTrace own_;
};

}  // namespace jali
