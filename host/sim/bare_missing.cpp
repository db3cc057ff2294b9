// Stands in for the bare RTL in a build without it.
#include "sim/errors.hpp"
#include "sim/rtl_device.hpp"

namespace jali {

const bool kHasBareRtl = false;

std::unique_ptr<BareRtl> make_bare_rtl(int /*power_up_seed*/, const isa::Build& /*build*/) {
  throw UsageError(
      "this build has no bare RTL, which needs Verilator and JALI_BARE_RTL: run ./dev build");
}

}  // namespace jali
