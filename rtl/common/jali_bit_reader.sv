// Turns 64-bit words into a string of bits, read from any bit position in steps of up to Window.
//
// A word pushed in one cycle can be taken in the next, and `window_o` shows the bits taken two
// cycles after that. The last 9 words behind the position stay readable, so the caller may seek
// back. Bits past the last word are arbitrary.
module jali_bit_reader #(
    parameter int unsigned Window = 96
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input logic        empty_i,     // forget every word
    input logic        seek_i,      // the next cycle has room, and no step
    input logic [11:0] position_i,  // in bits since the last `empty_i`, modulo 2^12
    input logic [ 6:0] step_i,      // with `seek_i`

    input  logic        push_i,
    input  logic [63:0] word_i,
    output logic        has_room_o,  // for four more words
    output logic [11:0] pushed_o,    // the position after the last word

    output logic              has_step_o,
    input  logic              take_i,
    output logic [Window-1:0] window_o
);
  logic [63:0] words[32];
  logic [5:0] pushed_q;
  logic [11:0] position_q;
  logic [6:0] step_q;
  logic seeking_q;
  logic signed [11:0] spare_q;  // the bits there are beyond the next step

  assign pushed_o = {pushed_q, 6'd0};
  assign has_step_o = !spare_q[11];
  assign has_room_o = spare_q[11] || !spare_q[10];

  always_ff @(posedge clk_i) begin
    if (push_i || wipe_i) words[pushed_q[4:0]] <= word_i;

    if (empty_i || (rst_i && !wipe_i)) pushed_q <= '0;
    else if (push_i || wipe_i) pushed_q <= pushed_q + 1'b1;

    seeking_q <= seek_i;
    if (rst_i) begin
      {position_q, step_q, spare_q} <= '0;
    end else if (seek_i) begin
      position_q <= position_i;
      step_q <= step_i;
      spare_q <= '1;
    end else if (seeking_q) begin
      spare_q <= pushed_o - position_q - 12'(step_q);
    end else if (take_i) begin
      position_q <= position_q + 12'(step_q);
      spare_q <= spare_q + {5'd0, push_i, 6'd0} - 12'(step_q);
    end else begin
      spare_q <= spare_q + {5'd0, push_i, 6'd0};
    end
  end

  // Coarse steps first, so that each level is narrower than the one before.
  logic [4:0] first;
  logic [191:0] span;
  logic [Window+14:0] by16_q;
  logic [Window+2:0] by4;
  logic [3:0] fine_q;

  assign first = position_q[10:6];
  assign span = {words[first+5'd2], words[first+5'd1], words[first]};
  assign by4 = (Window + 3)'(by16_q >> {fine_q[3:2], 2'd0});

  always_ff @(posedge clk_i) begin
    by16_q   <= (Window + 15)'(span >> {position_q[5:4], 4'd0});
    fine_q   <= position_q[3:0];
    window_o <= rst_i ? '0 : Window'(by4 >> fine_q[1:0]);
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      push_has_room : assert (!push_i || spare_q < 12'sd1216);
      step_fits_window : assert (!seek_i || step_i <= 7'(Window));
      seek_while_still : assert (!((seek_i || seeking_q) && (push_i || take_i)));
      empty_with_seek : assert (!empty_i || seek_i);
    end
  end
`endif
endmodule
