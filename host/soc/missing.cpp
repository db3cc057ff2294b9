// Stands in for the platform in a build without SystemC.
#include "sim/errors.hpp"
#include "soc/soc.hpp"

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps its argument
std::unique_ptr<jali::Soc> jali::make_soc(std::unique_ptr<Device> /*core*/, MasterKind /*master*/) {
  throw UsageError(
      "this build has no soc back end: install SystemC (libsystemc-dev on Debian), and build "
      "again");
}
