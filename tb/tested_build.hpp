// The build that JALI_BUILD names, for the tests that hold on every one. `./dev builds` sets it.
#pragma once

#include <cstdlib>

#include "model/model.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "tb/catch.hpp"

namespace jali::test {

inline const isa::Build& tested_build() {
  const char* name = std::getenv("JALI_BUILD");
  const isa::Build* build = name != nullptr ? isa::find_build(name) : &isa::standard_build();
  REQUIRE(build != nullptr);
  return *build;
}

inline std::unique_ptr<Device> tested_lockstep() {
  return make_lockstep(make_model(nullptr, tested_build()), make_rtl({}, tested_build()));
}

// In lockstep where the build has been Verilated, and otherwise the model alone.
inline std::unique_ptr<Device> secure_core() {
  const isa::Build& build = tested_build().lock ? tested_build() : *isa::find_build("secure");
  if (!has_rtl(build)) return make_model(nullptr, build);
  return make_lockstep(make_model(nullptr, build), make_rtl({}, build));
}

}  // namespace jali::test
