// The top module with a trace of what happens inside it. For simulation only: it reads the core's
// signals by name, and drives none of them.
module jali_sim_top
  import jali_isa_pkg::*;
  import jali_pkg::*;
#(
    parameter bit ClockGating = 1'b0
) (
    input  logic        aclk,
    input  logic        aresetn,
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
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast,
    output logic        irq,
`ifdef JALI_SECURE
    input  logic        entropy_tvalid,
    output logic        entropy_tready,
    input  logic [63:0] entropy_tdata,
    input  logic        zeroize,
    output logic        alert,
`endif

    output logic              trace_running,
    output logic              trace_paused,
    output logic [      31:0] trace_cycle,
    output logic [      12:0] trace_pc,
    output logic              trace_control_retires,
    output logic [Engines-1:0] trace_pushes,
    output logic [Engines-1:0] trace_issues,
    output logic [Engines-1:0] trace_retires,
    output logic [       3:0] trace_register,            // 0 if none is written
    output logic [      23:0] trace_register_value,
    output logic              trace_flag,
    output logic              trace_flag_cleared,
    output logic              trace_codec_fails,
    output logic              trace_arith_fails,
    output logic [       7:0] trace_byte_strobe    [2],
    output logic [      10:0] trace_byte_word      [2],
    output logic [      63:0] trace_byte_data      [2],
    output logic              trace_squeezing_lane,
    output logic [ Banks-1:0] trace_bank_writes,
    output logic [ Banks-1:0] trace_bank_from_arith,
    output logic [HashLanes-1:0] trace_fill_from_sampler,
    output logic [      11:0] trace_bank_address   [Banks],
    output logic [      23:0] trace_bank_data      [Banks][Lanes],
    output logic [      12:0] trace_bank_read      [Banks],  // {enable, address}, or 0
    output logic [      11:0] trace_byte_access    [2]       // likewise
);
`ifdef JALI_SECURE
  jali_secure_top #(ClockGating) u_top (.*, .s_axis_tkeep('1), .s_axis_tlast(1'b0));
  assign trace_cycle = u_top.g_copy[0].u_host.u_registers.cycles_q;
`else
  jali_top #(ClockGating) u_top (.*, .s_axis_tkeep('1), .s_axis_tlast(1'b0));
  assign trace_cycle = u_top.u_host.u_registers.cycles_q;
`endif

  assign trace_running = u_top.u_core.running;
  assign trace_paused = u_top.u_core.orders_i.paused;
  assign trace_pc = u_top.u_core.progress.pc;
  assign trace_control_retires = u_top.u_core.u_controller.traits.engine == EngineControl
      && (u_top.u_core.u_controller.advances || u_top.u_core.u_controller.jumps
          || (u_top.u_core.progress.finished
              && u_top.u_core.progress.outcome inside {StateOk, StateInvalid}));
  assign trace_pushes = u_top.u_core.u_dispatcher.pushes;
  assign trace_retires = u_top.u_core.done;
  assign trace_register = u_top.u_core.u_controller.writes_register
      ? u_top.u_core.u_controller.instruction_q.rd : '0;
  assign trace_register_value = u_top.u_core.u_controller.result_q;
  assign trace_flag = u_top.u_core.u_controller.flag_q;
  assign trace_flag_cleared = u_top.u_core.u_controller.clears;
  assign trace_codec_fails = u_top.u_core.codec_failed;
  assign trace_arith_fails = u_top.u_core.arith_failed;
  assign trace_squeezing_lane = HashLanes > 1 && !u_top.u_core.squeeze_bytes[0].valid;
  assign trace_fill_from_sampler = u_top.u_core.u_poly_memory.g_fill[0].from_sampler_q;

  for (genvar queue = 0; queue < Engines; queue++) begin : g_queue
    assign trace_issues[queue] = u_top.u_core.u_dispatcher.g_queue[queue].u_queue.issue;
  end

  for (genvar port = 0; port < 2; port++) begin : g_port
    byte_request_t request;
    assign request = u_top.u_core.u_byte_memory.u_ram.request_i[port];
    assign trace_byte_strobe[port] = request.valid ? request.strobe : '0;
    assign trace_byte_word[port] = request.word;
    assign trace_byte_data[port] = request.data;
    assign trace_byte_access[port] = request.valid ? {1'b1, request.word} : '0;
  end

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    assign trace_bank_writes[bank] = u_top.u_core.u_poly_memory.g_bank[bank].u_bank.write_i;
    assign trace_bank_from_arith[bank] = u_top.u_core.u_poly_memory.g_bank[bank].source_q != '1;
    assign trace_bank_address[bank] =
        12'(u_top.u_core.u_poly_memory.g_bank[bank].u_bank.write_address_i);
    assign trace_bank_read[bank] = u_top.u_core.u_poly_memory.g_bank[bank].u_bank.read_i
        ? {1'b1, 12'(u_top.u_core.u_poly_memory.g_bank[bank].u_bank.read_address_i)} : '0;

    for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
      assign trace_bank_data[bank][lane] = u_top.u_core.u_poly_memory.g_bank[bank].write_data[lane];
    end
  end
endmodule
