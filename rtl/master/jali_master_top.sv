// jali_top behind an AXI4 master, which takes jobs from a ring in memory. docs/integrate/master.md
// tells how to drive it. The clock, the reset and `s_axi` are as on jali_top.
module jali_master_top #(
    parameter bit ClockGating = 1'b0  // of the core's engines, for an ASIC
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

    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [63:0] m_axi_awaddr,
    output logic [ 7:0] m_axi_awlen,
    output logic        m_axi_awid,
    output logic [ 2:0] m_axi_awsize,
    output logic [ 1:0] m_axi_awburst,
    output logic [ 3:0] m_axi_awcache,
    output logic [ 2:0] m_axi_awprot,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [63:0] m_axi_wdata,
    output logic [ 7:0] m_axi_wstrb,
    output logic        m_axi_wlast,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,
    input  logic [ 1:0] m_axi_bresp,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [63:0] m_axi_araddr,
    output logic [ 7:0] m_axi_arlen,
    output logic        m_axi_arid,
    output logic [ 2:0] m_axi_arsize,
    output logic [ 1:0] m_axi_arburst,
    output logic [ 3:0] m_axi_arcache,
    output logic [ 2:0] m_axi_arprot,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,
    input  logic [63:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp,
    // There is one ID, and the beats are counted.
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic        m_axi_bid,
    input  logic        m_axi_rid,
    input  logic        m_axi_rlast,
    /* verilator lint_on UNUSEDSIGNAL */

    output logic irq
);
  // ID 0, beats of 8 bytes, incrementing bursts, bufferable memory that is not cached, plain data.
  localparam logic [12:0] Attributes = {1'b0, 3'd3, 2'b01, 4'b0011, 3'b000};

  assign {m_axi_awid, m_axi_awsize, m_axi_awburst, m_axi_awcache, m_axi_awprot} = Attributes;
  assign {m_axi_arid, m_axi_arsize, m_axi_arburst, m_axi_arcache, m_axi_arprot} = Attributes;
  assign {m_axi_bready, m_axi_rready} = '1;

  logic core_awvalid, core_awready, core_wvalid, core_wready, core_bvalid;
  logic core_arvalid, core_arready, core_rvalid, core_irq;
  logic core_in_tvalid, core_in_tready, core_out_tvalid, core_out_tready, core_out_tlast;
  logic [15:0] core_awaddr, core_araddr;
  logic [31:0] core_wdata, core_rdata;
  logic [3:0] core_wstrb;
  logic [1:0] core_bresp, core_rresp;
  logic [63:0] core_in_tdata, core_out_tdata;

  jali_ring u_ring (
      .clk_i(aclk),
      .rst_i(!aresetn),
      .*
  );

  jali_top #(
      .ClockGating(ClockGating)
  ) u_top (
      .aclk,
      .aresetn,
      .s_axi_awvalid(core_awvalid),
      .s_axi_awready(core_awready),
      .s_axi_awaddr(core_awaddr),
      .s_axi_wvalid(core_wvalid),
      .s_axi_wready(core_wready),
      .s_axi_wdata(core_wdata),
      .s_axi_wstrb(core_wstrb),
      .s_axi_bvalid(core_bvalid),
      .s_axi_bready(1'b1),
      .s_axi_bresp(core_bresp),
      .s_axi_arvalid(core_arvalid),
      .s_axi_arready(core_arready),
      .s_axi_araddr(core_araddr),
      .s_axi_rvalid(core_rvalid),
      .s_axi_rready(1'b1),
      .s_axi_rdata(core_rdata),
      .s_axi_rresp(core_rresp),
      .s_axis_tvalid(core_in_tvalid),
      .s_axis_tready(core_in_tready),
      .s_axis_tdata(core_in_tdata),
      .s_axis_tkeep('1),
      .s_axis_tlast(1'b0),
      .m_axis_tvalid(core_out_tvalid),
      .m_axis_tready(core_out_tready),
      .m_axis_tdata(core_out_tdata),
      /* verilator lint_off PINCONNECTEMPTY */
      .m_axis_tkeep(),  // a step gives the length
      /* verilator lint_on PINCONNECTEMPTY */
      .m_axis_tlast(core_out_tlast),
      .irq(core_irq)
  );
endmodule
