// The queues and the scoreboard between the controller and the engines.
//
// Set 1's engines run one instruction at a time: the next is issued in the cycle that one is done.
// Arithmetic overlaps its instructions, and says itself when it is ready. A footprint comes a cycle
// before its push and stays for it, and pushes are at least two cycles apart.
//
// Starting a hash ends the one before, so hashes can take the lanes in turn. The controller knows
// nothing of lanes: a kind of queue is full if any lane's is.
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

    input  logic                        arith_ready_i,
    output logic        [  Engines-1:0] start_o,
    output engine_ops_t [HashLanes-1:0] ops_o,          // the codec's and arithmetic's in lane 0
    input  logic        [  Engines-1:0] done_i
);
  localparam int unsigned Widths[Queues] = '{
      $bits(sponge_op_t), $bits(sampler_op_t), $bits(codec_op_t), $bits(arith_op_t)
  };

  function automatic int unsigned offset_of(int unsigned queue);
    offset_of = 0;
    for (int i = 0; i < queue; i++) offset_of += Widths[i];
  endfunction

  // ---- The hash's lane

  logic lane, lane_q;
  squeezes_t squeezes_q[2];
  engine_ops_t ops;

  assign lane = HashLanes > 1
             && lane_q != (push_i[QueueSponge] && ops_i.sponge.kind == SpongeStart);

  always_comb begin
    ops = ops_i;
    ops.sponge.squeezes = squeezes_q[HashLanes>1&&!lane_q];  // only a start needs it
  end

  always_ff @(posedge clk_i) begin
    lane_q <= !rst_i && lane;
    for (int n = 0; n < 2; n++) begin
      if (rst_i) squeezes_q[n] <= '0;
      else if (push_i[QueueSampler] && lane_q == 1'(n)) squeezes_q[n] <= squeezes_q[n] + 1'b1;
    end
  end

  // ---- Queues

  logic [Entries-1:0] pushed, retired, free_to_go;
  logic [Engines-1:0] pushes, ready, full, empty;
  logic [TheArith-1:0] busy_q;

  assign ready = {arith_ready_i, ~busy_q | done_i[TheArith-1:0]} & ~start_o;
  assign full_o = {full[TheCodec+:2], |full[FirstSampler+:HashLanes], |full[0+:HashLanes]};
  assign empty_o = {empty[TheCodec+:2], &empty[FirstSampler+:HashLanes], &empty[0+:HashLanes]};

  always_ff @(posedge clk_i) begin
    busy_q <= rst_i ? '0 : ~ready[TheArith-1:0];
  end

  for (genvar other = 1; other < HashLanes; other++) begin : g_other_lane
    assign {ops_o[other].codec, ops_o[other].arith} = '0;
  end

  for (genvar engine = 0; engine < Engines; engine++) begin : g_queue
    localparam int unsigned Kind = kind_of(engine), Offset = offset_of(Kind);
    localparam int unsigned Lane = engine < TheCodec ? engine % HashLanes : 0;
    localparam int unsigned Depth = engine == TheArith ? ArithDepth : SetOneDepth;
    localparam int unsigned First = engine * SetOneDepth;

    assign pushes[engine] = push_i[Kind] && (engine >= TheCodec || lane == 1'(Lane));

    jali_queue #(
        .Width(Widths[Kind]),
        .Depth(Depth)
    ) u_queue (
        .clk_i,
        .rst_i,
        .wipe_i,
        .push_i(pushes[engine]),
        .op_i(ops[Offset+:Widths[Kind]]),
        .full_o(full[engine]),
        .empty_o(empty[engine]),
        .pushed_o(pushed[First+:Depth]),
        .retired_o(retired[First+:Depth]),
        .free_to_go_i(free_to_go[First+:Depth]),
        .ready_i(ready[engine]),
        .start_o(start_o[engine]),
        .op_o(ops_o[Lane][Offset+:Widths[Kind]]),
        .done_i(done_i[engine])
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
      done_when_busy : assert ((done_i[TheArith-1:0] & ~busy_q) == '0);
    end
  end
`endif
endmodule
