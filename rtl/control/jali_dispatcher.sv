// The four queues and the scoreboard between the controller and the engines.
//
// Set 1's engines run one instruction at a time: the next is issued in the cycle that one is done.
// Arithmetic overlaps its instructions, and says itself when it is ready. A footprint comes a cycle
// before its push and stays for it, and pushes are at least two cycles apart.
module jali_dispatcher
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic       [Queues-1:0] push_i,
    input  engine_ops_t             ops_i,
    input  footprint_t              footprint_i,
    output logic       [Queues-1:0] full_o,
    output logic       [Queues-1:0] empty_o,
    output logic                    conflicts_o,
    output logic                    flag_pending_o,

    input  logic                     arith_ready_i,
    output logic        [Queues-1:0] start_o,
    output engine_ops_t              ops_o,
    input  logic        [Queues-1:0] done_i
);
  localparam int unsigned Widths[Queues] = '{
      $bits(sponge_op_t), $bits(sampler_op_t), $bits(codec_op_t), $bits(arith_op_t)
  };

  function automatic int unsigned offset_of(int unsigned queue);
    offset_of = 0;
    for (int i = 0; i < queue; i++) offset_of += Widths[i];
  endfunction

  logic [Entries-1:0] pushed, retired, free_to_go;
  logic [Queues-1:0] ready;
  logic [QueueArith-1:0] busy_q;

  assign ready = {arith_ready_i, ~busy_q | done_i[QueueArith-1:0]} & ~start_o;

  always_ff @(posedge clk_i) begin
    busy_q <= rst_i ? '0 : ~ready[QueueArith-1:0];
  end

  for (genvar queue = 0; queue < Queues; queue++) begin : g_queue
    localparam int unsigned Depth = queue == QueueArith ? ArithDepth : SetOneDepth;
    localparam int unsigned First = queue * SetOneDepth;
    localparam int unsigned Offset = offset_of(queue);

    jali_queue #(
        .Width(Widths[queue]),
        .Depth(Depth)
    ) u_queue (
        .clk_i,
        .rst_i,
        .wipe_i,
        .push_i(push_i[queue]),
        .op_i(ops_i[Offset+:Widths[queue]]),
        .full_o(full_o[queue]),
        .empty_o(empty_o[queue]),
        .pushed_o(pushed[First+:Depth]),
        .retired_o(retired[First+:Depth]),
        .free_to_go_i(free_to_go[First+:Depth]),
        .ready_i(ready[queue]),
        .start_o(start_o[queue]),
        .op_o(ops_o[Offset+:Widths[queue]]),
        .done_i(done_i[queue])
    );
  end

  jali_scoreboard u_scoreboard (
      .*,
      .pushes_i(push_i != '0),
      .pads_i(push_i[QueueSampler]),
      .pushed_i(pushed),
      .retired_i(retired),
      .free_to_go_o(free_to_go)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      one_instruction_a_push :
      assert ($onehot0(push_i) || push_i == (1 << QueueSampler | 1 << QueueSponge));
      footprint_comes_first :
      assert (push_i == '0 || ($stable(footprint_i) && $past(push_i) == '0));
      done_when_busy : assert ((done_i[QueueArith-1:0] & ~busy_q) == '0);
    end
  end
`endif
endmodule
