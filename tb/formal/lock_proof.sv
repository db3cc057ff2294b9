// Once jali_secure_top is locked, and until a whole wipe has followed a reset or an alert, the host
// reaches only the mailbox, whatever it and the core do.
module lock_proof
  import jali_isa_pkg::*;
  import jali_host_pkg::*;
(
    input logic clk,
    input logic resets, zeroize,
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
  logic s_axis_tready, m_axis_tvalid, m_axis_tlast, irq, alert;
  logic [7:0] m_axis_tkeep;
  logic [63:0] m_axis_tdata;

  logic started = 1'b0, rst;
  assign rst = resets || !started;

  jali_secure_top u_top (
      .*, .aclk(clk), .aresetn(!rst), .entropy_tvalid(1'b0), .entropy_tdata('0), .entropy_tready()
  );

  `define HOST u_top.g_copy[0].u_host
  `define LOCK `HOST.g_lock.u_lock

  orders_t orders;
  access_t access;
  progress_t progress;
  assign {orders, access, progress} = {u_top.orders[0], u_top.access[0], u_top.reports.progress};

  // ---- What the key's keeper must know

  // A write with no strobe reads the RAM too, but nothing may show that word.
  logic reads;
  assign reads = `HOST.transferring ? !`HOST.loading : !`HOST.write;

  logic holds_key = 1'b0;
  logic halted_well;  // the last run, since the lock
  logic is_private;  // byte memory's output, which the host did not ask for

  always_ff @(posedge clk) begin
    started <= 1'b1;
    if (started && `LOCK.locked_q) holds_key <= 1'b1;
    else if (`HOST.wipe_ends && !`HOST.rst_i) holds_key <= 1'b0;

    if (orders.running) halted_well <= progress.finished && progress.outcome == StateOk;
    if (!`LOCK.locked_q) halted_well <= 1'b0;
    if (u_top.u_core.reads) is_private <= !access.bytes.valid || !reads;
  end

  logic is_locked, is_result, is_input, is_marked;
  logic [11:0] word;

  assign is_locked = `LOCK.locked_q;
  assign word = 12'(access.bytes.word);
  assign is_result = word >= `LOCK.results_q && word < `LOCK.end_q;
  assign is_input = word >= `LOCK.start_q && word < `LOCK.results_q;

  always_comb begin
    is_marked = 1'b0;
    for (int i = 0; i < 4; i++) begin
      is_marked |= `LOCK.marks_q[i] == {orders.program_base, orders.program_length};
    end
  end

  logic [3*12+4*25-1:0] settings, old_settings;
  logic was_locked = 1'b0;
  assign settings = {`LOCK.start_q, `LOCK.results_q, `LOCK.end_q, `LOCK.marks_q};
  always_ff @(posedge clk) {was_locked, old_settings} <= {is_locked && !`HOST.rst_i, settings};

  always_ff @(posedge clk) begin
    if (started && (is_locked || holds_key)) begin
      lock_stays : assert (!was_locked || (is_locked && settings == old_settings));
      key_lies_below : assert (`LOCK.start_q <= `LOCK.results_q);
      programs_are_shut : assert (access.code.strobe == '0 && !access.code.read);
      only_marked_programs_run : assert (!orders.running || (is_locked && is_marked));
      wipe_spares_only_key : assert (orders.key_words == (is_locked ? `LOCK.start_q : '0));

      if (access.bytes.valid) begin
        only_between_runs : assert (is_locked && !orders.running && !orders.wipe.active);
        if (reads) begin
          reads_only_results : assert (is_result && halted_well && access.bytes.strobe == '0);
        end else begin
          writes_only_inputs : assert (is_input);
        end
      end

      // Byte memory's output has two ways to the pins.
      stream_shows_what_was_read : assert (!`HOST.out_valid || !is_private);
      bus_shows_what_was_read :
      assert (!(`HOST.u_axi_lite.reading_q && in_bytes(`HOST.read_address) && `HOST.rresp == '0)
           || !is_private || `HOST.read_data == '0);

      // The rest is for the induction.
      assert (is_locked || `HOST.own_wipe);
      assert (`LOCK.results_q <= `LOCK.end_q);
      assert (!is_locked || !`LOCK.good_q || halted_well);
      assert (!`HOST.transferring || (!orders.running && (`HOST.loading || `LOCK.good_q)));
      if (`HOST.loading || `HOST.u_transfer.storing_q) begin
        assert (!`HOST.loading_program && `HOST.u_transfer.remaining_q != '0);
        assert (`HOST.u_transfer.last_q == (`HOST.u_transfer.remaining_q <= 15'd8));
        assert (12'(`HOST.u_transfer.word_q) >= (`HOST.loading ? `LOCK.start_q : `LOCK.results_q));
        assert (16'({`HOST.u_transfer.word_q, 3'd0}) + 16'(`HOST.u_transfer.remaining_q)
             <= 16'({`HOST.loading ? `LOCK.results_q : `LOCK.end_q, 3'd0}));
      end
    end
    if (started) begin
      assert (`LOCK.end_q <= 12'd2048);
      assert (`HOST.own_wipe ? $countones({`LOCK.due_q, `HOST.owes_wipe, orders.wipe.active}) == 1
                             : !`LOCK.due_q && !`HOST.owes_wipe);
      assert (!(`HOST.own_wipe || orders.wipe.active) || !(orders.running || `HOST.transferring));
      assert (!orders.running || !`LOCK.good_q);
      assert (orders.running || !orders.paused);
      assert (!orders.running || orders.paused || !`HOST.transferring);
      assert (`HOST.transferring
           == (`HOST.loading || `HOST.u_transfer.storing_q || `HOST.out_valid));
      assert (!`HOST.loading || !(`HOST.u_transfer.storing_q || `HOST.out_valid));
    end
  end
endmodule
