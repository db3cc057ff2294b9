// jali_ring, which is all that jali_master_top puts in front of the core, a clock cycle at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "model/device.hpp"

namespace jali {

struct Burst {
  std::uint64_t address = 0;
  unsigned beats = 0;

  bool operator==(const Burst&) const = default;
};

struct WriteBeat {
  std::uint64_t data = 0;
  std::uint8_t strobe = 0;
  bool last = false;

  bool operator==(const WriteBeat&) const = default;
};

// What the master drives on `m_axi`. A channel is empty while its valid is low.
struct MemoryRequests {
  std::optional<Burst> ar{};
  std::optional<Burst> aw{};
  std::optional<WriteBeat> w{};

  bool operator==(const MemoryRequests&) const = default;
};

// What the memory drives. The master takes every response at once.
struct MemoryAnswers {
  bool arready = false;
  bool awready = false;
  bool wready = false;
  bool rvalid = false;
  std::uint8_t rresp = 0;
  std::uint64_t rdata = 0;
  bool bvalid = false;
  std::uint8_t bresp = 0;
};

// A payload reads as zero while its valid is low.
struct RingOutputs {
  PortOutputs host{};  // with no streams
  PortInputs core{};
  MemoryRequests memory{};
};

class Ring {
 public:
  Ring() = default;
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  virtual ~Ring() = default;

  // What the ports show during this cycle, which depends on none of its inputs.
  [[nodiscard]] virtual RingOutputs show() const = 0;

  // Takes the clock edge that ends it.
  virtual void tick(const PortInputs& host, const PortOutputs& core,
                    const MemoryAnswers& memory) = 0;
};

std::unique_ptr<Ring> make_ring_model();

}  // namespace jali
