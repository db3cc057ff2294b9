#include "sim/master/top.hpp"

#include <fmt/core.h>

#include <string>
#include <tuple>
#include <utility>

#include "sim/lockstep.hpp"

namespace jali {
namespace {

auto lite_pins(const PortInputs& p) {
  return std::tie(p.awvalid, p.awaddr, p.wvalid, p.wdata, p.wstrb, p.arvalid, p.araddr);
}

auto stream_pins(const PortInputs& p) { return std::tie(p.in_tvalid, p.in_tdata, p.out_tready); }

// Empty if they agree.
std::string_view first_difference(const RingOutputs& a, const RingOutputs& b) {
  if (a.host != b.host) return "s_axi or irq";
  if (a.memory.ar != b.memory.ar) return "m_axi_ar";
  if (a.memory.aw != b.memory.aw) return "m_axi_aw";
  if (a.memory.w != b.memory.w) return "m_axi_w";
  if (lite_pins(a.core) != lite_pins(b.core)) return "the core's s_axi";
  return stream_pins(a.core) != stream_pins(b.core) ? "the core's streams" : "";
}

class RingLockstep final : public Ring {
 public:
  RingLockstep(std::unique_ptr<Ring> model, std::unique_ptr<Ring> rtl)
      : model_(std::move(model)), rtl_(std::move(rtl)) {}

  [[nodiscard]] RingOutputs show() const override { return outputs_; }

  void tick(const PortInputs& host, const PortOutputs& core, const MemoryAnswers& memory) override {
    model_->tick(host, core, memory);
    rtl_->tick(host, core, memory);
    outputs_ = model_->show();
    cycle_ = host.reset ? 0 : cycle_ + 1;
    const std::string_view port = host.reset ? "" : first_difference(outputs_, rtl_->show());
    if (port.empty()) return;
    throw Divergence({}, fmt::format("the rings differ on {}, {} cycles from reset", port, cycle_));
  }

 private:
  std::unique_ptr<Ring> model_;
  std::unique_ptr<Ring> rtl_;
  RingOutputs outputs_;
  std::uint64_t cycle_ = 0;
};

}  // namespace

std::unique_ptr<Ring> make_ring_lockstep(std::unique_ptr<Ring> model, std::unique_ptr<Ring> rtl) {
  return std::make_unique<RingLockstep>(std::move(model), std::move(rtl));
}

PortOutputs MasterTop::tick(const PortInputs& inputs, CycleTrace* trace) {
  RingOutputs outputs = ring_.show();
  outputs.core.reset = inputs.reset;
  outputs.core.zeroize = inputs.zeroize;
  outputs.core.entropy_tvalid = inputs.entropy_tvalid;
  outputs.core.entropy_tdata = inputs.entropy_tdata;
  const PortOutputs from_core = core_.tick(outputs.core, trace);
  if (inputs.reset) memory_.reset();
  ring_.tick(inputs, from_core, inputs.reset ? MemoryAnswers{} : memory_.tick(outputs.memory));
  outputs.host.alert = from_core.alert;
  outputs.host.entropy_tready = from_core.entropy_tready;
  return outputs.host;
}

}  // namespace jali
