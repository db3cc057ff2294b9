// Stands for jali_core in the proof of the ports. Its outputs are free, except that byte memory's
// data stays until the next request.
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

  always_ff @(posedge clk_i) begin
    if ((running_i && !paused_i) || wipe_i.active || host_bytes_i.valid) host_bytes_o <= any_word;
  end
endmodule
