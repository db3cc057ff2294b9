// Stands for jali_core in the proofs of the ports and the lock. Its outputs are free, except that
// byte memory's data stays until the next request, that it does not finish during a pause, and that
// it asks for no empty range.
module jali_core
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_host_pkg::*;
#(
    parameter bit ClockGating = 1'b0
) (
    input logic clk_i,
    input orders_t orders_i,
    input access_t access_i,
    output reports_t reports_o,
    output logic alarm_o,
    input logic entropy_valid_i,
    input logic [63:0] entropy_i,
    output logic entropy_ready_o
);
  // Each use of an undriven signal is free by itself, so they come through a register.
  reports_t any, any_q;
  logic [63:0] bytes_q;
  logic any_alarm, reads;

  assign reads = (orders_i.running && !orders_i.paused) || orders_i.wipe.active
      || access_i.bytes.valid;

  always_ff @(posedge clk_i) begin
    {any_q, alarm_o} <= {any, any_alarm};
    if (reads) bytes_q <= any_q.bytes;
  end

  always_comb begin
    reports_o = any_q;
    reports_o.bytes = bytes_q;
    if (orders_i.paused) reports_o.progress.finished = 1'b0;
    if (any_q.progress.request_length == '0) reports_o.progress.request_length = 15'd1;
  end
endmodule
