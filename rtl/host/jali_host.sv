// The host's side of the core: the ports, the registers, transfers, the message and the wipe.
module jali_host
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
(
    input logic aclk,
    input logic aresetn,
    input logic restart_i,  // resets all but the bus
    input logic alert_i,

    input logic        s_axi_awvalid,
    input logic [15:0] s_axi_awaddr,
    input logic        s_axi_wvalid,
    input logic [31:0] s_axi_wdata,
    input logic [ 3:0] s_axi_wstrb,
    input logic        s_axi_bready,
    input logic        s_axi_arvalid,
    input logic [15:0] s_axi_araddr,
    input logic        s_axi_rready,
    input logic        s_axis_tvalid,
    input logic [63:0] s_axis_tdata,
    input logic        m_axis_tready,

    output pins_t    pins_o,
    output orders_t  orders_o,
    output access_t  access_o,
    input  reports_t reports_i
);
  logic clk_i, rst_i;
  assign clk_i = aclk;
  assign rst_i = !aresetn || restart_i;

  logic awready, wready, bvalid, arready, rvalid;
  logic [1:0] bresp, rresp;
  logic write, write_error, read, read_error;
  logic [15:0] write_address, read_address;
  logic [31:0] write_data, read_data, rdata;
  logic [3:0] write_strobe;

  jali_axi_lite u_axi_lite (
      .clk_i,
      .rst_i(!aresetn),
      .awvalid_i(s_axi_awvalid),
      .awready_o(awready),
      .awaddr_i(s_axi_awaddr),
      .wvalid_i(s_axi_wvalid),
      .wready_o(wready),
      .wdata_i(s_axi_wdata),
      .wstrb_i(s_axi_wstrb),
      .bvalid_o(bvalid),
      .bready_i(s_axi_bready),
      .bresp_o(bresp),
      .arvalid_i(s_axi_arvalid),
      .arready_o(arready),
      .araddr_i(s_axi_araddr),
      .rvalid_o(rvalid),
      .rready_i(s_axi_rready),
      .rdata_o(rdata),
      .rresp_o(rresp),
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

  // ---- The registers, behind the lock if there is one

  logic passed_write, passed_read, register_write_error, register_read_error, register_irq, irq;
  logic [31:0] register_data, message_length;
  logic running, serial, paused, resume, long_program;
  logic asks_wipe, owes_wipe, own_wipe, wipe_ends;
  wipe_t wipe;
  logic [1:0] message_write;
  logic message_waiting;
  logic load, store, to_program, abort, transferring;
  logic [10:0] transfer_word;
  length_t transfer_length;
  logic [11:0] program_base, key_words;
  logic [12:0] program_length;
  logic clear_sum, program_write, program_read;
  byte_request_t window_bytes, transfer_bytes;

  jali_registers u_registers (
      .clk_i,
      .rst_i,
      .write_i(passed_write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .write_strobe_i(write_strobe),
      .write_error_o(register_write_error),
      .read_i(passed_read),
      .read_address_i(read_address),
      .read_error_o(register_read_error),
      .read_data_o(register_data),
      .running_o(running),
      .serial_o(serial),
      .paused_o(paused),
      .resume_o(resume),
      .message_length_o(message_length),
      .progress_i(reports_i.progress),
      .irq_o(register_irq),
      .wipe_o(asks_wipe),
      .wiping_i(wipe.active || own_wipe),
      .wipe_ends_i(wipe_ends && !own_wipe),
      .message_write_o(message_write),
      .message_waiting_i(message_waiting),
      .load_o(load),
      .store_o(store),
      .to_program_o(to_program),
      .abort_o(abort),
      .transfer_word_o(transfer_word),
      .transfer_length_o(transfer_length),
      .transferring_i(transferring),
      .program_base_o(program_base),
      .program_length_o(program_length),
      .long_program_o(long_program),
      .clear_sum_o(clear_sum),
      .program_sum_i(reports_i.program_sum),
      .program_write_o(program_write),
      .program_read_o(program_read),
      .program_data_i(reports_i.fetched),
      .bytes_o(window_bytes),
      .bytes_i(reports_i.bytes)
  );

  if (Lock) begin : g_lock
    jali_lock u_lock (
        .clk_i,
        .rst_i,
        .alert_i,
        .write_i(write),
        .write_address_i(write_address),
        .write_data_i(write_data),
        .write_strobe_i(write_strobe),
        .write_error_o(write_error),
        .read_i(read),
        .read_address_i(read_address),
        .read_error_o(read_error),
        .read_data_o(read_data),
        .irq_o(irq),
        .write_o(passed_write),
        .write_error_i(register_write_error),
        .read_o(passed_read),
        .read_error_i(register_read_error),
        .read_data_i(register_data),
        .irq_i(register_irq),
        .running_i(running),
        .finished_i(reports_i.progress.finished),
        .outcome_i(reports_i.progress.outcome),
        .abort_i(abort),
        .transferring_i(transferring),
        .transfer_word_i(transfer_word),
        .transfer_length_i(transfer_length),
        .program_i({program_base, program_length}),
        .wiping_i(wipe.active),
        .wipe_ends_i(wipe_ends),
        .owes_wipe_o(owes_wipe),
        .own_wipe_o(own_wipe),
        .key_words_o(key_words)
    );
  end else begin : g_open
    logic unused;
    assign unused = alert_i;
    assign {passed_write, passed_read, irq} = {write, read, register_irq};
    assign {write_error, read_error} = {register_write_error, register_read_error};
    assign read_data = register_data;
    assign {owes_wipe, own_wipe, key_words} = '0;
  end

  jali_wipe u_wipe (
      .clk_i,
      .rst_i,
      .touches_i(reports_i.touches),
      .start_i(asks_wipe || owes_wipe),
      .wipe_o(wipe),
      .ends_o(wipe_ends)
  );

  // ---- The streams

  logic loading, loading_program, absorbing, message_valid, out_valid, out_last;
  logic [7:0] out_keep;
  logic [63:0] message_data;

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
      .ready_i(reports_i.message_ready)
  );

  jali_transfer u_transfer (
      .clk_i,
      .rst_i(rst_i || abort || wipe.active),
      .load_i(load),
      .store_i(store),
      .program_i(to_program),
      .first_word_i(transfer_word),
      .length_i(transfer_length),
      .busy_o(transferring),
      .in_valid_i(s_axis_tvalid),
      .in_ready_o(loading),
      .in_data_i(s_axis_tdata),
      .out_valid_o(out_valid),
      .out_ready_i(m_axis_tready),
      .out_keep_o(out_keep),
      .out_last_o(out_last),
      .request_o(transfer_bytes),
      .program_o(loading_program)
  );

  // ---- Outputs

  byte_request_t bytes;
  logic program_beat;

  always_comb begin
    bytes = transferring ? transfer_bytes : window_bytes;
    if (transferring && loading_program) bytes.valid = 1'b0;
  end

  assign program_beat = loading_program && transfer_bytes.valid;

  assign access_o = '{
          bytes: bytes,
          code: '{
              read: program_read,
              read_address: read_address[12:4],
              strobe: program_write || program_beat
                  ? 16'(bytes.strobe) << {bytes.word[0], 3'd0} : '0,
              write_address: transferring ? transfer_bytes.word[10:1] : 10'(write_address[12:4]),
              sums: program_beat,
              clear_sum: clear_sum
          },
          message_valid: message_valid,
          message_data: message_data
      };
  assign orders_o = {running, serial, paused, resume, long_program, program_base, program_length,
                     message_length, wipe, key_words};
  // Between stores, the memory's output may be a running program's secrets.
  assign pins_o = {awready, wready, bvalid, bresp, arready, rvalid, rdata, rresp,
                   loading || absorbing, out_valid, out_valid ? reports_i.bytes : 64'd0, out_keep,
                   out_last, irq};
endmodule
