// The sampler engine: turns hash output into polynomials or bytes, one instruction at a time.
//
//   take -> 1: window -> 2: fields -> 3: candidates -> 4: coefficients -> row builder
//
// Four fields go in each cycle and nothing stalls them. A rejecting instruction takes more than it
// uses, so the bits used are counted apart, and the next instruction seeks back to their end.
module jali_sampler
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic        start_i,
    input  sampler_op_t op_i,
    output logic        done_o,

    output logic        release_o,
    output logic        output_wanted_o,
    output logic        want_fresh_o,
    input  logic        output_taken_i,
    output logic [ 4:0] output_index_o,
    input  logic [63:0] output_word_i,

    output byte_request_t bytes_o,
    output row_request_t  write_o,
    output row_t          row_o,
    input  logic          granted_i
);
  logic to_bytes, ball, rejects;
  assign to_bytes = op_i.kind == SampleBytes;
  assign ball = op_i.kind == SampleBall;
  assign rejects = ball || op_i.kind == SampleBelow || op_i.kind == SampleSmall;

  // ---- Take bits

  logic active_q, fetching, has_room, has_step, push, take, enough;
  logic foreseen, ball_used, ball_enough, has_signs;
  logic [3:1] valid_q;
  logic [11:0] used_q, used, pushed;
  logic [11:0] takes_left_q;
  logic [6:0] step_q;
  logic [95:0] window;

  assign used = op_i.fresh ? '0 : used_q;
  assign take = active_q && (has_step || !fetching) && (rejects || takes_left_q != '0)
      && (!ball || !valid_q[1] || ball_used);

  jali_lookahead u_lookahead (
      .clk_i,
      .rst_i,
      .start_i,
      .enable_i(op_i.kind == SampleSmall && op_i.fresh),
      .eta_i(op_i.coding.offset[2:0]),
      .push_i(push),
      .word_i(output_word_i),
      .enough_o(foreseen)
  );

  jali_squeezer u_squeezer (
      .*,
      .fresh_i(op_i.fresh),
      .hash_i(op_i.hash),
      .rejects_i(rejects),
      .length_i(op_i.length),
      .unread_i(pushed - used_q),
      .enough_i(enough || ball_enough || foreseen),
      .fetching_o(fetching),
      .has_room_i(has_room),
      .push_o(push)
  );

  jali_bit_reader u_reader (
      .clk_i,
      .rst_i,
      .wipe_i,
      .empty_i(start_i && op_i.fresh),
      .seek_i(start_i),
      // Starting early by the destination's offset lines the window up with its words.
      .position_i(used - (to_bytes ? 12'({op_i.value[2:0], 3'd0}) : '0)),
      .push_i(push),
      .word_i(output_word_i),
      .has_room_o(has_room),
      .pushed_o(pushed),
      .step_i(step_q),
      .has_step_o(has_step),
      .take_i(take),
      .window_o(window)
  );

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      step_q <= to_bytes || ball ? 7'd64 : {op_i.coding.width, 2'd0};
      takes_left_q <= !to_bytes ? 12'd64 : op_i.length == '0 ? '0
                    : 12'((op_i.length + length_t'(op_i.value[2:0]) + 15'd7) >> 3);
    end else if (take) begin
      if (ball) step_q <= 7'd8;
      takes_left_q <= takes_left_q - 1'b1;
    end

    if (rst_i) {step_q, takes_left_q} <= '0;
    active_q <= !rst_i && (start_i || (active_q && !done_o));
    if (rst_i || start_i) valid_q <= '0;
    else if (ball) valid_q <= {2'd0, take || (valid_q[1] && !ball_used)};
    else valid_q <= {valid_q[2], valid_q[1] && !to_bytes, take};
  end

  // ---- Bytes leave from the window

  address_t address_q;
  length_t remaining_q;
  logic [3:0] size;

  assign size = chunk_size(3'd0, address_q[2:0], 32'(remaining_q));
  assign bytes_o = '{
          valid: active_q && to_bytes && valid_q[1],
          word: address_q[13:3],
          strobe: chunk_strobe(address_q[2:0], size),
          data: window[63:0]
      };

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {address_q, remaining_q} <= '0;
    end else if (start_i) begin
      address_q   <= address_t'(op_i.value);
      remaining_q <= op_i.length;
    end else if (bytes_o.valid) begin
      address_q   <= {address_q[13:3] + 1'b1, 3'd0};
      remaining_q <= remaining_q - length_t'(size);
    end
  end

  // ---- Fields become coefficients

  coef_t mask_q, largest_q, cut_q, cut;
  logic [15:0] negative_half_q;
  group_t fields, candidates, candidates_q, coefficients;
  logic [3:0] keep, keep_q, append_q;

  always_comb begin
    cut = largest_q;
    for (int distance = 1; distance < 24; distance *= 2) cut |= cut >> distance;
  end

  always_ff @(posedge clk_i) begin
    mask_q <= low_bits(op_i.coding.width);
    largest_q <= op_i.value - 1'b1;
    cut_q <= op_i.kind == SampleBelow ? cut : op_i.kind == SampleFields ? '1 : '0;
    negative_half_q <= mask_q[15:0] & ('1 << op_i.coding.offset[3:0]);
    candidates_q <= candidates;
    keep_q <= keep;
  end

  jali_field_splitter u_splitter (
      .clk_i,
      .width_i (op_i.coding.width),
      .mask_i  (mask_q),
      .window_i(window),
      .fields_o(fields)
  );

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    jali_candidate u_candidate (
        .kind_i(op_i.kind),
        .big_i(op_i.big),
        .eta_i(op_i.coding.offset[2:0]),
        .negative_half_i(negative_half_q),
        .cut_i(cut_q),
        .largest_i(largest_q),
        .field_i(fields[lane]),
        .value_o(candidates[lane]),
        .keep_o(keep[lane])
    );
  end

  jali_field_coder u_coder (
      .clk_i,
      .coding_i (op_i.coding),
      .present_i('1),
      .values_i (candidates_q),
      .values_o (coefficients)
  );

  // ---- Count what is kept, and the bits that it took

  logic [8:0] needed_q;
  logic [2:0] kept;
  logic [1:0] last_lane;  // that is used
  logic [3:0][6:0] bits_through;
  logic counts;

  assign counts = active_q && valid_q[3] && needed_q != '0;
  assign bits_through = {step_q, step_q - (step_q >> 2), step_q >> 1, step_q >> 2};

  always_comb begin
    kept = '0;
    last_lane = '0;
    enough = 1'b0;
    for (int lane = 0; lane < 4; lane++) begin
      if (!enough) last_lane = 2'(lane);
      kept = count_ones(keep_q & ~(4'b1110 << lane));
      enough |= counts && needed_q == 9'(kept);
    end
  end

  always_ff @(posedge clk_i) begin
    append_q <= counts && !rst_i ? keep_q : '0;

    if (start_i) needed_q <= 9'd256;
    else if (counts) needed_q <= enough ? '0 : needed_q - 9'(kept);

    if (start_i) used_q <= used + (to_bytes ? 12'({op_i.length, 3'd0}) : '0);
    else if (counts) used_q <= used_q + 12'(bits_through[last_lane]);
    else if (ball_used) used_q <= used_q + (has_signs ? 12'd8 : 12'd64);

    if (rst_i) {needed_q, used_q} <= '0;
  end

  // ---- Build the polynomial

  logic cleared, poke, seal, built;
  logic [7:0] index;
  logic [1:0] peek;
  coef_t poke_value;

  jali_ball u_ball (
      .clk_i,
      .rst_i,
      .start_i(start_i && ball),
      .tau_i(op_i.coding.offset[6:0]),
      .minus_one_i(prime(op_i.coding.modulus) & ~coef_t'(1)),
      .window_valid_i(valid_q[1]),
      .window_i(window[63:0]),
      .window_used_o(ball_used),
      .has_signs_o(has_signs),
      .enough_o(ball_enough),
      .cleared_i(cleared),
      .poke_o(poke),
      .index_o(index),
      .poke_value_o(poke_value),
      .peek_i(peek),
      .seal_o(seal)
  );

  jali_row_builder u_builder (
      .*,
      .sparse_i(ball),
      .slot_i(op_i.slot),
      .keep_i(append_q),
      .values_i(coefficients),
      .cleared_o(cleared),
      .poke_i(poke),
      .index_i(index),
      .poke_value_i(poke_value),
      .peek_o(peek),
      .seal_i(seal),
      .done_o(built)
  );

  assign done_o = to_bytes ? active_q && takes_left_q == '0 && !fetching : built;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      op_is_held : assert (!active_q || $stable(op_i));
      done_when_active : assert (!done_o || active_q);
    end
  end
`endif
endmodule
