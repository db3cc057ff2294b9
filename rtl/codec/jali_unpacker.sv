// Runs `unpack` and `unpack_hints`.
//
//   read -> push -> take -> 1: window -> 2: fields -> 3: in order -> 4: coefficients -> row builder
//
// Four fields go in each cycle, as fast as one word a cycle supplies them. Hints go one a cycle,
// from the window, once the row builder has cleared its polynomial.
module jali_unpacker
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic      start_i,
    input  codec_op_t op_i,
    output logic      done_o,
    output logic      failed_o,

    output logic        read_o,
    output logic [10:0] read_word_o,
    input  logic [63:0] read_data_i,

    output row_request_t write_o,
    output row_t         row_o,
    input  logic         granted_i
);
  logic hints;
  assign hints = op_i.kind == CodecUnpackHints;

  // ---- Read and take

  logic [11:0] words_left_q;
  length_t takes_left_q;
  logic push_q, has_room, has_step, take, cleared, unsealed_q, seal;
  logic [4:1] valid_q;
  logic [63:0] word;
  logic [95:0] window;

  assign read_o = words_left_q != '0 && has_room;
  assign take = takes_left_q != '0 && cleared && (has_step || (words_left_q == '0 && !push_q));
  assign seal = unsealed_q && cleared && takes_left_q == '0;

  for (genvar i = 0; i < 64; i++) begin : g_bit_order
    assign word[i] = op_i.msb ? read_data_i[i^7] : read_data_i[i];
  end

  always_ff @(posedge clk_i) begin
    if (start_i) read_word_o <= op_i.address[13:3];
    else if (read_o) read_word_o <= read_word_o + 1'b1;

    if (rst_i) begin
      {read_word_o, words_left_q, takes_left_q, unsealed_q} <= '0;
    end else if (start_i) begin
      words_left_q <= op_i.length == '0 ? '0
                    : 12'((op_i.length + length_t'(op_i.address[2:0]) + 15'd7) >> 3);
      takes_left_q <= hints ? op_i.length : 15'd64;
      unsealed_q <= hints;
    end else begin
      words_left_q <= words_left_q - 12'(read_o);
      takes_left_q <= takes_left_q - length_t'(take);
      if (seal) unsealed_q <= 1'b0;
    end

    push_q  <= !rst_i && read_o;
    valid_q <= rst_i ? '0 : {valid_q[3:2], valid_q[1] && !hints, take};
  end

  /* verilator lint_off PINCONNECTEMPTY */
  jali_bit_reader u_reader (
      .clk_i,
      .rst_i,
      .wipe_i,
      .empty_i(start_i),
      .seek_i(start_i),
      .position_i(12'({op_i.address[2:0], 3'd0})),
      .push_i(push_q),
      .word_i(word),
      .has_room_o(has_room),
      .pushed_o(),
      .step_i(hints ? 7'd8 : {op_i.coding.width, 2'd0}),
      .has_step_o(has_step),
      .take_i(take),
      .window_o(window)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // ---- Fields become coefficients

  coef_t mask_q;
  group_t fields, ordered_q, coefficients;
  logic [6:0] group_q;  // in stage 3
  logic [3:0] present, too_large;

  always_ff @(posedge clk_i) begin
    mask_q <= low_bits(op_i.coding.width);
    if (rst_i || start_i) group_q <= '0;
    else if (valid_q[3]) group_q <= group_q + 1'b1;
  end

  jali_field_splitter u_splitter (
      .clk_i,
      .width_i (op_i.coding.width),
      .mask_i  (mask_q),
      .window_i(window),
      .fields_o(fields)
  );

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    logic [15:0] mirrored;
    for (genvar i = 0; i < 16; i++) begin : g_mirror
      assign mirrored[i] = fields[lane][15-i];
    end

    always_ff @(posedge clk_i) begin
      ordered_q[lane] <= fields[lane];
      if (op_i.msb) ordered_q[lane][15:0] <= mirrored >> 4'(-op_i.coding.width);
    end

    assign present[lane]   = {group_q, 2'(lane)} < op_i.count;
    assign too_large[lane] = ordered_q[lane] >= op_i.bound;
  end

  jali_field_coder u_coder (
      .clk_i,
      .coding_i (op_i.coding),
      .present_i(present),
      .values_i (ordered_q),
      .values_o (coefficients)
  );

  // ---- Check, and build the polynomial

  logic [8:0] least_hint_q;
  logic poke;
  assign poke = valid_q[1] && hints;

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      least_hint_q <= '0;
      failed_o <= 1'b0;
    end else if (poke) begin
      least_hint_q <= 9'(window[7:0]) + 1'b1;
      if (9'(window[7:0]) < least_hint_q) failed_o <= 1'b1;
    end else if (valid_q[3] && op_i.bound != '0 && |(too_large & present)) begin
      failed_o <= 1'b1;
    end
  end

  /* verilator lint_off PINCONNECTEMPTY */
  jali_row_builder #(
      .Compacts(1'b0)
  ) u_builder (
      .*,
      .sparse_i(hints),
      .slot_i(op_i.slot),
      .keep_i({4{valid_q[4]}}),
      .values_i(coefficients),
      .cleared_o(cleared),
      .poke_i(poke),
      .index_i(window[7:0]),
      .poke_value_i(coef_t'(1)),
      .peek_o(),
      .seal_i(seal)
  );
  /* verilator lint_on PINCONNECTEMPTY */

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle :
      assert (!start_i || (words_left_q == '0 && takes_left_q == '0 && valid_q == '0));
      op_is_held : assert (valid_q == '0 || $stable(op_i));
    end
  end
`endif
endmodule
