// Stands for jali_wipe in the proof of the lock: a wipe ends in any cycle after its first.
module jali_wipe
  import jali_pkg::*;
(
    input logic clk_i, rst_i, start_i,
    input touch_t [Banks+1:0] touches_i,
    output wipe_t wipe_o,
    output logic ends_o
);
  logic active_q, any_end, may_end_q;

  assign wipe_o = '{active: active_q, step: '0};
  assign ends_o = active_q && may_end_q;

  always_ff @(posedge clk_i) begin
    may_end_q <= any_end && active_q;
    active_q <= !rst_i && (start_i || (active_q && !ends_o));
  end
endmodule
