// Stands in for the ring's RTL in a build without Verilator.
#include "sim/errors.hpp"
#include "sim/master/top.hpp"

std::unique_ptr<jali::Ring> jali::make_ring_rtl() {
  throw UsageError("this build has no RTL of the master: install Verilator, and build again");
}
