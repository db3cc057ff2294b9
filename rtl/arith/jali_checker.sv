// Tests each result row against its instruction's bound, and counts hints.
//
// `failed_o` belongs with an instruction's last row, and covers all of them.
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
  coef_t bound_q, mirror_q;
  logic checks_q, failed_q;
  logic [15:0] hints_q, hints;
  logic [Lanes-1:0] outside, low_bit;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    assign outside[lane] = row_i[lane] >= bound_q && row_i[lane] <= mirror_q;
    assign low_bit[lane] = row_i[lane][0];
  end

  assign hints = hints_q + {12'd0, 4'(count_ones(low_bit[3:0])) + 4'(count_ones(low_bit[7:4]))};
  assign failed_o =
      checks_q && (failed_q || |void_i || (counts_i ? 24'(hints) >= bound_q : |outside));

  always_ff @(posedge clk_i) begin
    bound_q  <= next_bound_i;
    mirror_q <= next_q_i - next_bound_i;
    checks_q <= next_bound_i != '0;

    if (rst_i || last_i) failed_q <= 1'b0;
    else if (valid_i) failed_q <= failed_o;

    if (rst_i || clear_i) hints_q <= '0;
    else if (valid_i && counts_i) hints_q <= hints;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      clear_after_counting : assert (!(clear_i && valid_i && counts_i));
      last_is_a_row : assert (!last_i || valid_i);
    end
  end
`endif
endmodule
