#include "soc/soc.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <mutex>
#include <utility>

#include "soc/master.hpp"
#include "soc/platform.hpp"

// SystemC's library has a main() that calls this, so it must exist even in a Python module. A
// program's own takes its place.
extern "C" [[gnu::weak, gnu::visibility("default")]] int sc_main(int /*argc*/, char* /*argv*/[]) {
  std::fputs("this program got SystemC's main(): link its own ahead of SystemC\n", stderr);
  return 2;
}

namespace jali {
namespace {

constexpr unsigned kResetCycles = 2;
constexpr double kLeastBandwidth = 0.001;

// Made at its first use, and never destroyed: SystemC elaborates once, and cannot be taken down.
soc::Platform& platform() {
  static soc::Platform* const instance = [] {
    if (sc_core::sc_get_status() != sc_core::SC_ELABORATION) {
      throw UsageError("the soc back end cannot join a SystemC simulation that has started");
    }
    return new soc::Platform("jali_soc");
  }();
  return *instance;
}

class SocBoard final : public Soc {
 public:
  SocBoard(std::unique_ptr<Device> core, MasterKind master)
      : state_{.core = std::move(core)}, master_kind_(master) {}

  void reset() override {
    for (unsigned i = 0; i < kResetCycles; ++i) state_.core->tick({.reset = true}, nullptr);
    state_.dma_failed = {};
    master_.reset();
  }

  void run(const BoardSettings& settings, const Observer& observer,
           const HostProgram& program) override {
    if (!(settings.timing.dma_bytes_per_cycle >= kLeastBandwidth)) {
      throw UsageError(fmt::format("the DMA engine must move at least {} bytes a cycle, not {}",
                                   kLeastBandwidth, settings.timing.dma_bytes_per_cycle));
    }
    static std::recursive_mutex turn;
    const std::scoped_lock lock(turn);
    if (platform().busy()) throw UsageError("one soc run cannot start inside another");
    bus_.dma = settings.dma ? &dma_table_ : nullptr;
    bus_.wait_for_interrupt = settings.interrupt ? wait_for_interrupt : nullptr;
    if (!settings.master) {
      master_.reset();
    } else if (!master_) {
      master_ = std::make_unique<soc::Master>(master_kind_, *state_.core, state_.memory);
    }
    state_.top = master_ ? &master_->top() : state_.core.get();
    platform().run(state_, settings, observer, [&] {
      table_ = master_ ? master_->open(bus_, settings) : bus_;
      program(table_);
    });
  }

  [[nodiscard]] TimeSpent time_spent() const override { return state_.spent; }

 private:
  static soc::BoardState& state(void* context) { return *static_cast<soc::BoardState*>(context); }

  static std::uint64_t now(void* context) {
    const auto [registers, dma, waiting] = state(context).spent;
    return registers + dma + waiting;
  }

  static void wait_for_interrupt(void* context, std::uint64_t deadline) {
    if (deadline > now(context)) platform().wait_for_interrupt(deadline - now(context));
  }

  soc::BoardState state_;
  MasterKind master_kind_;
  std::unique_ptr<soc::Master> master_;
  jali_platform table_{};  // what the program gets

  jali_dma dma_table_{
      .buffer = state_.memory.host_view(),
      .buffer_size = soc::CachedMemory::kSize,
      .max_transfer = soc::DmaChannel::kMostBytes,
      .start = [](void*, jali_direction direction, std::size_t offset,
                  std::size_t length) { platform().start_dma(direction, offset, length); },
      .status = [](void*, jali_direction direction) { return platform().dma_status(direction); },
      .reset = [](void*) { platform().reset_dma(); },
      .flush = [](void* context, std::size_t offset,
                  std::size_t length) { state(context).memory.write_back(offset, length); },
      .invalidate = [](void* context, std::size_t offset,
                       std::size_t length) { state(context).memory.invalidate(offset, length); }};

  jali_platform bus_{.context = &state_,
                     .read = [](void*, std::uint32_t offset) { return platform().read(offset); },
                     .write = [](void*, std::uint32_t offset,
                                 std::uint32_t value) { platform().write(offset, value); },
                     .now = now,
                     .wait_for_interrupt = nullptr,
                     .dma = nullptr};
};

}  // namespace

std::unique_ptr<Soc> make_soc(std::unique_ptr<Device> core, MasterKind master) {
  return std::make_unique<SocBoard>(std::move(core), master);
}

}  // namespace jali
