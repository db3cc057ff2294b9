#include "python/polling.hpp"

#include "runtime/backend.hpp"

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

}  // namespace

Runner polling_runner(Backend backend, Poll poll) {
  auto core = std::make_unique<PollingDevice>(make_device(backend), poll);
  return Runner(make_board_around(std::move(core), backend));
}

}  // namespace jali::python
