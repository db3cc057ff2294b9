#include "model/timing/dispatcher.hpp"

#include <algorithm>

namespace jali::model {
namespace {

constexpr unsigned kLineBytes = 32;
constexpr unsigned kPushToIssue = 3;
constexpr unsigned kFlagLag =
    2;  // cycles after a retirement in which the flag still counts as pending

bool share_a_line(ByteRange one, ByteRange other) {
  const auto reaches = [](ByteRange from, ByteRange to) {
    return from.length > 0 &&
           (from.address + from.length - 1) / kLineBytes >= to.address / kLineBytes;
  };
  return reaches(one, other) && reaches(other, one);
}

bool disturbs(const Footprint& writer, const Footprint& other) {
  return (writer.slot_written && (writer.slot_written == other.slot_written ||
                                  std::ranges::count(other.slots_read, writer.slot_written) > 0)) ||
         share_a_line(writer.bytes_written, other.bytes_read) ||
         share_a_line(writer.bytes_written, other.bytes_written);
}

// The two footprints conflict, or both are of a `squeeze`.
Stall stall_between(const Operation& earlier, const Footprint& later) {
  const Footprint& first = earlier.footprint;
  const auto touches = [](const Footprint& footprint, std::optional<std::uint32_t> slot) {
    return slot &&
           (slot == footprint.slot_written || std::ranges::count(footprint.slots_read, slot) > 0);
  };
  if (touches(later, first.slot_written))
    return {Cause::Slot, earlier.pc, true, *first.slot_written};
  if (touches(first, later.slot_written))
    return {Cause::Slot, earlier.pc, false, *later.slot_written};
  const bool written = share_a_line(first.bytes_written, later.bytes_read) ||
                       share_a_line(first.bytes_written, later.bytes_written);
  if (!written && !share_a_line(first.bytes_read, later.bytes_written)) return {Cause::BytePort};
  const ByteRange range = written ? first.bytes_written : first.bytes_read;
  return {Cause::Bytes, earlier.pc, written && earlier.opcode != isa::Opcode::Compare,
          range.address, range.length};
}

}  // namespace

Dispatcher::Dispatcher(const isa::Build& build) : lanes_(build.hash_lanes) {
  for (unsigned engine = 0; engine < build.engines(); ++engine) {
    const isa::Engine kind = build.kind_of(engine);
    const unsigned depth = kind == isa::Engine::Arith ? build.arith_depth : build.set_one_depth;
    queues_.push_back({kind, std::vector<Entry>(depth)});
  }
}

void Dispatcher::reset() {
  for (Queue& queue : queues_) queue.pushed = queue.issued = queue.retired = queue.settled = 0;
  pushed_ = now_ = flag_settles_ = flag_setters_ = lane_ = 0;
}

bool Dispatcher::full(isa::Engine kind) const {
  return std::ranges::any_of(queues_, [kind](const Queue& queue) {
    return queue.kind == kind && queue.pushed - queue.retired == queue.entries.size();
  });
}

bool Dispatcher::empty(isa::Engine kind) const {
  return std::ranges::all_of(queues_, [kind](const Queue& queue) {
    return queue.kind != kind || queue.pushed == queue.settled;
  });
}

bool Dispatcher::idle() const {
  return std::ranges::all_of(queues_,
                             [](const Queue& queue) { return queue.pushed == queue.settled; });
}

unsigned Dispatcher::engine_for(isa::Engine kind) const {
  const unsigned first = std::ranges::find(queues_, kind, &Queue::kind) - queues_.begin();
  return kind <= isa::Engine::Sampler ? first + lane_ : first;
}

// A `squeeze` waits for those of the other lanes.
void Dispatcher::share_hash_port(Needs& needs) const {
  for (unsigned index = lanes_; index < 2 * lanes_; ++index) {
    const Queue& queue = queues_[index];
    for (std::uint64_t number = std::max(queue.settled, needs[index]); number < queue.pushed;
         ++number) {
      if (queue.job(number).operation.footprint.bytes_written.length > 0) needs[index] = number + 1;
    }
  }
}

Dispatcher::Needs Dispatcher::needs_of(const Footprint& footprint) const {
  Needs needs{};
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    const Queue& queue = queues_[index];
    for (std::uint64_t number = queue.settled; number < queue.pushed; ++number) {
      const Footprint& earlier = queue.entries[queue.place(number)].job.operation.footprint;
      if (disturbs(earlier, footprint) || disturbs(footprint, earlier)) needs[index] = number + 1;
    }
  }
  return needs;
}

