#include "model/model.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "tb/release/core.hpp"

std::unique_ptr<jali::Device> jali::test::make_core_under_test() {
  return make_lockstep(make_model(), make_rtl());
}
