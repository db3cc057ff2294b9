// The core as the outside sees it, a clock cycle at a time. The model, the Verilated RTL and the
// two in lockstep are all Devices.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/isa.hpp"

namespace jali {

// What the host drives on jali_top.
struct PortInputs {
  bool reset = false;
  bool awvalid = false;
  std::uint16_t awaddr = 0;
  bool wvalid = false;
  std::uint32_t wdata = 0;
  std::uint8_t wstrb = 0;
  bool bready = false;
  bool arvalid = false;
  std::uint16_t araddr = 0;
  bool rready = false;
  bool in_tvalid = false;
  std::uint64_t in_tdata = 0;
  bool out_tready = false;
  bool zeroize = false;  // only jali_secure_top has it, and the next two
  bool entropy_tvalid = false;
  std::uint64_t entropy_tdata = 0;
};

inline constexpr std::uint8_t kRespOkay = 0;
inline constexpr std::uint8_t kRespSlaveError = 2;

// What jali_top drives. None of it depends on the same cycle's inputs. A payload reads as zero
// while its valid is low.
struct PortOutputs {
  bool awready = false;
  bool wready = false;
  bool bvalid = false;
  std::uint8_t bresp = 0;
  bool arready = false;
  bool rvalid = false;
  std::uint8_t rresp = 0;
  std::uint32_t rdata = 0;
  bool in_tready = false;
  bool out_tvalid = false;
  bool out_tlast = false;
  std::uint8_t out_tkeep = 0;
  std::uint64_t out_tdata = 0;
  bool irq = false;
  bool alert = false;  // only jali_secure_top has it, and the next
  bool entropy_tready = false;

  bool operator==(const PortOutputs&) const = default;
};

// A trace has rows of this length, whatever the build's are.
inline constexpr unsigned kLanes = 8;
using Row = std::array<std::uint32_t, kLanes>;

// The units that can appear in a trace: isa::Engine's, by the same numbers, and then the host port.
enum class Unit : std::uint8_t { Control, Sponge, Sampler, Codec, Arith, Host };

// One thing that happened inside the core in a cycle.
struct Event {
  enum class Kind : std::uint8_t {
    Issue,          // an engine starts the instruction at `pc`
    Retire,         // it, or the controller, finishes one
    Pad,            // the sponge finishes padding a hash, for the sampler instruction at `pc`
    RegisterWrite,  // register `address` becomes `value`
    FlagWrite,      // the fail flag changes to `value`
    ByteWrite,      // the `strobe` bytes of the word at byte `address` become those of `value`
    RowWrite,       // row `address` % 32 of slot `address` / 32 becomes `row`
  };

  Kind kind = Kind::Issue;
  Unit unit = Unit::Control;
  std::uint16_t pc = 0;  // the instruction responsible; 0 for the host
  std::uint16_t address = 0;
  std::uint8_t strobe = 0;
  std::uint64_t value = 0;  // bytes outside `strobe` are zero
  Row row{};

  auto operator<=>(const Event&) const = default;
};

// Adds the write of `values`, from coefficient `first` of polynomial memory on. A longer row than
// the trace's is several events. For a shorter one, `strobe` has the lanes that are written.
inline void add_row_write(std::vector<Event>& events, Event event, unsigned first,
                          std::span<const std::uint32_t> values) {
  const unsigned size = std::min<unsigned>(values.size(), kLanes);
  if (size < kLanes) event.strobe = ((1U << size) - 1) << (first % kLanes);
  for (unsigned done = 0; done < values.size(); done += size) {
    event.address = (first + done) / kLanes;
    std::ranges::copy(values.subspan(done, size), &event.row[first % kLanes]);
    events.push_back(event);
  }
}

// Ones in the bytes that a strobe selects.
constexpr std::uint64_t strobe_mask(std::uint8_t strobe) {
  std::uint64_t mask = 0;
  for (unsigned byte = 0; byte < 8; ++byte) {
    if (((strobe >> byte) & 1U) != 0) mask |= 0xFFULL << (8 * byte);
  }
  return mask;
}

struct CycleTrace {
  std::optional<std::uint32_t> cycle;  // counted from 0 in each run; empty between runs
  std::vector<Event> events;           // in no particular order
};

class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  // Returns what the ports show during this cycle, and takes the clock edge that ends it. `trace`
  // may be null; otherwise it is overwritten.
  virtual PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) = 0;
};

}  // namespace jali
