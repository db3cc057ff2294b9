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
  arith_op_t op;
  coef_t mask, b_q;

  always_ff @(posedge configure_i) {instruction, modulus} <= {instruction_i, modulus_i};

  jali_translator u_translator (
      .instruction_i(instruction),
      .traits_i(traits_of(instruction.opcode)),
      .operands_i('{x: instruction.x, y: instruction.y, default: '0}),
      .modulus_i(modulus),
      .rate_i('0),
      .suffix_i('0),
      .phase_i(HashNone),
      .streamed_i('0),
      .flag_i(1'b0),
      .ops_o(ops)
  );

  assign op   = ops.arith;
  assign mask = op.kind == ArithScale ? low_bits(op.size[4:0]) : '0;

  always_ff @(posedge clk_i) b_q <= b_i;

  jali_butterfly u_butterfly (
      .clk_i,
      .op_i(lane_op(op, '0)),
      .u_i(op.reads_c ? c_i : '0),
      .v_i(a_i),
      .a_i,
      .m_i(op.kind == ArithProduct ? b_q : op.factor),
      .bias_i(bias_of(op)),
      .field_mask_i(mask),
      .field_sign_i(op.is_signed ? mask ^ (mask >> 1) : '0),
      .extension_i(~mask),
      .levels_i(op.size),
      .sum_o(d_o),
      .difference_o(),
      .void_o()
  );
endmodule
