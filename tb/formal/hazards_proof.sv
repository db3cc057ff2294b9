// No instruction starts while an earlier one of another engine, with which it conflicts, has not
// retired.
//
// The solver picks any slot or line, or the samplers' port of byte memory, and any two instructions
// that touch it, one of them to write.
module hazards_proof
  import jali_pkg::*;
#(
    parameter bit Step = 1'b0  // start from any state in which the invariants hold, not from reset
) (
    input logic clk_i,
    input logic [Queues-1:0] push_i,
    input logic [Engines-1:0] done_i,
    input engine_ops_t ops_i,
    input footprint_t footprint_i,
    input logic arith_ready_i,
    input logic picks,
    input logic [9:0] any_place  // {is a line, its number or the slot's}
);
  logic started = Step, first = 1'b1;
  logic [Queues-1:0] full_o;
  logic [Engines-1:0] start_o, pushes;
  footprint_t old_footprint;
  logic just_pushed;

  jali_dispatcher u_dispatcher (
      .clk_i, .rst_i(!started), .wipe_i(1'b0), .push_i, .footprint_i, .full_o, .arith_ready_i,
      .ops_i, .start_o, .done_i);

  assign pushes = u_dispatcher.pushes;

  // ---- What an instruction does to the place

  localparam logic [9:0] Port = 10'h1ff;
  logic [9:0] place;

  function automatic logic has_slot(slot_use_t used);
    return used.valid && place == 10'(used.slot);
  endfunction

  function automatic logic has_line(byte_use_t used);
    return used.valid && place[9] && used.first <= place[8:0] && place[8:0] <= used.last;
  endfunction

  function automatic logic writes(logic [2:0] queue, footprint_t it);
    return (kind_of(queue) != QueueSponge && it.writes_main && has_slot(it.main))
        || (kind_of(queue) == QueueSampler && it.writes.valid && place == Port)
        || (kind_of(queue) inside {QueueSampler, QueueCodec} && has_line(it.writes));
  endfunction

  function automatic logic reads(logic [2:0] queue, footprint_t it);
    return (kind_of(queue) == QueueCodec && has_slot(it.main))
        || (kind_of(queue) inside {QueueSponge, QueueCodec} && has_line(it.reads))
        || (kind_of(queue) == QueueArith
            && (has_slot(it.sources[0]) || has_slot(it.sources[1]) || has_slot(it.sources[2])));
  endfunction

  // ---- The two instructions, each by its queue and its number there

  typedef struct packed {
    logic picked;
    logic writes;
    logic [2:0] queue;
    logic [5:0] number;
  } pick_t;

  logic [Engines-1:0][5:0] pushed, begun, retired;
  logic [2:0] queue;
  pick_t newest, earlier, later;
  logic earlier_retired;

  // Numbers count modulo twice the queue's depth.
  function automatic logic [5:0] wrap(logic [5:0] number, logic [2:0] in_queue);
    return number & 6'(2 * (in_queue == TheArith ? ArithDepth : SetOneDepth) - 1);
  endfunction

  always_comb begin
    queue = '0;
    for (int i = 0; i < Engines; i++) if (pushes[i]) queue = 3'(i);
  end

  assign newest = {1'b1, writes(queue, footprint_i), queue, pushed[queue]};

  always_ff @(posedge clk_i) begin
    {started, first} <= 2'b10;
    {old_footprint, just_pushed} <= {footprint_i, push_i != '0 || !started};
    for (int i = 0; i < Engines; i++) begin
      pushed[i]  <= wrap(pushed[i] + 6'(pushes[i]), 3'(i));
      begun[i]   <= wrap(begun[i] + 6'(start_o[i]), 3'(i));
      retired[i] <= wrap(retired[i] + 6'(done_i[i]), 3'(i));
    end

    if (picks && push_i != '0 && (newest.writes || reads(queue, footprint_i))) begin
      if (!earlier.picked) earlier <= newest;
      else if (!later.picked && queue != earlier.queue && (newest.writes || earlier.writes)) begin
        later <= newest;
      end
    end
    if (earlier.picked && done_i[earlier.queue] && retired[earlier.queue] == earlier.number) begin
      earlier_retired <= 1'b1;
    end

    if (!started) begin
      place <= any_place;
      {pushed, begun, retired, earlier, earlier_retired, later} <= '0;
    end else begin
      // What the controller and the engines owe. Only a hash's first squeeze goes to two queues.
      assume ($countones(push_i) <= 1 || push_i == (1 << QueueSampler | 1 << QueueSponge));
      assume ((push_i & full_o) == '0);
      assume (push_i == '0 || (footprint_i == old_footprint && !just_pushed));
      for (int i = 0; i < Engines; i++) assume (!done_i[i] || retired[i] != begun[i]);

      if (later.picked && start_o[later.queue] && begun[later.queue] == later.number) begin
        no_issue_past_a_hazard : assert (earlier_retired);
      end
    end
  end

  // ---- The rest ties those to the design's registers, for the induction

  `define INVARIANT(it) begin if (Step && first) assume (it); else assert (it); end

  function automatic logic [5:0] age(logic [5:0] number, logic [2:0] in_queue);
    return wrap(number - retired[in_queue], in_queue);
  endfunction

  function automatic logic [6:0] entry_of(pick_t it);
    return 7'(it.queue * SetOneDepth) + 7'(wrap(it.number << 1, it.queue) >> 1);
  endfunction

  // Whether the earlier instruction must hold back this footprint, in some other queue.
  function automatic logic clashes(footprint_t it);
    clashes = 1'b0;
    for (int i = 0; i < Engines; i++) begin
      if (i != earlier.queue) clashes |= writes(3'(i), it) || (earlier.writes && reads(3'(i), it));
    end
  endfunction

  logic waits;
  logic [Engines-1:0][5:0] issued;
  assign waits = started && earlier.picked && !earlier_retired;

  for (genvar i = 0; i < Engines; i++) begin : g_queue
    localparam int Depth = i == TheArith ? ArithDepth : SetOneDepth;
    assign issued[i] = 6'(u_dispatcher.g_queue[i].u_queue.next_q);

    always_ff @(posedge clk_i) begin
      if (started) begin
        `INVARIANT(pushed[i] == 6'(u_dispatcher.g_queue[i].u_queue.tail_q))
        `INVARIANT(retired[i] == 6'(u_dispatcher.g_queue[i].u_queue.head_q))
        `INVARIANT(begun[i] == wrap(issued[i] - 6'(start_o[i]), i))
        `INVARIANT(age(begun[i], i) <= age(issued[i], i) && age(issued[i], i) <= age(pushed[i], i))
        `INVARIANT(age(pushed[i], i) <= Depth)
        `INVARIANT(u_dispatcher.full[i] == (age(pushed[i], i) == Depth))
      end
    end
  end

  for (genvar entry = 0; entry < Entries; entry++) begin : g_entry
    localparam logic [2:0] Queue = entry < TheArith * SetOneDepth ? entry / SetOneDepth : TheArith;
    logic [5:0] depth, place_in_queue;
    logic valid, conflicts;
    footprint_t kept;

    assign depth = Queue == TheArith ? 6'(ArithDepth) : 6'(SetOneDepth);
    assign place_in_queue = (6'(entry - Queue * SetOneDepth) - retired[Queue]) & (depth - 1'b1);
    assign valid = u_dispatcher.u_scoreboard.valid_q[entry];
    assign conflicts = u_dispatcher.u_scoreboard.conflicts_q[entry]
        || (place == Port && u_dispatcher.u_scoreboard.g_entry[entry].on_port_q);
    assign kept = u_dispatcher.u_scoreboard.g_entry[entry].old_q;

    always_ff @(posedge clk_i) begin
      if (started) `INVARIANT(valid == (place_in_queue < age(pushed[Queue], Queue)))
      if (waits && entry_of(earlier) == entry) begin
        `INVARIANT(just_pushed || conflicts || !clashes(old_footprint))
        `INVARIANT(earlier.writes ? writes(earlier.queue, kept) : reads(earlier.queue, kept))
        `INVARIANT(!later.picked || u_dispatcher.u_scoreboard.holds_back[entry][entry_of(later)])
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (started) `INVARIANT(earlier.picked || !(later.picked || earlier_retired))
    if (waits) begin
      `INVARIANT(earlier.queue < Engines)
      `INVARIANT(earlier.number == wrap(earlier.number, earlier.queue))
      `INVARIANT(age(earlier.number, earlier.queue) < age(pushed[earlier.queue], earlier.queue))
    end
    if (waits && later.picked) begin
      `INVARIANT(later.queue < Engines)
      `INVARIANT(later.number == wrap(later.number, later.queue))
      `INVARIANT(!u_dispatcher.free_to_go[entry_of(later)])
      `INVARIANT(age(later.number, later.queue) < age(pushed[later.queue], later.queue))
      `INVARIANT(age(later.number, later.queue) >= age(issued[later.queue], later.queue))
    end
  end
endmodule
