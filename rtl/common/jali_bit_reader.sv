// Turns 64-bit words into a string of bits, read from any bit position in steps of up to 96.
//
// A word pushed in one cycle can be taken in the next, and `window_o` shows the bits taken one
// cycle after that. The last 8 words behind the position stay readable, so the caller may seek
// back. Bits past the last word are arbitrary.
module jali_bit_reader (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic        empty_i,     // forget every word
    input logic        seek_i,
    input logic [11:0] position_i,  // in bits since the last `empty_i`, modulo 2^12

    input  logic        push_i,
    input  logic [63:0] word_i,
    output logic        has_room_o,  // for at least two more words
    output logic [11:0] pushed_o,    // the position after the last word

    input  logic [ 6:0] step_i,
    output logic        has_step_o,
    input  logic        take_i,
    output logic [95:0] window_o
);
  logic [63:0] words[32];
  logic [5:0] pushed_q;
  logic [11:0] position_q;
  logic signed [11:0] ahead;
  logic [4:0] first;
  logic [191:0] span;

  assign pushed_o = {pushed_q, 6'd0};
  assign ahead = pushed_o - position_q;
  assign has_room_o = ahead < 12'sd1024;
  assign has_step_o = ahead >= $signed(12'(step_i));
  assign first = position_q[10:6];
  assign span = {words[first+5'd2], words[first+5'd1], words[first]};

  // Coarse steps first, so that each level is narrower than the one before.
  logic [110:0] by16;
  logic [ 98:0] by4;
  assign by16 = 111'(span >> {position_q[5:4], 4'd0});
  assign by4  = 99'(by16 >> {position_q[3:2], 2'd0});

  always_ff @(posedge clk_i) begin
    if (push_i || wipe_i) words[pushed_q[4:0]] <= word_i;
    if (take_i) window_o <= 96'(by4 >> position_q[1:0]);

    if (empty_i || (rst_i && !wipe_i)) pushed_q <= '0;
    else if (push_i || wipe_i) pushed_q <= pushed_q + 1'b1;

    if (seek_i) position_q <= position_i;
    else if (take_i) position_q <= position_q + 12'(step_i);

    if (rst_i) {window_o, position_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      push_has_room : assert (!push_i || ahead < 12'sd1152);
      step_fits_window : assert (!take_i || step_i <= 7'd96);
      seek_while_still : assert (!(seek_i && (push_i || take_i)));
      empty_with_seek : assert (!empty_i || seek_i);
    end
  end
`endif
endmodule