bool Dispatcher::conflicts(const Footprint& footprint) const {
  return needs_of(footprint) != Needs{};
}

Job& Dispatcher::push(isa::Engine kind, const Operation& operation) {
  if (operation.starts_hash()) lane_ = (lane_ + 1) % lanes_;
  const unsigned engine = engine_for(kind);
  Queue& queue = queues_[engine];
  Entry& entry = queue.entries[queue.place(queue.pushed)];
  entry.job.operation = operation;
  entry.job.number = ++pushed_;
  entry.job.only_pads = kind != operation.engine;
  entry.job.squeezes_before = queues_[engine_for(isa::Engine::Sampler)].pushed;
  if (entry.job.only_pads) entry.job.operation.footprint = {};
  entry.needs = needs_of(entry.job.operation.footprint);
  if (kind == isa::Engine::Sampler && operation.footprint.bytes_written.length > 0)
    share_hash_port(entry.needs);
  entry.needs[engine] = 0;
  entry.earliest = now_ + kPushToIssue;
  ++queue.pushed;
  if (operation.footprint.sets_flag) ++flag_setters_;
  return entry.job;
}

const Job* Dispatcher::issue(unsigned engine) {
  Queue& queue = queues_[engine];
  if (queue.issued == queue.pushed) return nullptr;
  const Entry& entry = queue.entries[queue.place(queue.issued)];
  if (now_ < entry.earliest) return nullptr;
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    if (queues_[index].settled < entry.needs[index]) return nullptr;
  }
  ++queue.issued;
  return &entry.job;
}

void Dispatcher::tick() {
  ++now_;
  for (Queue& queue : queues_) queue.settled = queue.retired;
}

const Job& Dispatcher::retire(unsigned engine) {
  Queue& queue = queues_[engine];
  const Job& job = queue.entries[queue.place(queue.retired++)].job;
  if (job.operation.footprint.sets_flag) {
    --flag_setters_;
    flag_settles_ = now_ + kFlagLag;
    flag_setter_pc_ = job.operation.pc;
  }
  return job;
}

// Of several unfinished jobs that are needed, it names the latest in program order.
Stall Dispatcher::explain(const Footprint& footprint, const Needs& needs) const {
  const Job* latest = nullptr;
  for (std::size_t index = 0; index < queues_.size(); ++index) {
    if (queues_[index].settled >= needs[index]) continue;
    const Job& job = queues_[index].job(needs[index] - 1);
    if (latest == nullptr || job.number > latest->number) latest = &job;
  }
  return latest == nullptr ? Stall{} : stall_between(latest->operation, footprint);
}

Activity Dispatcher::activity(unsigned engine, Cause held_by) const {
  const Queue& queue = queues_[engine];
  if (queue.issued > queue.retired) {
    const Job& job = queue.job(queue.issued - 1);
    return Activity::of(job.operation.pc, job.number, {held_by});
  }
  if (queue.issued == queue.pushed) return {};
  const auto& [job, needs, earliest] = queue.entries[queue.place(queue.issued)];
  return Activity::of(job.operation.pc, job.number, explain(job.operation.footprint, needs));
}

Stall Dispatcher::conflict(const Footprint& footprint) const {
  return explain(footprint, needs_of(footprint));
}

Stall Dispatcher::flag_stall() const {
  Stall stall{.cause = Cause::Flag, .blocker = flag_setter_pc_, .written = true};
  std::uint64_t latest = 0;
  for (const Queue& queue : queues_) {
    for (std::uint64_t number = queue.retired; number < queue.pushed; ++number) {
      const Job& job = queue.job(number);
      if (!job.operation.footprint.sets_flag || job.number < latest) continue;
      latest = job.number;
      stall.blocker = job.operation.pc;
    }
  }
  return stall;
}

const Job* Dispatcher::oldest() const {
  const Job* oldest = nullptr;
  for (const Queue& queue : queues_) {
    if (queue.retired == queue.pushed) continue;
    const Job& job = queue.job(queue.retired);
    if (oldest == nullptr || job.number < oldest->number) oldest = &job;
  }
  return oldest;
}

}  // namespace jali::model
