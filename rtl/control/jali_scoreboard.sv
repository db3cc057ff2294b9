// Holds back each queued instruction until the earlier ones that it conflicts with have retired.
//
// Two instructions conflict if one writes a slot, or a 32-byte line, that the other touches. A new
// instruction is compared with every entry of the other engines' queues, and the answers are kept
// in a matrix. An engine keeps its own instructions in order by itself.
module jali_scoreboard
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  footprint_t footprint_i,
    input  logic       pushes_i,
    input  logic       pads_i,          // the sponge's new entry only pads, so it waits for nothing
    output logic       conflicts_o,     // with any entry, two cycles after the footprint
    output logic       flag_pending_o,  // some entry may still set the fail flag

    input  logic [Entries-1:0] pushed_i,
    input  logic [Entries-1:0] retired_i,
    output logic [Entries-1:0] free_to_go_o  // two cycles after the push, or what blocked it
);
  function automatic int unsigned queue_of(int unsigned entry);
    return entry / SetOneDepth < QueueArith ? entry / SetOneDepth : QueueArith;
  endfunction

  // Sponge and arithmetic have no memory in common.
  function automatic bit can_conflict(int unsigned one, int unsigned other);
    return one != other && !(one == QueueSponge && other == QueueArith)
                        && !(one == QueueArith && other == QueueSponge);
  endfunction

  function automatic logic [Entries-1:0] others_of(int unsigned queue);
    for (int i = 0; i < Entries; i++) others_of[i] = can_conflict(queue, queue_of(i));
  endfunction

  function automatic logic same(slot_use_t one, slot_use_t other);
    return one.valid && other.valid && one.slot == other.slot;
  endfunction

  function automatic logic among(slot_use_t one, slot_use_t [2:0] others);
    return same(one, others[0]) || same(one, others[1]) || same(one, others[2]);
  endfunction

  function automatic logic overlap(byte_use_t one, byte_use_t other);
    return one.valid && other.valid && one.first <= other.last && other.first <= one.last;
  endfunction

  logic [Entries-1:0] valid_q, conflicts_q, sets_flag, blocked;
  logic [Entries-1:0] holds_back[Entries];

  for (genvar entry = 0; entry < Entries; entry++) begin : g_entry
    localparam int unsigned Queue = queue_of(entry);
    footprint_t old_q;
    logic on_slots, on_sources, on_reads, on_writes;
    logic [Entries-1:0] holds_back_q;

    // A free entry, and its column of the matrix, take whatever comes: so no push enables them.
    always_ff @(posedge clk_i) if (!valid_q[entry]) old_q <= footprint_i;

    // Only what this entry's engine can touch is compared, so the rest is never built.
    assign on_slots = Queue != QueueSponge && (old_q.writes_main || footprint_i.writes_main)
        && same(old_q.main, footprint_i.main);
    assign on_sources = Queue == QueueArith
        ? footprint_i.writes_main && among(footprint_i.main, old_q.sources)
        : Queue != QueueSponge && old_q.writes_main && among(old_q.main, footprint_i.sources);
    assign on_reads = (Queue == QueueSponge || Queue == QueueCodec)
        && overlap(old_q.reads, footprint_i.writes);
    assign on_writes = (Queue == QueueSampler || Queue == QueueCodec)
        && (overlap(old_q.writes, footprint_i.writes) || overlap(old_q.writes, footprint_i.reads));
    assign sets_flag[entry] = Queue >= QueueCodec && old_q.sets_flag;

    localparam logic [Entries-1:0] Others = others_of(Queue);

    always_ff @(posedge clk_i) begin
      conflicts_q[entry] <= valid_q[entry] && (on_slots || on_sources || on_reads || on_writes);
      for (int other = 0; other < Entries; other++) begin
        if (!valid_q[other]) begin
          holds_back_q[other] <= conflicts_q[entry] && !(pads_i && queue_of(other) == QueueSponge);
        end
      end
      if (rst_i || retired_i[entry]) {conflicts_q[entry], holds_back_q} <= '0;
    end

    assign holds_back[entry] = holds_back_q & Others;
  end

  always_comb begin
    blocked = '0;
    for (int entry = 0; entry < Entries; entry++) blocked |= holds_back[entry];
  end

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : (valid_q | pushed_i) & ~retired_i;
    free_to_go_o <= valid_q & ~blocked;
    conflicts_o <= |conflicts_q[QueueArith*SetOneDepth-1:0];
    flag_pending_o <= |(valid_q & sets_flag) || (pushes_i && footprint_i.sets_flag);
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      push_to_free_entry : assert ((pushed_i & valid_q) == '0);
      retire_live_entry : assert ((retired_i & ~(valid_q & ~blocked)) == '0);
    end
  end
`endif
endmodule
