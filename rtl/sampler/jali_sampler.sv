// The sampler engine: turns hash output into polynomials or bytes, one instruction at a time.
//
//   take -> 2: window -> 3: fields -> 4: candidates -> 6: coefficients -> row builder
//
// A group of fields goes in each cycle and nothing stalls it. A rejecting instruction takes more
// than it uses, so the bits used are counted apart, and the next one seeks back to their end.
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
  // ---- The instruction, decoded from the cycle after its start

  sampler_kind_e kind_q;
  logic to_bytes_q, ball_q, rejects_q, looks_ahead_q, big_q;
  logic [2:0] eta_q;

  always_ff @(posedge clk_i) begin
    kind_q <= op_i.kind;
    to_bytes_q <= op_i.kind == SampleBytes;
    ball_q <= op_i.kind == SampleBall;
    rejects_q <= op_i.kind inside {SampleBall, SampleBelow, SampleSmall};
    looks_ahead_q <= op_i.kind == SampleSmall && op_i.fresh;
    big_q <= op_i.big;
    eta_q <= op_i.coding.offset[2:0];
  end

  // ---- Take bits

  localparam int unsigned Window = $bits(group_t) > 64 ? $bits(group_t) : 64;

  logic to_bytes, active_q, fetching, has_room, has_step, push;
  logic has_bits, takes_word, takes_byte, takes_fields, take;
  logic enough, foreseen, has_word, ball_wants, ball_used, ball_enough, built, finishes;
  logic [4:1] valid_q;  // fields
  logic [6:0] width;
  logic [11:0] used_q, used, pushed, unread_q;
  logic [Window-1:0] window;

  assign to_bytes = op_i.kind == SampleBytes;
  assign width = 7'(op_i.coding.width);
  assign used = op_i.fresh ? '0 : used_q;
  assign has_bits = has_step || !fetching;
  assign takes_word = has_bits && has_word;
  assign takes_byte = has_bits && active_q && ball_q && ball_wants;
  assign takes_fields = has_bits && active_q && !to_bytes_q && !ball_q;
  assign take = takes_word || takes_byte || takes_fields;
  assign finishes = to_bytes_q ? active_q && !has_word && !fetching : built;

  jali_lookahead u_lookahead (
      .clk_i,
      .rst_i,
      .start_i,
      .enable_i(looks_ahead_q),
      .eta_i(eta_q),
      .push_i(push),
      .word_i(output_word_i),
      .enough_o(foreseen)
  );

  jali_squeezer u_squeezer (
      .*,
      .fresh_i(op_i.fresh),
      .rate_i(op_i.rate),
      .length_i(op_i.length),
      .unread_i(unread_q),
      .rejects_i(rejects_q),
      .enough_i(enough || ball_enough || foreseen),
      .fetching_o(fetching),
      .has_room_i(has_room),
      .push_o(push)
  );

  jali_bit_reader #(
      .Window(Window)
  ) u_reader (
      .clk_i,
      .rst_i,
      .wipe_i,
      .empty_i(start_i && op_i.fresh),
      .seek_i(start_i),
      // Starting early by the destination's offset lines the window up with its words.
      .position_i(used - (to_bytes ? 12'({op_i.value[2:0], 3'd0}) : '0)),
      .step_i(to_bytes ? 7'd64 : op_i.kind == SampleBall ? 7'd8 : 7'(Fields) * width),
      .push_i(push),
      .word_i(output_word_i),
      .has_room_o(has_room),
      .pushed_o(pushed),
      .has_step_o(has_step),
      .take_i(take),
      .window_o(window)
  );

  always_ff @(posedge clk_i) begin
    unread_q <= pushed - used_q;
    active_q <= !rst_i && (start_i || (active_q && !finishes));
    done_o <= !rst_i && finishes;
    valid_q <= rst_i || start_i ? '0 : {valid_q[3:1], takes_fields};
  end

  // ---- Bytes leave from the window

  logic [10:0] word, word_q[2];
  logic [7:0] strobe, strobe_q[2];
  logic [2:1] writes_q;

  /* verilator lint_off PINCONNECTEMPTY */
  jali_word_walker u_walker (
      .clk_i,
      .rst_i,
      .start_i(start_i && to_bytes),
      .address_i(address_t'(op_i.value)),
      .length_i(op_i.length),
      .valid_o(has_word),
      .last_o(),
      .word_o(word),
      .strobe_o(strobe),
      .last_byte_o(),
      .step_i(takes_word)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always_ff @(posedge clk_i) begin
    writes_q <= rst_i ? '0 : {writes_q[1], takes_word};
    {word_q[1], word_q[0]} <= {word_q[0], word};
    {strobe_q[1], strobe_q[0]} <= {strobe_q[0], strobe};
  end

  assign bytes_o = '{valid: writes_q[2], word: word_q[1], strobe: strobe_q[1], data: window[63:0]};

  // ---- Fields become coefficients

  coef_t largest_q, cut_q, cut;
  logic [15:0] negative_half_q;
  group_t fields, candidates, candidates_q, coefficients;
  logic [Fields-1:0] keep, keep_q, append_q;

  always_comb begin
    cut = largest_q;
    for (int distance = 1; distance < 24; distance *= 2) cut |= cut >> distance;
  end

  always_ff @(posedge clk_i) begin
    largest_q <= op_i.value - 1'b1;
    cut_q <= kind_q == SampleBelow ? cut : kind_q == SampleFields ? '1 : '0;
    negative_half_q <= 16'(low_bits(op_i.coding.width)) & ('1 << op_i.coding.offset[3:0]);
    candidates_q <= candidates;
    keep_q <= keep;
  end

  jali_field_splitter u_splitter (
      .clk_i,
      .width_i (op_i.coding.width),
      .window_i(group_t'(window)),
      .fields_o(fields)
  );

  for (genvar lane = 0; lane < Fields; lane++) begin : g_lane
    jali_candidate u_candidate (
        .kind_i(kind_q),
        .big_i(big_q),
        .eta_i(eta_q),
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

  // ---- Count what is kept in stage 4, and then the bits that it took

  logic [8:0] lacking_q;  // one less than the coefficients still needed
  logic [1:0] lacked_q, last_lane;
  logic [6:0] bits_q;
  logic [3:0][6:0] bits_through_q;
  logic counts, counted_q;

  assign enough = lacking_q[8];
  assign counts = valid_q[4] && !enough;

  always_comb begin
    last_lane = 2'(Fields - 1);
    for (int lane = int'(Fields) - 2; lane >= 0; lane--) begin
      if (enough && count_ones(4'(append_q) & ~(4'b1110 << lane)) > 3'(lacked_q)) begin
        last_lane = 2'(lane);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    bits_through_q <= {width << 2, width + (width << 1), width << 1, width};
    counted_q <= counts && !rst_i;
    append_q <= counts && !rst_i ? keep_q : '0;
    lacked_q <= lacking_q[1:0];
    bits_q <= rst_i ? '0 : counted_q ? bits_through_q[last_lane] : ball_used ? 7'd8 : '0;

    if (rst_i || start_i) lacking_q <= 9'd255;
    else if (counts) lacking_q <= lacking_q - 9'(count_ones(4'(keep_q)));

    if (rst_i) used_q <= '0;
    else if (start_i) used_q <= used + (to_bytes ? 12'({op_i.length, 3'd0}) : '0);
    else used_q <= used_q + 12'(bits_q);
  end

  // ---- Build the polynomial

  logic cleared, poke;
  logic [7:0] index;
  logic [1:0] peek;
  coef_t poke_value;

  jali_ball u_ball (
      .clk_i,
      .rst_i,
      .start_i,
      .tau_i(op_i.coding.offset[6:0]),
      .modulus_i(op_i.coding.modulus),
      .wants_o(ball_wants),
      .take_i(takes_byte),
      .byte_i(window[7:0]),
      .used_o(ball_used),
      .enough_o(ball_enough),
      .cleared_i(cleared),
      .poke_o(poke),
      .index_o(index),
      .poke_value_o(poke_value),
      .peek_i(peek)
  );

  jali_row_builder u_builder (
      .*,
      .sparse_i(op_i.kind == SampleBall),
      .slot_i(op_i.slot),
      .keep_i(append_q),
      .values_i(coefficients),
      .cleared_o(cleared),
      .poke_i(poke),
      .index_i(index),
      .poke_value_i(poke_value),
      .peek_o(peek),
      .seal_i(ball_enough),
      .finishes_o(built)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      op_is_held : assert (!active_q || $stable(op_i));
      finish_when_active : assert (!finishes || active_q);
    end
  end
`endif
endmodule
