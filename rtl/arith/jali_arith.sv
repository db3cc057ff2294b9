// The arithmetic engine: a row of butterflies in one pipeline that never stalls.
//
// A pointwise instruction has a beat for each row. A transform is eight passes of half as many, in
// constant geometry: a forward beat reads rows i and i + Rows / 2 and writes 2i and 2i + 1, and an
// inverse beat the reverse. Passes alternate between the scratch slot and the destination. `done_o`
// is with the last write.
module jali_arith
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic      start_i,
    input  arith_op_t op_i,
    output logic      ready_o,
    output logic      done_o,
    output logic      failed_o,  // two cycles after `done_o`
    input  logic      clear_i,   // the count of hints
    output logic      damaged_o,

    output row_request_t [2:0] read_o,       // {b, v, u}
    input  row_t         [2:0] read_data_i,
    output row_request_t [1:0] write_o,
    output row_t         [1:0] write_data_o,
    output logic               interleave_o
);
  // ---- Each stage's beat and instruction

  beat_t beat[StageWrite+1];
  arith_op_t op[StageWrite+1];

  jali_sequencer u_sequencer (
      .*,
      .beat_o(beat[0])
  );

  always_ff @(posedge clk_i) if (rst_i || start_i) op[0] <= op_i;

  for (genvar stage = 1; stage <= StageWrite; stage++) begin : g_stage
    beat_t beat_q;

    // An instruction outlasts the pipeline, so every stage can copy it straight from the queue.
    always_ff @(posedge clk_i) begin
      beat_q <= beat[stage-1];
      if (rst_i) {beat_q.valid, beat_q.first, beat_q.last} <= '0;
      if (rst_i || beat[stage-1].first) op[stage] <= op_i;
    end

    assign beat[stage] = beat_q;
  end

  // ---- Requests. Each is worked out two cycles before its bank needs it, or three for a write.
  // Reading c a cycle before a, and b a cycle after, keeps the three on different banks.

  /* verilator lint_off UNUSEDSIGNAL */
  function automatic row_request_t pointwise(logic valid, slot_t slot, beat_t at);
    return row_request(valid && at.valid, slot, pointwise_row(at));
  endfunction

  function automatic row_request_t paired(arith_op_t of, beat_t at, logic writes, logic second);
    logic [BeatBits-1:0] i = beat_index(of, at);
    slot_t slot = writes != at.pass[0] ? ScratchSlot : !writes && at.pass == '0 ? of.a : of.d;
    logic adjacent = writes == (of.kind == ArithNtt);
    return row_request(at.valid, slot, adjacent ? {i, second} : {second, i});
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  localparam int unsigned Read = StageRead - 2, Early = Read - 1, Late = Read + 1;
  localparam int unsigned Write = StageWrite - 3;

  always_ff @(posedge clk_i) begin
    if (beat[Read].valid && is_transform(op[Read])) begin
      read_o[0] <= paired(op[Read], beat[Read], 1'b0, 1'b0);
      read_o[1] <= paired(op[Read], beat[Read], 1'b0, 1'b1);
    end else begin
      read_o[0] <= pointwise(op[Early].reads_c, op[Early].c, beat[Early]);
      read_o[1] <= pointwise(1'b1, op[Read].a, beat[Read]);
    end
    read_o[2] <= pointwise(op[Late].kind == ArithProduct, slot_t'(op[Late].factor), beat[Late]);

    write_o[0] <= is_transform(op[Write]) ? paired(op[Write], beat[Write], 1'b1, 1'b0)
                                          : pointwise(op[Write].writes, op[Write].d, beat[Write]);
    write_o[1] <= paired(op[Write], beat[Write], 1'b1, 1'b1);
    if (!is_transform(op[Write])) write_o[1].bank <= '0;
    interleave_o <= op[Write].kind == ArithNtt;

    if (rst_i) begin
      {read_o[0].bank, read_o[1].bank, read_o[2].bank} <= '0;
      {write_o[0].bank, write_o[1].bank} <= '0;
    end
  end

  assign done_o = beat[StageWrite].last;

  // ---- Operands and lanes

  localparam int unsigned Twiddle = StagePrepare - 4, Choose = StageSelect - 1;

  row_t twiddles, early_q;
  coef_t [2*Lanes-1:0] both_rows;
  coef_t field_mask_q, field_sign_q, field_mask;
  coef_t extension_q;
  logic [39:0] bias_q;
  logic [Lanes-1:0] void_lanes;

  jali_twiddles u_twiddles (
      .clk_i,
      .damaged_o,
      .modulus_i(op[Twiddle].modulus),
      .inverse_i(op[Twiddle].kind == ArithIntt),
      .root_i(op[Twiddle].size[2:0]),
      .layer_i(layer_of(op[Twiddle], beat[Twiddle])),
      .beat_i(beat_index(op[Twiddle], beat[Twiddle])),
      .twiddles_o(twiddles)
  );

  assign both_rows = read_data_i[1:0];
  assign field_mask =
      op[StageEstimate-1].kind == ArithScale ? low_bits(op[StageEstimate-1].size[4:0]) : '0;

  always_ff @(posedge clk_i) begin
    early_q <= op[Choose].reads_c ? read_data_i[0] : '0;
    bias_q <= bias_of(op[StageMultiply]);
    field_mask_q <= field_mask;
    extension_q <= ~field_mask_q;
    field_sign_q <= op[StageEstimate-1].is_signed ? field_mask ^ (field_mask >> 1) : '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    logic forward_q, inverse_q, neighbour_q, twiddled_q, product_q;
    coef_t u, v, m, factor_q;

    (* keep *)
    always_ff @(posedge clk_i) begin
      forward_q   <= op[Choose].kind == ArithNtt;
      inverse_q   <= op[Choose].kind == ArithIntt;
      neighbour_q <= op[Choose].neighbour[lane%2];
      twiddled_q  <= has_butterflies(op[Choose], beat[Choose]);
      product_q   <= op[StageSelect].kind == ArithProduct;
    end

    assign u = inverse_q ? both_rows[2*lane] : forward_q ? read_data_i[0][lane] : early_q[lane];
    assign v = inverse_q ? both_rows[2*lane+1]
                         : neighbour_q ? read_data_i[1][lane^1] : read_data_i[1][lane];
    assign m = product_q ? read_data_i[2][lane] : factor_q;

    always_ff @(posedge clk_i) begin
      if (!twiddled_q) factor_q <= op[StageSelect].factor;
      else factor_q <= inverse_q ? twiddles[Lanes-1-lane] : twiddles[lane];
    end

    jali_butterfly u_butterfly (
        .clk_i,
        .op_i(lane_op(op[Choose], beat[Choose])),
        .u_i(u),
        .v_i(v),
        .a_i(read_data_i[1][lane]),
        .m_i(m),
        .bias_i(bias_q),
        .field_mask_i(field_mask_q),
        .field_sign_i(field_sign_q),
        .extension_i(extension_q),
        .levels_i(op[StageEstimate].size),
        .sum_o(write_data_o[0][lane]),
        .difference_o(write_data_o[1][lane]),
        .void_o(void_lanes[lane])
    );
  end

  jali_checker u_checker (
      .clk_i,
      .rst_i,
      .clear_i,
      .next_bound_i(op[StageCombine].bound),
      .next_q_i(prime(op[StageCombine].modulus)),
      .valid_i(beat[StageWrite].valid),
      .last_i(done_o),
      .counts_i(op[StageWrite].kind == ArithMakeHint),
      .row_i(write_data_o[0]),
      .void_i(void_lanes),
      .failed_o
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) op_is_held : assert (ready_o || $stable(op_i));
  end
`endif
endmodule
