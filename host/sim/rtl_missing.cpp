// Stands in for the RTL in a build without Verilator.
#include "sim/errors.hpp"
#include "sim/rtl_device.hpp"

namespace jali {
namespace {

[[noreturn]] void refuse() {
  throw UsageError(
      "this build has no RTL back end: install Verilator 5.006 or later (verilator and zlib1g-dev "
      "on Debian), and build again");
}

}  // namespace

const bool kHasRtl = false;

bool has_rtl(const isa::Build& /*build*/) { return false; }

std::unique_ptr<Device> make_rtl(const std::filesystem::path& /*wave*/,
                                 const isa::Build& /*build*/) {
  refuse();
}
std::unique_ptr<Device> make_rtl_with_probe(AddressLines& /*lines*/, const isa::Build& /*build*/) {
  refuse();
}

}  // namespace jali
