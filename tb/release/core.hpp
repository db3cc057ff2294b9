#pragma once

#include <memory>

#include "model/device.hpp"

namespace jali::test {

// Each of the two programs links its own.
std::unique_ptr<Device> make_core_under_test();

}  // namespace jali::test
