// What any Verilated module with the ports of jali_top needs, to be a Device.
#pragma once

#include <cstdint>

#include "model/device.hpp"

namespace jali {

template <typename Top>
void drive(Top& top, const PortInputs& inputs) {
  top.aresetn = static_cast<std::uint8_t>(!inputs.reset);
  top.s_axi_awvalid = static_cast<std::uint8_t>(inputs.awvalid);
  top.s_axi_awaddr = inputs.awaddr;
  top.s_axi_wvalid = static_cast<std::uint8_t>(inputs.wvalid);
  top.s_axi_wdata = inputs.wdata;
  top.s_axi_wstrb = inputs.wstrb & 0xFU;
  top.s_axi_bready = static_cast<std::uint8_t>(inputs.bready);
  top.s_axi_arvalid = static_cast<std::uint8_t>(inputs.arvalid);
  top.s_axi_araddr = inputs.araddr;
  top.s_axi_rready = static_cast<std::uint8_t>(inputs.rready);
  top.s_axis_tvalid = static_cast<std::uint8_t>(inputs.in_tvalid);
  top.s_axis_tdata = inputs.in_tdata;
  top.m_axis_tready = static_cast<std::uint8_t>(inputs.out_tready);
  if constexpr (requires { top.zeroize; }) {
    top.zeroize = static_cast<std::uint8_t>(inputs.zeroize);
    top.entropy_tvalid = static_cast<std::uint8_t>(inputs.entropy_tvalid);
    top.entropy_tdata = inputs.entropy_tdata;
  }
}

template <typename Top>
PortOutputs sample(const Top& top) {
  PortOutputs outputs{.awready = top.s_axi_awready != 0,
                      .wready = top.s_axi_wready != 0,
                      .bvalid = top.s_axi_bvalid != 0,
                      .arready = top.s_axi_arready != 0,
                      .rvalid = top.s_axi_rvalid != 0,
                      .in_tready = top.s_axis_tready != 0,
                      .out_tvalid = top.m_axis_tvalid != 0,
                      .out_tdata = top.m_axis_tdata,
                      .irq = top.irq != 0};
  if constexpr (requires { top.alert; }) {
    outputs.alert = top.alert != 0;
    outputs.entropy_tready = top.entropy_tready != 0;
  }
  if (outputs.bvalid) outputs.bresp = top.s_axi_bresp;
  if (outputs.rvalid) {
    outputs.rresp = top.s_axi_rresp;
    outputs.rdata = top.s_axi_rdata;
  }
  if (outputs.out_tvalid) {
    outputs.out_tlast = top.m_axis_tlast != 0;
    outputs.out_tkeep = top.m_axis_tkeep;
  }
  return outputs;
}

// One cycle. Returns the outputs as they stood before its rising edge.
template <typename Top>
PortOutputs clock_once(Top& top, const PortInputs& inputs) {
  drive(top, inputs);
  top.aclk = 0;
  top.eval();
  const PortOutputs outputs = sample(top);
  top.aclk = 1;
  top.eval();
  return outputs;
}

}  // namespace jali
