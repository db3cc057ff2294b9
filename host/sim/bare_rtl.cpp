#include <verilated.h>

#include <algorithm>
#include <cstddef>

#include "sim/rtl_device.hpp"
#include "sim/verilated_builds.hpp"
#include "sim/verilated_pins.hpp"

// Verilator defines these, and declares them in no header.
#define JALI_DECLARE_SETTLE(build) \
  void Vbare_##build##___024root___eval_settle(Vbare_##build##___024root*);
JALI_FOR_EACH_BUILD(JALI_DECLARE_SETTLE)  // NOLINT(bugprone-reserved-identifier, readability-*)

namespace jali {
namespace {

// What Verilator starts the state with.
constexpr int kZeros = 0;
constexpr int kRandomBits = 2;

template <typename Top>
struct Design;

// The offsets are from the start of the root.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#define VARIABLE(name, msb, lsb) \
  {#name, offsetof(Root, name), sizeof(Root::name), (msb) - (lsb) + 1},
#define BUILD(build, ...)                                                    \
  template <>                                                                \
  struct Design<Vbare_##build> {                                             \
    using Root = Vbare_##build##___024root;                                  \
    static constexpr auto kSettle = Vbare_##build##___024root___eval_settle; \
    static constexpr BareRtl::Variable kVariables[] = {__VA_ARGS__};         \
  };
#include "variables.inc"  // NOLINT(modernize-avoid-c-arrays)
#undef VARIABLE
#undef BUILD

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
    // What lies around the variables has pointers, and must not be copied to another instance.
    const std::size_t first = std::ranges::min(variables_, {}, &Variable::offset).offset;
    for (Variable& each : variables_) each.offset -= first;
    const Variable last = std::ranges::max(variables_, {}, &Variable::offset);
    storage_ = {reinterpret_cast<std::uint8_t*>(top_->rootp) + first, last.offset + last.size};
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    if (trace != nullptr) *trace = {};
    return clock_once(*top_, inputs);
  }

  [[nodiscard]] const std::vector<Variable>& variables() const override { return variables_; }
  [[nodiscard]] std::span<std::uint8_t> storage() const override { return storage_; }
  void settle() override { Design<Top>::kSettle(top_->rootp); }

 private:
  VerilatedContext context_;
  std::unique_ptr<Top> top_;
  std::vector<Variable> variables_{std::begin(Design<Top>::kVariables),
                                   std::end(Design<Top>::kVariables)};
  std::span<std::uint8_t> storage_;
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
