// The masker's timing and addresses, in beats of four cycles. No data changes either.
//
// In a beat the port reads or writes a word of each share, in the first cycle and the third, and is
// blank in the others. An instruction is a number of turns, each of which may start with a read. A
// result is written in the first beat that finds it complete, and a read waits for that.
module jali_masker_schedule
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_masker_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic      start_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  codec_op_t op_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output work_t     work_o,
    output logic      busy_o,
    output logic      done_o,

    input  logic seeded_i,
    input  logic block_ends_i,  // the sponge must permute before its next word
    input  logic has_result_i,
    output logic permute_o,
    output logic turn_o,
    output logic second_o,      // of two turns that belong together
    output logic write_o,

    output logic [ 1:0] reads_o,   // which share's word is being read
    output logic        writes_o,
    output logic [10:0] word_o
);
  localparam logic [6:0] PermutationBeats = 7'd42;

  typedef struct packed {
    logic [11:0] turns;
    logic [6:0] period, drain;  // beats from a turn to the next, and from the last to the end
    logic reads, twos;
    logic [10:0] read_stride, write_stride;  // from a share's word to the other's
  } plan_t;

  opcode_e opcode;
  work_t work;
  plan_t plan, plan_q;
  logic [10:0] words;
  logic [6:0] results;  // words that a word of fields gives

  assign opcode = opcode_e'(op_i.slot);
  assign words = op_i.bound[13:3];
  assign results = opcode == OpMaskedZeros ? 7'd64 : 7'd16 >> field_order(op_i.coding.width[2:0]);

  always_comb begin
    work = '0;
    plan = '{12'(words), 7'd1, 7'd2, 1'b1, 1'b0, words, words};
    unique case (opcode)
      OpMaskedSeed: {work.seed, plan.turns, plan.reads} = {1'b1, 12'd1, 1'b0};
      OpMaskedSponge: {work.start, plan.turns, plan.reads} = {1'b1, 12'd1, 1'b0};
      OpMaskedAbsorb, OpMaskedAbsorbPlain: {work.absorb, plan.period} = {1'b1, 7'd2};
      OpMaskedPad: begin
        {work.pad, plan.reads, plan.twos} = 3'b101;
        {plan.turns, plan.period} = {12'd2, 7'd2};
      end
      OpMaskedSqueeze: {work.squeeze, plan.reads} = 2'b10;
      OpMaskedCopy: {work.copy, plan.drain} = {1'b1, 7'd3};
      OpMaskedReveal: {work.reveal, plan.drain, plan.write_stride} = {1'b1, 7'd3, 11'd0};
      OpMaskedCmov: {work.cmov, plan.twos, plan.turns, plan.drain} = {2'b11, words, 1'b0, 7'd4};
      OpMaskedZeros, OpMaskedLift, OpMaskedBinomial: begin
        {work.count, plan.reads} = {1'b1, opcode != OpMaskedZeros};
        plan.read_stride = 11'd4 << field_order(op_i.coding.width[2:0]);
        plan.turns = plan.reads ? 12'(plan.read_stride) : 12'd1;
        {plan.period, plan.drain, plan.write_stride} = {results + 7'd1, results + 7'd7, 11'd64};
      end
      OpMaskedWithin, OpMaskedCheck: begin
        {work.test, work.check} = opcode == OpMaskedWithin ? 2'b10 : 2'b01;
        plan = '{12'd128, 7'd1, 7'd8, 1'b1, 1'b1, 11'd128, 11'd4};
      end
      default: {work.clear, plan.turns, plan.reads} = {1'b1, 12'd1, 1'b0};
    endcase
  end

  // ---- Beats

  logic [1:0] phase_q;
  logic [6:0] rest_q;
  logic begins, free, wants_turn, finishes;

  assign begins = busy_o && phase_q == '0;
  assign free = begins && rest_q == '0 && (seeded_i || (work_o.seed && plan_q.turns != '0));
  assign wants_turn = free && plan_q.turns != '0;
  assign finishes = free && plan_q.turns == '0;
  assign write_o = begins && has_result_i;
  assign permute_o = wants_turn && block_ends_i && !second_o
      && (work_o.absorb || work_o.pad || work_o.squeeze);
  assign turn_o = wants_turn && !permute_o && !(plan_q.reads && has_result_i);

  always_ff @(posedge clk_i) begin
    phase_q <= busy_o ? phase_q + 1'b1 : '0;
    done_o  <= finishes;
    if (finishes) busy_o <= 1'b0;
    if (begins && rest_q != '0) rest_q <= rest_q - 1'b1;
    if (permute_o) rest_q <= PermutationBeats - 1'b1;
    if (turn_o) begin
      rest_q <= (plan_q.turns == 12'd1 ? plan_q.drain : plan_q.period) - 1'b1;
      plan_q.turns <= plan_q.turns - 1'b1;
      second_o <= plan_q.twos && !second_o;
    end
    if (start_i) {busy_o, work_o, plan_q} <= {1'b1, work, plan};
    if (rst_i) {busy_o, done_o, work_o, plan_q, rest_q, second_o} <= '0;
  end

  // ---- The port. A second turn reads the old pair of a `masked_cmov`, or else the upper bounds.

  logic [10:0] source_q, other_q, target_q;
  logic [1:0] reads_again_q, writes_again_q;
  logic reads;

  assign reads = turn_o && plan_q.reads;

  always_ff @(posedge clk_i) begin
    reads_again_q <= {
      reads_again_q[0], reads && opcode != OpMaskedAbsorbPlain && (!second_o || work_o.cmov)
    };
    writes_again_q <= {writes_again_q[0], write_o};
    reads_o <= {reads_again_q[1], reads};
    writes_o <= writes_again_q[1] || (write_o && !work_o.reveal);

    if (write_o) {word_o, target_q} <= {target_q, target_q + 1'b1};
    if (reads && !second_o) {word_o, source_q} <= {source_q, source_q + 1'b1};
    if (reads && second_o) {word_o, other_q} <= {other_q, other_q + 1'b1};
    if (reads_again_q[1]) word_o <= word_o + plan_q.read_stride;
    if (writes_again_q[1]) word_o <= word_o + plan_q.write_stride;

    if (start_i) begin
      {source_q, target_q} <= {op_i.coding.offset[13:3], op_i.address[13:3]};
      other_q <= work.cmov ? op_i.address[13:3] : op_i.coding.offset[13:3] + 11'd64;
    end
    if (rst_i) {reads_o, writes_o, reads_again_q, writes_again_q} <= '0;
    if (rst_i) {word_o, source_q, other_q, target_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && busy_o));
      results_are_written : assert (!(finishes && has_result_i));
      one_use_of_the_port : assert (!(writes_o && reads_o != '0));
    end
  end
`endif
endmodule
