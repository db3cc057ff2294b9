// The builds that were Verilated. CMake's header has their classes, Vsim_NAME and Vbare_NAME, and
// JALI_FOR_EACH_BUILD(macro), which calls `macro(NAME)` for each.
#pragma once

#include <fmt/format.h>

#include "isa/build.hpp"
#include "sim/errors.hpp"
#include "verilated_classes.hpp"  // IWYU pragma: export

namespace jali {

[[noreturn]] inline void refuse_build(const isa::Build& build) {
  throw UsageError(fmt::format(
      "the RTL of `{}` has not been compiled, only its model: run ./dev build --all", build.name));
}

}  // namespace jali
