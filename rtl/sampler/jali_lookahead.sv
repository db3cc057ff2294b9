// Counts the nibbles that `sample_small` will keep, as their words enter the bit reader.
//
// That instruction uses hash output much more slowly than it arrives. Knowing early that enough
// is in the reader lets the next hash start meanwhile. `enough_o` rises three cycles after the word
// that makes 256, and only if the instruction starts its hash, so that nibbles and words line up.
module jali_lookahead
  import jali_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        start_i,
    input  logic        enable_i,
    input  logic [ 2:0] eta_i,
    input  logic        push_i,
    input  logic [63:0] word_i,
    output logic        enough_o
);
  logic [3:0] last_kept_q;
  logic [15:0] keep_q;
  logic [4:0] in_word_q;
  logic [8:0] kept_q;

  assign enough_o = kept_q[8];

  always_ff @(posedge clk_i) begin
    last_kept_q <= '0;
    for (int eta = 1; eta < 8; eta++) if (eta_i == 3'(eta)) last_kept_q <= 4'(small_limit(eta) - 1);
    for (int i = 0; i < 16; i++) keep_q[i] <= enable_i && push_i && word_i[4*i+:4] <= last_kept_q;
    in_word_q <= count_sixteen(keep_q);

    if (rst_i || start_i) kept_q <= '0;
    else if (!enough_o) kept_q <= kept_q + 9'(in_word_q);
  end
endmodule
