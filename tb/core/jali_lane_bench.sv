// One lane of arithmetic by itself, which simulates fast enough to try every input. The instruction
// and the modulus must be steady while operands pass.
module jali_lane_bench
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input  logic         clk_i,
    input  logic         configure_i,  // a second clock, to spare the translator
    input  logic [127:0] instruction_i,
    input  logic [  1:0] modulus_i,
    input  logic [ 23:0] a_i,
    input  logic [ 23:0] b_i,
    input  logic [ 23:0] c_i,
    output logic [ 23:0] d_o
);
  instruction_t instruction;
  modulus_e modulus;
  engine_ops_t ops;
  arith_op_t op[StageWrite+1];
  coef_t mask;

  always_ff @(posedge configure_i) {instruction, modulus} <= {instruction_i, modulus_i};

  jali_translator u_translator (
      .instruction_i(instruction),
      .operands_i('{x: instruction.x, y: instruction.y, default: '0}),
      .modulus_i(modulus),
      .hash_i(Shake128),
      .phase_i(HashNone),
      .squeezes_i('0),
      .flag_i(1'b0),
      .ops_o(ops)
  );

  for (genvar stage = 0; stage <= StageWrite; stage++) begin : g_stage
    assign op[stage] = ops.arith;
  end
  assign mask = op[0].kind == ArithScale ? low_bits(op[0].size[4:0]) : '0;

  jali_butterfly u_butterfly (
      .clk_i,
      .op_i(op),
      .halves_i('0),
      .separates_i('0),
      .field_mask_i(mask),
      .field_sign_i(op[0].is_signed ? mask ^ (mask >> 1) : '0),
      .u_i(op[0].reads_c ? c_i : '0),
      .v_i(a_i),
      .m_i(op[0].kind == ArithProduct ? b_i : op[0].factor),
      .sum_o(d_o),
      .difference_o(),
      .void_o()
  );
endmodule
