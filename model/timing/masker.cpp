#include "model/timing/masker.hpp"

#include <utility>

namespace jali::model {
namespace {

using isa::Opcode;

constexpr unsigned kBeat = 4;
constexpr unsigned kPermutationBeats = 24 * 7 / kBeat;
constexpr unsigned kSeedingSteps = 23;  // three words, a load and the warming up
constexpr unsigned kPatience = 4096;    // cycles without a seed

}  // namespace

Masker::Plan Masker::plan_of(const Operation& operation) {
  const unsigned words = operation.z / 8;
  const unsigned bits = isa::masked_field_bits(operation.width);
  switch (operation.opcode) {
    case Opcode::MaskedAbsorb:
    case Opcode::MaskedAbsorbPlain:
      return {.turns = words, .reads = true, .period = 2};
    case Opcode::MaskedPad:
      return {.turns = 2, .period = 2};
    case Opcode::MaskedSqueeze:
      return {.turns = words, .latency = 1, .results = 1};
    case Opcode::MaskedCopy:
    case Opcode::MaskedReveal:
      return {.turns = words, .reads = true, .results = 1};
    case Opcode::MaskedCmov:
      return {.turns = 2 * words, .reads = true, .latency = 3, .results = 1, .turns_a_result = 2};
    case Opcode::MaskedZeros:
      return {.latency = 7, .results = 64};
    case Opcode::MaskedLift:
    case Opcode::MaskedBinomial:
      return {.turns = 4 * bits,
              .reads = true,
              .period = (16 / bits) + 1,
              .latency = 7,
              .results = 16 / bits};
    case Opcode::MaskedWithin:
      return {.turns = 128, .reads = true, .latency = 7, .results = 1, .turns_a_result = 32};
    case Opcode::MaskedCheck:
      return {.turns = 128, .reads = true, .latency = 8};
    default:
      return {};
  }
}

void Masker::start(const Job& job) {
  plan_ = plan_of(job.operation);
  cycles_ = turns_ = next_turn_ = written_ = 0;
}

bool Masker::tick(Cycle& cycle, const Job& job, Trivium& masks) {
  if (std::exchange(finished_, false)) return true;
  cycle.alarm = waited_ >= kPatience;
  waited_ = seeded_ ? 0 : waited_ + 1;

  const unsigned now = cycles_++;
  const bool seeds = now == 0 && job.operation.opcode == Opcode::MaskedSeed;
  if (now % kBeat == 0 && (seeded_ || seeds)) begin_beat(job, now / kBeat);
  if (now % 2 == 1 && writing_) write(cycle, job, now % kBeat / 2);
  if (now % kBeat == kBeat - 1) written_ += std::exchange(writing_, false);

  if (seeding_) take_entropy(cycle, masks);
  if (seeds) {
    seeding_ = 0;
    seeded_ = false;
  }
  return false;
}

void Masker::begin_beat(const Job& job, unsigned beat) {
  writing_ = !due_.empty() && due_.front() == beat;
  if (writing_) due_.pop_front();
  if (beat < next_turn_) return;
  if (turns_ == plan_.turns) {
    finished_ = true;
  } else if (!job.effect.steps.empty() && job.effect.steps[turns_] != 0 && !permuted_) {
    permuted_ = true;
    next_turn_ = beat + kPermutationBeats;
  } else if (!(plan_.reads && writing_)) {
    permuted_ = false;
    const unsigned results = ++turns_ % plan_.turns_a_result == 0 ? plan_.results : 0;
    for (unsigned i = 0; i < results; ++i) due_.push_back(beat + plan_.latency + i);
    next_turn_ = beat + (turns_ == plan_.turns ? plan_.latency + results : plan_.period);
  }
}

void Masker::write(const Cycle& cycle, const Job& job, unsigned share) const {
  const bool reveals = job.operation.opcode == Opcode::MaskedReveal;
  if (reveals && share == 0) return;
  const unsigned offset = (8 * written_) + (reveals ? 0 : share * job.effect.bytes.size() / 2);
  cycle.write_bytes(Unit::Codec, job.operation.pc, job.operation.x + offset,
                    std::span(job.effect.bytes).subspan(offset, 8));
}

void Masker::take_entropy(Cycle& cycle, Trivium& masks) {
  unsigned& step = seeding_.value();
  const auto [valid, word] = cycle.entropy;
  cycle.entropy_ready = step < seed_.size();
  if (cycle.entropy_ready) {
    if (!valid || word == seed_[1] || word == seed_[2]) return;
    seed_ = {seed_[1], seed_[2], word};
  }
  if (++step < kSeedingSteps) return;
  masks.seed(seed_);
  seeding_.reset();
  seeded_ = true;
}

}  // namespace jali::model
