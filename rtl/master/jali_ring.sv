// All that jali_master_top puts in front of the core. No output depends on an input in the same
// cycle, so a simulation can join it to any core.
module jali_ring (
    input logic clk_i,
    input logic rst_i,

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

    // Responses are always taken at once.
    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [63:0] m_axi_awaddr,
    output logic [ 7:0] m_axi_awlen,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [63:0] m_axi_wdata,
    output logic [ 7:0] m_axi_wstrb,
    output logic        m_axi_wlast,
    input  logic        m_axi_bvalid,
    input  logic [ 1:0] m_axi_bresp,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [63:0] m_axi_araddr,
    output logic [ 7:0] m_axi_arlen,
    input  logic        m_axi_rvalid,
    input  logic [63:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp,

    output logic        core_awvalid,
    input  logic        core_awready,
    output logic [15:0] core_awaddr,
    output logic        core_wvalid,
    input  logic        core_wready,
    output logic [31:0] core_wdata,
    output logic [ 3:0] core_wstrb,
    input  logic        core_bvalid,
    input  logic [ 1:0] core_bresp,
    output logic        core_arvalid,
    input  logic        core_arready,
    output logic [15:0] core_araddr,
    input  logic        core_rvalid,
    input  logic [31:0] core_rdata,
    input  logic [ 1:0] core_rresp,
    output logic        core_in_tvalid,
    input  logic        core_in_tready,
    output logic [63:0] core_in_tdata,
    input  logic        core_out_tvalid,
    output logic        core_out_tready,
    input  logic [63:0] core_out_tdata,
    input  logic        core_out_tlast,
    input  logic        core_irq,

    output logic irq
);
  localparam logic [1:0] Okay = 2'b00;

  logic write, write_error, read_error, owns_core, request, request_writes, answered;
  logic [15:0] write_address, read_address;
  logic [31:0] write_data, read_data, request_data;
  logic [3:0] write_strobe;
  logic [7:0] request_address;

  jali_ring_port u_port (
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data),
      .write_strobe_o(write_strobe),
      .write_error_i(write_error),
      .read_address_o(read_address),
      .read_error_i(read_error),
      .read_data_i(read_data),
      .owns_core_i(owns_core),
      .request_i(request),
      .request_writes_i(request_writes),
      .request_address_i(request_address),
      .request_data_i(request_data),
      .answered_o(answered),
      .*
  );

  logic waiting, stop, ended, raw, failed, interrupts;
  logic [63:8] slot;

  jali_ring_registers u_registers (
      .clk_i,
      .rst_i,
      .write_i(write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .write_strobe_i(write_strobe),
      .write_error_o(write_error),
      .read_address_i(read_address),
      .read_error_o(read_error),
      .read_data_o(read_data),
      .waiting_o(waiting),
      .slot_o(slot),
      .stop_o(stop),
      .ended_i(ended),
      .quietly_i(raw),
      .lost_i(failed),
      .irq_o(interrupts)
  );

  always_ff @(posedge clk_i) irq <= !rst_i && (interrupts || (core_irq && !owns_core));

  logic start, writes, cancel, moving, fetching, reporting, out_valid, in_ready;
  logic [63:0] address, result;
  logic [31:0] length;
  logic [3:0] len;

  jali_ring_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .waiting_i(waiting),
      .slot_i(slot),
      .stop_i(stop),
      .ended_o(ended),
      .raw_o(raw),
      .owns_core_o(owns_core),
      .request_o(request),
      .request_writes_o(request_writes),
      .request_address_o(request_address),
      .request_data_o(request_data),
      .answered_i(answered),
      .refused_i(core_bresp != Okay),
      .answer_i(core_rdata),
      .start_o(start),
      .writes_o(writes),
      .address_o(address),
      .length_o(length),
      .cancel_o(cancel),
      .moving_i(moving),
      .failed_i(failed),
      .fetching_o(fetching),
      .word_valid_i(out_valid),
      .word_i(core_in_tdata),
      .reporting_o(reporting),
      .result_o(result)
  );

  assign core_in_tvalid = out_valid && !fetching;
  assign core_out_tready = in_ready && !reporting;
  assign m_axi_awaddr = m_axi_araddr;
  assign m_axi_awlen = 8'(len);
  assign m_axi_arlen = 8'(len);

  jali_ring_dma u_dma (
      .clk_i,
      .rst_i,
      .start_i(start),
      .writes_i(writes),
      .address_i(address),
      .length_i(length),
      .cancel_i(cancel),
      .busy_o(moving),
      .failed_o(failed),
      .out_valid_o(out_valid),
      .out_ready_i(fetching || core_in_tready),
      .out_data_o(core_in_tdata),
      .in_valid_i(reporting || core_out_tvalid),
      .in_ready_o(in_ready),
      .in_data_i(reporting ? result : core_out_tdata),
      .in_last_i(reporting || core_out_tlast),
      .address_o(m_axi_araddr),
      .len_o(len),
      .arvalid_o(m_axi_arvalid),
      .arready_i(m_axi_arready),
      .rvalid_i(m_axi_rvalid),
      .rdata_i(m_axi_rdata),
      .rerror_i(m_axi_rresp != Okay),
      .awvalid_o(m_axi_awvalid),
      .awready_i(m_axi_awready),
      .wvalid_o(m_axi_wvalid),
      .wready_i(m_axi_wready),
      .wdata_o(m_axi_wdata),
      .wstrb_o(m_axi_wstrb),
      .wlast_o(m_axi_wlast),
      .bvalid_i(m_axi_bvalid),
      .berror_i(m_axi_bresp != Okay)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i && u_sequencer.ends_wipe) begin
      wipe_leaves_no_queued_word : assert (u_dma.u_buffer.is_blank());
      wipe_leaves_no_offered_word : assert (core_in_tdata == '0 && m_axi_wdata == '0);
    end
  end
`endif
endmodule
