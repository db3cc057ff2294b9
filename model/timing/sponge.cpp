#include "model/timing/sponge.hpp"

#include <utility>

namespace jali::model {
namespace {

using isa::Opcode;

constexpr unsigned kRounds = 24;
constexpr unsigned kCyclesToFill = 3;  // from choosing a block's last bytes to offering it

}  // namespace

void Sponge::start(const Job& job, std::uint32_t& message_left) {
  const Operation& operation = job.operation;
  step_ = Step::Prepare;
  address_ = operation.opcode == Opcode::Absorb ? operation.x : 0;
  if (job.only_pads) {
    remaining_ = 1;
  } else if (operation.opcode == Opcode::AbsorbStream) {
    remaining_ = std::exchange(message_left, 0);
  } else {
    remaining_ = operation.opcode == Opcode::AbsorbInt ? operation.width : operation.length;
  }
}

bool Sponge::tick(Cycle& cycle, const Job* job, SpongeDemand demand, Hash& hash) {
  const bool taken = cycle.build.keccak_buffers ? permute_buffered(cycle, demand.takes_output)
                                                : permute_in_place(cycle, demand);
  const bool done = job != nullptr && step_ == Step::Done;
  if (job != nullptr && !done) step_ = absorb(cycle, *job, hash) ? Step::Done : Step::Move;
  if (taken) {
    closed_for_ = 0;
    first_ = false;
  } else if (closed_for_ > 0) {
    closed_for_ = std::min(closed_for_ + 1, kCyclesToFill + 1);
  }
  if (demand.releases) ++releases_;
  return done;
}

// True if that was the last of its work.
bool Sponge::absorb(Cycle& cycle, const Job& job, Hash& hash) {
  const Opcode opcode = job.operation.opcode;
  const bool open = closed_for_ == 0;
  const auto wait_for = [&cycle](Cause cause) {
    cycle.held_by = cause;
    return false;
  };
  if (job.operation.starts_hash()) {
    if (!open) return wait_for(why_closed());
    if (!cycle.build.keccak_buffers) {
      if (releases_ != job.squeezes_before) return wait_for(Cause::Sampler);
      rounds_left_ = 0;
      ready_ = false;
      fresh_ = true;
    }
    position_ = 0;
    first_ = true;
    awaited_releases_ = job.squeezes_before;
    return true;
  }
  if (step_ == Step::Prepare) return remaining_ == 0;
  if (!open) return wait_for(why_closed());

  const unsigned in_word = std::min(rest_of_word(address_), remaining_);
  const unsigned size = job.only_pads ? 1 : std::min(in_word, job.effect.rate_bytes - position_);
  if (opcode == Opcode::Absorb) {
    if (cycle.hash_port_busy) return wait_for(Cause::BytePort);
    cycle.hash_port_busy = true;
  } else if (opcode == Opcode::AbsorbStream) {
    cycle.stream_ready = size == in_word;
    if (!cycle.stream.valid) return wait_for(Cause::Message);
    for (unsigned i = 0; i < size; ++i) hash.absorb(cycle.stream.data >> (8 * (address_ % 8 + i)));
  }
  address_ += size;
  position_ += size;
  remaining_ -= size;
  if (job.only_pads || position_ == job.effect.rate_bytes) {
    position_ = 0;
    closed_for_ = 1;
    last_ = job.only_pads;
  }
  return remaining_ == 0;
}

Cause Sponge::why_closed() const {
  return first_ && releases_ != awaited_releases_ ? Cause::Sampler : Cause::Keccak;
}

// Each of these is true if it takes the absorber's block.
bool Sponge::permute_buffered(Cycle& cycle, bool takes_output) {
  const bool awaits_block = rounds_left_ == 1 && !padded_;
  if (closed_for_ > kCyclesToFill && (first_ ? releases_ == awaited_releases_ : awaits_block)) {
    cycle.permuting |= !first_;  // the previous block's last round
    rounds_left_ = kRounds;
    padded_ = last_;
    ready_ = false;
    fresh_ = true;
    return true;
  }
  const bool runs = takes_output || (rounds_left_ > 0 && !awaits_block);
  cycle.permuting |= runs;
  if (takes_output) {
    rounds_left_ = kRounds - 1;
    ready_ = fresh_ = false;
  } else if (runs) {
    ready_ = --rounds_left_ == 0;
  }
  return false;
}

bool Sponge::permute_in_place(Cycle& cycle, SpongeDemand demand) {
  const bool full = closed_for_ > kCyclesToFill;
  if (rounds_left_ == 0 && (full || (demand.wants_more && !ready_))) rounds_left_ = kRounds;
  if (demand.takes_output) ready_ = fresh_ = false;
  if (rounds_left_ == 0) return false;
  cycle.permuting = true;
  // The absorber may go on while its first bytes cannot yet reach the state.
  const bool takes = full && rounds_left_ == kCyclesToFill;
  if (takes) padded_ = last_;
  ready_ = --rounds_left_ == 0 && padded_;
  return takes;
}

}  // namespace jali::model
