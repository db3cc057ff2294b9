// Works out what an instruction touches, and whether it must trap. One cycle of latency.
//
// Every fault is found here, before the instruction reaches an engine. When several apply, the one
// with the lowest code is reported, except that running off the end of memory comes first.
module jali_inspector
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,

    input instruction_t instruction_i,
    input operands_t    operands_i,
    input logic         slot_out_of_range_i,
    input logic         past_program_i,
    input modulus_e     modulus_i,
    input hash_phase_e  phase_i,

    output footprint_t footprint_o,
    output fault_e     fault_o
);
  opcode_e opcode;
  traits_t traits;
  logic legal_q;

  assign opcode = instruction_i.opcode;
  assign traits = traits_of(opcode);

  // ---- Byte ranges

  logic [15:0] x_last, y_last;  // -1 for an empty range at 0
  logic has_bytes, uses_x, x_outside, y_outside, overlaps;
  byte_use_t x_range, y_range;

  assign has_bytes = operands_i.length != '0;
  assign uses_x = traits.reads_x || traits.writes_x;
  assign x_last = 16'(operands_i.x[13:0]) + 16'(operands_i.length[14:0]) - 1'b1;
  assign y_last = 16'(operands_i.y[13:0]) + 16'(operands_i.length[14:0]) - 1'b1;
  assign x_outside = uses_x && (operands_i.x[23:14] != '0 || operands_i.length[23:15] != '0
                             || (has_bytes && x_last[15:14] != '0));
  assign y_outside = traits.reads_y
      && (operands_i.y[23:14] != '0 || (has_bytes && y_last[15:14] != '0));
  assign overlaps =
      has_bytes && operands_i.x[13:0] <= y_last[13:0] && operands_i.y[13:0] <= x_last[13:0];
  assign x_range = '{valid: has_bytes && uses_x, first: operands_i.x[13:5], last: x_last[13:5]};
  assign y_range = '{valid: has_bytes, first: operands_i.y[13:5], last: y_last[13:5]};

  // ---- Operands that depend on the modulus or the hash

  logic [4:0] q_bits;
  logic unsuitable, out_of_order, wild_jump;

  assign q_bits = PrimeBits[modulus_i];

  always_comb begin
    unique case (opcode)
      OpNtt, OpIntt: unsuitable = instruction_i.width != 5'd1 && TableBits[modulus_i] <= 5'd8;
      OpMuli, OpMaci: unsuitable = unreduced(operands_i.x ^ {24{operands_i.x[23]}}, modulus_i);
      OpScale: unsuitable = instruction_i.width > q_bits;
      OpScaleAdd: begin
        unsuitable = instruction_i.width > q_bits
            || (instruction_i.width == q_bits && !instruction_i.flags[FlagSigned]);
      end
      default: unsuitable = 1'b0;
    endcase
  end

  assign out_of_order = traits.engine == EngineSampler ? phase_i == HashNone
      : opcode inside {OpAbsorb, OpAbsorbInt, OpAbsorbStream} && phase_i != HashAbsorbing;
  assign wild_jump = (opcode == OpRet ? operands_i.rd : traits.has_target ? operands_i.y : '0)
      >> $clog2(ProgramWords) != '0;

  logic arith, x_written;
  assign arith = traits.engine == EngineArith;
  // `compare` reads two ranges, and the scoreboard keeps one of each kind.
  assign x_written = traits.writes_x || traits.reads_y;

  always_ff @(posedge clk_i) begin
    legal_q <= is_legal(instruction_i);

    if (past_program_i) fault_o <= FaultPcOutOfRange;
    else if (!legal_q) fault_o <= FaultIllegalInstruction;
    else if (wild_jump) fault_o <= FaultPcOutOfRange;
    else if (slot_out_of_range_i) fault_o <= FaultSlotOutOfRange;
    else if (x_outside || y_outside) fault_o <= FaultAddressOutOfRange;
    else if (unsuitable) fault_o <= FaultOperandOutOfRange;
    else if (traits.writes_x && traits.reads_y && overlaps) fault_o <= FaultOverlappingCopy;
    else if (out_of_order) fault_o <= FaultHashOrder;
    else fault_o <= FaultNone;

    footprint_o.main <=
        traits.writes_d ? {1'b1, operands_i.d} : {traits.reads_a && !arith, operands_i.a};
    footprint_o.writes_main <= traits.writes_d;
    footprint_o.sources <= {
      {traits.reads_c, operands_i.c},
      {traits.reads_b, slot_t'(operands_i.x)},
      {traits.reads_a && arith, operands_i.a}
    };
    footprint_o.writes <= x_range;
    footprint_o.reads <= traits.reads_y ? y_range : x_range;
    if (!x_written) footprint_o.writes.valid <= 1'b0;
    if (x_written && !traits.reads_y) footprint_o.reads.valid <= 1'b0;
    footprint_o.sets_flag <= traits.sets_flag
        || (traits.sets_flag_with_bound && instruction_i.z != '0);
  end

  logic unused;
  assign unused = ^{operands_i.z, traits};
endmodule
