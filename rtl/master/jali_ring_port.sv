// The host's AXI4-Lite port, and the core's, which the host shares with the sequencer. There is one
// access at a time: the host's write first, then its read, and then the sequencer's.
//
// While a job has the core, the host may only read its registers and write those of its interrupt.
module jali_ring_port
  import jali_isa_pkg::*;
  import jali_ring_pkg::*;
(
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

    // The core's responses are always taken at once.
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

    // The ring's own registers. A write's address and data stay for one more cycle.
    output logic        write_o,
    output logic [15:0] write_address_o,
    output logic [31:0] write_data_o,
    output logic [ 3:0] write_strobe_o,
    input  logic        write_error_i,
    output logic [15:0] read_address_o,
    input  logic        read_error_i,
    input  logic [31:0] read_data_i,

    input  logic        owns_core_i,
    input  logic        request_i,
    input  logic        request_writes_i,
    input  logic [ 7:0] request_address_i,
    input  logic [31:0] request_data_i,
    output logic        answered_o
);
  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  function automatic logic is_ours(logic [15:12] page);
    return page == RingRegAddressLow[15:12];
  endfunction

  logic has_address_q, has_data_q, has_read_q, for_host_q, for_job_q;
  logic free, writes, reads, passes_write, passes_read, serves_job, wrote, has_read;

  assign s_axi_awready = !has_address_q;
  assign s_axi_wready = !has_data_q;
  assign s_axi_arready = !has_read_q;

  assign free = !for_host_q && !for_job_q;
  assign writes = free && has_address_q && has_data_q && !s_axi_bvalid;
  assign reads = free && has_read_q && !s_axi_rvalid && !writes;
  assign serves_job = free && request_i && !writes && !reads;
  assign write_o = writes && is_ours(write_address_o[15:12]);
  assign passes_write = writes && !is_ours(write_address_o[15:12])
      && (!owns_core_i || write_address_o inside {RegIrqEnable, RegIrqPending});
  assign passes_read = reads && !is_ours(read_address_o[15:12])
      && (!owns_core_i || read_address_o < ProgramWindow);
  assign wrote = (writes && !passes_write) || (for_host_q && core_bvalid);
  assign has_read = (reads && !passes_read) || (for_host_q && core_rvalid);
  assign answered_o = for_job_q && (core_bvalid || core_rvalid);

  assign core_awaddr = for_job_q ? 16'(request_address_i) : write_address_o;
  assign core_araddr = for_job_q ? 16'(request_address_i) : read_address_o;
  assign core_wdata = for_job_q ? request_data_i : write_data_o;
  assign core_wstrb = for_job_q ? '1 : write_strobe_o;

  always_ff @(posedge clk_i) begin
    if (s_axi_awready) write_address_o <= s_axi_awaddr & ~16'd3;
    if (s_axi_wready) {write_data_o, write_strobe_o} <= {s_axi_wdata, s_axi_wstrb};
    if (s_axi_arready) read_address_o <= s_axi_araddr & ~16'd3;

    // The registers refuse every address but their own.
    if (!s_axi_bvalid) s_axi_bresp <= for_host_q ? core_bresp : write_error_i ? SlaveError : Okay;
    if (!s_axi_rvalid) begin
      s_axi_rresp <= for_host_q ? core_rresp : read_error_i ? SlaveError : Okay;
      s_axi_rdata <= !for_host_q ? read_data_i
          : core_rdata | (read_address_o == RegFeatures ? RingFeature : '0);
    end

    if (rst_i) begin
      {has_address_q, has_data_q, has_read_q, for_host_q, for_job_q} <= '0;
      {s_axi_bvalid, s_axi_rvalid, core_awvalid, core_wvalid, core_arvalid} <= '0;
    end else begin
      has_address_q <= has_address_q ? !wrote : s_axi_awvalid;
      has_data_q <= has_data_q ? !wrote : s_axi_wvalid;
      has_read_q <= has_read_q ? !has_read : s_axi_arvalid;
      s_axi_bvalid <= wrote || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid <= has_read || (s_axi_rvalid && !s_axi_rready);
      for_host_q <= passes_write || passes_read || (for_host_q && !core_bvalid && !core_rvalid);
      for_job_q <= serves_job || (for_job_q && !answered_o);
      core_awvalid <= passes_write || (serves_job && request_writes_i)
          || (core_awvalid && !core_awready);
      core_wvalid <= passes_write || (serves_job && request_writes_i)
          || (core_wvalid && !core_wready);
      core_arvalid <= passes_read || (serves_job && !request_writes_i)
          || (core_arvalid && !core_arready);
    end
  end
endmodule
