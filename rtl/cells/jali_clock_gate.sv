// Passes the rising edges of `clk_i` before which `enable_i` was high. Only with ClockGating.
module jali_clock_gate (
    input  logic clk_i,
    input  logic enable_i,
    output logic clk_o
);
  logic enabled;

  always_latch if (!clk_i) enabled = enable_i;

  assign clk_o = clk_i && enabled;
endmodule
