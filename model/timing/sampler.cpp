#include "model/timing/sampler.hpp"

#include <utility>

namespace jali::model {
namespace {

using isa::Opcode;

// Bits of the pipelines.
constexpr unsigned kWindowStage = 1U << 1;
constexpr unsigned kCountStage = 1U << 3;
constexpr unsigned kOutputArrives = 1U << 1;
constexpr unsigned kLookaheadKnows = 1U << 4;

constexpr unsigned kSignBytes = 8;

unsigned field_width(const Operation& operation) {
  if (operation.opcode == Opcode::SampleSmall) return 4;
  return operation.opcode == Opcode::SampleBinomial ? 2 * operation.width : operation.width;
}

}  // namespace

void Sampler::start(const isa::Build& build, const Job& job) {
  const Operation& operation = job.operation;
  const Opcode opcode = operation.opcode;
  const bool fresh = job.effect.pads;
  const bool ball = opcode == Opcode::SampleBall;
  run_ = {.mode = ball ? Mode::Ball : Mode::Fields,
          .rejects = ball || opcode == Opcode::SampleBelow || opcode == Opcode::SampleSmall,
          .looks_ahead = fresh && opcode == Opcode::SampleSmall,
          .wants_fresh = fresh,
          .builder = RowBuilder(ball ? build.rows() : 0)};

  if (fresh) reader_.pushed = used_ = left_ = 0;
  reader_.position = used_;
  reader_.step = ball ? 8 : build.fields * field_width(operation);
  if (opcode == Opcode::Squeeze) {
    run_.mode = Mode::Bytes;
    reader_.position -= operation.x % 8 * 8;
    reader_.step = 64;
  }
  used_ += job.effect.hash_bits;
  run_.missing = std::max<std::int64_t>(0, (used_ - reader_.pushed + 63) / 64);
}

bool Sampler::tick(Cycle& cycle, const Job& job, const Sponge& sponge, SpongeDemand& demand) {
  const bool takes = wants_bits(job) && !run_.preparing && (reader_.has_step() || !fetching());
  const bool was_fetching = fetching();
  squeeze(cycle, job, sponge, demand);
  const bool done = use_bits(cycle, job) || run_.finished;
  run_.finished = run_.mode == Mode::Bytes && !wants_bits(job) && !was_fetching;

  run_.taken = (run_.taken << 1) | takes;
  run_.takes += takes;
  if (takes) reader_.position += reader_.step;
  return done;
}

void Sampler::squeeze(Cycle& cycle, const Job& job, const Sponge& sponge, SpongeDemand& demand) {
  const bool asks = run_.lacking && left_ > 0 && reader_.has_room();
  const bool wants_block = run_.wants_fresh || (run_.lacking && left_ == 0);
  demand.wants_more = wants_block && !run_.wants_fresh;
  demand.takes_output = wants_block && sponge.has_output(run_.wants_fresh);
  if (wants_block && !demand.takes_output && !reader_.has_step()) {
    cycle.held_by = Cause::Keccak;
  }

  const bool enough = run_.enough || (run_.foreseen & kLookaheadKnows) != 0;
  const std::int64_t buffered = cycle.build.keccak_buffers ? left_ : 0;
  const bool releases =
      run_.holding && (run_.rejects ? enough : !run_.wants_fresh && run_.missing <= buffered);
  demand.releases = std::exchange(run_.releases, releases);
  if (releases) run_.holding = false;

  if (demand.takes_output) {
    left_ = job.effect.rate_bytes / 8;
    run_.wants_fresh = false;
  }
  left_ -= asks;
  run_.missing -= asks;
  run_.lacking = run_.rejects ? run_.holding : run_.missing > 0;
  run_.preparing = false;
  if ((run_.asked & kOutputArrives) != 0) reader_.pushed += 64;
  run_.asked = (run_.asked << 1) | asks;
  run_.foreseen = (run_.foreseen << 1) | (run_.looks_ahead && run_.missing <= 0);
}

bool Sampler::wants_bits(const Job& job) const {
  if (run_.mode == Mode::Bytes) {
    return run_.takes < words_spanned(job.operation.x, job.operation.length);
  }
  return run_.mode == Mode::Fields || run_.takes < kSignBytes ||
         (run_.builder.cleared() && (run_.takes == kSignBytes || (run_.taken & 1U) == 0));
}

// True when the polynomial is written.
bool Sampler::use_bits(Cycle& cycle, const Job& job) {
  if (run_.mode == Mode::Bytes) {
    if ((run_.taken & kWindowStage) != 0) {
      run_.writer.write(cycle, Unit::Sampler, job);
      cycle.hash_port_busy = true;
    }
    return false;
  }
  const bool built = run_.builder.tick(cycle, Unit::Sampler, job, std::exchange(run_.appending, 0));
  const bool ball = run_.mode == Mode::Ball;
  if (run_.enough || (run_.taken & (ball ? kWindowStage : kCountStage)) == 0) return built;
  if (ball) {
    run_.enough = ++run_.used * 8 == job.effect.hash_bits;
    if (run_.enough) run_.appending = isa::kCoefficients;
  } else {
    run_.appending = job.effect.steps_in(run_.used++, cycle.build.fields);
    run_.enough = std::size_t{run_.used} * cycle.build.fields >= job.effect.steps.size();
  }
  return built;
}

}  // namespace jali::model
