// Most flipped bits lie unread for a long time, or for good. So the sweep goes through the
// fault-free run once, and takes all such *sleepers* through each cycle together. Only one that
// changes something else gets a run of its own, from that cycle on.
#include "inject/sweep.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace jali::inject {
namespace {

struct Sleeper {
  Bit bit;
  std::vector<std::size_t>
      flips;  // flips of one bit are alike from the later one on; none once judged
  bool overwritten = false;
};

using Group = std::vector<Sleeper*>;

void go_to(const Recording& recording, BareRtl& rtl, std::size_t cycle) {
  const std::size_t index = cycle / recording.stride();
  restore(rtl, recording.states()[index]);
  for (std::size_t now = index * recording.stride(); now < cycle; ++now) {
    rtl.tick(recording.pins()[recording.start() + now].in, nullptr);
  }
}

class Sweep {
 public:
  Sweep(const Recording& recording, const Targets& targets, std::span<const Flip> flips)
      : recording_(recording),
        targets_(targets),
        flips_(flips),
        verdicts_(flips.size()),
        rtl_(make_bare_rtl(0, recording.subject().build)),
        storage_(rtl_->storage()) {}

  std::vector<Verdict> run(const std::function<void(std::size_t)>& progress) {
    go_to(recording_, *rtl_, flips_.front().cycle);
    after_.assign(storage_.begin(), storage_.end());
    const std::size_t first = recording_.start() + flips_.front().cycle;
    const std::size_t end = recording_.pins().size();
    for (cycle_ = first; cycle_ < end; ++cycle_) {
      if (progress) progress(next_);
      std::swap(before_, after_);
      std::ranges::copy(before_, storage_.begin());
      rtl_->tick(recording_.pins()[cycle_].in, nullptr);
      after_.assign(storage_.begin(), storage_.end());
      take_new_flips();
      // A RAM's word can only reach a register, so no two of those can hide each other.
      sift(living(ram_));
      sift_apart(living(registers_));
      for (auto* sleepers : {&ram_, &registers_}) {
        std::erase_if(*sleepers, [](const auto& entry) { return is_gone(entry.second); });
      }
    }
    return std::move(verdicts_);
  }

 private:
  using Sleepers = std::unordered_map<Bit, Sleeper>;

  static bool is_gone(const Sleeper& sleeper) {
    return sleeper.flips.empty() || sleeper.overwritten;
  }

  static Group living(Sleepers& sleepers) {
    Group group;
    for (auto& [bit, sleeper] : sleepers) {
      if (!sleeper.flips.empty()) group.push_back(&sleeper);
    }
    return group;
  }

  // Most of these wake or are overwritten at once, so each is tried alone first.
  void take_new_flips() {
    for (; next_ < flips_.size() && recording_.start() + flips_[next_].cycle == cycle_; ++next_) {
      const Bit bit = flips_[next_].bit;
      Sleepers& sleepers = targets_.is_ram(bit) ? ram_ : registers_;
      const auto [entry, is_new] = sleepers.try_emplace(bit, Sleeper{bit, {}});
      Sleeper* sleeper = &entry->second;
      sleeper->flips.push_back(next_);
      if (!is_new) continue;
      sift({&sleeper, 1});
      if (is_gone(*sleeper)) sleepers.erase(entry);
    }
  }

  void plant(std::span<Sleeper* const> group) {
    std::ranges::copy(before_, storage_.begin());
    for (const Sleeper* sleeper : group) flip(storage_, sleeper->bit);
    rtl_->settle();
  }

  // Whether this cycle changes nothing else, with all of these bits flipped.
  bool sleeps(std::span<Sleeper* const> group) {
    plant(group);
    const Pins& pins = recording_.pins()[cycle_];
    if (rtl_->tick(pins.in, nullptr) != pins.out) return false;
    for (Sleeper* sleeper : group) {
      const Bit bit = sleeper->bit;
      sleeper->overwritten = (((storage_[bit / 8] ^ after_[bit / 8]) >> (bit % 8)) & 1) == 0;
      if (!sleeper->overwritten) flip(storage_, bit);
    }
    return targets_.same(storage_, after_);
  }

  // Judges those that wake, which it finds by halving. False if there was none.
  bool sift(std::span<Sleeper* const> group) {  // NOLINT(misc-no-recursion)
    if (group.empty() || sleeps(group)) return false;
    if (group.size() > 1) {
      const bool in_first = sift(group.first(group.size() / 2));
      return sift(group.subspan(group.size() / 2)) || in_first;
    }
    plant(group);
    const Verdict verdict = recording_.follow(*rtl_, cycle_, targets_);
    for (const std::size_t index : std::exchange(group[0]->flips, {})) verdicts_[index] = verdict;
    return true;
  }

  // A register that is copied into another flipped one would seem to sleep. So each must be tried
  // without each other, which the halves by each bit of their places in the list do.
  void sift_apart(Group group) {
    for (bool found = true; found;) {
      found = false;
      for (std::size_t half = 0; half < 2 * std::bit_width(group.size()) && !found; ++half) {
        Group part;
        for (std::size_t i = 0; i < group.size(); ++i) {
          if (((i >> (half / 2)) & 1) == half % 2) part.push_back(group[i]);
        }
        found = sift(part);
      }
      std::erase_if(group, [](const Sleeper* sleeper) { return sleeper->flips.empty(); });
    }
  }

  const Recording& recording_;
  const Targets& targets_;
  std::span<const Flip> flips_;
  std::vector<Verdict> verdicts_;
  std::unique_ptr<BareRtl> rtl_;
  std::span<std::uint8_t> storage_;
  std::size_t next_ = 0;
  std::size_t cycle_ = 0;
  State before_;  // this cycle, without a fault
  State after_;
  Sleepers ram_;
  Sleepers registers_;
};

}  // namespace

std::vector<Verdict> sweep(const Recording& recording, const Targets& targets,
                           std::span<const Flip> flips,
                           const std::function<void(std::size_t)>& progress) {
  return flips.empty() ? std::vector<Verdict>() : Sweep(recording, targets, flips).run(progress);
}

Verdict run_alone(const Recording& recording, const Targets& targets, std::span<const Flip> flips) {
  const auto rtl = make_bare_rtl(0, recording.subject().build);
  go_to(recording, *rtl, flips[0].cycle);
  return recording.follow(*rtl, recording.start() + flips[0].cycle, targets, flips);
}

}  // namespace jali::inject
