// Runs `unpack`, `unpack_hints` and `unpack_rice`.
//
//   read, push, take -> 2: window -> 3: fields -> 4: in order -> 6: coefficients -> row builder
//
// A group of fields goes in each cycle, as fast as one word a cycle supplies it. Hints go one a
// cycle, from the window, once the row builder has cleared its polynomial. Golomb-Rice codes have
// a reader of their own, and share only the builder.
module jali_unpacker
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic      start_i,
    input  codec_op_t op_i,
    output logic      finishes_o,
    output logic      failed_o,

    output logic        read_o,
    output logic [10:0] read_word_o,
    input  logic [63:0] read_data_i,

    output row_request_t write_o,
    output row_t         row_o,
    input  logic         granted_i
);
  logic hints, rice, hints_q, rice_q, starts_fields, msb_q, bounded_q;
  logic [3:0] spare_bits_q;  // of 16

  assign hints = op_i.kind == CodecUnpackHints;
  assign rice = Features[FeatureRice] && op_i.kind == CodecUnpackRice;
  assign starts_fields = start_i && !rice;

  always_ff @(posedge clk_i) begin
    hints_q <= hints;
    rice_q <= rice;
    msb_q <= op_i.msb;
    bounded_q <= op_i.bound != '0;
    spare_bits_q <= 4'(-op_i.coding.width);
  end

  // ---- Read and take

  length_t takes_left_q;
  logic has_word, has_room, reads, has_step, has_takes_q, take, cleared, unsealed_q, seal, poke_q;
  logic [3:1] read_q;
  logic [5:1] valid_q;
  logic [10:0] field_word;
  logic [63:0] word;
  logic [$bits(group_t)-1:0] window;

  assign reads = has_word && has_room;
  assign take = has_takes_q && cleared && (has_step || (!has_word && read_q == '0));
  assign seal = unsealed_q && cleared && !has_takes_q && !valid_q[1];

  for (genvar i = 0; i < 64; i++) begin : g_bit_order
    assign word[i] = msb_q ? read_data_i[i^7] : read_data_i[i];
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {takes_left_q, has_takes_q, unsealed_q} <= '0;
    end else if (starts_fields) begin
      takes_left_q <= hints ? op_i.length : 15'(256 / Fields);
      has_takes_q <= op_i.length != '0;
      unsealed_q <= hints;
    end else begin
      if (take) {takes_left_q, has_takes_q} <= {takes_left_q - 1'b1, takes_left_q != 15'd1};
      if (seal) unsealed_q <= 1'b0;
    end

    read_q  <= rst_i ? '0 : {read_q[2:1], reads};
    valid_q <= rst_i ? '0 : {valid_q[4:2], valid_q[1] && !hints_q, take};
    poke_q  <= !rst_i && valid_q[1] && hints_q;
  end

  /* verilator lint_off PINCONNECTEMPTY */
  jali_word_walker u_walker (
      .clk_i,
      .rst_i,
      .start_i(starts_fields),
      .address_i(op_i.address),
      .length_i(op_i.length),
      .valid_o(has_word),
      .last_o(),
      .word_o(field_word),
      .strobe_o(),
      .last_byte_o(),
      .step_i(reads)
  );

  jali_bit_reader #(
      .Window($bits(window))
  ) u_reader (
      .clk_i,
      .rst_i,
      .wipe_i,
      .empty_i(start_i),
      .seek_i(start_i),
      .position_i(12'({op_i.address[2:0], 3'd0})),
      .step_i(hints ? 7'd8 : 7'(Fields) * 7'(op_i.coding.width)),
      .push_i(read_q[3]),
      .word_i(word),
      .has_room_o(has_room),
      .pushed_o(),
      .has_step_o(has_step),
      .take_i(take),
      .window_o(window)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // ---- Fields become coefficients

  group_t fields, ordered_q, coefficients;
  logic [8:0] index_q;  // of the first field in stage 4
  logic [Fields-1:0] present, too_large_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) index_q <= '0;
    else if (valid_q[4]) index_q <= index_q + 9'(Fields);
  end

  jali_field_splitter u_splitter (
      .clk_i,
      .width_i (op_i.coding.width),
      .window_i(window),
      .fields_o(fields)
  );

  for (genvar lane = 0; lane < Fields; lane++) begin : g_lane
    logic [15:0] mirrored;
    for (genvar i = 0; i < 16; i++) begin : g_mirror
      assign mirrored[i] = fields[lane][15-i];
    end

    assign present[lane] = (index_q | 9'(lane)) < op_i.count;

    always_ff @(posedge clk_i) begin
      ordered_q[lane] <= fields[lane];
      if (msb_q) ordered_q[lane][15:0] <= mirrored >> spare_bits_q;
      too_large_q[lane] <= present[lane] && ordered_q[lane] >= op_i.bound;
    end
  end

  jali_field_coder u_coder (
      .clk_i,
      .coding_i (op_i.coding),
      .present_i(present),
      .values_i (ordered_q),
      .values_o (coefficients)
  );

  // ---- Golomb-Rice codes

  logic rice_failed, rice_reads, rice_pokes, rice_seals;
  logic [10:0] rice_word;
  logic [7:0] rice_index;
  coef_t rice_value;

  if (Features[FeatureRice]) begin : g_rice
    jali_rice_reader u_rice_reader (
        .clk_i,
        .rst_i,
        .start_i(start_i && rice),
        .resume_i(op_i.coding.flip),
        .last_i(op_i.coding.is_signed),
        .address_i(op_i.address),
        .length_i(op_i.length),
        .width_i(op_i.coding.width[2:0]),
        .bound_i(op_i.coding.offset[11:0]),
        .q_i(prime(op_i.coding.modulus)),
        .failed_o(rice_failed),
        .read_o(rice_reads),
        .read_word_o(rice_word),
        .read_data_i,
        .cleared_i(cleared),
        .poke_o(rice_pokes),
        .index_o(rice_index),
        .value_o(rice_value),
        .seal_o(rice_seals)
    );
  end else begin : g_no_rice
    assign {rice_failed, rice_reads, rice_pokes, rice_seals} = '0;
    assign {rice_word, rice_index, rice_value} = '0;
  end

  assign read_o = reads || rice_reads;
  assign read_word_o = rice_q ? rice_word : field_word;

  // ---- Check, and build the polynomial

  logic [8:0] least_hint_q;
  logic failed_q;

  assign failed_o = rice_q ? rice_failed : failed_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      least_hint_q <= '0;
      failed_q <= 1'b0;
    end else if (poke_q) begin
      least_hint_q <= 9'(window[7:0]) + 1'b1;
      if (9'(window[7:0]) < least_hint_q) failed_q <= 1'b1;
    end else if (valid_q[5] && bounded_q && too_large_q != '0) begin
      failed_q <= 1'b1;
    end
  end

  /* verilator lint_off PINCONNECTEMPTY */
  jali_row_builder #(
      .Compacts(1'b0)
  ) u_builder (
      .*,
      .sparse_i(hints || rice),
      .slot_i(op_i.slot),
      .keep_i({Fields{valid_q[5]}}),
      .values_i(coefficients),
      .cleared_o(cleared),
      .poke_i(poke_q || rice_pokes),
      .index_i(rice_q ? rice_index : window[7:0]),
      .poke_value_i(rice_q ? rice_value : coef_t'(1)),
      .peek_o(),
      .seal_i(seal || rice_seals)
  );
  /* verilator lint_on PINCONNECTEMPTY */

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || (!has_takes_q && valid_q == '0));
      op_is_held : assert (valid_q == '0 || $stable(op_i));
    end
  end
`endif
endmodule
