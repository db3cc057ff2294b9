// Steps through the program: runs control instructions, and queues the rest for their engines.
//
// An instruction takes three cycles, Read, Check and Execute, and waits in Execute for whatever it
// needs. Its push comes in the cycle after. A taken jump adds Fetch and Latch. A halt or a trap
// first lets every engine finish, so nothing is written after `finished_o`. It starts when `rst_i`
// falls.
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
  typedef enum logic [3:0] {
    Fetch,
    Latch,
    Read,
    Check,
    Execute,
    Probe,   // a load's footprint passes through the scoreboard
    Await,   // earlier writes to its line
    Ask,     // for byte memory's port, and then read
    Arrive,
    Stream,  // the message passes
    Resume   // after either
  } step_e;

  step_e step_q;
`ifndef SYNTHESIS
  instruction_t instruction_q;
`else
  // An initial value stops Yosys from moving the decoders ahead of it, right behind the slow RAM.
  instruction_t instruction_q = '0;
`endif
  opcode_e opcode;
  traits_t traits;
  operands_t operands;
  engine_ops_t ops;
  logic [7:1] faults;
  logic slot_out_of_range, writes_register;
  coef_t result_q;

  modulus_e modulus_q;
  hash_e hash_q;
  hash_phase_e phase_q;
  logic flag_q, streamed_q;

  assign opcode = instruction_q.opcode;

  // ---- Read

  jali_operands u_operands (
      .clk_i,
      .rst_i,
      .wipe_i,
      .instruction_i(instruction_q),
      .traits_o(traits),
      .operands_o(operands),
      .slot_out_of_range_o(slot_out_of_range),
      .write_i(writes_register),
      .value_i(result_q)
  );

  logic [Queues-1:0] queues_q;
  logic reads_flag_q, loads_q, streams_q, halts_q, computes_q;

  always_ff @(posedge clk_i) begin
    queues_q <= Queues'((5'd1 << engine_of(opcode)) >> 1);
    if (engine_of(opcode) == EngineSampler && phase_q == HashAbsorbing) begin
      queues_q[QueueSponge] <= 1'b1;
    end
    reads_flag_q <= opcode inside {OpBfail, OpBpass, OpClear, OpCmov};
    loads_q <= opcode == OpLoad;
    streams_q <= opcode == OpAbsorbStream;
    halts_q <= opcode == OpHalt;
    computes_q <= opcode inside {OpSet, OpInc, OpDec, OpMask, OpLoop, OpCall};
  end

  // ---- Check: what Execute will do. While that waits, all of it is worked out again.

  jali_inspector u_inspector (
      .clk_i,
      .instruction_i(instruction_q),
      .traits_i(traits),
      .operands_i(operands),
      .slot_out_of_range_i(slot_out_of_range),
      .past_program_i(pc_o[9]),
      .modulus_i(modulus_q),
      .phase_i(phase_q),
      .footprint_o,
      .faults_o(faults)
  );

  jali_translator u_translator (
      .instruction_i(instruction_q),
      .traits_i(traits),
      .operands_i(operands),
      .modulus_i(modulus_q),
      .hash_i(hash_q),
      .phase_i(phase_q),
      .streamed_i(streamed_q),
      .flag_i(flag_q),
      .ops_o(ops)
  );

  logic idle, go_q, jumps_q, flag_was_pending_q;
  logic [15:0] loaded_q;
  modulus_e chosen_q;

  assign idle = &empty_i;

  always_ff @(posedge clk_i) begin
    ops_o <= ops;
    loaded_q <= load_data_i[16*operands.x[2:1]+:16];
    // Arithmetic reports a failure after it has retired.
    flag_was_pending_q <= flag_pending_i;
    go_q <= !rst_i && (step_q == Check || (step_q == Execute && !go_q)) && !halts_q
        && (idle || !serial_i) && (queues_q & full_i) == '0
        && !(reads_flag_q && (flag_pending_i || flag_was_pending_q));

    chosen_q <= ModDilithium;
    for (int m = 1; m < 4; m++) if (instruction_q.x == Primes[m]) chosen_q <= modulus_e'(m);

    unique case (opcode)
      OpJump, OpCall, OpRet: jumps_q <= 1'b1;
      OpBeq: jumps_q <= operands.rd == operands.x;
      OpBne: jumps_q <= operands.rd != operands.x;
      OpBlt, OpLoop: jumps_q <= operands.rd < operands.x;
      OpBge: jumps_q <= operands.rd >= operands.x;
      OpBfail: jumps_q <= flag_q;
      OpBpass: jumps_q <= !flag_q;
      default: jumps_q <= 1'b0;
    endcase

    unique case (opcode)
      OpInc: result_q <= operands.rd + operands.x;
      OpDec: result_q <= operands.rd - operands.x;
      OpMask: result_q <= operands.rd & operands.x;
      OpLoop: result_q <= operands.rd;
      OpCall: result_q <= coef_t'(10'(pc_o + 1'b1));
      OpLoad: result_q <= coef_t'(loaded_q[8*operands.x[0]+:8]);
      default: result_q <= operands.x;
    endcase
  end

  // ---- Execute

  logic executes, jumps, advances, clears, finishes, arrived_q;
  logic [Queues-1:0] pushes;
  logic [8:0] target;

  assign executes = go_q && faults == '0;
  assign jumps = executes && jumps_q;
  assign advances = step_q == Resume || (executes && !jumps_q && !loads_q && !streams_q);
  assign finishes = step_q == Execute && (halts_q || faults != '0) && idle;
  assign pushes = executes ? queues_q : '0;
  assign clears = executes && opcode == OpClear;
  assign writes_register = (executes && computes_q) || (step_q == Resume && loads_q);
  assign target = opcode == OpRet ? 9'(operands.rd) : 9'(operands.y);
  assign load_word_o = operands.x[13:3];

  always_ff @(posedge clk_i) begin
    if (step_q == Latch || advances) instruction_q <= fetched_i;

    // The next instruction is fetched while this one is read.
    fetch_o <= jumps || step_q == Latch || advances;
    if (jumps) fetch_address_o <= target;
    else if (step_q == Latch || advances) fetch_address_o <= fetch_address_o + 1'b1;

    if (jumps) pc_o <= {1'b0, target};
    else if (advances) pc_o <= pc_o + 1'b1;

    push_o <= pushes;
    clear_o <= clears;
    load_o <= step_q == Await ? !conflicts_i : load_o && !load_allowed_i;
    arrived_q <= load_o && load_allowed_i;
    finished_o <= finishes && !finished_o;
    outcome_o <= faults != '0 ? StateFault : instruction_q.x[0] ? StateInvalid : StateOk;
    fault_o <= FaultNone;
    for (int code = 7; code > 0; code--) if (faults[code]) fault_o <= fault_e'(code);

    unique case (step_q)
      Fetch: step_q <= Latch;
      Read: step_q <= Check;
      Check: step_q <= Execute;
      Execute: begin
        if (executes) step_q <= jumps_q ? Fetch : loads_q ? Probe : streams_q ? Stream : Read;
      end
      Probe: step_q <= Await;
      Await: if (!conflicts_i) step_q <= Ask;
      Ask: if (arrived_q) step_q <= Arrive;
      Arrive: step_q <= Resume;
      Stream: if (empty_i[QueueSponge] && !push_o[QueueSponge]) step_q <= Resume;
      default: step_q <= Read;
    endcase

    if (rst_i) begin
      step_q  <= Fetch;
      fetch_o <= 1'b1;
      {pc_o, fetch_address_o, push_o, clear_o, load_o, arrived_q, finished_o} <= '0;
      // A wipe has an empty instruction name each register in turn.
      instruction_q <= '0;
      if (wipe_i) instruction_q.rd <= instruction_q.rd + 1'b1;
    end
  end

  // ---- State that later instructions depend on

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      modulus_q <= ModDilithium;
      hash_q <= Sha3Of256;
      phase_q <= HashNone;
      {flag_q, streamed_q} <= '0;
    end else begin
      flag_q <= fail_i || (flag_q && !clears);
      if (step_q == Stream) streamed_q <= 1'b1;
      if (executes && opcode == OpModulus) modulus_q <= chosen_q;
      if (pushes[QueueSampler]) begin
        phase_q <= HashSqueezing;
      end else if (pushes[QueueSponge] && ops_o.sponge.kind == SpongeStart) begin
        phase_q <= HashAbsorbing;
        hash_q  <= ops_o.sponge.hash;
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      flag_is_settled : assert (!(fail_i && go_q && reads_flag_q));
      finish_when_idle : assert (!finished_o || idle);
    end
  end
`endif
endmodule
