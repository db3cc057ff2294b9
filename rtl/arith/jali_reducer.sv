// Barrett reduction by shifts and adds, for a product of two residues. Four cycles of latency.
//
// The estimate of product / q carries five fraction bits, is never too small, and is too large by
// less than 1, so the remainder lies in [-q, q) and one correction ends the job. With `bypass_i`,
// `field_i` takes the remainder's place and gets the same correction.
module jali_reducer
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input  logic            clk_i,
    input  modulus_e [ 3:0] modulus_i,    // for each cycle
    input  logic            bypass_i,
    input  logic     [47:0] product_i,
    input  coef_t           field_i,
    input  logic     [24:0] extension_i,  // of the field's sign, in cycle 1
    input  logic     [ 7:0] rounded_i,    // in cycle 3, in place of a field of zeros
    output coef_t           residue_o
);
  function automatic logic is_small(modulus_e which);
    return which == ModFalcon || which == ModKyber;
  endfunction

  // ---- Cycles 0 and 1: multiply by 1 / q, which is about
  //   Dilithium  2^-23 (1 + 2^-10) (1 + 2^-20)      Falcon  2^-14 (1 + 2^-2) (1 + 2^-4) (1 + 2^-8)
  //   Saber      2^-24 (1 + 2^-10) (1 + 2^-20)      Kyber   2^-12 (1 + 2^-2) (1 - 2^-6)
  // Each is a little high. For large products that makes up for the bits that the shifts drop; for
  // the rest, each adder's carry does.

  logic [28:0] high, first_q, second_term, second, third;
  logic [24:0] low_q[2];
  logic [23:0] quotient_q;
  logic carry, carry_q;

  always_comb begin
    unique case (modulus_i[0])
      ModDilithium: high = 29'(product_i[45:18]);
      ModSaber:     high = product_i[47:19];
      ModFalcon:    high = 29'(product_i[27:9]);
      ModKyber:     high = 29'(product_i[23:7]);
    endcase
    unique case (modulus_i[1])
      ModFalcon: second_term = 29'(first_q[19:4]);
      ModKyber:  second_term = ~29'(first_q[17:6]);
      default:   second_term = first_q >> 20;
    endcase
  end

  // In bypass the estimate must come to 0, and Kyber's subtraction needs its carry for that.
  assign carry  = bypass_i || product_i[47:45] == '0;
  assign second = first_q + second_term + 29'(carry_q);
  assign third  = second + (modulus_i[1] == ModFalcon ? 29'(second[19:8]) : '0) + 29'(carry_q);

  always_ff @(posedge clk_i) begin
    if (bypass_i) first_q <= '0;
    else first_q <= high + (is_small(modulus_i[0]) ? 29'(high[18:2]) : high >> 10) + 29'(carry);
    carry_q <= carry;
    low_q[0] <= bypass_i ? 25'(field_i) : product_i[24:0];
    low_q[1] <= low_q[0] | extension_i;
    quotient_q <= third[28:5];
  end

  // ---- Cycle 2: product - quotient * q, in as many bits as the remainder can have

  logic [16:0] upper;  // -quotient * (q - 1) / 2^8
  logic [24:0] less_quotient, remainder_q;
  logic [6:0] minus_thirteen;  // times the quotient, by shifts: a product would take a DSP block

  assign minus_thirteen = quotient_q[6:0] + (quotient_q[6:0] << 1) - (quotient_q[6:0] << 4);

  always_comb begin
    unique case (modulus_i[2])
      ModDilithium: upper = {quotient_q[11:10] - quotient_q[1:0], quotient_q[9:0], 5'd0};
      ModSaber:     upper = {quotient_q[10] ^ quotient_q[0], quotient_q[9:0], 6'd0};
      ModFalcon:    upper = 17'({quotient_q[2] ^ quotient_q[0], quotient_q[1:0], 4'd0});
      ModKyber:     upper = 17'(minus_thirteen);
    endcase
  end

  assign less_quotient = low_q[1] - 25'(quotient_q);

  always_ff @(posedge clk_i) remainder_q <= {less_quotient[24:8] + upper, less_quotient[7:0]};

  // ---- Cycle 3: add q to a negative remainder. A small prime's has only 15 bits.

  coef_t corrected;
  logic  negative;

  assign negative  = is_small(modulus_i[3]) ? remainder_q[14] : remainder_q[24];
  assign corrected = remainder_q[23:0] + (negative ? prime(modulus_i[3]) : '0);

  always_ff @(posedge clk_i) begin
    residue_o <= {is_small(modulus_i[3]) ? 10'd0 : corrected[23:14], corrected[13:0]}
               | coef_t'(rounded_i);
  end

  logic unused;
  assign unused = ^third[4:0];
endmodule
