// Cuts a group of fields of 1 to 24 bits from the low end of a window. One cycle of latency;
// `width_i` must have been steady for a cycle.
module jali_field_splitter
  import jali_pkg::*;
(
    input  logic         clk_i,
    input  logic   [4:0] width_i,
    input  group_t       window_i,
    output group_t       fields_o
);
  logic [95:0] window;
  coef_t mask_q;

  assign window = 96'(window_i);

  always_ff @(posedge clk_i) mask_q <= low_bits(width_i);

  for (genvar lane = 0; lane < Fields; lane++) begin : g_lane
    logic [4:0] width_q;
    logic [23+7*lane:0] coarse[4], by8;
    logic [23+lane:0] fine[4], by2;

    (* keep *) always_ff @(posedge clk_i) width_q <= width_i;

    // A shift by lane * width, from its coarsest step to its finest: that takes few multiplexers.
    for (genvar i = 0; i < 4; i++) begin : g_step
      assign coarse[i] = (24 + 7 * lane)'(window >> 8 * lane * i);
      assign fine[i]   = by8[2*lane*i+:24+lane];
    end

    assign by8 = coarse[width_q[4:3]];
    assign by2 = fine[width_q[2:1]];

    always_ff @(posedge clk_i) fields_o[lane] <= mask_q & (width_q[0] ? by2[lane+:24] : by2[23:0]);
  end
endmodule
