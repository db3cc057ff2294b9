// jali_top keeps the AXI rules, whatever the host and the core do. The host need not keep them.
`define HOST u_top.u_host

module ports_proof (
    input logic clk,
    input logic resets,
    input logic s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input logic [15:0] s_axi_awaddr, s_axi_araddr,
    input logic [31:0] s_axi_wdata,
    input logic [3:0] s_axi_wstrb,
    input logic s_axis_tvalid, s_axis_tlast, m_axis_tready,
    input logic [7:0] s_axis_tkeep,
    input logic [63:0] s_axis_tdata
);
  logic s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid;
  logic [1:0] s_axi_bresp, s_axi_rresp;
  logic [31:0] s_axi_rdata;
  logic s_axis_tready, m_axis_tvalid, m_axis_tlast, irq;
  logic [7:0] m_axis_tkeep;
  logic [63:0] m_axis_tdata;

  logic started = 1'b0, rst;
  assign rst = resets || !started;

  jali_top u_top (
      .*,
      .aclk(clk),
      .aresetn(!rst)
  );

  // ---- What each channel has accepted and not yet answered, and what it showed a cycle ago

  logic [2:0] addresses, data, reads, write_wait, read_wait;
  logic [14:0] owed;  // bytes of a store
  logic b_held, r_held, out_held, b_taken, r_taken;
  logic [1:0] old_b;
  logic [33:0] old_r;
  logic [72:0] old_out;

  assign b_taken = s_axi_bvalid && s_axi_bready;
  assign r_taken = s_axi_rvalid && s_axi_rready;

  always_ff @(posedge clk) begin
    started <= 1'b1;
    addresses <= addresses + 3'(s_axi_awvalid && s_axi_awready) - 3'(b_taken);
    data <= data + 3'(s_axi_wvalid && s_axi_wready) - 3'(b_taken);
    reads <= reads + 3'(s_axi_arvalid && s_axi_arready) - 3'(r_taken);
    write_wait <= addresses != 0 && data != 0 && !s_axi_bvalid ? write_wait + 1'b1 : '0;
    read_wait <= reads != 0 && !s_axi_rvalid ? read_wait + 1'b1 : '0;

    {b_held, old_b} <= {s_axi_bvalid && !s_axi_bready, s_axi_bresp};
    {r_held, old_r} <= {s_axi_rvalid && !s_axi_rready, s_axi_rresp, s_axi_rdata};
    out_held <= m_axis_tvalid && !m_axis_tready;
    old_out <= {m_axis_tlast, m_axis_tkeep, m_axis_tdata};

    if (`HOST.store) owed <= `HOST.transfer_length;
    else if (m_axis_tvalid && m_axis_tready) owed <= owed > 8 ? owed - 15'd8 : '0;

    if (rst) {addresses, data, reads, write_wait, read_wait, b_held, r_held} <= '0;
    // An abort withdraws the beat, as docs/reference/ports.md warns.
    if (rst || `HOST.abort) {out_held, owed} <= '0;
  end

  always_ff @(posedge clk) begin
    if (started) begin
      b_follows_request : assert (!s_axi_bvalid || (addresses != 0 && data != 0));
      r_follows_request : assert (!s_axi_rvalid || reads != 0);
      b_is_held : assert (!b_held || (s_axi_bvalid && s_axi_bresp == old_b));
      r_is_held : assert (!r_held || (s_axi_rvalid && {s_axi_rresp, s_axi_rdata} == old_r));
      b_comes : assert (write_wait <= 1);
      r_comes : assert (read_wait <= 3);
      idle_channels_accept :
      assert ((addresses != 0 || s_axi_awready) && (data != 0 || s_axi_wready)
           && (reads != 0 || s_axi_arready));

      beat_is_held :
      assert (!out_held
           || (m_axis_tvalid && {m_axis_tlast, m_axis_tkeep, m_axis_tdata} == old_out));
      beat_fits_transfer :
      assert (!m_axis_tvalid || (owed != 0 && m_axis_tlast == (owed <= 8)
                                 && m_axis_tkeep == ~(8'hff << owed)));
      idle_stream_is_blank : assert (m_axis_tvalid || m_axis_tdata == '0);
      one_job_at_a_time :
      assert (2'(`HOST.running && !`HOST.paused) + 2'(`HOST.transferring)
           + 2'(`HOST.wipe.active) <= 1);
      host_is_shut_out :
      assert (!`HOST.running || `HOST.paused || !`HOST.window_bytes.valid);
      program_stays_during_run : assert (!`HOST.running || u_top.access.code.strobe == '0);

      // The rest ties the counts to the design's registers, for the induction.
      assert (addresses == 3'(!s_axi_awready) + 3'(s_axi_bvalid));
      assert (data == 3'(!s_axi_wready) + 3'(s_axi_bvalid));
      assert (reads == 3'(!s_axi_arready) + 3'(s_axi_rvalid));
      assert (!`HOST.u_axi_lite.reading_q || (!s_axi_arready && !s_axi_rvalid));
      assert (`HOST.running || !`HOST.paused);
      assert (!(`HOST.running && `HOST.wipe.active));
      assert (`HOST.wipe.active || `HOST.wipe.step == '0);
      assert (`HOST.u_wipe.touched_q[0]);
      assert (!(`HOST.running && `HOST.transferring && `HOST.loading_program));
      assert (!`HOST.loading || !(`HOST.u_transfer.storing_q || m_axis_tvalid));
      assert (!`HOST.u_transfer.storing_q || (`HOST.u_transfer.remaining_q != 0
          && 16'(owed) == 16'(`HOST.u_transfer.remaining_q) + (m_axis_tvalid ? 16'd8 : 16'd0)));
      assert (`HOST.transferring == (`HOST.loading || `HOST.u_transfer.storing_q || m_axis_tvalid));
      assert (!`HOST.u_transfer.storing_q
           || `HOST.u_transfer.last_q == (`HOST.u_transfer.remaining_q <= 8));
      assert (`HOST.u_transfer.storing_q || !m_axis_tvalid || m_axis_tlast);
    end
  end
endmodule
