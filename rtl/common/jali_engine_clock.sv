// An engine's clock, which with ClockGating stops once its pipeline has had time to drain.
module jali_engine_clock #(
    parameter bit ClockGating = 1'b0
) (
    input  logic clk_i,
    input  logic busy_i,
    output logic clk_o
);
  if (ClockGating) begin : g_gated
    logic [2:0] busy_q;

    always_ff @(posedge clk_i) busy_q <= {busy_q[1:0], busy_i};

    jali_clock_gate u_gate (
        .clk_i,
        .enable_i(busy_i || busy_q != '0),
        .clk_o
    );
  end else begin : g_free
    logic unused;

    assign clk_o  = clk_i;
    assign unused = busy_i;
  end
endmodule
