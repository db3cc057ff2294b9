// Turns arithmetic instructions into beats, one a cycle from the cycle after the start, and
// instructions back to back.
//
// Nothing in the pipeline checks for hazards. Rows are visited in orders that leave each one
// written before it is read, given the pauses that are worked out here.
module jali_sequencer
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic      start_i,
    input  arith_op_t op_i,
    output logic      ready_o,  // for a start in the next cycle, if there is none in this
    output beat_t     beat_o
);
  typedef enum logic [1:0] {
    Pointwise,
    Forward,
    Inverse
  } order_e;

  typedef logic [3:0] pause_t;

  // When a pass reads a row, or writes it, apart from the pipeline.
  function automatic int tick_of(order_e order, int pass, bit writes, int row);
    int beat = writes == (order == Forward) ? row / 2 : row % PassBeats;
    int turns = turns_of(order == Inverse ? 7 - pass : pass);
    if (order == Pointwise) return row ^ (row / PassBeats * 2);
    return (beat >> turns | beat << (BeatBits - turns)) % PassBeats;
  endfunction

  // The least pause that lets the next pass, or the next instruction, read what a pass wrote.
  function automatic pause_t pause_between(order_e earlier, int pass, order_e later);
    int loop = StageWrite + 1 - StageRead + int'(later == Pointwise);  // c is read a cycle early
    int ticks = earlier == Pointwise ? Rows : PassBeats, longest = 0, pause;
    for (int row = 0; row < Rows; row++) begin
      pause = tick_of(earlier, pass, 1'b1, row) + loop - ticks
            - tick_of(later, (pass + 1) % 8, 1'b0, row);
      if (pause > longest) longest = pause;
    end
    return pause_t'(longest);
  endfunction

  function automatic pause_t [15:0] opening_pauses();
    opening_pauses = '0;
    for (int earlier = 0; earlier < 3; earlier++) begin
      for (int later = 0; later < 3; later++) begin
        opening_pauses[4*earlier+later] = pause_between(order_e'(earlier), 7, order_e'(later));
      end
    end
  endfunction

  function automatic pause_t [15:0] pass_pauses();
    for (int pass = 0; pass < 8; pass++) begin
      pass_pauses[pass]   = pause_between(Forward, pass, Forward);
      pass_pauses[8+pass] = pause_between(Inverse, pass, Inverse);
    end
  endfunction

  localparam pause_t [15:0] OpeningPauses = opening_pauses(), PassPauses = pass_pauses();

  logic busy_q, paused_q, first_q, ends_pass_q, last_q, transform_q, follows, beats, final_pass;
  logic [2:0] pass_q;
  order_e order, order_q;
  pause_t pause_q, data_pause, opening_pause, layer_pause;
  row_index_t tick_q, last_tick;
  slot_t previous_q;

  assign order = op_i.kind == ArithNtt ? Forward : op_i.kind == ArithIntt ? Inverse : Pointwise;
  assign follows = op_i.a == previous_q || (op_i.reads_c && op_i.c == previous_q)
      || (op_i.kind == ArithProduct && slot_t'(op_i.factor) == previous_q);
  assign data_pause = OpeningPauses[{order_q, order}];
  // A transform's last read takes the port and the cycle of the next instruction's first c.
  assign opening_pause =
      follows && data_pause != '0 ? data_pause : pause_t'(transform_q && op_i.reads_c);
  assign layer_pause = PassPauses[{order_q == Inverse, pass_q}];
  assign last_tick = {!transform_q, {BeatBits{1'b1}}};

  assign beats = busy_q && !paused_q;
  assign final_pass = !transform_q || pass_q == 3'd7;
  assign beat_o =
      '{valid: beats, first: beats && first_q, last: last_q, pass: pass_q, tick: tick_q};

  always_ff @(posedge clk_i) begin
    // No pause comes within a pass, so its end can be foreseen.
    ends_pass_q <= tick_q == last_tick - 1'b1;
    last_q <= final_pass && tick_q == last_tick - 1'b1;
    if (final_pass && tick_q == last_tick - row_index_t'(2)) ready_o <= 1'b1;
    if (beats) begin
      first_q <= 1'b0;
      tick_q  <= ends_pass_q ? '0 : tick_q + 1'b1;
    end
    if (ends_pass_q && transform_q) pass_q <= pass_q + 1'b1;

    if (start_i) begin
      {busy_q, first_q, ready_o} <= 3'b110;
      order_q <= order;
      transform_q <= is_transform(op_i);
      previous_q <= op_i.d;
      {paused_q, pause_q} <= {opening_pause != '0, opening_pause};
    end else if (last_q) begin
      busy_q <= 1'b0;
    end else if (ends_pass_q) begin
      {paused_q, pause_q} <= {layer_pause != '0, layer_pause};
    end else if (paused_q) begin
      {paused_q, pause_q} <= {pause_q != 4'd1, pause_q - 1'b1};
    end

    if (rst_i) begin
      {busy_q, paused_q, first_q, ends_pass_q, last_q, transform_q} <= '0;
      order_q <= Pointwise;
      {pause_q, pass_q, tick_q} <= '0;
      previous_q <= ScratchSlot;
      ready_o <= 1'b1;
    end
  end

  logic unused;
  assign unused = ^op_i;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) start_when_ready : assert (!start_i || (ready_o && (!busy_q || last_q)));
  end
`endif
endmodule
