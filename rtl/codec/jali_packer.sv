// Runs `pack`.
//
//   read -> row arrives -> beat -> 1: fields -> 2: joined -> 3: write
//
// A beat is four fields, or two if they are wider than 16 bits, so it never exceeds a word and
// nothing after the read stalls. A row is read every two beats, or four, if its bank is free. A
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
    output logic           done_o,

    output logic       read_o,
    output logic [4:0] read_row_o,
    input  logic       granted_i,
    input  row_t       row_i,

    output byte_request_t write_o
);
  logic wide;
  assign wide = coding_i.width > 5'd16;

  // ---- Read rows

  logic reading_q, arrives_q, arrives_last_q, last_read;
  logic [1:0] rest_q;

  assign read_o = reading_q && rest_q == '0;
  assign last_read = {1'b0, read_row_o, 3'd7} + 1'b1 >= count_i;

  always_ff @(posedge clk_i) begin
    if (start_i) read_row_o <= '0;
    else if (granted_i) read_row_o <= read_row_o + 1'b1;

    if (start_i) rest_q <= '0;
    else if (granted_i) rest_q <= wide ? 2'd3 : 2'd1;
    else if (rest_q != '0) rest_q <= rest_q - 1'b1;

    if (rst_i) {read_row_o, rest_q} <= '0;
    reading_q <= !rst_i && (start_i || (reading_q && !(granted_i && last_read)));
    arrives_q <= !rst_i && granted_i;
    arrives_last_q <= last_read;
  end

  // ---- Cut them into beats

  row_t row_q;
  logic beating_q, last_row_q, ends_row;
  logic [7:0] index_q;  // of the beat's first coefficient
  logic [3:0] present;
  group_t beat, fields;
  logic [2:1] valid_q;
  logic [4:1] last_q;

  assign ends_row = index_q[2] && (index_q[1] || !wide);
  assign beat = {row_q[{index_q[2], 2'd2}+:2], row_q[{index_q[2:1], 1'b0}+:2]};

  for (genvar lane = 0; lane < 4; lane++) begin : g_present
    assign present[lane] =
        beating_q && !(wide && lane >= 2) && {1'b0, index_q | 8'(lane)} < count_i;
  end

  always_ff @(posedge clk_i) begin
    if (arrives_q) begin
      row_q <= row_i;
      last_row_q <= arrives_last_q;
    end
    if (start_i) index_q <= '0;
    else if (beating_q) index_q <= index_q + (wide ? 8'd2 : 8'd4);

    if (rst_i) {row_q, last_row_q, index_q} <= '0;
    beating_q <= !rst_i && (arrives_q || (beating_q && !ends_row));
    valid_q <= rst_i ? '0 : {valid_q[1], beating_q};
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

  // ---- Join the fields, and fill words with them

  logic [63:0] joined_q, partial_q, rotated, below, merged;
  logic [47:0] low_pair;
  logic [31:0] high_pair;
  logic [3:0] narrow;  // width - 1, where there is a high pair
  logic [4:0] position_q;  // in pairs of bits
  logic [5:0] next_position;
  logic emits;

  assign narrow = 4'(coding_i.width - 1'b1);
  assign low_pair = 48'(fields[0]) | (48'(fields[1]) << coding_i.width);
  assign high_pair = 32'(16'(fields[2])) | (32'({16'(fields[3]), 1'b0}) << narrow);

  always_comb begin
    rotated = joined_q;
    for (int i = 0; i < 5; i++) begin
      if (position_q[i]) rotated = (rotated << (2 << i)) | (rotated >> (64 - (2 << i)));
    end
  end

  assign below = ~(~64'd0 << {position_q, 1'b0});
  assign merged = (partial_q & below) | (rotated & ~below);
  assign next_position = 6'(position_q) + (6'(coding_i.width) << !wide);
  assign emits = last_q[3] || (valid_q[2] && next_position[5]);

  address_t address_q;
  length_t remaining_q;
  logic [3:0] size;
  assign size = chunk_size(3'd0, address_q[2:0], 32'(remaining_q));

  always_ff @(posedge clk_i) begin
    joined_q <= 64'(low_pair) | (64'({high_pair, 2'd0}) << {narrow, 1'b0});
    // What a full word leaves over has wrapped round to the bottom of `rotated`.
    if (valid_q[2]) partial_q <= next_position[5] ? rotated : merged;

    write_o <= '{
        valid: !rst_i && emits && remaining_q != '0,
        word: address_q[13:3],
        strobe: chunk_strobe(address_q[2:0], size),
        data: merged
    };

    if (rst_i) begin
      {partial_q, position_q, address_q, remaining_q} <= '0;
    end else if (start_i) begin
      position_q  <= {address_i[2:0], 2'd0};
      address_q   <= address_i;
      remaining_q <= length_i;
    end else begin
      if (valid_q[2]) position_q <= next_position[4:0];
      if (emits) begin
        address_q   <= {address_q[13:3] + 1'b1, 3'd0};
        remaining_q <= remaining_q - length_t'(size);
      end
    end
  end

  assign done_o = last_q[4];

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || !(reading_q || beating_q || last_q != '0));
      count_fits_slot : assert (!start_i || count_i inside {[9'd1 : 9'd256]});
      all_bytes_written : assert (!done_o || remaining_q == '0);
    end
  end
`endif
endmodule
