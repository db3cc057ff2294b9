// Steps through the program: runs control instructions, and queues the rest for their engines.
//
// An instruction takes three cycles, Read, Check and Execute, and waits in Execute for whatever it
// needs. Its push comes in the cycle after. A taken jump adds Fetch and Latch. A halt, a trap or a
// pause first lets every engine finish, so nothing is written after `finished_o`. It starts when
// `rst_i` falls.
module jali_controller
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,
    input logic serial_i,
    input logic long_program_i,

    output logic           finished_o,        // or it pauses, until `resume_i`
    output state_e         outcome_o,
    output fault_e         fault_o,
    output logic    [12:0] pc_o,
    output logic    [10:0] request_word_o,    // the range of a `receive` or a `send`
    output length_t        request_length_o,
    input  logic           resume_i,

    output logic                fetch_o,
    output logic         [11:0] fetch_address_o,
    input  instruction_t        fetched_i,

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
    Ask,     // for byte memory's port, and then read: a byte a cycle
    Arrive,
    Stream,  // the message passes
    Shift,   // a bit a cycle
    Paused,
    Resume,  // after any of those
    Drain    // for `wait` and `masked_seed`
  } step_e;

  typedef enum logic [2:0] {
    TakeValue,
    TakeRegister,
    TakeLink,
    Add,
    Subtract,
    And,
    Or,
    Xor
  } result_e;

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
  rate_t rate_q;
  logic [6:0] suffix_q;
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
  result_e source_q;
  logic reads_flag_q, loads_q, streams_q, shifts_q, stops_q, pauses_q, computes_q, lasts_q;

  always_ff @(posedge clk_i) begin
    queues_q <= Queues'((5'd1 << engine_of(opcode)) >> 1);
    if (engine_of(opcode) == EngineSampler && phase_q == HashAbsorbing) begin
      queues_q[QueueSponge] <= 1'b1;
    end
    reads_flag_q <= opcode inside {OpBfail, OpBpass, OpClear, OpCmov};
    loads_q <= opcode inside {OpLoad, OpLoadInt};
    streams_q <= opcode == OpAbsorbStream;
    shifts_q <= opcode inside {OpShl, OpShr};
    lasts_q <= opcode inside {OpLoad, OpLoadInt, OpAbsorbStream, OpShl, OpShr};
    stops_q <= opcode inside {OpHalt, OpReceive, OpSend, OpRewind};
    pauses_q <= opcode inside {OpReceive, OpSend, OpRewind};
    computes_q <= opcode inside {OpSet, OpInc, OpDec, OpMask, OpOr, OpXor, OpLoop, OpCall};
    if (Masking) if (opcode inside {OpWait, OpMaskedSeed}) lasts_q <= 1'b1;

    unique case (opcode)
      OpLoop, OpShl, OpShr: source_q <= TakeRegister;
      OpCall: source_q <= TakeLink;
      OpInc: source_q <= Add;
      OpDec: source_q <= Subtract;
      OpMask: source_q <= And;
      OpOr: source_q <= Or;
      OpXor: source_q <= Xor;
      default: source_q <= TakeValue;
    endcase
  end

  // ---- Check: what Execute will do. While that waits, all of it is worked out again.

  jali_inspector u_inspector (
      .clk_i,
      .instruction_i(instruction_q),
      .traits_i(traits),
      .operands_i(operands),
      .slot_out_of_range_i(slot_out_of_range),
      .past_program_i(long_program_i ? pc_o[12] : pc_o[9]),
      .long_program_i,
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
      .rate_i(rate_q),
      .suffix_i(suffix_q),
      .phase_i(phase_q),
      .streamed_i(streamed_q),
      .flag_i(flag_q),
      .ops_o(ops)
  );

  logic idle, go_q, jumps_q, flag_was_pending_q, moves_nothing_q;
  coef_t result;
  modulus_e chosen_q;

  assign idle = &empty_i;

  always_ff @(posedge clk_i) begin
    ops_o <= ops;
    moves_nothing_q <= opcode inside {OpReceive, OpSend} && operands.length == '0;
    // Arithmetic reports a failure after it has retired.
    flag_was_pending_q <= flag_pending_i;
    go_q <= !rst_i && (step_q == Check || (step_q == Execute && !go_q)) && !stops_q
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
  end

  always_comb begin
    unique case (source_q)
      TakeRegister: result = operands.rd;
      TakeLink: result = coef_t'(13'(pc_o + 1'b1));
      Add: result = operands.rd + operands.x;
      Subtract: result = operands.rd - operands.x;
      And: result = operands.rd & operands.x;
      Or: result = operands.rd | operands.x;
      Xor: result = operands.rd ^ operands.x;
      default: result = operands.x;
    endcase
  end

  // ---- Execute

  logic executes, jumps, advances, clears, drained, pauses;
  logic [Queues-1:0] pushes;
  logic [11:0] target;
  logic [4:0] places_q;
  logic [1:0] bytes_left_q;  // to ask for
  logic [2:1] arrived_q;

  assign executes = go_q && faults == '0;
  assign jumps = executes && jumps_q;
  assign advances = step_q == Resume || (executes && !jumps_q && !lasts_q);
  assign drained = step_q == Execute && (stops_q || faults != '0) && idle;
  assign pauses = pauses_q && faults == '0;
  assign pushes = executes ? queues_q : '0;
  assign clears = executes && opcode == OpClear;
  assign writes_register = (executes && computes_q) || (step_q == Resume && (loads_q || shifts_q));
  assign target = opcode == OpRet ? 12'(operands.rd) : 12'(operands.y);
  assign request_word_o = ops_o.codec.address[13:3];
  assign request_length_o = ops_o.codec.length;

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
    load_o <= step_q == Await ? !conflicts_i : load_o && !(load_allowed_i && bytes_left_q == 2'd1);
    arrived_q <= {arrived_q[1], load_o && load_allowed_i};
    finished_o <= drained && !finished_o && !(pauses && moves_nothing_q);
    unique case (opcode)
      OpReceive: outcome_o <= StateWantsInput;
      OpSend: outcome_o <= StateHasOutput;
      OpRewind: outcome_o <= StateWantsMessage;
      default: outcome_o <= instruction_q.x[0] ? StateInvalid : StateOk;
    endcase
    if (faults != '0) outcome_o <= StateFault;
    fault_o <= FaultNone;
    for (int code = 7; code > 0; code--) if (faults[code]) fault_o <= fault_e'(code);

    unique case (step_q)
      Fetch: step_q <= Latch;
      Read: step_q <= Check;
      Check: step_q <= Execute;
      Execute: begin
        if (drained && pauses) step_q <= moves_nothing_q ? Resume : Paused;
        else if (executes && shifts_q) step_q <= operands.x[4:0] == '0 ? Resume : Shift;
        else if (executes) step_q <= jumps_q ? Fetch : loads_q ? Probe : streams_q ? Stream : Read;
      end
      Probe: step_q <= Await;
      Await: if (!conflicts_i) step_q <= Ask;
      Ask: if (!load_o) step_q <= Arrive;
      Arrive: step_q <= Resume;
      Stream: if (empty_i[QueueSponge] && !push_o[QueueSponge]) step_q <= Resume;
      Shift: if (places_q == 5'd1) step_q <= Resume;
      Paused: if (resume_i) step_q <= Resume;
      default: step_q <= Read;
    endcase
    if (Masking) begin
      if (executes && opcode inside {OpWait, OpMaskedSeed}) step_q <= Drain;
      if (step_q == Drain) step_q <= idle && push_o == '0 ? Resume : Drain;
    end

    if (rst_i) begin
      step_q  <= Fetch;
      fetch_o <= 1'b1;
      {pc_o, fetch_address_o, push_o, clear_o, load_o, arrived_q, finished_o} <= '0;
      // A wipe has an empty instruction name each register in turn.
      instruction_q <= '0;
      if (wipe_i) instruction_q.rd <= instruction_q.rd + 1'b1;
    end
  end

  // ---- Results. A load takes its most significant byte first.

  address_t load_address_q;
  logic [2:0] byte_q;
  logic [15:0] loaded_q;
  logic big, odd_q, leftwards_q;

  assign big = instruction_q.flags[FlagBig];
  assign load_word_o = load_address_q[13:3];

  always_ff @(posedge clk_i) begin
    if (step_q != Ask) begin
      bytes_left_q <= operands.length[1:0];
      load_address_q <= address_t'(operands.x) + (big ? '0 : address_t'(2'(bytes_left_q - 1'b1)));
    end else if (load_allowed_i) begin
      bytes_left_q <= bytes_left_q - 1'b1;
      load_address_q <= load_address_q + (big ? 14'd1 : '1);
    end
    byte_q <= load_address_q[2:0];
    {loaded_q, odd_q} <= {load_data_i[16*byte_q[2:1]+:16], byte_q[0]};

    leftwards_q <= opcode == OpShl;
    places_q <= step_q == Shift ? places_q - 1'b1 : operands.x[4:0];

    if (arrived_q[2]) result_q <= {result_q[15:0], loaded_q[8*odd_q+:8]};
    else if (step_q == Shift) result_q <= leftwards_q ? result_q << 1 : result_q >> 1;
    else if (step_q != Ask) result_q <= loads_q ? '0 : result;
  end

  // ---- State that later instructions depend on

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      modulus_q <= ModDilithium;
      phase_q <= HashNone;
      {rate_q, suffix_q, flag_q, streamed_q} <= '0;
    end else begin
      flag_q <= fail_i || (flag_q && !clears);
      if (step_q inside {Stream, Paused}) streamed_q <= opcode != OpRewind;
      if (executes && opcode == OpModulus) modulus_q <= chosen_q;
      if (pushes[QueueSampler]) begin
        phase_q <= HashSqueezing;
      end else if (pushes[QueueSponge] && ops_o.sponge.kind == SpongeStart) begin
        phase_q <= HashAbsorbing;
        {rate_q, suffix_q} <= {ops_o.sponge.rate, ops_o.sponge.value[6:0]};
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      flag_is_settled : assert (!(fail_i && go_q && reads_flag_q));
      resume_when_paused : assert (!resume_i || step_q == Paused);
      finish_when_idle : assert (!finished_o || idle);
    end
  end
`endif
endmodule
