// A Verilated netlist of jali_top as a Device. It has only ports, and so gives no trace.
//
// This is a template so that it can be read without the class that Verilator generates.
#pragma once

#include <cstdint>
#include <memory>

#include "model/device.hpp"

namespace jali {

// Defined beside the generated class, by targets/fpga/netlist.py.
std::unique_ptr<Device> make_netlist();

template <typename Context, typename Top>
class NetlistDevice final : public Device {
 public:
  NetlistDevice() {
    // Whatever has no initial value in the netlist starts with random bits.
    context_.randReset(2);
    context_.randSeed(1);
    top_ = std::make_unique<Top>(&context_);
  }

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    Top& top = *top_;
    top.aresetn = !inputs.reset;
    top.s_axi_awvalid = inputs.awvalid;
    top.s_axi_awaddr = inputs.awaddr;
    top.s_axi_wvalid = inputs.wvalid;
    top.s_axi_wdata = inputs.wdata;
    top.s_axi_wstrb = inputs.wstrb;
    top.s_axi_bready = inputs.bready;
    top.s_axi_arvalid = inputs.arvalid;
    top.s_axi_araddr = inputs.araddr;
    top.s_axi_rready = inputs.rready;
    top.s_axis_tvalid = inputs.in_tvalid;
    top.s_axis_tdata = inputs.in_tdata;
    top.m_axis_tready = inputs.out_tready;
    top.aclk = 0;
    top.eval();
    const PortOutputs outputs = sample(top);
    top.aclk = 1;
    top.eval();
    return outputs;
  }

 private:
  template <typename Payload>
  static Payload when(std::uint8_t valid, Payload payload) {
    return valid != 0 ? payload : 0;
  }

  static PortOutputs sample(const Top& top) {
    return {.awready = top.s_axi_awready != 0,
            .wready = top.s_axi_wready != 0,
            .bvalid = top.s_axi_bvalid != 0,
            .bresp = when(top.s_axi_bvalid, top.s_axi_bresp),
            .arready = top.s_axi_arready != 0,
            .rvalid = top.s_axi_rvalid != 0,
            .rresp = when(top.s_axi_rvalid, top.s_axi_rresp),
            .rdata = when(top.s_axi_rvalid, top.s_axi_rdata),
            .in_tready = top.s_axis_tready != 0,
            .out_tvalid = top.m_axis_tvalid != 0,
            .out_tlast = when(top.m_axis_tvalid, top.m_axis_tlast) != 0,
            .out_tkeep = when(top.m_axis_tvalid, top.m_axis_tkeep),
            .out_tdata = top.m_axis_tdata,
            .irq = top.irq != 0};
  }

  Context context_;
  std::unique_ptr<Top> top_;
};

}  // namespace jali
