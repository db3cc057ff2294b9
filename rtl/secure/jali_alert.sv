// Latches the alert. It begins with a cycle of `restart_o`, which stops the core and starts a wipe.
module jali_alert (
    input logic clk_i,
    input logic rst_i,

    input logic zeroize_i,
    input logic hosts_differ_i,
    input logic core_alarm_i,
    input logic wiping_i,

    output logic restart_o,
    output logic alert_o
);
  logic has_wiped_q, raised_q;
  logic [1:0] latched_q;  // twice, so that one flip cannot end the alert

  assign alert_o = raised_q || latched_q != '0;
  assign restart_o = alert_o && latched_q != '1;

  always_ff @(posedge clk_i) begin
    // The core powers up with any bits, until the wipe that follows the reset.
    has_wiped_q <= !rst_i && (has_wiped_q || wiping_i);
    raised_q <= !rst_i
        && (zeroize_i || hosts_differ_i || (core_alarm_i && !wiping_i && has_wiped_q));
  end

  for (genvar copy = 0; copy < 2; copy++) begin : g_latch
    (* keep *) always_ff @(posedge clk_i) latched_q[copy] <= !rst_i && alert_o;
  end
endmodule
