// Stands for jali_core in the proof of the ports. Its outputs are free, except that byte memory's
// data stays until the next request, that it does not finish during a pause, and that it asks for
// no empty range.
module jali_core
  import jali_isa_pkg::*;
  import jali_pkg::*;
#(
    parameter bit ClockGating = 1'b0
) (
    input logic clk_i, running_i, serial_i, paused_i, resume_i, long_program_i, stream_valid_i,
    input wipe_t wipe_i,
    input instruction_t fetched_i,
    input logic [31:0] message_length_i,
    input logic [63:0] stream_data_i,
    input byte_request_t host_bytes_i,
    output logic finished_o, fetch_o, stream_ready_o,
    output touch_t [Banks+1:0] touches_o,
    output state_e outcome_o,
    output fault_e fault_o,
    output logic [12:0] pc_o,
    output logic [10:0] request_word_o,
    output length_t request_length_o,
    output logic [11:0] fetch_address_o,
    output logic [63:0] host_bytes_o
);
  logic [63:0] any_word;
  logic any_finish, finish_q;
  length_t any_length, length_q;
  state_e any_outcome;

  // Each use of an undriven signal is free by itself, so those with two uses come from a register.
  always_ff @(posedge clk_i) begin
    {finish_q, length_q} <= {any_finish, any_length};
    outcome_o <= any_outcome;
  end

  assign finished_o = finish_q && !paused_i;
  assign request_length_o = length_q != '0 ? length_q : 15'd1;

  always_ff @(posedge clk_i) begin
    if ((running_i && !paused_i) || wipe_i.active || host_bytes_i.valid) host_bytes_o <= any_word;
  end
endmodule
