// The registers and the two memory windows of docs/reference/registers.md.
//
// While a run, a transfer or a wipe is under way, the windows are shut, and the only writes
// accepted are an abort and those to the interrupt and message registers. A paused run opens byte
// memory and the transfers again. An access that is refused changes nothing.
module jali_registers
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        write_i,
    input  logic [15:0] write_address_i,
    input  logic [31:0] write_data_i,
    input  logic [ 3:0] write_strobe_i,
    output logic        write_error_o,
    input  logic        read_i,
    input  logic [15:0] read_address_i,
    output logic        read_error_o,
    output logic [31:0] read_data_o,

    output logic             running_o,
    output logic             serial_o,
    output logic             paused_o,
    output logic             resume_o,
    output logic      [31:0] message_length_o,
    input  progress_t        progress_i,
    output logic             irq_o,

    output logic wipe_o,
    input  logic wiping_i,
    input  logic wipe_ends_i,

    output logic [1:0] message_write_o,
    input  logic       message_waiting_i,

    output logic           load_o,
    output logic           store_o,
    output logic           to_program_o,
    output logic           abort_o,
    output logic    [10:0] transfer_word_o,
    output length_t        transfer_length_o,
    input  logic           transferring_i,

    output logic          [ 11:0] program_base_o,
    output logic          [ 12:0] program_length_o,
    output logic                  long_program_o,
    output logic                  clear_sum_o,
    input  logic          [ 31:0] program_sum_i,
    output logic                  program_write_o,   // with the strobe and data of `bytes_o`
    output logic                  program_read_o,
    input  logic          [127:0] program_data_i,
    output byte_request_t         bytes_o,
    input  logic          [ 63:0] bytes_i
);
  localparam int unsigned Words = jali_build_pkg::ProgramWords;
  localparam logic [12:0] WindowWords = 13'(ProgramWindowSize >> 4);

  state_e state_q;
  fault_e fault_q;
  logic [12:0] fault_pc_q;
  logic [31:0] cycles_q;
  logic [1:0] irq_enable_q;
  logic irq_pending_q, transfer_fits_q, busy, bytes_busy;

  assign busy = running_o || transferring_i || wiping_i;
  assign bytes_busy = (running_o && !paused_o) || transferring_i || wiping_i;
  assign irq_o = irq_enable_q[0] && irq_pending_q;

  function automatic logic is_open(logic [15:0] address);
    return (in_program(address) && !busy) || (in_bytes(address) && !bytes_busy);
  endfunction

  // ---- Writes

  logic obeys, acceptable, writes, commands, runs, resumes, pauses, asks_for_range;
  logic sets_message_length;
  command_e command;

  assign command = command_e'(write_data_i[3:0]);

  always_comb begin
    unique case (command)
      CommandRun, CommandRunSerial, CommandWipe: obeys = !busy;
      CommandLoad, CommandStore: obeys = !bytes_busy && transfer_fits_q;
      CommandLoadProgram: obeys = !busy && transfer_fits_q;
      CommandResume: obeys = paused_o && !transferring_i;
      default: obeys = command == CommandAbort;
    endcase
    obeys &= write_data_i[31:4] == '0;

    unique case (write_address_i)
      RegCommand: acceptable = obeys;
      RegIrqEnable, RegIrqPending: acceptable = 1'b1;
      RegMessageLength: acceptable = !bytes_busy;
      RegMessageLow, RegMessageHigh: acceptable = !message_waiting_i;
      RegTransferAddress: acceptable = !bytes_busy && (write_data_i & ~(ByteMemory - 8)) == '0;
      RegTransferLength: acceptable = !bytes_busy && write_data_i[31:15] == '0;
      RegProgramBase: acceptable = !busy && (write_data_i & ~(Words - 1)) == '0;
      RegProgramLength: begin
        acceptable = !busy && (write_data_i & ~(2 * Words - 1)) == '0
            && write_data_i[$clog2(Words)] == (write_data_i[$clog2(Words)-1:0] == '0);
      end
      default: acceptable = 1'b0;
    endcase
    acceptable &= &write_strobe_i;
  end

  function automatic logic writes_to(logic [15:0] register);
    return write_i && &write_strobe_i && write_address_i == register;
  endfunction

  assign write_error_o = !acceptable && !is_open(write_address_i);
  assign writes = write_i && acceptable;
  assign commands = writes_to(RegCommand) && obeys;
  assign runs = commands && command inside {CommandRun, CommandRunSerial};
  assign resumes = commands && command == CommandResume;
  assign wipe_o = commands && command == CommandWipe;
  assign load_o = commands && command inside {CommandLoad, CommandLoadProgram};
  assign to_program_o = command == CommandLoadProgram;
  assign store_o = commands && command == CommandStore;
  // Not from `writes` or `commands`, which are slow: each of these reaches dozens of flip-flops.
  assign abort_o = writes_to(RegCommand) && write_data_i == 32'(CommandAbort);
  assign message_write_o =
      message_waiting_i ? '0 : {writes_to(RegMessageHigh), writes_to(RegMessageLow)};
  assign sets_message_length = writes_to(RegMessageLength) && !bytes_busy;

  logic finishes;
  state_e outcome;

  assign finishes = running_o && progress_i.finished;
  assign outcome = progress_i.outcome;
  assign pauses = outcome inside {StateWantsInput, StateHasOutput, StateWantsMessage};
  assign asks_for_range = finishes && outcome inside {StateWantsInput, StateHasOutput};

  always_ff @(posedge clk_i) begin
    resume_o <= resumes;
    clear_sum_o <= rst_i || (writes && write_address_i == RegProgramLength);
    // Two writes are at least two cycles apart, so these are current when a command needs them.
    long_program_o <= program_length_o > WindowWords;
    transfer_fits_q <= asks_for_range || (transfer_length_o != '0
        && 16'({transfer_word_o, 3'd0}) + 16'(transfer_length_o) <= 16'(ByteMemory));

    if (writes) begin
      unique case (write_address_i)
        RegIrqEnable: irq_enable_q <= write_data_i[1:0];
        RegIrqPending: if (write_data_i[0]) irq_pending_q <= 1'b0;
        RegTransferAddress: transfer_word_o <= write_data_i[13:3];
        RegTransferLength: transfer_length_o <= length_t'(write_data_i);
        RegProgramBase: program_base_o <= 12'(write_data_i & (Words - 1));
        RegProgramLength: program_length_o <= 13'(write_data_i & (2 * Words - 1));
        default: ;
      endcase
    end
    if (sets_message_length) message_length_o <= write_data_i;
    if (asks_for_range) begin
      {transfer_word_o, transfer_length_o} <= {progress_i.request_word, progress_i.request_length};
    end
    if (rst_i || wiping_i) {message_length_o, transfer_word_o, transfer_length_o} <= '0;
    // A driver that knows neither register starts with an abort.
    if (rst_i || abort_o) {program_base_o, program_length_o} <= {12'd0, WindowWords};
    if (rst_i) irq_enable_q <= '0;

    if (running_o) cycles_q <= cycles_q + 1'b1;
    if (rst_i || runs || wipe_o) begin
      running_o <= !rst_i && runs;
      serial_o <= !rst_i && command == CommandRunSerial;
      state_q <= rst_i ? StateIdle : runs ? StateRunning : StateWiping;
      {paused_o, fault_pc_q, cycles_q, irq_pending_q} <= '0;
      fault_q <= FaultNone;
    end else if (running_o && abort_o) begin
      {running_o, paused_o} <= '0;
      state_q <= StateAborted;
    end else if (resumes) begin
      {paused_o, irq_pending_q} <= '0;
      state_q <= StateRunning;
    end else if (finishes) begin
      {running_o, paused_o} <= {2{pauses}};
      state_q <= outcome;
      irq_pending_q <= 1'b1;
      if (outcome == StateFault) {fault_q, fault_pc_q} <= {progress_i.fault, progress_i.pc};
    end else if (wipe_ends_i) begin
      state_q <= StateWiped;
      irq_pending_q <= 1'b1;
    end
  end

  // ---- Reads

  logic is_register;

  always_comb begin
    is_register = 1'b1;
    unique case (read_address_i)
      RegIdentity: read_data_o = Identity;
      RegIsaVersion: read_data_o = IsaVersion;
      RegState: read_data_o = 32'(state_q);
      RegFaultCause: read_data_o = 32'(fault_q);
      RegFaultPc: read_data_o = 32'(fault_pc_q);
      RegCycles: read_data_o = cycles_q;
      RegIrqEnable: read_data_o = 32'(irq_enable_q);
      RegIrqPending: read_data_o = 32'(irq_pending_q);
      RegMessageLength: read_data_o = message_length_o;
      RegTransferAddress: read_data_o = 32'({transfer_word_o, 3'd0});
      RegTransferLength: read_data_o = 32'(transfer_length_o);
      RegTransferring: read_data_o = 32'(transferring_i);
      RegMessageWaiting: read_data_o = 32'(message_waiting_i);
      RegFeatures: read_data_o = jali_build_pkg::Features;
      RegBuild: read_data_o = jali_build_pkg::BuildId;
      RegProgramWords: read_data_o = Words;
      RegProgramBase: read_data_o = 32'(program_base_o);
      RegProgramLength: read_data_o = 32'(program_length_o);
      RegProgramSum: read_data_o = program_sum_i;
      default: begin
        is_register = 1'b0;
        read_data_o = in_bytes(read_address_i) ? bytes_i[32*read_address_i[2]+:32]
                                               : program_data_i[32*read_address_i[3:2]+:32];
      end
    endcase
  end

  assign read_error_o = !is_register && !is_open(read_address_i);

  // ---- Windows

  assign program_read_o = read_i && !busy && in_program(read_address_i);
  assign program_write_o = write_i && !busy && in_program(write_address_i);
  assign bytes_o = '{
          valid: !bytes_busy && (write_i || read_i)
              && in_bytes(write_i ? write_address_i : read_address_i),
          word: write_i ? write_address_i[13:3] : read_address_i[13:3],
          strobe: write_i ? 8'(write_strobe_i) << {write_address_i[2], 2'd0} : '0,
          data: {2{write_data_i}}
      };

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      one_job_at_a_time : assert ($onehot0({running_o && !paused_o, transferring_i, wiping_i}));
      pause_is_part_of_run : assert (!paused_o || (running_o && !finishes));
      writes_are_apart : assert (!(write_i && $past(write_i)));
    end
  end
`endif
endmodule
