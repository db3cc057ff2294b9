// Stands for jali_alert in the proof of the lock: an alert, and a restart, come at any time.
module jali_alert (
    input logic clk_i, rst_i, zeroize_i, hosts_differ_i, core_alarm_i, wiping_i,
    output logic restart_o, alert_o
);
  logic any_restart;

  always_ff @(posedge clk_i) begin
    alert_o <= !rst_i && (alert_o || zeroize_i);
    restart_o <= any_restart;
  end
endmodule
