// Jali, a programmable lattice cryptoprocessor. docs/reference/ports.md tells how to drive it.
//
// One clock, and a synchronous reset that is low for at least two cycles. The ports are flat, and
// named so that Vivado infers the interfaces. No output depends on an input in the same cycle.
module jali_top
  import jali_host_pkg::*;
#(
    parameter bit ClockGating = 1'b0  // for an ASIC
) (
    input logic aclk,
    input logic aresetn,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [15:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [15:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    // A register gives every length, so these two are only there for the DMA engine to connect to.
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    /* verilator lint_on UNUSEDSIGNAL */

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic irq
);
  pins_t pins;
  orders_t orders;
  access_t access;
  reports_t reports;
  logic unused_alarm, unused_ready;

  assign {s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_bresp, s_axi_arready, s_axi_rvalid,
          s_axi_rdata, s_axi_rresp, s_axis_tready, m_axis_tvalid, m_axis_tdata, m_axis_tkeep,
          m_axis_tlast, irq} = pins;

  jali_host u_host (
      .*,
      .restart_i(1'b0),
      .alert_i(1'b0),
      .pins_o(pins),
      .orders_o(orders),
      .access_o(access),
      .reports_i(reports)
  );

  jali_core #(
      .ClockGating(ClockGating)
  ) u_core (
      .clk_i(aclk),
      .orders_i(orders),
      .access_i(access),
      .reports_o(reports),
      .alarm_o(unused_alarm),
      .entropy_valid_i(1'b0),
      .entropy_i('0),
      .entropy_ready_o(unused_ready)
  );
endmodule
