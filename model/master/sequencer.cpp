#include "model/master/sequencer.hpp"

#include <utility>

namespace jali::model {
namespace {

namespace reg = isa::reg;
using isa::Command;
using isa::State;

constexpr unsigned kResultOffset = JALI_RING_STEPS * JALI_RING_STEP_BYTES;
constexpr unsigned kDecodingCycles = 3;
constexpr unsigned kInstructionBytes = 16;

constexpr std::uint32_t code(Command command) { return static_cast<std::uint32_t>(command); }

constexpr unsigned status_after(State state) {
  if (state == State::Ok) return JALI_RING_STATUS_NONE;
  if (state == State::Invalid) return JALI_RING_STATUS_INVALID;
  return state == State::Fault ? JALI_RING_STATUS_FAULT : JALI_RING_STATUS_PAUSED;
}

}  // namespace

struct RingSequencer::Step {
  std::uint64_t address = 0;
  std::uint32_t length = 0;
  std::uint8_t kind = 0;
  std::uint8_t flags = 0;
  std::uint16_t target = 0;

  // Beyond the last there is one of zeros, which is malformed.
  Step(const std::vector<std::uint64_t>& words, std::size_t index) {
    if (index == JALI_RING_STEPS) return;
    const std::uint64_t rest = words.at((2 * index) + 1);
    address = words.at(2 * index);
    length = static_cast<std::uint32_t>(rest);
    kind = static_cast<std::uint8_t>(rest >> 32);
    flags = static_cast<std::uint8_t>(rest >> 40);
    target = static_cast<std::uint16_t>(rest >> 48);
  }

  [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }
  [[nodiscard]] unsigned tag() const { return flags >> JALI_RING_TAG_SHIFT; }
  [[nodiscard]] bool is_raw() const {
    return kind == JALI_RING_STEP_SEND || kind == JALI_RING_STEP_RECEIVE;
  }
  [[nodiscard]] bool writes() const {
    return kind == JALI_RING_STEP_OUTPUT || kind == JALI_RING_STEP_RECEIVE;
  }
};

struct RingSequencer::Job {
  unsigned status = JALI_RING_STATUS_NONE;
  unsigned index = 0;
  bool has_program = false;
  bool has_run = false;
  bool keep = false;
  bool raw = false;
  std::uint32_t cycles = 0;
  std::uint32_t fault_cause = 0;
  std::uint32_t fault_pc = 0;

  [[nodiscard]] bool allows(const Step& step) const {
    constexpr unsigned kFlags =
        JALI_RING_FLAG_SERIAL | JALI_RING_FLAG_KEEP | JALI_RING_FLAG_IF_ABSENT;
    if (step.tag() >= JALI_RING_TAGS || step.flags % (1U << JALI_RING_TAG_SHIFT) > kFlags) {
      return false;
    }
    switch (step.kind) {
      case JALI_RING_STEP_PROGRAM:
        return step.length % kInstructionBytes == 0;
      case JALI_RING_STEP_RUN:
        return has_program;
      case JALI_RING_STEP_OUTPUT:
        return has_run;
      case JALI_RING_STEP_INPUT:
      case JALI_RING_STEP_END:
        return true;
      default:
        return step.is_raw() && index == 0;
    }
  }

  [[nodiscard]] bool has_failed() const { return status >= JALI_RING_STATUS_MALFORMED; }

