// SampleInBall's shuffle (FIPS 204, algorithm 29), on the row builder's polynomial.
//
// The first window offered is the signs, and each later one a byte. A try takes one cycle, and one
// more if it displaces a coefficient that is not zero.
module jali_ball
  import jali_pkg::*;
(
    input logic        clk_i,
    input logic        rst_i,
    input logic        start_i,
    input logic  [6:0] tau_i,
    input coef_t       minus_one_i,

    input  logic        window_valid_i,
    input  logic [63:0] window_i,
    output logic        window_used_o,
    output logic        has_signs_o,
    output logic        enough_o,

    input  logic        cleared_i,
    output logic        poke_o,
    output logic  [7:0] index_o,
    output coef_t       poke_value_o,
    input  logic  [1:0] peek_i,
    output logic        seal_o
);
  logic [63:0] signs_q;
  logic [5:0] placed_q;
  logic [7:0] top_q, moved_to_q;
  logic active_q, finished_q, moving_q, moved_sign_q, accepts;

  assign window_used_o = window_valid_i && active_q && !finished_q
      && (!has_signs_o || (cleared_i && !moving_q));
  assign accepts = window_used_o && has_signs_o && window_i[7:0] <= top_q;
  assign enough_o = accepts && top_q == 8'd255;

  assign poke_o = accepts || moving_q;
  assign index_o = moving_q ? moved_to_q : window_i[7:0];
  assign poke_value_o = (moving_q ? moved_sign_q : signs_q[placed_q]) ? minus_one_i : coef_t'(1);
  assign seal_o = active_q && finished_q;

  always_ff @(posedge clk_i) begin
    if (!has_signs_o) signs_q <= window_i;
    moved_to_q   <= top_q;
    moved_sign_q <= peek_i[1];

    if (start_i) begin
      top_q <= -8'(tau_i);
      placed_q <= '0;
      has_signs_o <= 1'b0;
      finished_q <= 1'b0;
    end else begin
      if (window_used_o) has_signs_o <= 1'b1;
      if (enough_o) finished_q <= 1'b1;
      if (accepts) begin
        top_q <= top_q + 1'b1;
        placed_q <= placed_q + 1'b1;
      end
    end

    if (rst_i) {top_q, placed_q, has_signs_o, finished_q} <= '0;
    active_q <= !rst_i && (start_i || (active_q && !seal_o));
    moving_q <= !rst_i && accepts && peek_i != '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      tau_has_signs : assert (!start_i || tau_i inside {[7'd1 : 7'd64]});
    end
  end
`endif
endmodule
