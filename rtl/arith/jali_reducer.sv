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
  localparam int FractionBits = 5, SmallBits = 14;

  function automatic logic is_small(modulus_e which);
    return PrimeBits[which] <= 5'(SmallBits);
  endfunction

  // 1 / q is about 2^-bits (1 + 2^-a) (1 +- 2^-b) (1 + 2^-c). This gives a, b or c, signed, or 0 if
  // the product is already a little high. Each is the power of two nearest to what is still off.
  function automatic int shift_of(int which, int factor);
    logic signed [127:0] value = 128'(Primes[which]), one = 128'd1 << 60 + PrimeBits[which];
    logic signed [127:0] estimate = value << 60, off;  // of 1
    for (int i = 0; i <= factor; i++) begin
      off = one - estimate;
      if (off <= 0 && -off * value < one) return 0;
      shift_of = 1;
      for (int j = 1; j < 30; j++) if (3 * (estimate >> j) > 4 * (off < 0 ? -off : off)) shift_of++;
      estimate += off < 0 ? -(estimate >> shift_of) : estimate >> shift_of;
      if (off < 0) shift_of = -shift_of;
    end
  endfunction

  // ---- Cycles 0 and 1: multiply by that estimate of 1 / q. For large products its excess makes up
  // for the bits that the shifts drop; for the rest, each adder's carry does.

  logic [3:0][28:0] highs, first_terms, second_terms, third_terms;
  logic [28:0] high, first_q, second, third;
  logic [24:0] low_q[2];
  logic [23:0] quotient_q;
  logic carry, carry_q;

  for (genvar m = 0; m < 4; m++) begin : g_estimate
    localparam int Bits = int'(PrimeBits[m]);
    localparam int A = shift_of(m, 0), B = shift_of(m, 1), C = shift_of(m, 2);
    localparam logic [28:0] Used = 29'((1 << Bits + FractionBits + 1) - 1);
    localparam logic [28:0] UsedBySize = Bits <= SmallBits ? ~('1 << SmallBits + FractionBits) : '1;

    if (A <= 0 || B == 0 || C < 0 || shift_of(m, 3) != 0 || Primes[m][7:0] != 8'd1) begin : g_refuse
      $error("the reducer cannot take this prime: it must be 1 mod 256, and have few ones");
    end

    assign highs[m] = 29'(product_i[2*Bits-1:Bits-FractionBits]);
    assign first_terms[m] = (high & UsedBySize) >> A;
    assign second_terms[m] = B < 0 ? ~((first_q & Used) >> -B) : (first_q & Used) >> B;
    assign third_terms[m] = C == 0 ? '0 : (second & Used) >> C;
  end

  assign high = highs[modulus_i[0]];

  // In bypass the estimate must come to 0, and a subtraction needs its carry for that.
  assign carry  = bypass_i || product_i[47:45] == '0;
  assign second = first_q + second_terms[modulus_i[1]] + 29'(carry_q);
  assign third  = second + third_terms[modulus_i[1]] + 29'(carry_q);

  always_ff @(posedge clk_i) begin
    if (bypass_i) first_q <= '0;
    else first_q <= high + first_terms[modulus_i[0]] + 29'(carry);
    carry_q <= carry;
    low_q[0] <= bypass_i ? 25'(field_i) : product_i[24:0];
    low_q[1] <= low_q[0] | extension_i;
    quotient_q <= third[28:FractionBits];
  end

  // ---- Cycle 2: product - quotient * q, in as many bits as the remainder can have

  logic [3:0][16:0] uppers;  // -quotient * (q - 1) / 2^8
  logic [16:0] upper;
  logic [24:0] less_quotient, remainder_q;

  // By a shift for each signed digit: a product would take a DSP block.
  for (genvar m = 0; m < 4; m++) begin : g_multiple
    localparam int Bits = (is_small(modulus_e'(m)) ? SmallBits : 24) + 1 - 8;
    localparam logic [18:0] Once = 19'(Primes[m] >> 8), Thrice = 3 * Once;
    localparam logic [18:0] Plus = (Once & ~Thrice) >> 1, Minus = (Thrice & ~Once) >> 1;
    logic [Bits-1:0] sum;

    always_comb begin
      sum = '0;
      for (int i = 0; i < Bits; i++) begin
        if (Plus[i]) sum += Bits'(quotient_q) << i;
        if (Minus[i]) sum -= Bits'(quotient_q) << i;
      end
    end

    assign uppers[m] = 17'(sum);
  end

  assign upper = uppers[modulus_i[2]];
  assign less_quotient = low_q[1] - 25'(quotient_q);

  always_ff @(posedge clk_i) remainder_q <= {less_quotient[24:8] + upper, less_quotient[7:0]};

  // ---- Cycle 3: add q to a negative remainder. A small prime's has fewer bits.

  coef_t corrected;
  logic  negative;

  assign negative  = is_small(modulus_i[3]) ? remainder_q[SmallBits] : remainder_q[24];
  assign corrected = remainder_q[23:0] + (negative ? prime(modulus_i[3]) : '0);

  always_ff @(posedge clk_i) begin
    residue_o <= (is_small(modulus_i[3]) ? coef_t'(corrected[SmallBits-1:0]) : corrected)
               | coef_t'(rounded_i);
  end

  logic unused;
  assign unused = ^third[FractionBits-1:0];
endmodule
