// Makes the register accesses that standard input asks for, as "w ADDRESS VALUE" or "r ADDRESS 0"
// in hex. Prints what each read gives, with any unknown bits as x.
module bus;
  reg clock = 0, resetn = 0, awvalid = 0, wvalid = 0, arvalid = 0;
  reg [7:0] kind;
  reg [15:0] address = 0;
  reg [31:0] value = 0;
  wire awready, wready, bvalid, arready, rvalid;
  wire [31:0] rdata;
  localparam Stdin = 32'h8000_0000;

  jali_top u_top (
      .aclk(clock),
      .aresetn(resetn),
      .s_axi_awvalid(awvalid),
      .s_axi_awready(awready),
      .s_axi_awaddr(address),
      .s_axi_wvalid(wvalid),
      .s_axi_wready(wready),
      .s_axi_wdata(value),
      .s_axi_wstrb(4'hf),
      .s_axi_bvalid(bvalid),
      .s_axi_bready(1'b1),
      .s_axi_arvalid(arvalid),
      .s_axi_arready(arready),
      .s_axi_araddr(address),
      .s_axi_rvalid(rvalid),
      .s_axi_rready(1'b1),
      .s_axi_rdata(rdata),
      .s_axis_tvalid(1'b0),
      .s_axis_tdata(64'b0),
      .s_axis_tkeep(8'b0),
      .s_axis_tlast(1'b0),
      .m_axis_tready(1'b0)
  );

  task cycle;
    begin
      #1 clock = 1;
      awvalid <= awvalid && !awready;
      wvalid  <= wvalid && !wready;
      arvalid <= arvalid && !arready;
      #1 clock = 0;
    end
  endtask

  initial begin
    repeat (2) cycle;
    resetn = 1;
    while ($fscanf(Stdin, " %c %h %h", kind, address, value) == 3) begin
      {awvalid, wvalid, arvalid} = kind == "w" ? 3'b110 : 3'b001;
      repeat (100) if (bvalid !== 1 && rvalid !== 1) cycle;
      if (kind == "r") $display("%h", rvalid ? rdata : 32'bx);
      $fflush;
      cycle;
    end
    $finish;
  end
endmodule
