// Tests each result row against its instruction's bound, and counts hints.
//
// `failed_o` comes two cycles after an instruction's last row, and covers all of them.
module jali_checker
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic clear_i,

    input coef_t next_bound_i,  // a cycle ahead of the row
    input coef_t next_q_i,

    input  logic             valid_i,
    input  logic             last_i,
    input  logic             counts_i,  // the row is hints
    input  row_t             row_i,
    input  logic [Lanes-1:0] void_i,
    output logic             failed_o
);
  // ---- Each lane

  coef_t bound_q, mirror_q;
  logic [Lanes-1:0] outside_q, low_bit;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    assign low_bit[lane] = row_i[lane][0];

    always_ff @(posedge clk_i) begin
      outside_q[lane] <=
          void_i[lane] || (!counts_i && row_i[lane] >= bound_q && row_i[lane] <= mirror_q);
    end
  end

  // ---- The row

  logic checks_q, last_q, counts_q, limits_q, failed_q, fails;
  logic [LaneBits:0] ones_q;
  logic [15:0] hints_q, hints, limit_q;

  assign hints = hints_q + 16'(ones_q);
  assign fails = failed_q || (checks_q && (outside_q != '0 || (limits_q && hints >= limit_q)));

  always_ff @(posedge clk_i) begin
    bound_q <= next_bound_i;
    mirror_q <= next_q_i - next_bound_i;

    checks_q <= !rst_i && valid_i && bound_q != '0;
    counts_q <= !rst_i && valid_i && counts_i;
    last_q <= last_i;
    limits_q <= counts_i && bound_q[23:16] == '0;
    limit_q <= bound_q[15:0];
    ones_q <= (LaneBits + 1)'(count_sixteen(16'(low_bit)));

    failed_q <= !rst_i && !last_q && fails;
    failed_o <= !rst_i && last_q && fails;
    if (rst_i || clear_i) hints_q <= '0;
    else if (counts_q) hints_q <= hints;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      clear_after_counting : assert (!(clear_i && counts_q));
      last_is_a_row : assert (!last_i || valid_i);
    end
  end
`endif
endmodule
