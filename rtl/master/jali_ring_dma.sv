// Moves one buffer at a time, at any address, between memory and a stream of whole words.
//
// A burst stays within 128 aligned bytes, which suits AXI3 too. It is asked for only when the queue
// has room for all that it reads, or holds all that it writes. So a program that is slow to take
// its message never holds up the bus, and a transfer can end between any two bursts.
module jali_ring_dma (
    input logic clk_i,
    input logic rst_i,

    input  logic        start_i,
    input  logic        writes_i,   // memory
    input  logic [63:0] address_i,
    input  logic [31:0] length_i,   // at least 1
    input  logic        cancel_i,
    output logic        busy_o,     // until the bus has answered everything
    output logic        failed_o,   // until the next start

    output logic        out_valid_o,  // falls on a cancel or an error
    input  logic        out_ready_i,
    output logic [63:0] out_data_o,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [63:0] in_data_i,
    input  logic        in_last_i,

    output logic [63:0] address_o,  // of both address channels
    output logic [ 3:0] len_o,
    output logic        arvalid_o,
    input  logic        arready_i,
    input  logic        rvalid_i,
    input  logic [63:0] rdata_i,
    input  logic        rerror_i,
    output logic        awvalid_o,
    input  logic        awready_i,
    output logic        wvalid_o,
    input  logic        wready_i,
    output logic [63:0] wdata_o,
    output logic [ 7:0] wstrb_o,
    output logic        wlast_o,
    input  logic        bvalid_i,
    input  logic        berror_i
);
  // Both leave room in the queue's 64 words for those on their way to it.
  localparam logic [6:0] MostBeforeRead = 44, MostBeforeInput = 55;

  // After `Round`, each burst takes the five phases from `Count` to `Offer`.
  typedef enum logic [2:0] {
    Idle,
    Round,
    Count,
    Plan,
    Weigh,
    Wait,
    Offer,
    Drain
  } phase_e;

  phase_e phase_q;
  logic writing_q, halting_q, final_q, all_asked_q, fits_q, flush_q, open_q, skip_q, first_q;
  logic [2:0] offset_q, tail_q, shift_q;
  logic [2:0][18:0] block_q;  // the address from bit 7 up, in parts that carry a cycle apart
  logic [1:0] carry_q;
  logic [3:0] beat_q, write_beat_q, responses_q;
  logic [29:0] left_q;  // beats that have not been asked for
  logic signed [5:0] burst_q;
  logic [6:0] pending_q, level;  // beats that have been asked for and not moved; and queued
  logic [7:0] first_strobe_q, last_strobe_q, strobe;
  logic [63:0] head;
  logic [4:0] room;
  logic [3:0] reach;
  logic arriving, error, asks, accepted, takes, flushes, gives, sends, is_last, ends_here, drained;

  assign address_o = {block_q, beat_q, 3'd0};
  assign room = 5'd16 - 5'(beat_q);
  assign reach = 4'(offset_q) + 4'(tail_q);
  assign ends_here = left_q[29:5] == '0 && left_q[4:0] <= room;

  assign error = (rvalid_i && rerror_i) || (bvalid_i && berror_i);
  assign asks = phase_q == Wait && fits_q && !halting_q;
  assign accepted = (arvalid_o && arready_i) || (awvalid_o && awready_i);
  assign takes = in_valid_i && in_ready_o;
  // The last word's upper bytes come out of the shifter only with one more word.
  assign flushes = flush_q && (writing_q || (phase_q == Drain && pending_q == '0));
  assign gives = !writing_q && level != '0 && (!out_valid_o || out_ready_i);
  assign sends = writing_q && pending_q != '0 && (!wvalid_o || wready_i);
  assign is_last = all_asked_q && pending_q == 7'd1;
  assign strobe = (first_q ? first_strobe_q : '1) & (is_last ? last_strobe_q : '1);
  assign drained = pending_q == '0 && responses_q == '0
      && (writing_q || halting_q || !(flush_q || arriving || level != '0 || out_valid_o));

  jali_ring_buffer u_buffer (
      .clk_i,
      .rst_i,
      .clear_i(!busy_o),
      .shift_i(shift_q),
      .skip_first_i(skip_q),
      .valid_i(takes || flushes || (rvalid_i && !rerror_i && !halting_q)),
      .data_i(in_ready_o ? in_data_i : rvalid_i ? rdata_i : '0),
      .arriving_o(arriving),
      .level_o(level),
      .head_o(head),
      .pop_i(gives || sends)
  );

  // ---- Bursts

  always_ff @(posedge clk_i) begin
    unique case (phase_q)
      Idle: if (start_i) {phase_q, busy_o} <= {Round, 1'b1};
      Round: begin
        // `Count` then adds the beats that the two ragged ends need.
        burst_q <= reach == '0 ? 6'sd0 : reach <= 4'd8 ? -6'sd1 : -6'sd2;
        phase_q <= Count;
      end
      Count: phase_q <= Plan;
      Plan: begin
        burst_q <= {1'b0, ends_here ? left_q[4:0] : room};
        final_q <= ends_here;
        phase_q <= Weigh;
      end
      Weigh: phase_q <= Wait;
      Wait: phase_q <= halting_q ? Drain : fits_q ? Offer : Wait;
      Offer: if (accepted) phase_q <= final_q ? Drain : Count;
      Drain: if (drained) {phase_q, busy_o} <= {Idle, 1'b0};
    endcase

    len_o <= burst_q[3:0] - 1'b1;
    fits_q <= writing_q ? level >= pending_q + 7'(burst_q[4:0]) && !responses_q[3]
                        : level + pending_q <= MostBeforeRead;
    arvalid_o <= (asks && !writing_q) || (arvalid_o && !arready_i);
    awvalid_o <= (asks && writing_q) || (awvalid_o && !awready_i);
    pending_q <= pending_q + (asks ? 7'(burst_q[4:0]) : '0) - 7'(sends || rvalid_i);
    responses_q <= responses_q + 4'(asks && writing_q) - 4'(bvalid_i);
    all_asked_q <= busy_o && (all_asked_q || (asks && final_q));
    halting_q <= busy_o && (halting_q || cancel_i || error);
    failed_o <= !start_i && (failed_o || error);

    carry_q <= {carry_q[0] && &block_q[1], accepted && &block_q[0]};
    if (!busy_o) begin
      {block_q, beat_q, offset_q} <= address_i;
      {left_q, tail_q} <= {1'b0, length_i};
      writing_q <= writes_i;
    end else begin
      if (accepted) {block_q[0], beat_q} <= {block_q[0] + 1'b1, 4'd0};
      if (carry_q[0]) block_q[1] <= block_q[1] + 1'b1;
      if (carry_q[1]) block_q[2] <= block_q[2] + 1'b1;
      if (phase_q == Count) left_q <= left_q - 30'(burst_q);
    end

    if (rst_i) begin
      phase_q <= Idle;
      {busy_o, failed_o, arvalid_o, awvalid_o, pending_q, responses_q, carry_q} <= '0;
    end
  end

  // ---- Data

  always_ff @(posedge clk_i) begin
    open_q <= open_q && !(takes && in_last_i);
    flush_q <= (flush_q && !flushes) || (takes && in_last_i);
    in_ready_o <= open_q && !(takes && in_last_i) && !halting_q && level <= MostBeforeInput;

    if (!out_valid_o || out_ready_i) {out_valid_o, out_data_o} <= gives ? {1'b1, head} : '0;
    if (halting_q) out_valid_o <= 1'b0;

    if (!wvalid_o || wready_i) begin
      {wvalid_o, wstrb_o, wlast_o} <= {sends, strobe, is_last || &write_beat_q};
      // The other lanes would show what lies next to the output in byte memory.
      for (int i = 0; i < 8; i++) wdata_o[8*i+:8] <= sends && strobe[i] ? head[8*i+:8] : '0;
    end
    if (sends) {first_q, write_beat_q} <= {1'b0, write_beat_q + 1'b1};

    if (phase_q == Round) begin
      shift_q <= writing_q ? ~offset_q : offset_q - 1'b1;
      skip_q <= !writing_q && offset_q != '0;
      flush_q <= !writing_q && offset_q != '0 && tail_q != '0 && reach <= 4'd8;
      open_q <= writing_q;
      first_strobe_q <= 8'hFF << offset_q;
      last_strobe_q <= 8'hFF >> (3'd0 - reach[2:0]);
      {first_q, write_beat_q} <= {1'b1, beat_q};
    end
    if (rst_i || !busy_o) {open_q, flush_q, in_ready_o, out_valid_o, wvalid_o} <= '0;
    if (rst_i) shift_q <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && busy_o));
      length_is_positive : assert (!(start_i && length_i == '0));
      data_was_asked_for : assert (!(rvalid_i && (writing_q || pending_q == '0)));
      response_was_asked_for : assert (!(bvalid_i && responses_q == '0));
    end
  end
`endif
endmodule
