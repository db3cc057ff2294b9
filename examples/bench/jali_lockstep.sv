// Gives every jali_top in a design a model that gets the same inputs, and ends the simulation on
// the first cycle in which their outputs differ. It needs jali_lockstep.cpp, and no other change.
`define JALI_QUOTED(word) `"word`"

module jali_lockstep (
    input logic        aclk, aresetn, irq,
    input logic        s_axi_awvalid, s_axi_awready, s_axi_wvalid, s_axi_wready,
    input logic        s_axi_bvalid, s_axi_bready, s_axi_arvalid, s_axi_arready,
    input logic        s_axi_rvalid, s_axi_rready, s_axis_tvalid, s_axis_tready,
    input logic        m_axis_tvalid, m_axis_tready, m_axis_tlast,
    input logic [ 1:0] s_axi_bresp, s_axi_rresp,
    input logic [ 3:0] s_axi_wstrb,
    input logic [ 7:0] m_axis_tkeep,
    input logic [15:0] s_axi_awaddr, s_axi_araddr,
    input logic [31:0] s_axi_wdata, s_axi_rdata,
    input logic [63:0] s_axis_tdata, m_axis_tdata
);
  typedef struct packed {
    bit [10:0] unused;
    bit [7:0] out_tkeep;
    bit [1:0] rresp, bresp;
    bit irq, awready, wready, arready, bvalid, rvalid, in_tready, out_tvalid, out_tlast;
  } flags_t;

  import "DPI-C" function chandle jali_model_open(input string build);
  import "DPI-C" function void jali_model_close(input chandle model);
  import "DPI-C" function void jali_model_tick(
    input chandle model, input bit reset,
    input bit awvalid, input shortint unsigned awaddr,
    input bit wvalid, input int unsigned wdata, input byte unsigned wstrb, input bit bready,
    input bit arvalid, input shortint unsigned araddr, input bit rready,
    input bit in_tvalid, input longint unsigned in_tdata, input bit out_tready,
    output int unsigned flags, output int unsigned rdata, output longint unsigned out_tdata
  );

  chandle model;
  longint cycle = 0;
  bit was_reset = 0;

  initial begin
    string build;
    if (!$value$plusargs("jali_model=%s", build)) build = `JALI_QUOTED(`JALI_BUILD);
    model = jali_model_open(build);
  end

  final jali_model_close(model);

  function automatic void compare(string port, longint rtl, longint expected);
    if (rtl != expected) begin
      $fatal(1, "cycle %0d: the RTL and the model differ on %s: %0h and %0h", cycle, port, rtl,
             expected);
    end
  endfunction

  logic [63:0] kept;
  always_comb for (int i = 0; i < 8; i++) kept[8*i+:8] = {8{m_axis_tkeep[i]}};

  always @(posedge aclk) begin
    flags_t flags;
    int unsigned rdata;
    longint unsigned tdata;
    jali_model_tick(model, !aresetn, s_axi_awvalid, s_axi_awaddr, s_axi_wvalid, s_axi_wdata,
                    8'(s_axi_wstrb), s_axi_bready, s_axi_arvalid, s_axi_araddr, s_axi_rready,
                    s_axis_tvalid, s_axis_tdata, m_axis_tready, flags, rdata, tdata);
    if (aresetn && was_reset) begin
      compare("irq", 64'(irq), 64'(flags.irq));
      compare("awready", 64'(s_axi_awready), 64'(flags.awready));
      compare("wready", 64'(s_axi_wready), 64'(flags.wready));
      compare("arready", 64'(s_axi_arready), 64'(flags.arready));
      compare("bvalid", 64'(s_axi_bvalid), 64'(flags.bvalid));
      compare("rvalid", 64'(s_axi_rvalid), 64'(flags.rvalid));
      compare("s_axis_tready", 64'(s_axis_tready), 64'(flags.in_tready));
      compare("m_axis_tvalid", 64'(m_axis_tvalid), 64'(flags.out_tvalid));
      if (s_axi_bvalid) compare("bresp", 64'(s_axi_bresp), 64'(flags.bresp));
      if (s_axi_rvalid) compare("rresp", 64'(s_axi_rresp), 64'(flags.rresp));
      if (s_axi_rvalid) compare("rdata", 64'(s_axi_rdata), 64'(rdata));
      if (m_axis_tvalid) compare("tlast", 64'(m_axis_tlast), 64'(flags.out_tlast));
      if (m_axis_tvalid) compare("tkeep", 64'(m_axis_tkeep), 64'(flags.out_tkeep));
      if (m_axis_tvalid) compare("tdata", m_axis_tdata & kept, tdata & kept);
    end
    was_reset <= was_reset || !aresetn;
    cycle <= cycle + 1;
  end
endmodule

bind jali_top jali_lockstep u_lockstep (.*);
