// What any Verilated module with the ports of jali_top needs, to be a Device.
#pragma once

#include "model/device.hpp"

namespace jali {

template <typename Top>
void drive(Top& top, const PortInputs& inputs) {
  top.aresetn = static_cast<CData>(!inputs.reset);
  top.s_axi_awvalid = static_cast<CData>(inputs.awvalid);
  top.s_axi_awaddr = inputs.awaddr;
  top.s_axi_wvalid = static_cast<CData>(inputs.wvalid);
  top.s_axi_wdata = inputs.wdata;
  top.s_axi_wstrb = inputs.wstrb & 0xFU;
  top.s_axi_bready = static_cast<CData>(inputs.bready);
  top.s_axi_arvalid = static_cast<CData>(inputs.arvalid);
  top.s_axi_araddr = inputs.araddr;
  top.s_axi_rready = static_cast<CData>(inputs.rready);
  top.s_axis_tvalid = static_cast<CData>(inputs.in_tvalid);
  top.s_axis_tdata = inputs.in_tdata;
  top.m_axis_tready = static_cast<CData>(inputs.out_tready);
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

}  // namespace jali
