// Turns one field of hash output into a candidate, before its offset, and says whether to keep it.
// No register.
module jali_candidate
  import jali_pkg::*;
(
    input  sampler_kind_e        kind_i,
    input  logic                 big_i,
    input  logic          [ 2:0] eta_i,
    input  logic          [15:0] negative_half_i,  // the bits that a binomial subtracts
    input  coef_t                cut_i,            // ones over the bit length of `largest_i`
    input  coef_t                largest_i,
    input  coef_t                field_i,
    output coef_t                value_o,
    output logic                 keep_o
);
  // For each eta and nibble: whether the nibble is kept, and its remainder by 2 eta + 1.
  function automatic logic [8*16*8-1:0] small_table();
    small_table = '0;
    for (int eta = 1; eta < 8; eta++) begin
      for (int nibble = 0; nibble < 16; nibble++) begin
        small_table[8*(16*eta+nibble)+:5] = {nibble < small_limit(eta), 4'(nibble % (2 * eta + 1))};
      end
    end
  endfunction

  localparam logic [8*16*8-1:0] SmallTable = small_table();

  coef_t ordered;
  assign ordered = big_i ? {field_i[23:16], field_i[7:0], field_i[15:8]} : field_i;

  always_comb begin
    value_o = ordered & cut_i;
    keep_o  = kind_i != SampleBelow || value_o <= largest_i;
    if (kind_i == SampleSmall) begin
      {keep_o, value_o[3:0]} = SmallTable[{eta_i, field_i[3:0], 3'd0}+:5];
    end else if (kind_i == SampleBinomial) begin
      value_o[4:0] = count_sixteen(field_i[15:0] ^ negative_half_i);  // the difference, plus eta
    end
  end
endmodule
