// Converts a group of fields to coefficients or, with Packs, coefficients to fields.
//
// Both directions are one addition and one correction by q. Signs cost no more: unpacking inverts
// the field's top bit and adds that bit's weight to the offset, and packing centres by adding q / 2
// before the correction and taking it away with it. Two cycles of latency; `coding_i` must have
// been steady for three cycles.
module jali_field_coder
  import jali_pkg::*;
#(
    parameter bit Packs = 1'b0
) (
    input  logic                 clk_i,
    input  coding_t              coding_i,
    input  logic    [Fields-1:0] present_i,  // other lanes give zero
    input  group_t               values_i,
    output group_t               values_o
);
  coef_t q, mask_q, middle_q, if_negative_q, if_positive_q;
  logic [25:0] offset_q, addend_q;
  logic flip_q;

  assign q = prime(coding_i.modulus);

  always_ff @(posedge clk_i) begin
    mask_q <= low_bits(coding_i.width);
    middle_q <= !coding_i.is_signed ? '0 : Packs ? q >> 1 : coef_t'((25'd1 << coding_i.width) >> 1);
    if_negative_q <= Packs ? q - middle_q : q;
    if_positive_q <= Packs ? -middle_q : '0;
    flip_q <= coding_i.flip;
    offset_q <= 26'(coding_i.offset) + 26'(middle_q);
    // Flipping inverts the value, which is one short of negating it.
    if (Packs) addend_q <= offset_q + (flip_q ? 26'd1 : -26'(q));
    else addend_q <= (flip_q ? offset_q : ~offset_q) + 26'd1;
  end

  for (genvar lane = 0; lane < Fields; lane++) begin : g_lane
    coef_t value, corrected;
    logic [25:0] sum;
    coef_t sum_q;
    logic negative_q, present_q;

    assign value = Packs ? values_i[lane] : values_i[lane] ^ middle_q;
    assign sum = addend_q + (26'(value) ^ {26{flip_q}});
    assign corrected = sum_q + (negative_q ? if_negative_q : if_positive_q);

    always_ff @(posedge clk_i) begin
      {negative_q, sum_q} <= {sum[25], sum[23:0]};
      present_q <= present_i[lane];
      if (!present_q) values_o[lane] <= '0;
      else values_o[lane] <= Packs ? corrected & mask_q : corrected;
    end

    logic unused;
    assign unused = sum[24];
  end
endmodule
