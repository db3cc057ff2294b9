#include "leakage/campaign.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "leakage/meter.hpp"
#include "leakage/secrets.hpp"
#include "sim/entropy_source.hpp"

namespace jali::leakage {
namespace {

// The RTL, which keeps a trace of its latest run.
class Probe final : public Device {
 public:
  Probe(const isa::Build& build, bool zero_masks) : rtl_(make_bare_rtl(0, build)), meter_(*rtl_) {
    for (const BareRtl::Variable& each : rtl_->variables()) {
      const std::span bytes = rtl_->storage().subspan(each.offset, each.size);
      if (each.name.ends_with("u_registers__DOT__cycles_q")) cycles_ = bytes;
      // Trivium stays at zero.
      if (zero_masks && each.name.find("u_randomness") != std::string_view::npos &&
          each.name.ends_with("state_q")) {
        generators_.push_back(bytes);
      }
    }
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    const std::uint32_t before = cycles();
    const PortOutputs outputs = entropy.tick(*rtl_, inputs, nullptr);
    for (const std::span state : generators_) std::ranges::fill(state, 0);
    if (cycles() != before + 1) return outputs;
    // The first cycle only fetches, and its reading has all that the host did before.
    if (before == 0) trace.clear();
    trace.push_back(meter_.read(before == 0));
    if (before == 0) trace.back() = {};
    return outputs;
  }

  EntropySource entropy;
  std::vector<Switching> trace;

 private:
  [[nodiscard]] std::uint32_t cycles() const {
    std::uint32_t count = 0;
    std::memcpy(&count, cycles_.data(), sizeof count);
    return count;
  }

  std::unique_ptr<BareRtl> rtl_;
  Meter meter_;
  std::span<const std::uint8_t> cycles_;
  std::vector<std::span<std::uint8_t>> generators_;
};

Dice dice_for(std::uint64_t seed, std::uint32_t number) {
  std::seed_seq sequence{seed & 0xFFFF'FFFF, seed >> 32, std::uint64_t{number}};
  return Dice(std::mt19937_64(sequence)());
}

class Bench {
 public:
  Bench(const Subject& subject, const Campaign& campaign)
      : Bench(subject, campaign, std::make_unique<Probe>(subject.build, campaign.zero_masks)) {}

  void add_trace(std::uint32_t number) {
    // Each two traces have one of either class, in a random order.
    const bool random = dice_for(~campaign_.seed, number / 2).one_in(2) != (number % 2 != 0);
    Dice dice = dice_for(campaign_.seed, number);
    Inputs inputs = subject_.fixed;
    if (random) take_secrets(subject_.program, subject_.other(dice), inputs);
    split_anew(subject_.program, campaign_.zero_masks ? nullptr : &dice, inputs);
    probe_.entropy = EntropySource(dice.word());
    require_halt(runner_.run(subject_.program, inputs, subject_.options));
    sums.add(random, probe_.trace);
  }

  Sums sums;

 private:
  // After a first run, every trace starts from the same state, whichever thread or shard has it.
  Bench(const Subject& subject, const Campaign& campaign, std::unique_ptr<Probe> probe)
      : subject_(subject), campaign_(campaign), probe_(*probe), runner_(std::move(probe)) {
    require_halt(runner_.run(subject.program, subject.fixed, subject.options));
  }

  const Subject& subject_;
  const Campaign& campaign_;
  Probe& probe_;
  Runner runner_;
};

}  // namespace

void require_halt(const RunResult& result) {
  if (result.status != Status::Fault) return;
  throw UsageError("the program must run and halt without a fault, but: " + result.message);
}

Sums measure(const Subject& subject, const Campaign& campaign, const Progress& progress) {
  const auto bound = [&](std::uint64_t shard) { return shard * campaign.runs / campaign.shards; };
  const std::uint32_t first = bound(campaign.shard);
  std::vector<std::unique_ptr<Bench>> benches(campaign.jobs);
  for_each_index(
      bound(campaign.shard + 1) - first, benches.size(),
      [&](std::size_t index, std::size_t thread) {
        if (!benches[thread]) benches[thread] = std::make_unique<Bench>(subject, campaign);
        benches[thread]->add_trace(first + index);
      },
      progress);
  Sums sums;
  for (const auto& bench : benches) {
    if (bench) sums.add(bench->sums);
  }
  return sums;
}

}  // namespace jali::leakage
