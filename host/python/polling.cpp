#include "python/polling.hpp"

#include "model/model.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "soc/soc.hpp"

namespace jali::python {
namespace {

// A board's observer could poll too, but it would make the core trace every cycle.
class PollingDevice final : public Device {
 public:
  PollingDevice(std::unique_ptr<Device> core, Poll poll) : core_(std::move(core)), poll_(poll) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    if (++cycles_ % kCyclesBetweenPolls == 0) poll_();
    return core_->tick(inputs, trace);
  }

 private:
  std::unique_ptr<Device> core_;
  Poll poll_;
  std::uint32_t cycles_ = 0;
};

std::unique_ptr<Device> make_core(Backend backend) {
  if (backend == Backend::Cosim) return make_lockstep(make_model(), make_rtl());
  return backend == Backend::Rtl ? make_rtl() : make_model();
}

}  // namespace

Runner polling_runner(Backend backend, Poll poll) {
  std::unique_ptr<Device> core = std::make_unique<PollingDevice>(make_core(backend), poll);
  if (backend == Backend::Soc) return Runner(make_soc(std::move(core)));
  return Runner(std::move(core));
}

}  // namespace jali::python
