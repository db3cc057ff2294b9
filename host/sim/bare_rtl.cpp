#include <verilated.h>

#include "sim/rtl_device.hpp"
#include "sim/verilated_builds.hpp"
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

// For each build, an add_variables(state, top) with a statement for each variable.
#define VARIABLE(name) add(state, #name, &top.rootp->name, sizeof top.rootp->name);
#include "variables.inc"  // NOLINT(readability-function-size)
#undef VARIABLE

template <typename Top>
class BareDevice final : public BareRtl {
 public:
  explicit BareDevice(int seed) {
    context_.threads(1);
    context_.randReset(seed == 0 ? kZeros : kRandomBits);
    context_.randSeed(seed);
    top_ = std::make_unique<Top>(&context_);
    top_->s_axis_tkeep = 0xFF;
    top_->s_axis_tlast = 0;
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    if (trace != nullptr) *trace = {};
    return clock_once(*top_, inputs);
  }

  [[nodiscard]] State whole_state() const override {
    State state;
    add_variables(state, *top_);
    return state;
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Top> top_;
};

}  // namespace

const bool kHasBareRtl = true;

std::unique_ptr<BareRtl> make_bare_rtl(int power_up_seed, const isa::Build& build) {
#define JALI_MAKE_BARE(wanted) \
  if (build.name == #wanted) return std::make_unique<BareDevice<Vbare_##wanted>>(power_up_seed);
  JALI_FOR_EACH_BUILD(JALI_MAKE_BARE)
  refuse_build(build);
}

}  // namespace jali
