#include "inject/recording.hpp"

#include <algorithm>
#include <stdexcept>

#include "model/model.hpp"
#include "sim/bus_master.hpp"

namespace jali::inject {
namespace {

constexpr std::uint32_t kLongestRun = 10'000'000;
constexpr std::size_t kMostStates = 1000;
constexpr std::size_t kLeastStride = 32;

// For a faulty run: time for the watchdog, or for a few more attempts at a signature.
constexpr std::uint32_t kExtraCycles = 20'000;

constexpr std::size_t kTellingBytes = 8;

template <typename Tick>
class Forwarder final : public Device {
 public:
  explicit Forwarder(const Tick& tick) : tick_(tick) {}
  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    return tick_(inputs);
  }

 private:
  const Tick& tick_;
};

// Which of some reads, all over byte memory and program memory, a locked core answers.
template <typename Tick>
std::vector<bool> probe_windows(const Tick& tick) {
  BusMaster bus(std::make_unique<Forwarder<Tick>>(tick));
  std::vector<std::uint32_t> addresses{isa::reg::kProgramWindow};
  for (std::uint32_t at = 0; at < isa::kByteMemory; at += 1024)
    addresses.push_back(isa::reg::kBytesWindow + at);
  addresses.push_back(isa::reg::kBytesWindow + bus.read(isa::reg::kResultsStart) - 4);
  addresses.push_back(isa::reg::kBytesWindow + bus.read(isa::reg::kMailboxEnd));
  std::vector<bool> answers;
  for (const std::uint32_t address : addresses) {
    try {
      bus.read(address);
      answers.push_back(true);
    } catch (const BusError&) {
      answers.push_back(false);
    }
  }
  return answers;
}

bool shows(const RunResult& result, std::span<const std::uint8_t> bytes) {
  return std::ranges::any_of(result.outputs, [&](const auto& output) {
    return !std::ranges::search(output.second, bytes).empty();
  });
}

bool shows_a_secret(const Subject& subject, const RunResult& faulty, const RunResult& right) {
  for (const Port& port : subject.program.inputs) {
    const auto input = subject.inputs.find(port.name);
    if (!port.secret || input == subject.inputs.end() || input->second.bytes() == nullptr) continue;
    const std::span secret(*input->second.bytes());
    for (std::size_t at = 0; at + kTellingBytes <= secret.size(); ++at) {
      const auto part = secret.subspan(at, kTellingBytes);
      const bool blank = std::ranges::count(part, part[0]) == std::ssize(part);
      if (!blank && shows(faulty, part) && !shows(right, part)) return true;
    }
  }
  return false;
}

struct Alerted : std::exception {};

}  // namespace

Recording::Recording(Subject subject) : subject_(std::move(subject)) {
  RunOptions& options = subject_.options;
  const auto limit = std::exchange(options.max_cycles, kLongestRun);
  options.keep_secrets = true;
  options.locked = subject_.build.lock;
  try {
    record_on_model();
  } catch (const UsageError&) {
    if (!std::exchange(options.locked, false)) throw;
    record_on_model();
  }
  options.max_cycles = limit.value_or(right_.cycles + kExtraCycles);
  if (*options.max_cycles < right_.cycles)
    throw UsageError("the limit is below the run's own cycles");
  take_states();
}

void Recording::record_on_model() {
  const auto model = make_model(nullptr, subject_.build);
  CycleTrace trace;
  pins_.clear();
  const auto tick = [&](const PortInputs& inputs) {
    pins_.push_back({inputs, model->tick(inputs, &trace)});
    if (trace.cycle == 0) start_ = pins_.size() - 1;
    if (trace.cycle) end_ = pins_.size();
    return pins_.back().out;
  };
  Runner runner(std::make_unique<Forwarder<decltype(tick)>>(tick));
  right_ = runner.run(subject_.program, subject_.inputs, subject_.options);
  if (right_.status == Status::Fault || end_ == 0) {
    throw UsageError("the program must run and halt without a fault, but: " + right_.message);
  }
  if (subject_.options.locked) right_answers_ = probe_windows(tick);
}

void Recording::take_states() {
  const auto rtl = make_bare_rtl(0, subject_.build);
  stride_ = std::max(kLeastStride, (pins_.size() - start_) / kMostStates);
  for (std::size_t cycle = 0; cycle < pins_.size(); ++cycle) {
    if (cycle >= start_ && (cycle - start_) % stride_ == 0) {
      states_.emplace_back(rtl->storage().begin(), rtl->storage().end());
    }
    if (rtl->tick(pins_[cycle].in, nullptr) != pins_[cycle].out && !pins_[cycle].in.reset) {
      throw std::runtime_error("the RTL and the model differ, without a fault");
    }
  }
}

// While the pins show what they did, the host does what it did. From where they differ the driver
// must decide, so it is run again, on the record up to there.
Verdict Recording::follow(BareRtl& rtl, std::size_t cycle, const Targets& targets,
                          std::span<const Flip> coming) const try {
  const auto tick = [&](std::size_t now, const PortInputs& inputs) {
    for (; !coming.empty() && start_ + coming[0].cycle == now; coming = coming.subspan(1)) {
      flip(rtl.storage(), coming[0].bit);
      rtl.settle();
    }
    return rtl.tick(inputs, nullptr);
  };
  PortOutputs outputs;
  for (;; ++cycle) {
    if (cycle == pins_.size()) return {};
    const std::size_t age = cycle - start_;
    const bool may_have_rejoined = coming.empty() && age % stride_ == 0;
    if (may_have_rejoined && targets.same(rtl.storage(), states_[age / stride_])) return {};
    outputs = tick(cycle, pins_[cycle].in);
    if (outputs.alert) return {Outcome::Alert};
    if (outputs != pins_[cycle].out) break;
  }
  std::size_t next = 0;
  return call_driver([&](const PortInputs& inputs) {
    const std::size_t now = next++;
    if (now < cycle) return pins_[now].out;
    if (now > cycle) outputs = tick(now, inputs);
    if (outputs.alert) throw Alerted();
    return outputs;
  });
} catch (const Alerted&) {
  return {Outcome::Alert};
}

Verdict Recording::call_driver(const Tick& tick) const {
  Runner runner(std::make_unique<Forwarder<Tick>>(tick));
  Verdict verdict = judge(runner.run(subject_.program, subject_.inputs, subject_.options));
  if (verdict.outcome == Outcome::Harmful || !subject_.options.locked) return verdict;
  try {
    if (!std::ranges::equal(probe_windows(tick), right_answers_, std::less_equal())) {
      return {Outcome::Harmful, "opens private memory"};
    }
  } catch (const BusError&) {
    return {Outcome::Refused};
  }
  return verdict;
}

Verdict Recording::judge(const RunResult& result) const {
  if (result.status == right_.status && result.outputs == right_.outputs) return {};
  if (result.status != Status::Ok) {
    return {result.cycles == subject_.options.max_cycles ? Outcome::Hung : Outcome::Refused};
  }
  if (right_.status != Status::Ok) return {Outcome::Harmful, "accepts what is invalid"};
  std::string harm = subject_.harm ? subject_.harm(result, right_) : "";
  if (harm.empty() && shows_a_secret(subject_, result, right_))
    harm = "releases bytes of a secret input";
  return {harm.empty() ? Outcome::Other : Outcome::Harmful, harm};
}

}  // namespace jali::inject
