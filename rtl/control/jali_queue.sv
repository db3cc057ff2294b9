// An engine's instruction queue. An entry stays until it retires; both happen in order.
//
// The oldest entry not yet issued goes when nothing blocks it and the engine is ready. In the next
// cycle `start_o` is high, and `op_o` holds the entry until the engine is ready again. `full_o`
// counts every earlier cycle's push and `done_i`; `empty_o` sees a `done_i` one cycle later.
module jali_queue #(
    parameter int unsigned Width = 8,
    parameter int unsigned Depth = 8
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic             push_i,
    input  logic [Width-1:0] op_i,
    output logic             full_o,
    output logic             empty_o,

    output logic [Depth-1:0] pushed_o,
    output logic [Depth-1:0] retired_o,
    input  logic [Depth-1:0] free_to_go_i,

    input  logic             ready_i,
    output logic             start_o,
    output logic [Width-1:0] op_o,
    input  logic             done_i
);
  localparam int unsigned Bits = $clog2(Depth);

  logic [Width-1:0] entries[Depth];
  logic [Bits:0] tail_q, next_q, head_q;
  logic issue, one_left;

  assign one_left = tail_q + 1'b1 == {!head_q[Bits], head_q[Bits-1:0]};
  assign issue = ready_i && next_q != tail_q && free_to_go_i[next_q[Bits-1:0]];
  assign pushed_o = Depth'(push_i) << tail_q[Bits-1:0];
  assign retired_o = Depth'(done_i) << head_q[Bits-1:0];

  always_ff @(posedge clk_i) begin
    if (push_i || wipe_i) entries[tail_q[Bits-1:0]] <= op_i;
    if (ready_i) op_o <= entries[next_q[Bits-1:0]];
    empty_o <= tail_q == head_q && !push_i;

    if (rst_i) begin
      {next_q, head_q, full_o, start_o, op_o} <= '0;
      tail_q <= wipe_i ? tail_q + 1'b1 : '0;
    end else begin
      if (push_i) tail_q <= tail_q + 1'b1;
      if (issue) next_q <= next_q + 1'b1;
      if (done_i) head_q <= head_q + 1'b1;
      full_o  <= !done_i && (full_o || (push_i && one_left));
      start_o <= issue;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      no_overflow : assert (!(push_i && full_o));
      done_after_issue : assert (!(done_i && head_q == next_q));
    end
  end
`endif
endmodule
