// One lane of arithmetic, from StageSelect to StageWrite. It never stalls.
//
//   Cooley-Tukey     sum = u + v m          difference = u - v m
//   Gentleman-Sande  sum = (u + v) / 2      difference = (v - u) / 2 * m
//   shuffle only     sum = u                difference = v, given m = 1
//   pointwise        sum = u + v m, or u + a field of v m + bias, or a rounding of it
//
// Both results are 0 if an operand was not below q. Each input comes in the stage that it names.
module jali_butterfly
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input logic clk_i,

    input lane_op_t        op_i,          // a cycle before StageSelect
    input coef_t           u_i,           // StageSelect
    input coef_t           v_i,           // StageSelect
    input coef_t           a_i,           // StageSelect: v for `centred`, from ahead of its choice
    input coef_t           m_i,           // StagePrepare
    input logic     [39:0] bias_i,        // the second cycle of StageMultiply
    input coef_t           field_mask_i,  // StageEstimate
    input coef_t           field_sign_i,  // StageEstimate
    input logic     [ 7:0] levels_i,      // StageEstimate
    input coef_t           extension_i,   // the bits above the field, a cycle after its mask

    output coef_t sum_o,
    output coef_t difference_o,
    output logic  void_o
);
  // Each lane keeps a copy of its controls, so that they lie near what they steer.
  lane_op_t op_q[StageSelect:StageCombine];

  (* keep *) always_ff @(posedge clk_i) op_q[StageSelect] <= op_i;

  for (genvar stage = StagePrepare; stage <= StageCombine; stage++) begin : g_stage
    always_ff @(posedge clk_i) op_q[stage] <= op_q[stage-1];
  end

  // ---- StageSelect and StagePrepare: x = v, or v centred, or (v - u) / 2 modulo q

  modulus_e modulus;
  logic halves, negative_q;
  logic [25:0] twice_q, lift, lifted;
  logic signed [24:0] x_q;
  coef_t m_q, v_q, u_q[StagePrepare:StageMultiply];
  logic [StageWrite:StageMultiply] void_q;

  assign halves = op_q[StageSelect].halves;
  assign modulus = op_q[StagePrepare].modulus;

  always_comb begin
    if (twice_q[0]) lift = 26'(prime(modulus));
    else if (twice_q[25]) lift = 26'(prime(modulus)) << 1;
    else if (negative_q) lift = -(26'(prime(modulus)) << 1);
    else lift = '0;
  end

  assign lifted = twice_q + lift;

  always_ff @(posedge clk_i) begin
    twice_q <= 26'(v_i) + (halves ? ~26'(u_i) : 26'(v_i)) + 26'(halves);
    negative_q <= op_q[StageSelect].centred
        && (a_i[23] || unreduced(a_i << 1, op_q[StageSelect].modulus));
    x_q <= lifted[25:1];
    m_q <= m_i;
    v_q <= v_i;
    u_q[StagePrepare] <= u_i;
    u_q[StageMultiply] <= u_q[StagePrepare];

    void_q <= void_q << 1;
    void_q[StageMultiply] <= unreduced(u_q[StagePrepare], modulus) || unreduced(v_q, modulus);
    if (op_q[StageMultiply].checks_m && unreduced(m_q, op_q[StageMultiply].modulus)) begin
      void_q[StageMultiply+1] <= 1'b1;
    end
  end

  // ---- StageMultiply: x m + bias, on two cascaded 25 by 18 bit multipliers, one a cycle behind

  logic signed [47:0] low_q, biased_q, high_q, upper_q;
  logic signed [24:0] late_x_q;
  logic [6:0] late_m_q;
  logic [16:0] lower_q;
  logic [47:0] product;

  always_ff @(posedge clk_i) begin
    low_q <= x_q * $signed({1'b0, m_q[16:0]});
    {late_x_q, late_m_q} <= {x_q, m_q[23:17]};
    biased_q <= low_q + $signed(48'(bias_i));
    high_q <= late_x_q * $signed({1'b0, late_m_q});
    upper_q <= high_q + (biased_q >>> 17);
    lower_q <= biased_q[16:0];
  end

  assign product = {upper_q[30:0], lower_q};

  // Meanwhile the addend waits. (u + v) / 2 is u + x, which StageCombine reduces.
  logic [24:0] addend_q[StageMultiply+1:StageCombine];

  always_ff @(posedge clk_i) begin
    addend_q[StageMultiply+1] <= 25'(u_q[StageMultiply]) + (op_q[StageMultiply].halves ? x_q : '0);
    for (int stage = StageMultiply + 2; stage <= StageCombine; stage++) begin
      addend_q[stage] <= addend_q[stage-1];
    end
    if (op_q[StageCorrect].rounds) addend_q[StageCombine] <= '0;
  end

  // ---- StageEstimate to StageCorrect: y = the product's residue, a field of it, or its rounding

  logic negative_field_q;
  logic [7:0] rounded, rounded_q;
  coef_t y;

  always_ff @(posedge clk_i) negative_field_q <= |(product[47:24] & field_sign_i);

  jali_reducer u_reducer (
      .clk_i,
      .modulus_i({
        op_q[StageCorrect].modulus,
        op_q[StageRemainder].modulus,
        op_q[StageEstimate+1].modulus,
        op_q[StageEstimate].modulus
      }),
      .bypass_i(op_q[StageEstimate].bypasses),
      .product_i(product),
      .field_i(product[47:24] & field_mask_i),
      .extension_i(negative_field_q ? {1'b1, extension_i} : '0),
      .rounded_i(rounded_q),
      .residue_o(y)
  );

  jali_rounder u_rounder (
      .clk_i,
      .uses_hint_i(op_q[StageEstimate].uses_hint),
      .quotient_i(product[47:39]),
      .c_i(addend_q[StageEstimate][7:0]),
      .levels_i,
      .rounds_i(op_q[StageEstimate+1].rounds),
      .makes_hint_i(op_q[StageEstimate+1].makes_hint),
      .result_o(rounded)
  );

  always_ff @(posedge clk_i) rounded_q <= rounded;

  // ---- StageCombine

  coef_t q;
  logic separates_q;
  logic [24:0] sum, reduced, difference;
  coef_t raised;

  // Kept out of the shift register that would take it, whose output is slow.
  (* keep *) always_ff @(posedge clk_i) separates_q <= op_q[StageCorrect].separates;

  assign q = prime(op_q[StageCombine].modulus);
  assign sum = addend_q[StageCombine] + (separates_q ? '0 : 25'(y));
  assign reduced = sum - 25'(q);
  assign difference = addend_q[StageCombine] - 25'(y);
  assign raised = difference[23:0] + q;

  always_ff @(posedge clk_i) begin
    if (void_q[StageCombine]) begin
      sum_o <= '0;
      difference_o <= '0;
    end else begin
      sum_o <= reduced[24] ? sum[23:0] : reduced[23:0];
      difference_o <= separates_q ? y : difference[24] ? raised : difference[23:0];
    end
  end

  assign void_o = void_q[StageWrite];

  logic unused;
  assign unused = ^{lifted[0], upper_q[47:31]};
endmodule
