#include "model/timing/arith.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace jali::model {
namespace {

using isa::Opcode;

// Cycles from a beat's making to its claim of a bank, which it uses in the next.
constexpr unsigned kReadC = 1;
constexpr unsigned kReadA = 2;
constexpr unsigned kReadB = 3;
constexpr unsigned kWrite = 14;

// A row can be read this long after the read that it came from.
constexpr unsigned kLoop = kWrite + 1 - kReadA;

}  // namespace

Arith::Arith(const isa::Build& build) : build_(&build), pairs_(build.rows() / 2) {
  for (const Order earlier : {kPointwise, kForward, kInverse}) {
    for (const Order later : {kPointwise, kForward, kInverse}) {
      opening_pauses_[earlier][later] = pause_between(earlier, beats_of(earlier), later, 0);
    }
    if (earlier == kPointwise) continue;
    for (unsigned pass = 1; pass < kPasses; ++pass) {
      pass_pauses_[earlier][pass] = pause_between(earlier, pass * pairs_, earlier, pass * pairs_);
    }
  }
}

unsigned Arith::beats_of(Order order) const { return pairs_ * (order == kPointwise ? 2 : kPasses); }

// The two rows that a beat reads, or writes. A pointwise beat has the same one twice.
std::array<unsigned, 2> Arith::rows_of(Order order, unsigned beat, bool writing) const {
  if (order == kPointwise) {
    const unsigned row = beat < pairs_ ? beat : beat ^ 2U;
    return {row, row};
  }
  const unsigned bits = std::countr_zero(pairs_);
  const unsigned pass = beat >> bits;
  // A short pass has its order rotated, by a bit for each layer that is still to come.
  const unsigned layers_to_come = order == kForward ? kPasses - 1 - pass : pass;
  const unsigned turns = pairs_ > 2 * kLoop ? 0 : layers_to_come % bits;
  const unsigned tick = beat & (pairs_ - 1);
  const unsigned i = ((tick << bits | tick) >> turns) & (pairs_ - 1);
  return (order == kForward) == writing ? std::array{2 * i, (2 * i) + 1}
                                        : std::array{i, i + pairs_};
}

// For the pass that begins with beat `first`, after the one that ends before beat `end`.
unsigned Arith::pause_between(Order earlier, unsigned end, Order later, unsigned first) const {
  const auto ticks_of = [this](Order order) { return order == kPointwise ? 2 * pairs_ : pairs_; };
  std::array<unsigned, isa::kCoefficients> age{};  // of each row's beat, when the pause begins
  for (unsigned ago = 1; ago <= ticks_of(earlier); ++ago) {
    for (const unsigned row : rows_of(earlier, end - ago, true)) age[row] = ago;
  }
  const unsigned loop = later == kPointwise ? kLoop + kReadA - kReadC : kLoop;
  unsigned youngest = loop;
  for (unsigned tick = 0; tick < ticks_of(later); ++tick) {
    for (const unsigned row : rows_of(later, first + tick, false)) {
      youngest = std::min(youngest, age[row] + tick);
    }
  }
  return loop - youngest;
}

void Arith::start(const Job& job) {
  const Operation& operation = job.operation;
  const Order previous = std::exchange(order_, kPointwise);
  if (operation.opcode == Opcode::Ntt) order_ = kForward;
  if (operation.opcode == Opcode::Intt) order_ = kInverse;
  const bool follows = std::ranges::count(operation.footprint.slots_read, previous_slot_) > 0;
  pause_ = std::max<unsigned>(follows ? opening_pauses_[previous][order_] : 0,
                              previous != kPointwise && operation.reads_c);
  previous_slot_ = operation.d;
  job_ = &job;
  beat_ = 0;
}

bool Arith::ready() const { return job_ == nullptr || beat_ + 1 == beats_of(order_); }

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
  const Poly& poly = now.job->effect.polys[now.pass];
  if (now.rows[0] != now.rows[1]) {
    const unsigned slot = now.pass % 2 == 0 ? isa::kSlots : operation.d;
    for (const unsigned row : now.rows) cycle.write_row(Unit::Arith, operation.pc, slot, row, poly);
  } else if (operation.opcode != Opcode::Check) {
    cycle.write_row(Unit::Arith, operation.pc, operation.d, now.rows[0], poly);
  }
  return now.last;
}

void Arith::make_beat() {
  const Operation& operation = job_->operation;
  const auto banks_of = [this](std::array<unsigned, 2> rows) {
    return bank_bit(*build_, rows[0]) | bank_bit(*build_, rows[1]);
  };
  const unsigned read = banks_of(rows_of(order_, beat_, false));
  if (operation.reads_c) booking(kReadC).banks_read |= read;
  booking(kReadA).banks_read |= read;
  if (operation.reads_b) booking(kReadB).banks_read |= read;

  Booking& write = booking(kWrite + 1);
  write.job = job_;
  write.rows = rows_of(order_, beat_, true);
  write.pass = order_ == kPointwise ? 0 : beat_ / pairs_;
  write.last = ++beat_ == beats_of(order_);
  if (operation.opcode != Opcode::Check) booking(kWrite).banks_written |= banks_of(write.rows);

  if (write.last) {
    job_ = nullptr;
  } else if (order_ != kPointwise && (beat_ & (pairs_ - 1)) == 0) {
    pause_ = pass_pauses_[order_][write.pass + 1];
  }
}

}  // namespace jali::model