  [[nodiscard]] std::uint64_t result() const {
    const unsigned detail = status == JALI_RING_STATUS_FAULT ? fault_cause : index;
    return status | (detail << 8) | (fault_pc << 16) | (std::uint64_t{cycles} << 32);
  }
};

// Starts the step's transfer, and returns the writes that prepare the core for it.
std::vector<Access> RingSequencer::begin(const Step& step, Job& job) {
  const bool is_program = step.kind == JALI_RING_STEP_PROGRAM;
  const bool present = is_program && step.has(JALI_RING_FLAG_IF_ABSENT) && marks_[step.tag()];
  const bool moves = step.length > 0 && step.kind != JALI_RING_STEP_END && !present;
  if (moves) acts_.start = {step.address, step.length, step.writes()};
  job.keep |= step.has(JALI_RING_FLAG_KEEP);
  job.raw = step.is_raw();

  if (step.kind == JALI_RING_STEP_RUN) {
    job.has_run = true;
    const bool serial = step.has(JALI_RING_FLAG_SERIAL);
    return {{reg::kMessageLength, step.length},
            {reg::kCommand, code(serial ? Command::RunSerial : Command::Run)}};
  }
  std::vector<Access> writes;
  Command command = step.writes() ? Command::Store : Command::Load;
  if (is_program) {
    job.has_program = true;
    command = Command::LoadProgram;
    writes = {{reg::kProgramBase, step.target},
              {reg::kProgramLength, step.length / kInstructionBytes}};
  }
  if (moves && !job.raw) {
    writes.push_back({reg::kTransferAddress, is_program ? 0 : step.target});
    writes.push_back({reg::kTransferLength, step.length});
    writes.push_back({reg::kCommand, code(command)});
  }
  return writes;
}

void RingSequencer::conclude(const Step& step, Job& job) {
  if (view_.failed) {
    job.status = step.writes() ? JALI_RING_STATUS_WRITE_ERROR : JALI_RING_STATUS_READ_ERROR;
  } else if (view_.stop) {
    job.status = JALI_RING_STATUS_STOPPED;
  } else if (job.raw || step.kind == JALI_RING_STEP_END) {
    job.status = job.has_run ? JALI_RING_STATUS_OK : JALI_RING_STATUS_DONE;
  } else if (job.status == JALI_RING_STATUS_NONE) {
    if (step.kind == JALI_RING_STEP_PROGRAM) marks_.set(step.tag());
    ++job.index;
  }
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): only this function can wait
RingSequencer::Script RingSequencer::serve() {
  for (;; co_await until({})) {
    if (!view_.waiting) continue;
    const std::uint64_t slot = *view_.waiting;
    Job job;
    words_.clear();
    fetching_ = true;
    acts_.start = {slot, kResultOffset, false};
    co_await until({.for_dma = true});
    fetching_ = false;
    if (view_.failed) job.status = JALI_RING_STATUS_FETCH_ERROR;

    while (job.status == JALI_RING_STATUS_NONE) {
      co_await until({.cycles = kDecodingCycles});
      const Step step(words_, job.index);
      bool refused = !job.allows(step);
      const std::vector<Access> writes = refused ? std::vector<Access>() : begin(step, job);
      for (std::size_t i = 0; i < writes.size() && !refused; ++i) {
        co_await until({.access = writes[i]});
        refused = answer_.refused;
      }
      if (refused) {
        job.status = JALI_RING_STATUS_MALFORMED;
        break;
      }

      const bool runs = step.kind == JALI_RING_STEP_RUN;
      State state = State::Running;
      while (runs && state == State::Running) {
        co_await read(reg::kState);
        state = static_cast<State>(answer_.data);
        if (view_.failed || view_.stop) break;
      }
      if (state != State::Running) {
        job.status = status_after(state);
        co_await read(reg::kCycles);
        job.cycles = answer_.data;
      }
      if (state == State::Fault) {
        co_await read(reg::kFaultCause);
        job.fault_cause = answer_.data;
        co_await read(reg::kFaultPc);
        job.fault_pc = answer_.data;
      }
      co_await until({.for_dma = true, .cancel = runs, .stoppable = true});
      conclude(step, job);
    }

    if (!job.raw && job.has_failed()) {
      co_await write(reg::kCommand, code(Command::Abort));
      co_await until({.for_dma = true, .cancel = true});
    }
    if (!job.raw && (job.has_failed() || !job.keep)) {
      for (bool refused = true; refused; refused = answer_.refused) {
        co_await write(reg::kCommand, code(Command::Wipe));
      }
      for (State state = State::Wiping; state != State::Wiped;) {
        co_await read(reg::kState);
        state = static_cast<State>(answer_.data);
      }
    }
    if (!job.raw) {
      co_await write(reg::kIrqPending, 1);
      if (job.status > JALI_RING_STATUS_DONE) marks_.reset();
    }

    co_await until({});
    owns_core_ = false;
    result_ = job.result();
    acts_.start = {slot + kResultOffset, sizeof *result_, true};
    co_await until({.for_dma = true});
    result_.reset();
    acts_.end = {.quiet = job.raw, .lost = view_.failed};
  }
}

std::suspend_always RingSequencer::until(const Wait& wait) {
  wait_ = wait;
  return {};
}

RingSequencer::Acts RingSequencer::tick(const View& view) {
  if (fetching_ && view.word) words_.push_back(*view.word);
  owns_core_ |= wait_.access.has_value();
  if (wait_.cycles > 0) --wait_.cycles;
  if (wait_.cycles > 0 || (wait_.access && !view.answer) || (wait_.for_dma && view.moving)) {
    return {};
  }
  view_ = view;
  answer_ = view.answer.value_or(Answer{});
  script_.resume();
  return std::exchange(acts_, {});
}

}  // namespace jali::model
