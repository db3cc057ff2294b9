// Where a running program's message comes from: the input stream or, ahead of that, a beat that the
// host has written to two registers.
module jali_message (
    input logic clk_i,
    input logic running_i,  // and not paused

    input  logic [ 1:0] write_i,    // {high, low} half; never while `waiting_o`
    input  logic [31:0] half_i,
    output logic        waiting_o,

    input  logic        stream_valid_i,
    input  logic [63:0] stream_data_i,
    output logic        stream_ready_o,

    output logic        valid_o,
    output logic [63:0] data_o,
    input  logic        ready_i
);
  logic [1:0][31:0] beat_q;

  assign valid_o = waiting_o || stream_valid_i;
  assign data_o = waiting_o ? beat_q : stream_data_i;
  assign stream_ready_o = running_i && ready_i && !waiting_o;

  always_ff @(posedge clk_i) begin
    if (!running_i) begin
      {beat_q, waiting_o} <= '0;
    end else begin
      for (int i = 0; i < 2; i++) if (write_i[i]) beat_q[i] <= half_i;
      waiting_o <= write_i[1] || (waiting_o && !ready_i);
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (running_i) begin
      write_when_free : assert (!(waiting_o && write_i != '0));
    end
  end
`endif
endmodule
