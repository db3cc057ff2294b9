// Runs `copy`, `cmov`, `compare`, `fill` and `store`.
//
//   size -> 1: read the source -> 2: read the target -> 4, 5: their data -> 6: write
//
// Bytes move in chunks that end with a word of either range. A chunk starts every two cycles, or
// three for `cmov`, which needs the port three times. No address depends on the data or the flag.
module jali_mover
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        start_i,
    input  codec_kind_e kind_i,
    input  address_t    target_i,
    input  coef_t       source_i,    // or the value to write
    input  logic        big_i,
    input  length_t     length_i,
    output logic        finishes_o,
    output logic        failed_o,

    output byte_request_t        request_o,
    input  logic          [63:0] data_i
);
  logic fills, fills_q, compares_q, keeps_q, conditional_q;
  logic [31:0] value, pattern;

  assign fills = kind_i inside {CodecFill, CodecStore};
  assign value = 32'(source_i);

  // What is written repeats every four bytes, so one pattern serves both words of a `store`.
  for (genvar i = 0; i < 4; i++) begin : g_pattern
    logic [1:0] place, byte_q;

    assign place = 2'(i) - target_i[1:0];
    assign pattern[8*i+:8] = value[8*byte_q+:8];

    always_ff @(posedge clk_i) begin
      byte_q <= kind_i == CodecFill ? '0 : big_i ? length_i[1:0] + ~place : place;
    end
  end

  always_ff @(posedge clk_i) begin
    fills_q <= fills;
    compares_q <= kind_i == CodecCompare;
    keeps_q <= kind_i == CodecKeep;
    conditional_q <= kind_i inside {CodecKeep, CodecReplace};
  end

  // ---- Cut chunks

  address_t target_q, source_q;
  length_t remaining_q;
  logic [3:0] room, size_q;
  logic [2:0] turn_q;  // from the source's bytes to the target's
  logic sizing_q, short;
  logic [6:1] valid_q, last_q;

  assign room = 4'd8 - {1'b0, source_q[2:0] > target_q[2:0] ? source_q[2:0] : target_q[2:0]};
  assign short = remaining_q[14:4] == '0 && remaining_q[3:0] <= room;

  always_ff @(posedge clk_i) begin
    size_q <= short ? remaining_q[3:0] : room;

    if (rst_i || start_i) begin
      target_q <= target_i;
      source_q <= fills ? target_i : address_t'(source_i);
      remaining_q <= length_i;
      turn_q <= target_i[2:0] - source_i[2:0];
    end else if (valid_q[1]) begin
      target_q <= target_q + address_t'(size_q);
      source_q <= source_q + address_t'(size_q);
      remaining_q <= remaining_q - length_t'(size_q);
    end

    if (rst_i) begin
      {sizing_q, valid_q, last_q} <= '0;
    end else begin
      sizing_q <= start_i || (conditional_q ? valid_q[2] && !last_q[2] : valid_q[1] && !last_q[1]);
      valid_q  <= {valid_q[5:1], sizing_q && remaining_q != '0};
      last_q   <= {last_q[5:1], sizing_q && short};
    end
  end

  // ---- Move them

  logic [10:0] word_q[2:6];
  logic [7:0] strobe_q[2:6], differs_q;
  logic [63:0] held_q;
  logic [2:0] rotation_q;
  logic loads_q, reads_target, writes;

  assign reads_target = valid_q[2] && (compares_q || conditional_q);
  assign writes = valid_q[6] && !compares_q;
  assign finishes_o = last_q[6];
  assign failed_o = compares_q && differs_q != '0;

  assign request_o = '{
          valid: writes || (valid_q[1] && !fills_q) || reads_target,
          word: writes ? word_q[6] : valid_q[1] ? source_q[13:3] : word_q[2],
          strobe: writes ? strobe_q[6] : '0,
          data: held_q
      };

  always_ff @(posedge clk_i) begin
    word_q[2]   <= target_q[13:3];
    strobe_q[2] <= chunk_strobe(target_q[2:0], size_q);
    for (int i = 3; i <= 6; i++) {word_q[i], strobe_q[i]} <= {word_q[i-1], strobe_q[i-1]};

    // It holds the source's bytes, unless the target's own are kept.
    loads_q <= rst_i || valid_q[3] || (valid_q[4] && keeps_q);
    rotation_q <= valid_q[3] ? turn_q : '0;
    if (loads_q) held_q <= fills_q ? {2{pattern}} : rotate_bytes(data_i, rotation_q);

    for (int i = 0; i < 8; i++) begin
      if (valid_q[5] && strobe_q[5][i] && data_i[8*i+:8] != held_q[8*i+:8]) differs_q[i] <= 1'b1;
    end
    if (rst_i || start_i) differs_q <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || !(sizing_q || valid_q != '0));
      kind_is_held : assert (valid_q == '0 || $stable(kind_i));
      port_is_free : assert (!writes || !(valid_q[1] || reads_target));
    end
  end
`endif
endmodule
