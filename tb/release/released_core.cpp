#include <Vreleased.h>

#include "sim/verilated_pins.hpp"
#include "tb/release/core.hpp"

namespace jali::test {
namespace {

class ReleasedCore final : public Device {
 public:
  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    return clock_once(top_, inputs);
  }

 private:
  Vreleased top_;
};

}  // namespace

std::unique_ptr<Device> make_core_under_test() { return std::make_unique<ReleasedCore>(); }

}  // namespace jali::test
