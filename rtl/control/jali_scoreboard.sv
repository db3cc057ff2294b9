// Holds back each queued instruction until the earlier ones that it conflicts with have retired.
//
// Two instructions conflict if one writes a slot, or a 32-byte line, that the other touches. A new
// instruction is compared with every entry of the other engines' queues, and the answers are kept
// in a matrix. An engine keeps its own instructions in order by itself. Samplers share a port of
// byte memory and cannot wait for it, so any two of their instructions that use it conflict too.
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
  function automatic int unsigned engine_at(int unsigned entry);
    return entry / SetOneDepth < TheArith ? entry / SetOneDepth : TheArith;
  endfunction

  function automatic logic [Entries-1:0] entries_of(int unsigned kind);
    for (int i = 0; i < Entries; i++) entries_of[i] = kind_of(engine_at(i)) == kind;
  endfunction

  localparam logic [Entries-1:0] Sponges = entries_of(QueueSponge);
  localparam logic [Entries-1:0] Samplers = entries_of(QueueSampler);

  // A sponge only reads bytes, which arithmetic never touches.
  function automatic logic [Entries-1:0] others_of(int unsigned engine);
    for (int i = 0; i < Entries; i++) others_of[i] = engine_at(i) != engine;
    if (kind_of(engine) inside {QueueSponge, QueueArith}) begin
      others_of &= ~(Sponges | entries_of(QueueArith));
    end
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
    localparam int unsigned Queue = kind_of(engine_at(entry));
    footprint_t old_q;
    logic on_slots, on_sources, on_reads, on_writes, on_port_q;
    logic [Entries-1:0] held, holds_back_q;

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

    assign held = conflicts_q[entry] ? ~(pads_i ? Sponges : '0) : on_port_q ? Samplers : '0;

    localparam logic [Entries-1:0] Others = others_of(engine_at(entry));

    always_ff @(posedge clk_i) begin
      conflicts_q[entry] <= valid_q[entry] && (on_slots || on_sources || on_reads || on_writes);
      on_port_q <= HashLanes > 1 && Queue == QueueSampler && valid_q[entry] && old_q.writes.valid
          && footprint_i.writes.valid;
      for (int i = 0; i < Entries; i++) if (!valid_q[i]) holds_back_q[i] <= held[i];
      if (rst_i || retired_i[entry]) {conflicts_q[entry], on_port_q, holds_back_q} <= '0;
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
    conflicts_o <= |conflicts_q[TheArith*SetOneDepth-1:0];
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
