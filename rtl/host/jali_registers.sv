// The registers and the two memory windows of docs/reference/registers.md.
//
// While a run, a transfer or a wipe is under way, the windows are shut, and the only writes
// accepted are an abort and those to the interrupt and message registers. An access that is refused
// changes nothing.
module jali_registers
  import jali_isa_pkg::*;
  import jali_pkg::*;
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

    output logic          running_o,
    output logic          serial_o,
    output logic   [31:0] message_length_o,
    input  logic          finished_i,
    input  state_e        outcome_i,
    input  fault_e        fault_i,
    input  logic   [ 9:0] pc_i,
    output logic          irq_o,
    output wipe_t         wipe_o,

    output logic [1:0] message_write_o,
    input  logic       message_waiting_i,

    output logic           load_o,
    output logic           store_o,
    output logic           abort_o,
    output logic    [10:0] transfer_word_o,
    output length_t        transfer_length_o,
    input  logic           transferring_i,

    output logic          [ 15:0] program_strobe_o,
    output logic                  program_read_o,
    input  logic          [127:0] program_data_i,
    output byte_request_t         bytes_o,
    input  logic          [ 63:0] bytes_i
);
  function automatic logic in_program(logic [15:0] address);
    return (address & ~(ProgramWindowSize - 1'b1)) == ProgramWindow;
  endfunction

  function automatic logic in_bytes(logic [15:0] address);
    return (address & ~(BytesWindowSize - 1'b1)) == BytesWindow;
  endfunction

  function automatic logic in_window(logic [15:0] address);
    return in_program(address) || in_bytes(address);
  endfunction

  state_e state_q;
  fault_e fault_q;
  logic [9:0] fault_pc_q;
  logic [31:0] cycles_q;
  logic irq_enable_q, irq_pending_q, transfer_fits_q, busy;

  assign busy  = running_o || transferring_i || wipe_o.active;
  assign irq_o = irq_enable_q && irq_pending_q;

  // ---- Writes

  logic acceptable, writes, commands, runs, wipes;
  command_e command;

  assign command = command_e'(write_data_i[2:0]);

  always_comb begin
    unique case (write_address_i)
      RegCommand: begin
        unique case (command)
          CommandRun, CommandRunSerial, CommandWipe: acceptable = !busy;
          CommandLoad, CommandStore: acceptable = !busy && transfer_fits_q;
          default: acceptable = command == CommandAbort;
        endcase
        acceptable &= write_data_i[31:3] == '0;
      end
      RegIrqEnable, RegIrqPending: acceptable = 1'b1;
      RegMessageLength: acceptable = !busy;
      RegMessageLow, RegMessageHigh: acceptable = !message_waiting_i;
      RegTransferAddress: acceptable = !busy && (write_data_i & ~(ByteMemory - 8)) == '0;
      RegTransferLength: acceptable = !busy && write_data_i[31:15] == '0;
      default: acceptable = 1'b0;
    endcase
    acceptable &= &write_strobe_i;
  end

  assign write_error_o = !acceptable && (busy || !in_window(write_address_i));
  assign writes = write_i && acceptable;
  assign commands = writes && write_address_i == RegCommand;
  assign runs = commands && command inside {CommandRun, CommandRunSerial};
  assign wipes = commands && command == CommandWipe;
  assign load_o = commands && command == CommandLoad;
  assign store_o = commands && command == CommandStore;
  assign abort_o = commands && command == CommandAbort;
  // Not from `writes`, as each enables 32 flip-flops.
  assign message_write_o = {2{write_i && &write_strobe_i && !message_waiting_i}}
      & {write_address_i == RegMessageHigh, write_address_i == RegMessageLow};

  always_ff @(posedge clk_i) begin
    if (runs || wipes) serial_o <= command == CommandRunSerial;
    // Two writes are at least two cycles apart, so this is current when a command needs it.
    transfer_fits_q <= transfer_length_o != '0
        && 16'({transfer_word_o, 3'd0}) + 16'(transfer_length_o) <= 16'(ByteMemory);

    if (writes) begin
      unique case (write_address_i)
        RegIrqEnable: irq_enable_q <= write_data_i[0];
        RegIrqPending: if (write_data_i[0]) irq_pending_q <= 1'b0;
        RegMessageLength: message_length_o <= write_data_i;
        RegTransferAddress: transfer_word_o <= write_data_i[13:3];
        RegTransferLength: transfer_length_o <= length_t'(write_data_i);
        default: ;
      endcase
    end
    if (rst_i || wipe_o.active) {message_length_o, transfer_word_o, transfer_length_o} <= '0;
    if (rst_i) irq_enable_q <= 1'b0;

    if (running_o) cycles_q <= cycles_q + 1'b1;
    if (wipe_o.active) wipe_o.step <= wipe_o.step + 1'b1;
    if (rst_i || runs || wipes) begin
      running_o <= !rst_i && runs;
      wipe_o <= '{active: !rst_i && wipes, step: '0};
      state_q <= rst_i ? StateIdle : runs ? StateRunning : StateWiping;
      {fault_pc_q, cycles_q, irq_pending_q} <= '0;
      fault_q <= FaultNone;
    end else if (running_o && abort_o) begin
      running_o <= 1'b0;
      state_q   <= StateAborted;
    end else if (running_o && finished_i) begin
      running_o <= 1'b0;
      state_q <= outcome_i;
      irq_pending_q <= 1'b1;
      if (outcome_i == StateFault) {fault_q, fault_pc_q} <= {fault_i, pc_i};
    end else if (&wipe_o.step) begin
      wipe_o.active <= 1'b0;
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
      default: begin
        is_register = 1'b0;
        read_data_o = in_bytes(read_address_i) ? bytes_i[32*read_address_i[2]+:32]
                                               : program_data_i[32*read_address_i[3:2]+:32];
      end
    endcase
  end

  assign read_error_o = !is_register && (busy || !in_window(read_address_i));

  // ---- Windows

  assign program_read_o = read_i && !busy && in_program(read_address_i);
  assign program_strobe_o = write_i && !busy && in_program(write_address_i)
      ? 16'(write_strobe_i) << {write_address_i[3:2], 2'd0} : '0;
  assign bytes_o = '{
          valid: !busy && (write_i || read_i)
              && in_bytes(write_i ? write_address_i : read_address_i),
          word: write_i ? write_address_i[13:3] : read_address_i[13:3],
          strobe: write_i ? 8'(write_strobe_i) << {write_address_i[2], 2'd0} : '0,
          data: {2{write_data_i}}
      };

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      one_job_at_a_time : assert ($onehot0({running_o, transferring_i, wipe_o.active}));
      writes_are_apart : assert (!(write_i && $past(write_i)));
    end
  end
`endif
endmodule
