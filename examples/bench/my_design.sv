// Stands for a design of your own: Jali as an APB peripheral, with no streams.
module my_design (
    input  logic        pclk,
    input  logic        presetn,
    input  logic        psel,
    input  logic        penable,
    input  logic        pwrite,
    input  logic [15:0] paddr,
    input  logic [31:0] pwdata,
    output logic        pready,
    output logic        pslverr,
    output logic [31:0] prdata,
    output logic        irq
);
  logic awvalid_q, awready, wvalid_q, wready, arvalid_q, arready, bvalid, rvalid;
  logic [1:0] bresp, rresp;

  // APB's setup cycle starts an AXI access, whose response ends APB's.
  always_ff @(posedge pclk) begin
    if (awready || !presetn) awvalid_q <= 1'b0;
    if (wready || !presetn) wvalid_q <= 1'b0;
    if (arready || !presetn) arvalid_q <= 1'b0;
    if (psel && !penable && presetn) {awvalid_q, wvalid_q, arvalid_q} <= {pwrite, pwrite, !pwrite};
  end

  assign pready  = bvalid || rvalid;
  assign pslverr = (bvalid && bresp != '0) || (rvalid && rresp != '0);

  jali_top u_jali (
      .aclk         (pclk),
      .aresetn      (presetn),
      .s_axi_awvalid(awvalid_q),
      .s_axi_awready(awready),
      .s_axi_awaddr (paddr),
      .s_axi_wvalid (wvalid_q),
      .s_axi_wready (wready),
      .s_axi_wdata  (pwdata),
      .s_axi_wstrb  (4'hf),
      .s_axi_bvalid (bvalid),
      .s_axi_bready (1'b1),
      .s_axi_bresp  (bresp),
      .s_axi_arvalid(arvalid_q),
      .s_axi_arready(arready),
      .s_axi_araddr (paddr),
      .s_axi_rvalid (rvalid),
      .s_axi_rready (1'b1),
      .s_axi_rdata  (prdata),
      .s_axi_rresp  (rresp),
      .s_axis_tvalid(1'b0),
      .s_axis_tready(),
      .s_axis_tdata ('0),
      .s_axis_tkeep ('0),
      .s_axis_tlast (1'b0),
      .m_axis_tvalid(),
      .m_axis_tready(1'b0),
      .m_axis_tdata (),
      .m_axis_tkeep (),
      .m_axis_tlast (),
      .irq
  );
endmodule
