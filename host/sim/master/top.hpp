// jali_master_top and its memory, joined in C++ from any ring and any core.
#pragma once

#include <memory>

#include "model/master/ring.hpp"
#include "sim/master/memory.hpp"

namespace jali {

// In a build without Verilator, this throws a UsageError that says how to get it.
std::unique_ptr<Ring> make_ring_rtl();

// Its tick() throws Divergence if any output of the two differs.
std::unique_ptr<Ring> make_ring_lockstep(std::unique_ptr<Ring> model, std::unique_ptr<Ring> rtl);

// It has no streams. Its trace is the core's, as are any pins of jali_secure_top's own. The three
// must outlive it.
class MasterTop final : public Device {
 public:
  MasterTop(Ring& ring, Device& core, AxiMemory& memory)
      : ring_(ring), core_(core), memory_(memory) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override;

 private:
  Ring& ring_;
  Device& core_;
  AxiMemory& memory_;
};

}  // namespace jali
