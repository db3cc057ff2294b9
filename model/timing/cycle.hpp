// What the units share within one clock cycle: the memories' ports, and the trace.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <span>

#include "isa/build.hpp"
#include "model/device.hpp"
#include "model/observer.hpp"
#include "model/operation.hpp"

namespace jali::model {

// An instruction in an engine's queue.
struct Job {
  Operation operation;
  Effect effect;
  bool only_pads = false;             // the sponge's share of a hash's first squeeze
  std::uint64_t squeezes_before = 0;  // instructions queued earlier for its lane's sampler
  std::uint64_t number = 0;           // in program order, from 1
};

constexpr unsigned bank_bit(const isa::Build& build, unsigned row) {
  return 1U << ((row * build.butterflies < isa::kCoefficients / 2 ? row : row ^ 2U) % 4);
}

constexpr unsigned rest_of_word(unsigned address) { return 8 - (address % 8); }

constexpr unsigned words_spanned(unsigned address, unsigned length) {
  return length == 0 ? 0 : (address % 8 + length + 7) / 8;
}

struct Beat {
  bool valid = false;
  std::uint64_t data = 0;
};

// The wipe divides both memories into this many blocks.
inline constexpr unsigned kBlocks = 16;
using Blocks = std::bitset<kBlocks>;

// Units claim ports in order of priority: arithmetic, samplers, sponges, codec, controller.
struct Cycle {
  const isa::Build& build;
  Beat stream;     // what is offered to the core
  Memory& memory;  // as the writes released so far have left it
  CycleTrace* trace;
  Beat entropy{};
  bool entropy_ready = false;
  bool alarm = false;

  // Banks are claimed a cycle before they are used.
  unsigned banks_read = 0;
  unsigned banks_written = 0;
  bool set_one_writes = false;
  bool hash_port_busy = false;
  bool stream_ready = false;
  mutable Blocks written{};

  // For an observer: what held up the engine that has just run, and who made progress.
  Cause held_by = Cause::None;
  bool permuting = false;

  void note(const Event& event) const {
    if (trace != nullptr) trace->events.push_back(event);
  }

  void write_row(Unit unit, std::uint16_t pc, unsigned slot, unsigned row, const Poly& poly) const {
    const unsigned first = row * build.butterflies;
    const auto lanes = std::span(poly).subspan(first, build.butterflies);
    std::ranges::copy(lanes, &memory.slots[slot][first]);
    written[std::size_t{slot} * kBlocks / memory.slots.size()] = true;
    if (trace == nullptr) return;
    add_row_write(trace->events, {.kind = Event::Kind::RowWrite, .unit = unit, .pc = pc},
                  (slot * isa::kCoefficients) + first, lanes);
  }

  // `address` is that of a word.
  void write_word(Unit unit, std::uint16_t pc, std::uint16_t address, std::uint8_t strobe,
                  std::uint64_t value) const {
    for (unsigned i = 0; i < 8; ++i) {
      if (((strobe >> i) & 1U) != 0) memory.bytes[address + i] = value >> (8 * i);
    }
    if (strobe == 0) return;
    written[std::size_t{address} * kBlocks / memory.bytes.size()] = true;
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
