#include "sim/rtl_device.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <verilated.h>
#include <verilated_cov.h>

#include <atomic>
#include <bit>
#include <deque>
#include <optional>
#include <stdexcept>

#include "sim/verilated_builds.hpp"
#include "sim/verilated_pins.hpp"
#include "sim/waveform.hpp"

namespace jali {
namespace {

constexpr unsigned kBanks = 4;

bool bit(unsigned bits, unsigned index) { return ((bits >> index) & 1U) != 0; }

template <typename Top>
class RtlDevice final : public Device {
 public:
  RtlDevice(const isa::Build& build, const std::filesystem::path& wave, AddressLines* lines)
      : build_(build), lines_(lines), queues_(build.engines()) {
    context_.threads(1);
    context_.fatalOnError(false);
    context_.traceEverOn(!wave.empty());
    top_ = std::make_unique<Top>(&context_);
    if (wave.empty()) return;
    wave_.emplace(wave, [this](VerilatedFstC& writer) { top_->trace(&writer, 99); });
  }

  ~RtlDevice() override {
    // Verilator finds a model's scopes through the thread's current context.
    Verilated::threadContextp(&context_);
    top_->final();
#ifdef JALI_COVERAGE_FOLDER
    static std::atomic<unsigned> files = 0;
    const std::string name = fmt::format("{}/{}-{}.dat", JALI_COVERAGE_FOLDER, getpid(), files++);
    context_.coveragep()->write(name.c_str());
#endif
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    Verilated::threadContextp(&context_);
    context_.assertOn(!inputs.reset);
    drive(*top_, inputs);
    set_clock(false);
    const PortOutputs outputs = sample(*top_);
    if (trace != nullptr) record(*trace);
    if (lines_ != nullptr) probe(*lines_);
    follow_queues();
    set_clock(true);
    if (context_.gotError()) {
      context_.gotError(false);
      throw std::runtime_error("an assertion in the RTL failed");
    }
    return outputs;
  }

 private:
  // The RTL's queues hold no program counters, so these follow them.
  struct Entry {
    std::uint16_t pc;
    bool only_pads;
  };

  struct Queue {
    std::deque<Entry> entries;
    std::size_t issued = 0;
    std::uint16_t retired_pc = 0;
  };

  void set_clock(bool level) {
    top_->aclk = static_cast<CData>(level);
    top_->eval();
    if (wave_) wave_->dump(context_.time());
    context_.timeInc(1);
  }

  void probe(AddressLines& lines) const {
    for (unsigned i = 0; i < lines.size(); ++i) {
      lines[i] = i < kBanks ? top_->trace_bank_read[i] : top_->trace_byte_access[i - kBanks];
    }
  }

  void follow_queues() {
    for (unsigned index = 0; index < queues_.size(); ++index) {
      Queue& queue = queues_[index];
      if (top_->trace_running == 0) {
        queue.entries.clear();
        queue.issued = 0;
        continue;
      }
      if (bit(top_->trace_pushes, index)) {
        // Only a hash's first squeeze goes to two queues.
        queue.entries.push_back({previous_pc_, top_->trace_pushes >> (index + 1) != 0});
      }
      if (bit(top_->trace_issues, index)) ++queue.issued;
      if (bit(top_->trace_retires, index) && queue.issued > 0) {
        queue.retired_pc = queue.entries.front().pc;
        queue.entries.pop_front();
        --queue.issued;
      }
    }
    previous_pc_ = top_->trace_pc;
  }

  // The engines are numbered as in jali_pkg.
  [[nodiscard]] unsigned codec() const { return 2 * build_.hash_lanes; }
  [[nodiscard]] unsigned sampler(unsigned lane) const { return build_.hash_lanes + lane; }

  [[nodiscard]] Event control_event(Event::Kind kind) const {
    return {.kind = kind, .unit = Unit::Control, .pc = top_->trace_pc};
  }

  // An event of the instruction that is `age` places behind the engine's oldest. Between runs and
  // in a pause, everything is the host's doing.
  [[nodiscard]] Event event_of(Event::Kind kind, unsigned engine, std::size_t age = 0) const {
    if (top_->trace_running == 0 || top_->trace_paused != 0) {
      return {.kind = kind, .unit = Unit::Host};
    }
    Event event{.kind = kind, .unit = static_cast<Unit>(build_.kind_of(engine))};
    const auto& entries = queues_[engine].entries;
    if (age >= entries.size()) return event;
    event.pc = entries[age].pc;
    if (kind == Event::Kind::Retire && entries[age].only_pads) event.kind = Event::Kind::Pad;
    return event;
  }

