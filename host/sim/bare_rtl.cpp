#include <Vjali_top.h>
#include <Vjali_top___024root.h>
#include <verilated.h>

#include "sim/rtl_device.hpp"
#include "sim/verilated_pins.hpp"

namespace jali {
namespace {

// What Verilator starts the state with.
constexpr int kZeros = 0;
constexpr int kRandomBits = 2;

[[gnu::noinline]] void add(BareRtl::State& state, const char* name, const void* variable,
                           std::size_t size) {
  const auto* first = static_cast<const std::uint8_t*>(variable);
  state[name].assign(first, first + size);
}

class BareDevice final : public BareRtl {
 public:
  explicit BareDevice(int seed) {
    context_.threads(1);
    context_.randReset(seed == 0 ? kZeros : kRandomBits);
    context_.randSeed(seed);
    top_ = std::make_unique<Vjali_top>(&context_);
    top_->s_axis_tkeep = 0xFF;
    top_->s_axis_tlast = 0;
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    if (trace != nullptr) *trace = {};
    return clock_once(*top_, inputs);
  }

  // NOLINTNEXTLINE(readability-function-size): a generated statement for each variable
  [[nodiscard]] State whole_state() const override {
    State state;
#define VARIABLE(name) add(state, #name, &top_->rootp->name, sizeof top_->rootp->name);
#include "variables.inc"
#undef VARIABLE
    return state;
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Vjali_top> top_;
};

}  // namespace

const bool kHasBareRtl = true;

std::unique_ptr<BareRtl> make_bare_rtl(int power_up_seed) {
  return std::make_unique<BareDevice>(power_up_seed);
}

}  // namespace jali
