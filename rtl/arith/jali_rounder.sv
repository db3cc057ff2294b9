// One lane of `highbits`, `usehint` and `makehint`. Two cycles of latency; 0 for other kinds.
module jali_rounder (
    input logic clk_i,

    input logic       uses_hint_i,
    input logic [8:0] quotient_i,   // with one fraction bit
    input logic [7:0] c_i,
    input logic [7:0] levels_i,

    // In the second cycle.
    input logic rounds_i,
    input logic makes_hint_i,

    output logic [7:0] result_o
);
  logic [9:0] moved_q, wrapped;  // -1 to 256
  logic [7:0] c_q, levels_q, level;
  logic moves;

  assign moves = uses_hint_i && c_i[0];
  assign wrapped = moved_q + (10'(levels_q) ^ {10{!moved_q[9]}}) + 10'(!moved_q[9]);
  assign level = wrapped[9] ? moved_q[7:0] : wrapped[7:0];

  (* keep *) always_ff @(posedge clk_i) levels_q <= levels_i;

  always_ff @(posedge clk_i) begin
    moved_q <= 10'(quotient_i[8:1]) + {{9{moves && !quotient_i[0]}}, moves};
    c_q <= c_i;
    result_o <= makes_hint_i ? 8'(level != c_q) : rounds_i ? level : '0;
  end

  logic unused;
  assign unused = wrapped[8];
endmodule
