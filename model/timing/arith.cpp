#include "model/timing/arith.hpp"

#include <algorithm>
#include <utility>

namespace jali::model {
namespace {

using isa::Opcode;

// Cycles from a beat's making to its claim of a bank, which it uses in the next.
constexpr unsigned kReadC = 1;
constexpr unsigned kReadA = 2;
constexpr unsigned kReadB = 3;
constexpr unsigned kWrite = 14;

constexpr unsigned kBeatsPerPass = 16;
constexpr unsigned kTransformBeats = 8 * kBeatsPerPass;

bool is_transform(const Operation& operation) {
  return operation.opcode == Opcode::Ntt || operation.opcode == Opcode::Intt;
}

unsigned beats_of(const Operation& operation) {
  return is_transform(operation) ? kTransformBeats : kRows;
}

unsigned pointwise_row(unsigned beat) { return beat < 16 ? beat : beat ^ 2U; }

// The two rows that a transform's beat reads, or writes.
std::array<unsigned, 2> paired_rows(const Operation& operation, unsigned beat, bool writing) {
  const bool forward = operation.opcode == Opcode::Ntt;
  const unsigned layer = forward ? beat / kBeatsPerPass : 7 - (beat / kBeatsPerPass);
  const unsigned turned = (beat % kBeatsPerPass) << ((layer + 1) % 4);
  const unsigned i = (turned | (turned >> 4)) % kBeatsPerPass;
  return forward == writing ? std::array{2 * i, (2 * i) + 1} : std::array{i, i + 16};
}

// A row can be read this long after the read that it came from.
constexpr unsigned kLoop = kWrite + 1 - kReadA;

// For a pass that may need a row `early` ticks sooner than the last one made it.
constexpr unsigned pause_for(unsigned early) {
  return std::max(kLoop + early, kBeatsPerPass) - kBeatsPerPass;
}

unsigned pause_before_pass(const Operation& operation, unsigned pass) {
  const unsigned later_layer = operation.opcode == Opcode::Ntt ? pass : 8 - pass;
  return pause_for(8U >> (later_layer % 4));
}

// Calls `use` with each slot and row that a beat writes, and the place of its data in the effect.
void for_each_write(const Operation& operation, unsigned beat, auto use) {
  if (is_transform(operation)) {
    const unsigned pass = beat / kBeatsPerPass;
    for (const unsigned row : paired_rows(operation, beat, true)) {
      use(pass % 2 == 0 ? isa::kSlots : operation.d, row, pass);
    }
  } else if (operation.opcode != Opcode::Check) {
    use(operation.d, pointwise_row(beat), 0);
  }
}

}  // namespace

void Arith::start(const Job& job) {
  const Operation& operation = job.operation;
  const bool follows = std::ranges::count(operation.footprint.slots_read, previous_.slot) > 0;
  const bool reorders = (operation.opcode == Opcode::Ntt) != previous_.inverse;
  pause_ =
      follows && reorders ? pause_for(kBeatsPerPass / 2) : previous_.transform && operation.reads_c;
  previous_ = {operation.d, is_transform(operation), operation.opcode == Opcode::Intt};
  job_ = &job;
  beat_ = 0;
}

bool Arith::ready() const { return job_ == nullptr || beat_ + 1 == beats_of(job_->operation); }

bool Arith::tick(Cycle& cycle) {
  if (pause_ > 0) {
    --pause_;
  } else if (job_ != nullptr) {
    make_beat();
  }
  const Booking now = std::exchange(booking(0), {});
  ++now_;
  cycle.banks_read = now.banks_read;
  cycle.banks_written = now.banks_written;
  if (now.job == nullptr) return false;
  const Operation& operation = now.job->operation;
  for_each_write(operation, now.beat, [&](unsigned slot, unsigned row, unsigned poly) {
    cycle.write_row(Unit::Arith, operation.pc, slot, row, now.job->effect.polys[poly]);
  });
  return now.beat + 1 == beats_of(operation);
}

void Arith::make_beat() {
  const Operation& operation = job_->operation;
  if (is_transform(operation)) {
    for (const unsigned row : paired_rows(operation, beat_, false)) {
      booking(kReadA).banks_read |= bank_bit(row);
    }
  } else {
    const unsigned bank = bank_bit(pointwise_row(beat_));
    if (operation.reads_c) booking(kReadC).banks_read |= bank;
    booking(kReadA).banks_read |= bank;
    if (operation.reads_b) booking(kReadB).banks_read |= bank;
  }
  for_each_write(operation, beat_, [&](unsigned, unsigned row, unsigned) {
    booking(kWrite).banks_written |= bank_bit(row);
  });
  booking(kWrite + 1).job = job_;
  booking(kWrite + 1).beat = beat_++;

  if (beat_ == beats_of(operation)) {
    job_ = nullptr;
  } else if (is_transform(operation) && beat_ % kBeatsPerPass == 0) {
    pause_ = pause_before_pass(operation, beat_ / kBeatsPerPass);
  }
}

}  // namespace jali::model
