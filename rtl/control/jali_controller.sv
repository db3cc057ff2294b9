// Steps through the program: runs control instructions, and queues the rest for their engines.
//
// An instruction takes three cycles, Read, Check and Execute, and waits in Execute for whatever it
// needs. A taken jump adds Fetch and Latch. A halt or a trap first lets every engine finish, so
// nothing is written after `finished_o`. It starts when `rst_i` falls.
module jali_controller
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,
    input logic serial_i,

    output logic         finished_o,
    output state_e       outcome_o,
    output fault_e       fault_o,
    output logic   [9:0] pc_o,

    output logic               fetch_o,
    output logic         [8:0] fetch_address_o,
    input  instruction_t       fetched_i,

    output logic        load_o,
    output logic [10:0] load_word_o,
    input  logic        load_allowed_i,
    input  logic [63:0] load_data_i,

    output logic        [Queues-1:0] push_o,
    output engine_ops_t              ops_o,
    output footprint_t               footprint_o,
    input  logic        [Queues-1:0] full_i,
    input  logic        [Queues-1:0] empty_i,
    input  logic                     conflicts_i,
    input  logic                     flag_pending_i,
    input  logic                     fail_i,
    output logic                     clear_o
);
  typedef enum logic [2:0] {
    Fetch,
    Latch,
    Read,
    Check,
    Execute,
    Load,   // the byte arrives
    Stream  // the message passes
  } step_e;

  step_e step_q;
  instruction_t instruction_q;
  opcode_e opcode;
  engine_e engine;
  operands_t operands;
  logic slot_out_of_range, writes_register;
  coef_t result;

  modulus_e modulus_q;
  hash_e hash_q;
  hash_phase_e phase_q;
  logic [3:0] squeezes_q;
  logic flag_q;

  assign opcode = instruction_q.opcode;
  assign engine = engine_of(opcode);

  jali_operands u_operands (
      .clk_i,
      .rst_i,
      .wipe_i,
      .instruction_i(instruction_q),
      .operands_o(operands),
      .slot_out_of_range_o(slot_out_of_range),
      .write_i(writes_register),
      .value_i(result)
  );

  jali_inspector u_inspector (
      .clk_i,
      .instruction_i(instruction_q),
      .operands_i(operands),
      .slot_out_of_range_i(slot_out_of_range),
      .past_program_i(pc_o[9]),
      .modulus_i(modulus_q),
      .phase_i(phase_q),
      .footprint_o,
      .fault_o
  );

  jali_translator u_translator (
      .instruction_i(instruction_q),
      .operands_i(operands),
      .modulus_i(modulus_q),
      .hash_i(hash_q),
      .phase_i(phase_q),
      .squeezes_i(squeezes_q),
      .flag_i(flag_q),
      .ops_o
  );

  // ---- Check: what Execute will do

  logic [Queues-1:0] queues_q;
  logic jumps_q, reads_flag_q, loads_q;
  coef_t result_q, incremented;

  assign incremented = operands.rd + 1'b1;

  always_ff @(posedge clk_i) begin
    queues_q <= Queues'((5'd1 << engine) >> 1);
    if (engine == EngineSampler && phase_q == HashAbsorbing) queues_q[QueueSponge] <= 1'b1;
    reads_flag_q <= opcode inside {OpBfail, OpBpass, OpClear, OpCmov};
    loads_q <= opcode == OpLoad;

    unique case (opcode)
      OpJump, OpCall, OpRet: jumps_q <= 1'b1;
      OpBeq: jumps_q <= operands.rd == operands.x;
      OpBne: jumps_q <= operands.rd != operands.x;
      OpBlt: jumps_q <= operands.rd < operands.x;
      OpBge: jumps_q <= operands.rd >= operands.x;
      OpLoop: jumps_q <= incremented < operands.x;
      default: jumps_q <= 1'b0;
    endcase

    unique case (opcode)
      OpInc: result_q <= operands.rd + operands.x;
      OpDec: result_q <= operands.rd - operands.x;
      OpMask: result_q <= operands.rd & operands.x;
      OpLoop: result_q <= incremented;
      OpCall: result_q <= coef_t'(10'(pc_o + 1'b1));
      default: result_q <= operands.x;
    endcase
  end

  // ---- Execute

  logic idle, stops, may_go, executes, jumps, advances, conflicts_q;
  logic [2:0] load_offset_q;

  assign idle = &empty_i;
  assign stops = fault_o != FaultNone || opcode == OpHalt;
  assign finished_o = step_q == Execute && stops && idle;
  assign outcome_o =
      fault_o != FaultNone ? StateFault : instruction_q.x[0] ? StateInvalid : StateOk;

  assign may_go = step_q == Execute && !stops && (idle || !serial_i)
      && (queues_q & full_i) == '0 && !(reads_flag_q && flag_pending_i);
  assign load_o = may_go && loads_q && !conflicts_q;
  assign load_word_o = operands.x[13:3];
  assign executes = loads_q ? load_o && load_allowed_i : may_go;
  assign push_o = may_go ? queues_q : '0;
  assign clear_o = may_go && opcode == OpClear;

  assign jumps =
      may_go && (jumps_q || (opcode == OpBfail && flag_q) || (opcode == OpBpass && !flag_q));
  assign advances = step_q == Load || (step_q == Stream && empty_i[QueueSponge])
      || (may_go && !jumps && !loads_q && opcode != OpAbsorbStream);

  assign writes_register = step_q == Load
      || (may_go && opcode inside {OpSet, OpInc, OpDec, OpMask, OpLoop, OpCall});
  assign result = step_q == Load ? coef_t'(load_data_i[8*load_offset_q+:8]) : result_q;

  // The next instruction is fetched while this one is read.
  assign fetch_o = step_q == Fetch || step_q == Read;
  assign fetch_address_o = pc_o[8:0] + 9'(step_q == Read);

  always_ff @(posedge clk_i) begin
    load_offset_q <= operands.x[2:0];
    // The scoreboard sees a new footprint only in Execute, so a load spends a cycle there at least.
    conflicts_q <= step_q != Execute || conflicts_i;
    if (step_q == Latch || advances) instruction_q <= fetched_i;

    if (rst_i) begin
      step_q <= Fetch;
      pc_o <= '0;
      // A wipe has an empty instruction name each register in turn.
      instruction_q <= '0;
      if (wipe_i) instruction_q.rd <= instruction_q.rd + 1'b1;
    end else if (jumps) begin
      step_q <= Fetch;
      pc_o   <= opcode == OpRet ? 10'(operands.rd) : 10'(operands.y);
    end else if (advances) begin
      step_q <= Read;
      pc_o   <= pc_o + 1'b1;
    end else begin
      unique case (step_q)
        Fetch: step_q <= Latch;
        Latch: step_q <= Read;
        Read: step_q <= Check;
        Check: step_q <= Execute;
        Execute: if (executes) step_q <= loads_q ? Load : Stream;
        default: ;
      endcase
    end
  end

  // ---- State that later instructions depend on

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      modulus_q <= ModDilithium;
      hash_q <= Sha3Of256;
      phase_q <= HashNone;
      squeezes_q <= '0;
      flag_q <= 1'b0;
    end else begin
      flag_q <= fail_i || (flag_q && !clear_o);
      if (may_go && opcode == OpModulus) begin
        for (int m = 0; m < 4; m++) if (instruction_q.x == Primes[m]) modulus_q <= modulus_e'(m);
      end
      if (push_o[QueueSampler]) begin
        phase_q <= HashSqueezing;
        squeezes_q <= squeezes_q + 1'b1;
      end else if (push_o[QueueSponge] && ops_o.sponge.kind == SpongeStart) begin
        phase_q <= HashAbsorbing;
        hash_q  <= ops_o.sponge.hash;
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      failure_was_announced : assert (!fail_i || flag_pending_i);
      no_push_after_fault : assert (push_o == '0 || fault_o == FaultNone);
    end
  end
`endif
endmodule
