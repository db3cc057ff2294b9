// Works out what an instruction touches, and whether it must trap. One cycle of latency.
//
// Every fault is found here, before the instruction reaches an engine. `faults_o` has a bit for
// each code that applies.
module jali_inspector
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,

    input instruction_t instruction_i,
    input traits_t      traits_i,
    input operands_t    operands_i,
    input logic         slot_out_of_range_i,
    input logic         past_program_i,
    input logic         long_program_i,
    input modulus_e     modulus_i,
    input hash_phase_e  phase_i,

    output footprint_t       footprint_o,
    output logic       [7:1] faults_o
);
  opcode_e opcode;
  logic legal_q;

  assign opcode = instruction_i.opcode;

  // ---- Byte ranges

  logic [15:0] x_last, y_last;  // -1 for an empty range at 0
  logic [15:0] x_past_y, y_past_x;  // from one range's end to the other's start
  logic has_bytes, uses_x, x_outside, y_outside, misaligned, overlaps;
  byte_use_t x_range, y_range;
  logic [15:0] y_length;

  always_comb begin
    y_length = 16'(operands_i.length);
    if (Masking) y_length = 16'(operands_i.z);  // which differs only for a masked instruction
  end

  assign has_bytes = operands_i.length != '0;
  assign uses_x = traits_i.reads_x || traits_i.writes_x;
  assign x_last = 16'(operands_i.x[13:0]) + 16'(operands_i.length[14:0]) - 1'b1;
  assign y_last = 16'(operands_i.y[13:0]) + 16'(y_length[14:0]) - 1'b1;
  // The length of a list of hints has wrapped if its index is that large.
  assign x_outside = uses_x && (operands_i.x[23:14] != '0 || operands_i.length[23:15] != '0
                             || (opcode == OpPackHints && operands_i.y[23:15] != '0)
                             || (has_bytes && x_last[15:14] != '0));
  assign y_outside = traits_i.reads_y
      && (operands_i.y[23:14] != '0 || (has_bytes && y_last[15:14] != '0));
  assign misaligned = opcode inside {OpReceive, OpSend} ? operands_i.x[2:0] != '0
      : opcode == OpMinmax && operands_i.x[1:0] != '0;
  assign x_past_y = 16'(operands_i.x[13:0]) - 16'(operands_i.y[13:0]) - y_length;
  assign y_past_x = 16'(operands_i.y[13:0]) - 16'(operands_i.x[13:0]) - 16'(operands_i.length);
  assign overlaps = x_past_y[15] && y_past_x[15];
  assign x_range = '{valid: has_bytes && uses_x, first: operands_i.x[13:5], last: x_last[13:5]};
  assign y_range = '{valid: has_bytes, first: operands_i.y[13:5], last: y_last[13:5]};

  // ---- Operands that depend on the modulus or the hash

  logic [4:0] q_bits;
  logic unsuitable, out_of_order, wild_jump;
  coef_t target;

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

  assign out_of_order = traits_i.engine == EngineSampler ? phase_i == HashNone
      : opcode inside {OpAbsorb, OpAbsorbInt, OpAbsorbStream} && phase_i != HashAbsorbing;
  assign target = opcode == OpRet ? operands_i.rd : traits_i.has_target ? operands_i.y : '0;
  assign wild_jump = target >> $clog2(LongProgramWords) != '0
      || (!long_program_i && target >> $clog2(ProgramWords) != '0);

  logic arith, x_written;
  assign arith = traits_i.engine == EngineArith;
  // `compare` reads two ranges, and the scoreboard keeps one of each kind.
  assign x_written = traits_i.writes_x || traits_i.reads_y;

  always_ff @(posedge clk_i) begin
    legal_q <= is_legal(instruction_i, Features);

    faults_o[FaultIllegalInstruction] <= !legal_q && !past_program_i;
    faults_o[FaultPcOutOfRange] <= past_program_i || wild_jump;
    faults_o[FaultSlotOutOfRange] <= slot_out_of_range_i;
    faults_o[FaultAddressOutOfRange] <= x_outside || y_outside || misaligned;
    if (Masking) begin
      if (is_masked(opcode) && {operands_i.y[2:0], uses_x ? operands_i.x[2:0] : 3'd0} != '0) begin
        faults_o[FaultAddressOutOfRange] <= 1'b1;
      end
    end
    faults_o[FaultOperandOutOfRange] <= unsuitable;
    faults_o[FaultOverlappingCopy] <= traits_i.writes_x && traits_i.reads_y && overlaps;
    faults_o[FaultHashOrder] <= out_of_order;

    footprint_o.main <=
        traits_i.writes_d ? {1'b1, operands_i.d} : {traits_i.reads_a && !arith, operands_i.a};
    footprint_o.writes_main <= traits_i.writes_d;
    footprint_o.sources <= {
      {traits_i.reads_c, operands_i.c},
      {traits_i.reads_b, slot_t'(operands_i.x)},
      {traits_i.reads_a && arith, operands_i.a}
    };
    footprint_o.writes <= x_range;
    footprint_o.reads <= traits_i.reads_y ? y_range : x_range;
    if (!x_written) footprint_o.writes.valid <= 1'b0;
    if (x_written && !traits_i.reads_y) footprint_o.reads.valid <= 1'b0;
    footprint_o.sets_flag <= traits_i.sets_flag
        || (traits_i.sets_flag_with_bound && instruction_i.z != '0);
  end

  logic unused;
  assign unused = ^{operands_i.z, x_past_y, y_past_x, x_last, y_last, traits_i};
endmodule
