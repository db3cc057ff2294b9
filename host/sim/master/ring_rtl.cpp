// Only jali_ring is Verilated, so the master costs no second build of the core.
#include <Vjali_ring.h>
#include <verilated.h>

#include "sim/master/top.hpp"

namespace jali {
namespace {

class RingRtl final : public Ring {
 public:
  RingRtl() {
    context_.threads(1);
    top_ = std::make_unique<Vjali_ring>(&context_);
  }

  [[nodiscard]] RingOutputs show() const override {
    const Vjali_ring& top = *top_;
    RingOutputs outputs{.host = {.awready = top.s_axi_awready != 0,
                                 .wready = top.s_axi_wready != 0,
                                 .bvalid = top.s_axi_bvalid != 0,
                                 .arready = top.s_axi_arready != 0,
                                 .rvalid = top.s_axi_rvalid != 0,
                                 .irq = top.irq != 0},
                        .core = {.awvalid = top.core_awvalid != 0,
                                 .wvalid = top.core_wvalid != 0,
                                 .bready = true,
                                 .arvalid = top.core_arvalid != 0,
                                 .rready = true,
                                 .in_tvalid = top.core_in_tvalid != 0,
                                 .out_tready = top.core_out_tready != 0}};
    auto& [host, core, memory] = outputs;
    if (host.bvalid) host.bresp = top.s_axi_bresp;
    if (host.rvalid) {
      host.rresp = top.s_axi_rresp;
      host.rdata = top.s_axi_rdata;
    }
    if (core.awvalid) core.awaddr = top.core_awaddr;
    if (core.wvalid) {
      core.wdata = top.core_wdata;
      core.wstrb = top.core_wstrb;
    }
    if (core.arvalid) core.araddr = top.core_araddr;
    if (core.in_tvalid) core.in_tdata = top.core_in_tdata;
    if (top.m_axi_arvalid != 0) memory.ar = {top.m_axi_araddr, top.m_axi_arlen + 1U};
    if (top.m_axi_awvalid != 0) memory.aw = {top.m_axi_awaddr, top.m_axi_awlen + 1U};
    if (top.m_axi_wvalid != 0) memory.w = {top.m_axi_wdata, top.m_axi_wstrb, top.m_axi_wlast != 0};
    return outputs;
  }

  void tick(const PortInputs& host, const PortOutputs& core, const MemoryAnswers& memory) override {
    Vjali_ring& top = *top_;
    top.rst_i = host.reset;
    top.s_axi_awvalid = host.awvalid;
    top.s_axi_awaddr = host.awaddr;
    top.s_axi_wvalid = host.wvalid;
    top.s_axi_wdata = host.wdata;
    top.s_axi_wstrb = host.wstrb & 0xFU;
    top.s_axi_bready = host.bready;
    top.s_axi_arvalid = host.arvalid;
    top.s_axi_araddr = host.araddr;
    top.s_axi_rready = host.rready;

    top.core_awready = core.awready;
    top.core_wready = core.wready;
    top.core_bvalid = core.bvalid;
    top.core_bresp = core.bresp;
    top.core_arready = core.arready;
    top.core_rvalid = core.rvalid;
    top.core_rdata = core.rdata;
    top.core_rresp = core.rresp;
    top.core_in_tready = core.in_tready;
    top.core_out_tvalid = core.out_tvalid;
    top.core_out_tdata = core.out_tdata;
    top.core_out_tlast = core.out_tlast;
    top.core_irq = core.irq;

    top.m_axi_arready = memory.arready;
    top.m_axi_awready = memory.awready;
    top.m_axi_wready = memory.wready;
    top.m_axi_rvalid = memory.rvalid;
    top.m_axi_rdata = memory.rdata;
    top.m_axi_rresp = memory.rresp;
    top.m_axi_bvalid = memory.bvalid;
    top.m_axi_bresp = memory.bresp;

    Verilated::threadContextp(&context_);
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
  }

 private:
  VerilatedContext context_;
  std::unique_ptr<Vjali_ring> top_;
};

}  // namespace

std::unique_ptr<Ring> make_ring_rtl() { return std::make_unique<RingRtl>(); }

}  // namespace jali
