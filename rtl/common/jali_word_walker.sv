// Steps through the words of byte memory that a range touches. The first shows in the cycle after
// `start_i`, and each next one in the cycle after `step_i`.
module jali_word_walker
  import jali_pkg::*;
#(
    parameter int unsigned LengthBits = $bits(length_t)
) (
    input logic clk_i,
    input logic rst_i,

    input logic                      start_i,
    input address_t                  address_i,
    input logic     [LengthBits-1:0] length_i,

    output logic        valid_o,
    output logic        last_o,
    output logic [10:0] word_o,
    output logic [ 7:0] strobe_o,     // the word's bytes that are in the range
    output logic [ 2:0] last_byte_o,  // where the range ends in its last word
    input  logic        step_i
);
  logic [LengthBits-3:0] later_words_q;
  logic [2:0] first_byte_q;

  assign strobe_o = (8'hff << first_byte_q) & (last_o ? 8'hff >> ~last_byte_o : 8'hff);

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      valid_o <= !rst_i && length_i != '0;
      last_o <= length_i >> 4 == '0 && 5'(length_i[3:0]) + 5'(address_i[2:0]) <= 5'd8;
      {word_o, first_byte_q} <= address_i;
      {later_words_q, last_byte_o} <= {1'b0, length_i} + (LengthBits + 1)'(address_i[2:0]) - 1'b1;
    end else if (step_i) begin
      valid_o <= !last_o;
      last_o <= later_words_q == 1;
      {word_o, first_byte_q} <= {word_o + 1'b1, 3'd0};
      later_words_q <= later_words_q - 1'b1;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && valid_o));
      step_within_range : assert (!step_i || valid_o);
    end
  end
`endif
endmodule
