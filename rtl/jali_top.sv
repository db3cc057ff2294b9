// Jali, a programmable lattice cryptoprocessor. docs/reference/ports.md tells how to drive it.
//
// One clock, and a synchronous reset that is low for at least two cycles. The ports are flat, and
// named so that Vivado infers the interfaces. No output depends on an input in the same cycle.
module jali_top
  import jali_isa_pkg::*;
  import jali_pkg::*;
#(
    parameter bit ClockGating = 1'b0  // for an ASIC
) (
    input logic aclk,
    input logic aresetn,

    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [15:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [15:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    // A register gives every length, so these two are only there for the DMA engine to connect to.
    /* verilator lint_off UNUSEDSIGNAL */
    input  logic [ 7:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    /* verilator lint_on UNUSEDSIGNAL */

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,

    output logic irq
);
  logic clk_i, rst_i;
  assign clk_i = aclk;
  assign rst_i = !aresetn;

  logic write, write_error, read, read_error;
  logic [15:0] write_address, read_address;
  logic [31:0] write_data, read_data;
  logic [3:0] write_strobe;

  jali_axi_lite u_axi_lite (
      .clk_i,
      .rst_i,
      .awvalid_i(s_axi_awvalid),
      .awready_o(s_axi_awready),
      .awaddr_i(s_axi_awaddr),
      .wvalid_i(s_axi_wvalid),
      .wready_o(s_axi_wready),
      .wdata_i(s_axi_wdata),
      .wstrb_i(s_axi_wstrb),
      .bvalid_o(s_axi_bvalid),
      .bready_i(s_axi_bready),
      .bresp_o(s_axi_bresp),
      .arvalid_i(s_axi_arvalid),
      .arready_o(s_axi_arready),
      .araddr_i(s_axi_araddr),
      .rvalid_o(s_axi_rvalid),
      .rready_i(s_axi_rready),
      .rdata_o(s_axi_rdata),
      .rresp_o(s_axi_rresp),
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data),
      .write_strobe_o(write_strobe),
      .write_error_i(write_error),
      .read_o(read),
      .read_address_o(read_address),
      .read_error_i(read_error),
      .read_data_i(read_data)
  );

  logic running, serial, paused, resume, finished, long_program;
  logic [31:0] message_length;
  state_e outcome;
  fault_e fault;
  logic [12:0] pc;
  logic [10:0] request_word;
  length_t request_length;
  logic start_wipe, wipe_ends;
  wipe_t wipe;
  logic [1:0] message_write;
  logic message_waiting;
  logic load, store, to_program, abort_transfer, transferring;
  logic [10:0] transfer_word;
  length_t transfer_length;
  logic [11:0] program_base;
  logic [12:0] program_length;
  logic [31:0] program_sum;
  logic clear_sum, program_write, program_read;
  instruction_t fetched;
  byte_request_t window_bytes, transfer_bytes;
  logic [63:0] bytes;

  jali_registers u_registers (
      .clk_i,
      .rst_i,
      .write_i(write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .write_strobe_i(write_strobe),
      .write_error_o(write_error),
      .read_i(read),
      .read_address_i(read_address),
      .read_error_o(read_error),
      .read_data_o(read_data),
      .running_o(running),
      .serial_o(serial),
      .paused_o(paused),
      .resume_o(resume),
      .message_length_o(message_length),
      .finished_i(finished),
      .outcome_i(outcome),
      .fault_i(fault),
      .pc_i(pc),
      .request_word_i(request_word),
      .request_length_i(request_length),
      .irq_o(irq),
      .wipe_o(start_wipe),
      .wiping_i(wipe.active),
      .wipe_ends_i(wipe_ends),
      .message_write_o(message_write),
      .message_waiting_i(message_waiting),
      .load_o(load),
      .store_o(store),
      .to_program_o(to_program),
      .abort_o(abort_transfer),
      .transfer_word_o(transfer_word),
      .transfer_length_o(transfer_length),
      .transferring_i(transferring),
      .program_base_o(program_base),
      .program_length_o(program_length),
      .long_program_o(long_program),
      .clear_sum_o(clear_sum),
      .program_sum_i(program_sum),
      .program_write_o(program_write),
      .program_read_o(program_read),
      .program_data_i(fetched),
      .bytes_o(window_bytes),
      .bytes_i(bytes)
  );

  touch_t [Banks+1:0] touches;

  jali_wipe u_wipe (
      .clk_i,
      .rst_i,
      .touches_i(touches),
      .start_i(start_wipe),
      .wipe_o(wipe),
      .ends_o(wipe_ends)
  );

  logic loading, loading_program, absorbing, message_valid, message_ready;
  logic [63:0] message_data;
  assign s_axis_tready = loading || absorbing;
  // Between stores, the memory's output may be a running program's secrets.
  assign m_axis_tdata  = m_axis_tvalid ? bytes : '0;

  jali_message u_message (
      .clk_i,
      .running_i(running && !paused),
      .write_i(message_write),
      .half_i(write_data),
      .waiting_o(message_waiting),
      .stream_valid_i(s_axis_tvalid),
      .stream_data_i(s_axis_tdata),
      .stream_ready_o(absorbing),
      .valid_o(message_valid),
      .data_o(message_data),
      .ready_i(message_ready)
  );

  jali_transfer u_transfer (
      .clk_i,
      .rst_i(rst_i || abort_transfer || wipe.active),
      .load_i(load),
      .store_i(store),
      .program_i(to_program),
      .first_word_i(transfer_word),
      .length_i(transfer_length),
      .busy_o(transferring),
      .in_valid_i(s_axis_tvalid),
      .in_ready_o(loading),
      .in_data_i(s_axis_tdata),
      .out_valid_o(m_axis_tvalid),
      .out_ready_i(m_axis_tready),
      .out_keep_o(m_axis_tkeep),
      .out_last_o(m_axis_tlast),
      .request_o(transfer_bytes),
      .program_o(loading_program)
  );

  // What the host does to the memories, by a transfer or through a window.
  byte_request_t host_bytes;
  logic [15:0] program_strobe;
  logic program_beat;

  always_comb begin
    host_bytes = transferring ? transfer_bytes : window_bytes;
    if (transferring && loading_program) host_bytes.valid = 1'b0;
    program_beat = loading_program && transfer_bytes.valid;
    program_strobe = program_write || program_beat
        ? 16'(host_bytes.strobe) << {host_bytes.word[0], 3'd0} : '0;
  end

  logic fetch;
  logic [11:0] fetch_address;

  jali_program_memory u_program_memory (
      .clk_i,
      .running_i(running),
      .wipe_i(wipe.active),
      .base_i(program_base),
      .length_i(program_length),
      .fetch_i(fetch),
      .fetch_address_i(fetch_address),
      .read_i(program_read),
      .read_address_i(read_address[12:4]),
      .data_o(fetched),
      .write_strobe_i(program_strobe),
      .write_address_i(transferring ? transfer_bytes.word[10:1] : 10'(write_address[12:4])),
      .write_data_i(host_bytes.data),
      .sums_i(program_beat),
      .clear_sum_i(clear_sum),
      .sum_o(program_sum)
  );

  jali_core #(
      .ClockGating(ClockGating)
  ) u_core (
      .clk_i,
      .running_i(running),
      .serial_i(serial),
      .paused_i(paused),
      .wipe_i(wipe),
      .touches_o(touches),
      .finished_o(finished),
      .outcome_o(outcome),
      .fault_o(fault),
      .pc_o(pc),
      .request_word_o(request_word),
      .request_length_o(request_length),
      .resume_i(resume),
      .long_program_i(long_program),
      .fetch_o(fetch),
      .fetch_address_o(fetch_address),
      .fetched_i(fetched),
      .message_length_i(message_length),
      .stream_valid_i(message_valid),
      .stream_data_i(message_data),
      .stream_ready_o(message_ready),
      .host_bytes_i(host_bytes),
      .host_bytes_o(bytes)
  );
endmodule
