// Jali with the lock and, if the build has them, fault detection and masking.
// docs/integrate/secure.md tells how to use it. The ports are those of jali_top, and a few more.
module jali_secure_top
  import jali_pkg::*;
  import jali_host_pkg::*;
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

    output logic irq,

    input  logic        entropy_tvalid,
    output logic        entropy_tready,
    input  logic [63:0] entropy_tdata,

    input  logic zeroize,  // raises the alert
    output logic alert     // stays high until a reset
);
  localparam int unsigned Last = 32'(Detection);

  // With detection there are two host interfaces. The first drives the core, and the pins show only
  // what both would.
  pins_t pins[Last+1];
  orders_t orders[Last+1];
  access_t access[Last+1];
  reports_t reports, screened;
  logic restart, core_alarm;

  assign {s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_bresp, s_axi_arready, s_axi_rvalid,
          s_axi_rdata, s_axi_rresp, s_axis_tready, m_axis_tvalid, m_axis_tdata, m_axis_tkeep,
          m_axis_tlast, irq} = pins[0] & pins[Last];

  // If the two asked for different words, this is when the first's would leave.
  always_comb begin
    screened = reports;
    if (restart) screened.bytes = '0;
  end

  for (genvar copy = 0; copy <= Last; copy++) begin : g_copy
    (* keep_hierarchy *)
    jali_host u_host (
        .*,
        .restart_i(restart),
        .alert_i(alert),
        .pins_o(pins[copy]),
        .orders_o(orders[copy]),
        .access_o(access[copy]),
        .reports_i(screened)
    );
  end

  jali_core #(
      .ClockGating(ClockGating)
  ) u_core (
      .clk_i(aclk),
      .orders_i(orders[0]),
      .access_i(access[0]),
      .reports_o(reports),
      .alarm_o(core_alarm),
      .entropy_valid_i(entropy_tvalid),
      .entropy_i(entropy_tdata),
      .entropy_ready_o(entropy_tready)
  );

  jali_alert u_alert (
      .clk_i(aclk),
      .rst_i(!aresetn),
      .zeroize_i(zeroize),
      .hosts_differ_i({pins[0], orders[0], access[0]} != {pins[Last], orders[Last], access[Last]}),
      .core_alarm_i(core_alarm),
      .wiping_i(orders[0].wipe.active),
      .restart_o(restart),
      .alert_o(alert)
  );
endmodule
