#include "model/timing/codec.hpp"

namespace jali::model {
namespace {

using isa::Opcode;

// Bits of the pipelines.
constexpr unsigned kWordArrives = 1U << 2;
constexpr unsigned kAppendStage = 1U << 4;
constexpr unsigned kRowArrives = 1U << 2;
constexpr unsigned kHintIsWritten = 1U << 1;

constexpr unsigned kReadToWrite = 7;    // cycles from the packer's grant to its first beat's write
constexpr unsigned kFirstMove = 7;      // cycles before the mover's first write
constexpr unsigned kFirstExchange = 8;  // and before the sorter's
constexpr unsigned kCodesToSeal = 2;    // from the last step of `unpack_rice`

}  // namespace

Unpacker::Unpacker(const isa::Build& build, const Operation& operation)
    : hints_(operation.opcode == Opcode::UnpackHints),
      words_left_(words_spanned(operation.x, operation.length)),
      takes_left_(hints_ ? operation.length : isa::kCoefficients / build.fields),
      reader_{.position = std::int64_t{operation.x % 8} * 8,
              .step = hints_ ? 8 : build.fields * operation.width},
      builder_(hints_ ? build.rows() : 0) {}

bool Unpacker::tick(Cycle& cycle, const Job& job) {
  const bool all_here = words_left_ == 0 && read_ % (2 * kWordArrives) == 0;
  const bool takes = takes_left_ > 0 && builder_.cleared() && (all_here || reader_.has_step());
  const bool reads = words_left_ > 0 && reader_.has_room();
  const bool seals = hints_ && takes_left_ == 0 && builder_.cleared() && (taken_ & 1U) == 0;
  const bool appends = !hints_ && (taken_ & kAppendStage) != 0;

  if ((read_ & kWordArrives) != 0) reader_.pushed += 64;
  if (takes) reader_.position += reader_.step;
  read_ = (read_ << 1) | reads;
  taken_ = (taken_ << 1) | takes;
  words_left_ -= reads;
  takes_left_ -= takes;
  return builder_.tick(cycle, Unit::Codec, job,
                       seals ? isa::kCoefficients : cycle.build.fields * appends);
}

bool RiceReader::tick(Cycle& cycle, const Job& job) {
  const bool seals = cycles_++ == cycle.build.rows() + job.effect.rice_steps + kCodesToSeal;
  return builder_.tick(cycle, Unit::Codec, job, seals ? isa::kCoefficients : 0);
}

bool RowReader::tick(Cycle& cycle) {
  if (rest_ > 0) {
    --rest_;
    return false;
  }
  if (finished()) return false;
  if ((cycle.banks_read & bank_bit(cycle.build, next_row_)) != 0) {
    cycle.held_by = Cause::Bank;
    return false;
  }
  ++next_row_;
  rest_ = cycles_per_row_ - 1;
  return true;
}

Packer::Packer(const isa::Build& build, const Operation& operation)
    : fields_per_beat_(build.fields * operation.width > 64 ? build.fields / 2 : build.fields),
      beats_per_row_(build.butterflies / fields_per_beat_),
      reader_((operation.count + build.butterflies - 1) / build.butterflies, beats_per_row_),
      bits_held_(operation.x % 8 * 8) {}

bool Packer::tick(Cycle& cycle, const Job& job) {
  const bool flushes = reader_.finished() && beats_due_ == 0;
  if ((beats_due_ & 1U) != 0) bits_held_ += job.operation.width * fields_per_beat_;
  if (flushes || bits_held_ >= 64) writer_.write(cycle, Unit::Codec, job);
  bits_held_ %= 64;

  if (reader_.tick(cycle)) beats_due_ |= ((1U << beats_per_row_) - 1) << kReadToWrite;
  beats_due_ >>= 1;
  return flushes;
}

bool HintPacker::tick(Cycle& cycle, const Job& job) {
  const Operation& operation = job.operation;
  const Effect& effect = job.effect;
  if ((ended_ & kHintIsWritten) != 0) {
    const std::array length{static_cast<std::uint8_t>(effect.list_start + listed_)};
    cycle.write_bytes(Unit::Codec, operation.pc, operation.x + operation.length - 1, length);
    return true;
  }
  if ((found_ & kHintIsWritten) != 0 && listed_ < effect.bytes.size()) {
    cycle.write_bytes(Unit::Codec, operation.pc, operation.x + effect.list_start + listed_,
                      std::span(effect.bytes).subspan(listed_, 1));
    ++listed_;
  }
  found_ = (found_ << 1) | (pending_ > 0);
  ended_ = (ended_ << 1) | (pending_ == 0 && next_row_ == cycle.build.rows());
  if (pending_ > 0) {
    --pending_;
  } else if (next_row_ < arrived_) {
    pending_ = effect.steps_in(next_row_++, cycle.build.butterflies);
  }
  arrived_ += (read_ & kRowArrives) != 0;
  read_ = (read_ << 1) | reader_.tick(cycle);
  return false;
}

bool Mover::tick(Cycle& cycle, const Job& job) {
  const Operation& operation = job.operation;
  const unsigned period = operation.opcode == Opcode::Cmov ? 3 : 2;
  const unsigned now = cycles_++;
  if (now < kFirstMove || (now - kFirstMove) % period != 0) return false;
  const bool fills = operation.opcode == Opcode::Fill || operation.opcode == Opcode::Store;
  const unsigned source = (fills ? operation.x : operation.y) + moved_;
  const unsigned size = std::min(
      {rest_of_word(source), rest_of_word(operation.x + moved_), operation.length - moved_});
  writer_.write(cycle, Unit::Codec, job, size);
  moved_ += size;
  return moved_ == operation.length;
}

Sorter::Sorter(const Operation& operation) {
  const bool doubles = operation.y % 2 == 0 && operation.x % 8 == 0;
  for (const unsigned lower : lower_words(operation)) {
    if (doubles && lower % 2 != 0) {
      writes_.rbegin()[0].length = writes_.rbegin()[1].length = 8;
    } else {
      writes_.insert(writes_.end(), {{4 * lower, 4}, {4 * (lower + operation.y), 4}});
    }
  }
}

// Of each four cycles, two read and two write.
bool Sorter::tick(Cycle& cycle, const Job& job) {
  const unsigned now = cycles_++;
  if (now >= kFirstExchange && now % 4 < 2) {
    const auto [offset, length] = writes_[((now - kFirstExchange) / 4 * 2) + (now % 4)];
    cycle.write_bytes(Unit::Codec, job.operation.pc, job.operation.x + offset,
                      std::span(job.effect.bytes).subspan(offset, length));
  }
  return now == kFirstExchange + (2 * writes_.size()) - 3;
}

void Codec::start(const isa::Build& build, const Job& job) {
  switch (job.operation.opcode) {
    case Opcode::Unpack:
    case Opcode::UnpackHints:
      unit_ = Unpacker(build, job.operation);
      break;
    case Opcode::UnpackRice:
      unit_ = RiceReader(build);
      break;
    case Opcode::Minmax:
      unit_ = Sorter(job.operation);
      break;
    case Opcode::Pack:
      unit_ = Packer(build, job.operation);
      break;
    case Opcode::PackHints:
      unit_ = HintPacker(build);
      break;
    default:
      unit_ = Mover();
  }
}

bool Codec::tick(Cycle& cycle, const Job& job) {
  return std::visit([&](auto& unit) { return unit.tick(cycle, job); }, unit_);
}

}  // namespace jali::model
