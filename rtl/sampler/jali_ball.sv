// SampleInBall's shuffle (FIPS 204, algorithm 29), on the row builder's polynomial.
//
// The first eight bytes are the signs. Each later one is a try, which takes two cycles: one pokes
// the new coefficient, and the next moves the one that it displaced to the top.
module jali_ball
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic           clk_i,
    input logic           rst_i,
    input logic           start_i,    // of any instruction
    input logic     [6:0] tau_i,
    input modulus_e       modulus_i,

    output logic       wants_o,
    input  logic       take_i,
    input  logic [7:0] byte_i,    // two cycles after its take
    output logic       used_o,    // that byte
    output logic       enough_o,  // until the next start

    input  logic        cleared_i,
    output logic        poke_o,
    output logic  [7:0] index_o,
    output coef_t       poke_value_o,
    input  logic  [1:0] peek_i
);
  logic [63:0] signs_q;
  logic [3:0] sign_bytes_q;  // taken
  logic [2:1] sign_q, try_q;  // what each stage behind the take has
  logic [5:0] placed_q;
  logic [7:0] top_q, moved_to_q;
  logic [1:0] value_q;  // {is -1, is 1}
  coef_t minus_one_q;
  logic moving_q, tries, accepts;

  assign wants_o = !sign_bytes_q[3] || (cleared_i && !try_q[1]);
  assign tries = try_q[2] && !enough_o;
  assign used_o = sign_q[2] || tries;
  assign accepts = tries && byte_i <= top_q;

  assign poke_o = accepts || moving_q;
  assign index_o = moving_q ? moved_to_q : byte_i;
  assign poke_value_o = value_q[1] ? minus_one_q : coef_t'(value_q[0]);

  always_ff @(posedge clk_i) begin
    if (sign_q[2] || rst_i) signs_q <= {byte_i, signs_q[63:8]};
    minus_one_q <= prime(modulus_i) & ~coef_t'(1);
    value_q <= moving_q ? peek_i : {signs_q[placed_q], 1'b1};
    moved_to_q <= top_q;

    if (rst_i || start_i) begin
      top_q <= -8'(tau_i);
      {sign_bytes_q, sign_q, try_q, placed_q, moving_q, enough_o} <= '0;
    end else begin
      if (take_i && !sign_bytes_q[3]) sign_bytes_q <= sign_bytes_q + 1'b1;
      sign_q <= {sign_q[1], take_i && !sign_bytes_q[3]};
      try_q <= {try_q[1], take_i && sign_bytes_q[3]};
      moving_q <= accepts && byte_i != top_q;
      if (accepts) begin
        top_q <= top_q + 1'b1;
        placed_q <= placed_q + 1'b1;
        enough_o <= top_q == 8'd255;
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      take_was_wanted : assert (!take_i || wants_o);
      tau_has_signs : assert (!take_i || tau_i inside {[7'd1 : 7'd64]});
    end
  end
`endif
endmodule
