#include "sim/master/memory.hpp"

#include <fmt/core.h>

#include "sim/errors.hpp"

namespace jali {
namespace {

constexpr std::uint64_t kWordSize = 8;
constexpr std::uint64_t kPage = 4096;
constexpr unsigned kMostBeats = 16;  // of AXI3
constexpr unsigned kFirstChannel = 16;

Burst checked(const Burst& burst) {
  const auto [address, beats] = burst;
  if (address % kWordSize != 0 || beats > kMostBeats ||
      (address % kPage) + (kWordSize * beats) > kPage) {
    throw BusError(fmt::format("the master asked for {} beats at {:#x}", beats, address));
  }
  return burst;
}

// Returns whether the offer is taken.
template <typename Payload>
bool handshake(const std::optional<Payload>& offer, bool ready, std::optional<Payload>& waiting) {
  if (waiting && waiting != offer) throw BusError("the master changed an offer that was waiting");
  waiting = ready ? std::nullopt : offer;
  return offer && ready;
}

}  // namespace

std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  for (unsigned lane = 0; lane < kWordSize; ++lane)
    word |= std::uint64_t{bytes[lane]} << (8 * lane);
  return word;
}

void store_beat(std::uint8_t* bytes, const WriteBeat& beat) {
  for (unsigned lane = 0; lane < kWordSize; ++lane) {
    if (((beat.strobe >> lane) & 1U) != 0) bytes[lane] = (beat.data >> (8 * lane)) & 0xFFU;
  }
}

void AxiMemory::set_stalls(std::optional<std::uint64_t> seed) {
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    stalls_[channel] = seed ? Stalls(*seed, kFirstChannel + channel) : Stalls();
  }
}

void AxiMemory::reset() {
  reads_.clear();
  writes_.clear();
  responses_.clear();
  waiting_ = {};
}

void AxiMemory::take(const WriteBeat& beat) {
  auto& [burst, due, failed] = writes_.front();
  failed |= !write_(burst.address, beat);
  burst.address += kWordSize;
  if (beat.last != (--burst.beats == 0)) throw BusError("WLAST is not on a burst's last beat");
  if (!beat.last) return;
  responses_.push_back({.due = cycle_ + kLatency, .failed = failed});
  writes_.pop_front();
}

MemoryAnswers AxiMemory::tick(const MemoryRequests& requests) {
  ++cycle_;
  const auto is_due = [this](const std::deque<Pending>& queue, Channel channel) {
    return !queue.empty() && queue.front().due <= cycle_ && stalls_[channel].allow();
  };
  MemoryAnswers answers{.arready = requests.ar && stalls_[kAr].allow(),
                        .awready = requests.aw && stalls_[kAw].allow(),
                        .wready = is_due(writes_, kW),
                        .rvalid = is_due(reads_, kR),
                        .bvalid = is_due(responses_, kB)};
  if (answers.rvalid) {
    Burst& burst = reads_.front().burst;
    const auto data = read_(burst.address);
    answers.rresp = data ? kRespOkay : kRespSlaveError;
    answers.rdata = data.value_or(~0ULL);
    burst.address += kWordSize;
    if (--burst.beats == 0) reads_.pop_front();
  }
  if (answers.bvalid) {
    answers.bresp = responses_.front().failed ? kRespSlaveError : kRespOkay;
    responses_.pop_front();
  }
  if (handshake(requests.w, answers.wready, waiting_.w)) take(*requests.w);
  if (handshake(requests.ar, answers.arready, waiting_.ar)) {
    reads_.push_back({.burst = checked(*requests.ar), .due = cycle_ + kLatency});
  }
  if (handshake(requests.aw, answers.awready, waiting_.aw)) {
    writes_.push_back({.burst = checked(*requests.aw)});
  }
  return answers;
}

}  // namespace jali
