// Memory on the pins of `m_axi`. It throws BusError at a burst that breaks AXI's rules.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "model/master/ring.hpp"
#include "sim/stalls.hpp"

namespace jali {

// Between eight bytes and the bus's lanes.
std::uint64_t load_word(const std::uint8_t* bytes);
void store_beat(std::uint8_t* bytes, const WriteBeat& beat);

class AxiMemory {
 public:
  // Each acts on the eight bytes at an aligned address, and can answer with an error.
  using Read = std::function<std::optional<std::uint64_t>(std::uint64_t address)>;
  using Write = std::function<bool(std::uint64_t address, const WriteBeat& beat)>;

  // Cycles from a read's address to its first beat, and from a write's last beat to its response.
  // Bursts wait at the same time, and are answered in order, a beat a cycle.
  static constexpr unsigned kLatency = 30;

  AxiMemory(Read read, Write write) : read_(std::move(read)), write_(std::move(write)) {}

  // With a seed, every channel holds back at random.
  void set_stalls(std::optional<std::uint64_t> seed);
  void reset();
  MemoryAnswers tick(const MemoryRequests& requests);

 private:
  enum Channel : std::uint8_t { kAr, kR, kAw, kW, kB, kChannels };

  struct Pending {
    Burst burst{};  // what is left of it
    std::uint64_t due = 0;
    bool failed = false;
  };

  void take(const WriteBeat& beat);

  Read read_;
  Write write_;
  std::array<Stalls, kChannels> stalls_;
  std::uint64_t cycle_ = 0;
  std::deque<Pending> reads_;
  std::deque<Pending> writes_;
  std::deque<Pending> responses_;
  MemoryRequests waiting_;  // offered in the last cycle, and not taken
};

}  // namespace jali
