// What the units share within one clock cycle: the memories' ports, and the trace.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "model/device.hpp"
#include "model/observer.hpp"
#include "model/operation.hpp"

namespace jali::model {

// An instruction in an engine's queue.
struct Job {
  Operation operation;
  Effect effect;
  bool only_pads = false;             // the sponge's share of a hash's first squeeze
  std::uint64_t squeezes_before = 0;  // sampler instructions queued earlier in the run
  std::uint64_t number = 0;           // in program order, from 1
};

constexpr unsigned bank_bit(unsigned row) { return 1U << ((row ^ (row / 16 * 2)) % 4); }

constexpr unsigned rest_of_word(unsigned address) { return 8 - (address % 8); }

constexpr unsigned words_spanned(unsigned address, unsigned length) {
  return length == 0 ? 0 : (address % 8 + length + 7) / 8;
}

struct Beat {
  bool valid = false;
  std::uint64_t data = 0;
};

// Units claim ports in order of priority: arithmetic, sampler, sponge, codec, controller.
struct Cycle {
  Beat stream;     // what is offered to the core
  Memory& memory;  // as the writes released so far have left it
  CycleTrace* trace;

  // Banks are claimed a cycle before they are used.
  unsigned banks_read = 0;
  unsigned banks_written = 0;
  bool set_one_writes = false;
  bool hash_port_busy = false;
  bool stream_ready = false;

  // For an observer: what held up each engine's running instruction, and who made progress.
  std::array<Cause, kUnits> held_by{};
  bool permuting = false;

  void hold(Unit unit, Cause cause) { held_by[static_cast<std::size_t>(unit)] = cause; }

  void note(const Event& event) const {
    if (trace != nullptr) trace->events.push_back(event);
  }

  void write_row(Unit unit, std::uint16_t pc, unsigned slot, unsigned row, const Poly& poly) const {
    const auto lanes = std::span(poly).subspan(std::size_t{row} * kLanes).first<kLanes>();
    std::ranges::copy(lanes, &memory.slots[slot][std::size_t{row} * kLanes]);
    if (trace == nullptr) return;
    Event& event =
        trace->events.emplace_back(Event{.kind = Event::Kind::RowWrite, .unit = unit, .pc = pc});
    event.address = (slot * kRows) + row;
    std::ranges::copy(lanes, event.row.begin());
  }

  // `address` is that of a word.
  void write_word(Unit unit, std::uint16_t pc, std::uint16_t address, std::uint8_t strobe,
                  std::uint64_t value) const {
    for (unsigned i = 0; i < 8; ++i) {
      if (((strobe >> i) & 1U) != 0) memory.bytes[address + i] = value >> (8 * i);
    }
    if (strobe == 0) return;
    note({Event::Kind::ByteWrite, unit, pc, address, strobe, value & strobe_mask(strobe)});
  }

  // The bytes lie within one word.
  void write_bytes(Unit unit, std::uint16_t pc, unsigned address,
                   std::span<const std::uint8_t> bytes) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    const unsigned offset = address % 8;
    write_word(unit, pc, address - offset, ((1U << bytes.size()) - 1) << offset,
               value << (8 * offset));
  }
};

// Releases the bytes of a job's effect in order.
class ByteWriter {
 public:
  void start() { written_ = 0; }

  void write(const Cycle& cycle, Unit unit, const Job& job, unsigned at_most = 8) {
    const unsigned address = job.operation.x + written_;
    const unsigned left = job.effect.bytes.size() - written_;
    const unsigned size = std::min({at_most, rest_of_word(address), left});
    if (size == 0) return;
    cycle.write_bytes(unit, job.operation.pc, address,
                      std::span(job.effect.bytes).subspan(written_, size));
    written_ += size;
  }

 private:
  unsigned written_ = 0;
};

}  // namespace jali::model
