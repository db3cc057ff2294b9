// Runs `pack`.
//
//   beat -> 2: fields -> 3: joined, and written
//
// A beat is a group of fields, or half of one where that would exceed a word, so nothing stalls. A
// last beat of zeros flushes the last word.
module jali_packer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           start_i,
    input  coding_t        coding_i,
    input  logic    [ 8:0] count_i,
    input  address_t       address_i,
    input  length_t        length_i,
    output logic           finishes_o,

    input logic row_comes_i,
    input logic last_row_i,
    input row_t row_i,

    output byte_request_t write_o
);
  // A beat of several fields has an even number of bits, and positions then count pairs.
  localparam int unsigned Grain = Fields > 1 ? 2 : 1, PositionBits = $clog2(64 / Grain);

  logic wide_q;
  logic [4:0] width_q;
  logic [PositionBits:0] step_q;

  always_ff @(posedge clk_i) begin
    wide_q  <= packs_halves(coding_i.width);
    width_q <= coding_i.width;
    step_q  <= (PositionBits + 1)'(width_q) << (Fields == 4 && !wide_q);
  end

  // ---- Cut rows into beats

  logic beating_q, last_row_q, ends_row;
  logic [7:0] index_q;  // of the beat's first coefficient
  logic [7:0] per_beat;
  logic [Fields-1:0] present;
  group_t beat, fields;
  logic [3:1] valid_q;
  logic [4:1] last_q;

  assign per_beat = 8'(Fields) >> wide_q;
  assign ends_row = &LaneBits'(index_q | (8'(Fields - 1) >> wide_q));

  for (genvar lane = 0; lane < Fields; lane++) begin : g_lane
    localparam int unsigned Stride = lane < 2 ? Grain : Fields;  // between the lanes that it takes
    logic [LaneBits-1:0] source;

    assign source = LaneBits'(index_q) & ~LaneBits'(Stride - 1) | LaneBits'(lane);
    assign beat[lane] = row_i[source];
    assign present[lane] =
        beating_q && !(wide_q && lane >= 2) && {1'b0, index_q | 8'(lane)} < count_i;
  end

  always_ff @(posedge clk_i) begin
    if (row_comes_i) last_row_q <= last_row_i;
    if (start_i) index_q <= '0;
    else if (beating_q) index_q <= index_q + per_beat;

    if (rst_i) {last_row_q, index_q} <= '0;
    beating_q <= !rst_i && (row_comes_i || (beating_q && !ends_row));
    valid_q <= rst_i ? '0 : {valid_q[2:1], beating_q};
    last_q <= rst_i ? '0 : {last_q[3:1], beating_q && ends_row && last_row_q};
  end

  jali_field_coder #(
      .Packs(1'b1)
  ) u_coder (
      .clk_i,
      .coding_i,
      .present_i(present),
      .values_i (beat),
      .values_o (fields)
  );

  // ---- Join the fields

  logic [63:0] placed[Fields], joined, joined_q;

  for (genvar lane = 0; lane < Fields; lane++) begin : g_place
    if (lane < 2) begin : g_wide
      assign placed[lane] = 64'(fields[lane]) << (lane == 0 ? '0 : width_q);
    end else begin : g_narrow
      // These lanes have at most 16 bits. Each moves by lane * width, in steps from fine to coarse.
      logic [3:0] less_one_q;
      logic [63:0] fine[4], coarse[4];
      logic unused;

      always_ff @(posedge clk_i) less_one_q <= 4'(width_q - 1'b1);

      for (genvar i = 0; i < 4; i++) begin : g_step
        assign fine[i]   = 64'(fields[lane][15:0]) << lane * (i + 1);
        assign coarse[i] = fine[less_one_q[1:0]] << 4 * lane * i;
      end

      assign placed[lane] = coarse[less_one_q[3:2]];
      assign unused = ^fields[lane][23:16];
    end
  end

  always_comb begin
    joined = '0;
    for (int lane = 0; lane < Fields; lane++) joined |= placed[lane];
  end

  always_ff @(posedge clk_i) joined_q <= joined;

  // ---- Fill words with them

  logic [63:0] partial_q, rotated, below, merged;
  logic [PositionBits-1:0] position_q, next_position;
  logic has_word, fills_word;

  always_comb begin
    rotated = joined_q;
    for (int i = 0; i < PositionBits; i++) begin
      if (position_q[i]) rotated = (rotated << (Grain << i)) | (rotated >> (64 - (Grain << i)));
    end
  end

  assign below = ~(~64'd0 << Grain * position_q);
  assign merged = (partial_q & below) | (rotated & ~below);
  assign {fills_word, next_position} = {1'b0, position_q} + step_q;
  assign write_o.valid = has_word && (last_q[4] || (valid_q[3] && fills_word));
  assign write_o.data = merged;
  assign finishes_o = last_q[4];

  /* verilator lint_off PINCONNECTEMPTY */
  jali_word_walker u_walker (
      .clk_i,
      .rst_i,
      .start_i,
      .address_i,
      .length_i,
      .valid_o(has_word),
      .last_o(),
      .word_o(write_o.word),
      .strobe_o(write_o.strobe),
      .last_byte_o(),
      .step_i(write_o.valid)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always_ff @(posedge clk_i) begin
    // What a full word leaves over has wrapped round to the bottom of `rotated`.
    if (valid_q[3]) partial_q <= fills_word ? rotated : merged;

    if (rst_i) {partial_q, position_q} <= '0;
    else if (start_i) position_q <= PositionBits'(address_i[2:0]) << PositionBits - 3;
    else if (valid_q[3]) position_q <= next_position;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || !(beating_q || last_q != '0));
      count_fits_slot : assert (!start_i || count_i inside {[9'd1 : 9'd256]});
      row_after_row : assert (!(row_comes_i && beating_q) || ends_row);
    end
  end
`endif
endmodule
