// Whether a word that a RAM gave in the last cycle had an odd number of ones.
module jali_parity #(
    parameter int unsigned Width = 72
) (
    input  logic             clk_i,
    input  logic [Width-1:0] word_i,
    output logic             odd_o
);
  // Two levels of LUTs, which is what fits behind a block RAM.
  localparam int unsigned Part = 36, Parts = (Width + Part - 1) / Part;

  logic [Parts-1:0][Part-1:0] parts;
  logic [Parts-1:0] odd_q;

  assign parts = (Parts * Part)'(word_i);
  assign odd_o = ^odd_q;

  always_ff @(posedge clk_i) for (int i = 0; i < Parts; i++) odd_q[i] <= ^parts[i];
endmodule
