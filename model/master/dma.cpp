#include "model/master/dma.hpp"

#include <algorithm>
#include <utility>

namespace jali::model {
namespace {

constexpr unsigned kBeat = 8;
constexpr unsigned kBlock = 128;
constexpr unsigned kMostResponses = 8;
constexpr std::size_t kMostBeforeRead = 44;
constexpr std::size_t kMostBeforeInput = 55;

constexpr std::uint64_t beats_of(std::uint64_t bytes) { return (bytes + kBeat - 1) / kBeat; }

std::uint64_t pop_word(std::deque<std::uint8_t>& bytes) {
  std::uint64_t word = 0;
  for (unsigned i = 0; i < kBeat; ++i, bytes.pop_front()) {
    word |= std::uint64_t{bytes.front()} << (8 * i);
  }
  return word;
}

}  // namespace

RingDma::RingDma(const Move& move)
    : move_(move),
      asked_(move.address / kBeat * kBeat),
      moved_(asked_),
      end_(asked_ + (kBeat * beats_of((move.address % kBeat) + move.length))) {
  const auto offset = static_cast<unsigned>(move.address % kBeat);
  if (move.writes) {
    bytes_.resize(offset);
  } else {
    to_drop_ = offset;
    pad_ = end_ - move.address < kBeat * beats_of(move.length);
  }
}

unsigned RingDma::next_beats() const {
  return static_cast<unsigned>(std::min(end_ - asked_, kBlock - (asked_ % kBlock)) / kBeat);
}

bool RingDma::has_drained() const {
  if (!draining_ || moved_ != asked_ || responses_ != 0) return false;
  return move_.writes || halting_ || (!pad_ && !arriving_ && bytes_.size() < kBeat && !out_);
}

void RingDma::give(bool ready) {
  if (ready) out_.reset();
  if (!out_ && bytes_.size() >= kBeat) out_ = pop_word(bytes_);
  if (halting_) out_.reset();
}

void RingDma::send(bool ready) {
  if (ready) requests_.w.reset();
  if (requests_.w || moved_ == asked_) return;
  unsigned strobe = 0;
  for (unsigned lane = 0; lane < kBeat; ++lane) {
    if (moved_ + lane - move_.address < move_.length) strobe |= 1U << lane;
  }
  moved_ += kBeat;
  const auto lanes = static_cast<std::uint8_t>(strobe);
  requests_.w = {.data = pop_word(bytes_) & strobe_mask(lanes),
                 .strobe = lanes,
                 .last = moved_ == end_ || moved_ % kBlock == 0};
}

void RingDma::receive(const Inputs& inputs, const MemoryAnswers& memory, bool all_read) {
  if (const auto word = std::exchange(arriving_, std::nullopt)) {
    for (unsigned i = std::exchange(to_drop_, 0); i < kBeat; ++i) {
      bytes_.push_back(static_cast<std::uint8_t>(*word >> (8 * i)));
    }
  }
  if (pad_ && (move_.writes || all_read)) {
    pad_ = false;
    arriving_ = 0;
  } else if (in_ready_ && inputs.in) {
    arriving_ = inputs.in->data;
    pad_ = inputs.in->last;
    open_ = !inputs.in->last;
  } else if (memory.rvalid && memory.rresp == kRespOkay && !halting_) {
    arriving_ = memory.rdata;
  }
  if (memory.rvalid) moved_ += kBeat;
}

void RingDma::ask(const MemoryAnswers& memory) {
  auto& offer = move_.writes ? requests_.aw : requests_.ar;
  if (offer) {
    if (!(move_.writes ? memory.awready : memory.arready)) return;
    offer.reset();
    draining_ = asked_ == end_;
    planning_ = kPlanningCycles;
  } else if (planning_ > 0) {
    --planning_;
  } else if (halting_ || draining_) {
    draining_ = true;
  } else if (fitted_) {
    offer = {.address = asked_, .beats = next_beats()};
    asked_ += std::uint64_t{kBeat} * offer->beats;
    if (move_.writes) ++responses_;
  }
}

void RingDma::tick(const Inputs& inputs, const MemoryAnswers& memory) {
  if (!busy_) {
    in_ready_ = false;
    return;
  }
  const std::size_t queued = bytes_.size() / kBeat;
  const std::uint64_t pending = (asked_ - moved_) / kBeat;
  const bool fits = move_.writes ? queued >= pending + next_beats() && responses_ < kMostResponses
                                 : queued + pending <= kMostBeforeRead;
  busy_ = !has_drained();

  if (move_.writes) {
    send(memory.wready);
  } else {
    give(inputs.out_ready);
  }
  receive(inputs, memory, draining_ && pending == 0);
  in_ready_ = open_ && !halting_ && queued <= kMostBeforeInput;
  if (!std::exchange(begun_, true)) open_ = move_.writes;
  ask(memory);

  fitted_ = fits;
  if (memory.bvalid) --responses_;
  failed_ |=
      (memory.rvalid && memory.rresp != kRespOkay) || (memory.bvalid && memory.bresp != kRespOkay);
  halting_ |= inputs.cancel || failed_;
}

}  // namespace jali::model
