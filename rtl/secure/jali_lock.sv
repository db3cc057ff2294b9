// Stands between the bus and the registers, and once locked passes only what keeps the key inside.
//
// Byte memory is then, from 0 up: the key; the inputs, which the host can write between runs; the
// results, which it can read after a good halt; and working memory. The lock starts a wipe of its
// own after a reset, when it is set, and when a locked run ends in any other way.
module jali_lock
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic alert_i,

    input  logic        write_i,
    input  logic [15:0] write_address_i,
    input  logic [31:0] write_data_i,
    input  logic [ 3:0] write_strobe_i,
    output logic        write_error_o,
    input  logic        read_i,
    input  logic [15:0] read_address_i,
    output logic        read_error_o,
    output logic [31:0] read_data_o,
    output logic        irq_o,

    // The same, for the registers.
    output logic        write_o,
    input  logic        write_error_i,
    output logic        read_o,
    input  logic        read_error_i,
    input  logic [31:0] read_data_i,
    input  logic        irq_i,

    input logic           running_i,
    input logic           finished_i,
    input state_e         outcome_i,
    input logic           abort_i,
    input logic           transferring_i,
    input logic    [10:0] transfer_word_i,
    input length_t        transfer_length_i,
    input logic    [24:0] program_i,          // its base and its length, which is never 0

    input  logic        wiping_i,
    input  logic        wipe_ends_i,
    output logic        own_wipe_o,   // from its cause to its end
    output logic        owes_wipe_o,  // starts it a cycle later, once the engines are in reset
    output logic [11:0] key_words_o
);
  localparam int unsigned Marks = 4;
  typedef logic [11:0] bound_t;  // in words

  bound_t start_q, results_q, end_q;
  logic [Marks-1:0][24:0] marks_q;
  logic locked_q, good_q, due_q, irq_enable_q;

  assign key_words_o = locked_q ? start_q : '0;
  assign irq_o = !own_wipe_o && (irq_i || (alert_i && irq_enable_q));

  // ---- What a command would do. Two writes are at least two cycles apart, so these are current.

  logic [12:0] transfer_end;
  logic is_marked_q, loads_inputs_q, stores_results_q, in_order_q;

  assign transfer_end = 13'(transfer_word_i) + 13'((16'(transfer_length_i) + 16'd7) >> 3);

  always_ff @(posedge clk_i) begin
    is_marked_q <= 1'b0;
    for (int i = 0; i < Marks; i++) if (marks_q[i] == program_i) is_marked_q <= 1'b1;
    loads_inputs_q <= 12'(transfer_word_i) >= start_q && transfer_end <= 13'(results_q);
    stores_results_q <= 12'(transfer_word_i) >= results_q && transfer_end <= 13'(end_q);
    in_order_q <= start_q <= results_q && results_q <= end_q;
  end

  function automatic logic lies_in(logic [10:0] word, bound_t first, bound_t past);
    return 12'(word) >= first && 12'(word) < past;
  endfunction

  // ---- Writes

  command_e command;
  logic is_command, is_bound, marks, locks, is_own, may_change, permitted;

  assign command = command_e'(write_data_i[3:0]);
  assign is_command = write_address_i == RegCommand;
  assign is_bound = write_address_i inside {RegMailboxStart, RegResultsStart, RegMailboxEnd}
      && ((write_data_i & ~(ByteMemory - 8)) == '0 || write_data_i == ByteMemory);
  assign marks = is_command && write_data_i == 32'(CommandMark) && marks_q[Marks-1] == '0;
  assign locks = is_command && write_data_i == 32'(CommandLock) && in_order_q;
  assign may_change = !(locked_q || alert_i || running_i || transferring_i || wiping_i
                        || own_wipe_o);
  assign is_own = (is_bound || marks || locks) && &write_strobe_i && may_change;

  always_comb begin
    if (alert_i) permitted = write_address_i inside {RegIrqEnable, RegIrqPending};
    else if (!locked_q) permitted = 1'b1;
    else if (in_bytes(write_address_i)) begin
      permitted = !running_i && lies_in(write_address_i[13:3], start_q, results_q);
    end else if (is_command) begin
      unique case (command)
        CommandRun, CommandRunSerial: permitted = is_marked_q;
        CommandLoad: permitted = !running_i && loads_inputs_q;
        CommandStore: permitted = good_q && stores_results_q;
        default: permitted = command inside {CommandAbort, CommandWipe, CommandResume};
      endcase
    end else permitted = !in_program(write_address_i);
  end

  assign write_o = write_i && permitted;
  // An alert can come between any two accesses, and a refusal would then abort an Arm.
  assign write_error_o = !alert_i && !is_own && (!permitted || write_error_i);

  logic halts_well, ends_badly, starts_job;

  assign halts_well = running_i && !abort_i && finished_i && outcome_i == StateOk;
  assign ends_badly =
      running_i && (abort_i || (finished_i && outcome_i inside {StateInvalid, StateFault}));
  assign starts_job = write_o && is_command && !write_error_i
      && command inside {CommandRun, CommandRunSerial, CommandWipe};

  always_ff @(posedge clk_i) begin
    {due_q, owes_wipe_o} <= {1'b0, due_q && !rst_i};
    if (wipe_ends_i) own_wipe_o <= 1'b0;
    good_q <= halts_well || (good_q && !starts_job);

    if (write_i && is_own) begin
      if (write_address_i == RegMailboxStart) start_q <= write_data_i[14:3];
      if (write_address_i == RegResultsStart) results_q <= write_data_i[14:3];
      if (write_address_i == RegMailboxEnd) end_q <= write_data_i[14:3];
      if (marks) marks_q <= {marks_q[Marks-2:0], program_i};
      if (locks) locked_q <= 1'b1;
    end
    if (rst_i || (write_i && is_own && locks) || (locked_q && ends_badly)) begin
      {due_q, own_wipe_o, good_q} <= 3'b110;
    end
    if (rst_i) {locked_q, start_q, results_q, end_q, marks_q} <= '0;

    // The registers' own copy is lost when an alert restarts them.
    if (write_i && &write_strobe_i && write_address_i == RegIrqEnable) begin
      irq_enable_q <= write_data_i[0];
    end
    if (rst_i && !alert_i) irq_enable_q <= 1'b0;
  end

  // ---- Reads

  logic is_register, is_shut;

  always_comb begin
    is_register = 1'b1;
    unique case (read_address_i)
      RegMailboxStart: read_data_o = 32'({start_q, 3'd0});
      RegResultsStart: read_data_o = 32'({results_q, 3'd0});
      RegMailboxEnd: read_data_o = 32'({end_q, 3'd0});
      RegLocked: read_data_o = 32'({is_marked_q, locked_q});
      RegVerdict: read_data_o = good_q && !alert_i ? GoodVerdict : '0;
      default: {is_register, read_data_o} = {1'b0, alert_i && is_shut ? '0 : read_data_i};
    endcase
    if (read_address_i == RegState && (alert_i || own_wipe_o)) begin
      read_data_o = alert_i ? 32'(StateAlert) : 32'(StateWiping);
    end
  end

  assign is_shut = in_bytes(read_address_i)
      ? alert_i || (locked_q && !(good_q && lies_in(read_address_i[13:3], results_q, end_q)))
      : in_program(read_address_i) && (alert_i || locked_q);
  assign read_o = read_i && !is_shut;
  assign read_error_o = is_shut ? !alert_i : read_error_i && !is_register;
endmodule