  void record(CycleTrace& trace) const {
    trace.events.clear();
    trace.cycle.reset();
    record_byte_writes(trace.events);
    record_row_writes(trace.events);
    if (top_->trace_running == 0) return;
    trace.cycle = top_->trace_cycle;
    record_control(trace.events);
    for (unsigned index = 0; index < queues_.size(); ++index) {
      if (bit(top_->trace_issues, index)) {
        trace.events.push_back(event_of(Event::Kind::Issue, index, queues_[index].issued));
      }
      if (bit(top_->trace_retires, index)) {
        trace.events.push_back(event_of(Event::Kind::Retire, index));
      }
    }
  }

  void record_control(std::vector<Event>& events) const {
    if (top_->trace_control_retires != 0) {
      events.push_back(control_event(Event::Kind::Retire));
    }
    if (top_->trace_register != 0) {
      Event& write = events.emplace_back(control_event(Event::Kind::RegisterWrite));
      write.address = top_->trace_register;
      write.value = top_->trace_register_value;
    }
    if (top_->trace_flag != 0) {
      if (top_->trace_flag_cleared != 0) {
        events.push_back(control_event(Event::Kind::FlagWrite));
      }
    } else if (top_->trace_codec_fails != 0) {
      events.emplace_back(event_of(Event::Kind::FlagWrite, codec())).value = 1;
    } else if (top_->trace_arith_fails != 0) {  // which it learns after retiring
      const std::uint16_t pc = queues_.back().retired_pc;
      events.push_back({.kind = Event::Kind::FlagWrite, .unit = Unit::Arith, .pc = pc, .value = 1});
    }
  }

  void record_byte_writes(std::vector<Event>& events) const {
    const std::array owners{sampler(top_->trace_squeezing_lane), codec()};
    for (unsigned port = 0; port < owners.size(); ++port) {
      if (top_->trace_byte_strobe[port] == 0) continue;
      Event& write = events.emplace_back(event_of(Event::Kind::ByteWrite, owners[port]));
      write.address = top_->trace_byte_word[port] * 8U;
      write.strobe = top_->trace_byte_strobe[port];
      write.value = top_->trace_byte_data[port] & strobe_mask(write.strobe);
    }
  }

  void record_row_writes(std::vector<Event>& events) const {
    const unsigned samplers = top_->trace_fill_from_sampler;
    const unsigned filler = samplers != 0 ? sampler(std::countr_zero(samplers)) : codec();
    for (unsigned bank = 0; bank < kBanks; ++bank) {
      if (!bit(top_->trace_bank_writes, bank)) continue;
      const unsigned engine = bit(top_->trace_bank_from_arith, bank) ? codec() + 1 : filler;
      const unsigned first_row = top_->trace_bank_address[bank] * kBanks;
      const unsigned row = first_row + ((first_row & (build_.rows() / 2)) != 0 ? bank ^ 2U : bank);
      add_row_write(events, event_of(Event::Kind::RowWrite, engine), row * build_.butterflies,
                    {&top_->trace_bank_data[bank][0], build_.butterflies});
    }
  }

  isa::Build build_;
  AddressLines* lines_;
  VerilatedContext context_;
  std::unique_ptr<Top> top_;
  std::optional<Waveform> wave_;
  std::vector<Queue> queues_;
  std::uint16_t previous_pc_ = 0;  // a push comes a cycle after its instruction
};

std::unique_ptr<Device> make_traced(const isa::Build& build, const std::filesystem::path& wave,
                                    AddressLines* lines) {
#define JALI_MAKE_TRACED(wanted) \
  if (build.name == #wanted) return std::make_unique<RtlDevice<Vsim_##wanted>>(build, wave, lines);
  JALI_FOR_EACH_BUILD(JALI_MAKE_TRACED)
  refuse_build(build);
}

}  // namespace

const bool kHasRtl = true;

bool has_rtl(const isa::Build& build) {
#define JALI_IS_NAMED(wanted) || build.name == #wanted
  return false JALI_FOR_EACH_BUILD(JALI_IS_NAMED);  // NOLINT(readability-simplify-boolean-expr)
}

std::unique_ptr<Device> make_rtl(const std::filesystem::path& wave, const isa::Build& build) {
  return make_traced(build, wave, nullptr);
}

std::unique_ptr<Device> make_rtl_with_probe(AddressLines& lines, const isa::Build& build) {
  return make_traced(build, "", &lines);
}

}  // namespace jali
