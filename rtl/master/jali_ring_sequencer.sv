// Takes a job through its steps, by the accesses that a host would make to the core's registers.
// docs/integrate/master.md has the layout of a slot.
module jali_ring_sequencer
  import jali_isa_pkg::*;
  import jali_ring_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        waiting_i,  // a job is in the slot
    input  logic [63:8] slot_i,
    input  logic        stop_i,     // stays high until the job has ended
    output logic        ended_o,
    output logic        raw_o,      // it is a `send` or a `receive`
    output logic        owns_core_o,

    // The address and data follow the request by a cycle.
    output logic        request_o,
    output logic        request_writes_o,
    output logic [ 7:0] request_address_o,
    output logic [31:0] request_data_o,
    input  logic        answered_i,
    input  logic        refused_i,
    input  logic [31:0] answer_i,

    output logic        start_o,
    output logic        writes_o,
    output logic [63:0] address_o,
    output logic [31:0] length_o,
    output logic        cancel_o,
    input  logic        moving_i,
    input  logic        failed_i,

    output logic        fetching_o,
    input  logic        word_valid_i,
    input  logic [63:0] word_i,
    output logic        reporting_o,
    output logic [63:0] result_o
);
  localparam int unsigned ResultOffset = RingSteps * RingStepBytes;
  localparam int unsigned TagBits = $clog2(RingTags);
  localparam logic [7:0] KnownFlags = 8'((RingTags - 1) << RingTagShift | 1 << StepFlagSerial
      | 1 << StepFlagKeep | 1 << StepFlagIfAbsent);

  typedef enum logic [4:0] {
    Idle,
    Fetch,
    Read,
    Check,
    Begin,
    Move,
    Drain,
    Report,
    Reporting,
    // Each of these writes a register.
    SetBase = 5'd16,
    SetProgramLength,
    SetAddress,
    SetLength,
    SetMessageLength,
    Command,
    Abort,
    Wipe,
    Acknowledge = 5'd24,
    // Each of these reads one.
    Poll = 5'd25,
    ReadCycles,
    ReadCause,
    ReadPc,
    AwaitWipe
  } phase_e;

  typedef struct packed {
    logic [15:0] target;
    logic [7:0]  flags;
    logic [4:0]  reserved;
    step_e       kind;
    logic [31:0] length;
  } step_t;

  logic [63:0] words[RingSlotBytes/8];
  logic [63:0] word;
  logic [4:0] filled_q;
  logic [3:0] index_q;
  phase_e phase_q, conclusion;
  step_t step_q;
  job_status_e status_q;
  state_e state;
  logic [RingTags-1:0] loaded_q;
  logic [TagBits-1:0] tag;
  logic [31:0] cycles_q;
  logic [15:0] fault_pc_q;
  logic [7:0] fault_cause_q;
  logic legal_q, moves_q, has_program_q, has_run_q, keep_q, in_order, is_raw, in_step;

  // A step's first word is its address, and its second the rest.
  assign word = words[{index_q, phase_q == Read}];
  assign tag = step_q.flags[RingTagShift+:TagBits];
  assign is_raw = step_q.kind inside {StepSend, StepReceive};
  assign state = state_e'(answer_i[$bits(state_e)-1:0]);
  assign conclusion = keep_q ? Acknowledge : Wipe;

  always_comb begin
    unique case (step_q.kind)
      StepProgram: in_order = step_q.length[3:0] == '0;
      StepInput, StepEnd: in_order = 1'b1;
      StepRun: in_order = has_program_q;
      StepOutput: in_order = has_run_q;
      default: in_order = is_raw && index_q == '0;
    endcase
  end

  // ---- Memory

  assign in_step = phase_q == Begin;
  assign fetching_o = phase_q == Fetch;
  assign reporting_o = phase_q == Reporting;
  assign ended_o = reporting_o && !moving_i;
  assign start_o = in_step ? legal_q && moves_q : phase_q == Idle ? waiting_i : phase_q == Report;
  assign writes_o = in_step ? step_q.kind inside {StepOutput, StepReceive} : phase_q == Report;
  assign address_o = in_step ? word : {slot_i, phase_q == Report ? 8'(ResultOffset) : 8'd0};
  assign length_o = in_step ? step_q.length : phase_q == Report ? 32'd8 : ResultOffset;
  // A program need not take its whole message.
  assign cancel_o = phase_q == Drain || (phase_q == Move && (stop_i || step_q.kind == StepRun));
  assign result_o = {
    cycles_q, fault_pc_q, status_q == JobFault ? fault_cause_q : 8'(index_q), 8'(status_q)
  };

  always_ff @(posedge clk_i) begin
    if (fetching_o && word_valid_i) words[filled_q] <= word_i;
    filled_q <= fetching_o ? filled_q + 5'(word_valid_i) : '0;
  end

  // ---- The core's registers

  assign request_o = phase_q >= SetBase;
  assign request_writes_o = phase_q < Poll;

  function automatic logic [39:0] access(logic [15:0] address, logic [31:0] data = '0);
    return 40'({address, data});
  endfunction

  command_e command;

  always_comb begin
    unique case (step_q.kind)
      StepProgram: command = CommandLoadProgram;
      StepInput: command = CommandLoad;
      StepOutput: command = CommandStore;
      default: command = step_q.flags[StepFlagSerial] ? CommandRunSerial : CommandRun;
    endcase
  end

  logic [39:0] request_q;
  assign {request_address_o, request_data_o} = request_q;

  always_ff @(posedge clk_i) begin
    unique case (phase_q)
      SetBase: request_q <= access(RegProgramBase, 32'(step_q.target));
      SetProgramLength: request_q <= access(RegProgramLength, step_q.length >> 4);
      SetAddress:
      request_q <= access(RegTransferAddress, step_q.kind == StepProgram ? '0 : 32'(step_q.target));
      SetLength: request_q <= access(RegTransferLength, step_q.length);
      SetMessageLength: request_q <= access(RegMessageLength, step_q.length);
      Command: request_q <= access(RegCommand, 32'(command));
      Abort: request_q <= access(RegCommand, 32'(CommandAbort));
      Wipe: request_q <= access(RegCommand, 32'(CommandWipe));
      Acknowledge: request_q <= access(RegIrqPending, 32'd1);
      ReadCycles: request_q <= access(RegCycles);
      ReadCause: request_q <= access(RegFaultCause);
      ReadPc: request_q <= access(RegFaultPc);
      default: request_q <= access(RegState);
    endcase
  end

  // ---- The job

  always_ff @(posedge clk_i) begin
    if (phase_q == Read) step_q <= word;
    // The last answer before the phase ends is the one that stays.
    if (phase_q == ReadCycles) cycles_q <= answer_i;
    if (phase_q == ReadCause) fault_cause_q <= answer_i[7:0];
    if (phase_q == ReadPc) fault_pc_q <= answer_i[15:0];
    owns_core_o <= request_o || (owns_core_o && phase_q != Report);

    if (!request_o || answered_i) begin
      unique case (phase_q)
        Idle: begin
          {index_q, has_program_q, has_run_q, keep_q, raw_o, cycles_q, fault_pc_q} <= '0;
          status_q <= JobNone;
          if (waiting_i) phase_q <= Fetch;
        end
        Fetch: begin
          if (!moving_i) {phase_q, status_q} <= failed_i ? {Abort, JobFetchError} : {Read, JobNone};
        end
        Read: phase_q <= Check;
        Check: begin
          legal_q <= index_q != 4'(RingSteps) && in_order && step_q.reserved == '0
              && (step_q.flags & ~KnownFlags) == '0;
          moves_q <= step_q.length != '0 && step_q.kind != StepEnd
              && !(step_q.kind == StepProgram && step_q.flags[StepFlagIfAbsent] && loaded_q[tag]);
          phase_q <= Begin;
        end
        Begin: begin
          if (!legal_q) begin
            {phase_q, status_q} <= {Abort, JobMalformed};
          end else begin
            keep_q <= keep_q || step_q.flags[StepFlagKeep];
            raw_o  <= is_raw;
            unique case (step_q.kind)
              StepProgram: {phase_q, has_program_q} <= {SetBase, 1'b1};
              StepRun: {phase_q, has_run_q} <= {SetMessageLength, 1'b1};
              StepEnd: {phase_q, status_q} <= {Move, has_run_q ? JobOk : JobDone};
              default: phase_q <= moves_q && !is_raw ? SetAddress : Move;
            endcase
          end
        end
        SetBase: phase_q <= SetProgramLength;
        SetProgramLength: phase_q <= moves_q ? SetAddress : Move;
        SetAddress: phase_q <= SetLength;
        SetLength, SetMessageLength: phase_q <= Command;
        Command: phase_q <= step_q.kind == StepRun ? Poll : Move;
        Poll: begin
          phase_q <= state != StateRunning ? ReadCycles : failed_i || stop_i ? Move : Poll;
          unique case (state)
            StateRunning, StateOk: ;
            StateInvalid: status_q <= JobInvalid;
            StateFault: status_q <= JobFault;
            default: status_q <= JobPaused;
          endcase
        end
        ReadCycles: phase_q <= status_q == JobFault ? ReadCause : Move;
        ReadCause: phase_q <= ReadPc;
        ReadPc: phase_q <= Move;
        Move: begin
          if (moving_i) begin
            phase_q <= Move;
          end else if (failed_i || stop_i) begin
            status_q <= !failed_i ? JobStopped
                : step_q.kind inside {StepOutput, StepReceive} ? JobWriteError : JobReadError;
            phase_q <= raw_o ? Report : Abort;
          end else if (raw_o) begin
            {phase_q, status_q} <= {Report, JobDone};
          end else if (status_q != JobNone) begin
            phase_q <= status_q == JobPaused ? Abort : conclusion;
          end else begin
            if (step_q.kind == StepProgram) loaded_q[tag] <= 1'b1;
            {phase_q, index_q} <= {Read, index_q + 1'b1};
          end
        end
        Abort: phase_q <= Drain;
        Drain: if (!moving_i) phase_q <= Wipe;
        // It is refused during a wipe that the host began.
        Wipe: if (!refused_i) phase_q <= AwaitWipe;
        AwaitWipe: if (state == StateWiped) phase_q <= Acknowledge;
        Acknowledge: begin
          // Later jobs may count on programs that this one did not get to load.
          if (!(status_q inside {JobOk, JobDone})) loaded_q <= '0;
          phase_q <= Report;
        end
        Report: phase_q <= Reporting;
        default: if (!moving_i) phase_q <= Idle;
      endcase
      if (answered_i && refused_i && phase_q < Abort) {phase_q, status_q} <= {Abort, JobMalformed};
    end

    if (rst_i) begin
      phase_q <= Idle;
      {loaded_q, owns_core_o} <= '0;
    end
  end

`ifndef SYNTHESIS
  logic ends_wipe;
  assign ends_wipe = phase_q == AwaitWipe && answered_i && state == StateWiped;
`endif
endmodule
