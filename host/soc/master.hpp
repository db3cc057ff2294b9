// jali_master_top on the platform's memory, with the driver's ring for it.
#pragma once

#include <jali/ring.h>

#include <memory>

#include "sim/master/top.hpp"
#include "soc/cached_memory.hpp"
#include "soc/soc.hpp"

namespace jali::soc {

class Master {
 public:
  // The core and the memory must outlive it.
  Master(MasterKind kind, Device& core, CachedMemory& memory);

  Device& top() { return top_; }

  // The ring's platform on `bus`. Call it from the host's process.
  const jali_platform& open(const jali_platform& bus, const BoardSettings& settings);

 private:
  CachedMemory& memory_;
  std::unique_ptr<Ring> ring_;
  AxiMemory port_;
  MasterTop top_;
  jali_ring driver_{};
};

}  // namespace jali::soc
