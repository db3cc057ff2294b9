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
  // The pause before a pass that may need a row `early` ticks sooner than the last pass made it.
  function automatic logic [2:0] pause_for(int early);
    int loop = StageWrite + 1 - StageRead;
    return loop + early > 16 ? 3'(loop + early - 16) : '0;
  endfunction

  localparam logic [3:0][2:0] PauseAfterLayer = {
    pause_for(8), pause_for(1), pause_for(2), pause_for(4)
  };

  logic busy_q, paused_q, first_q, ends_pass_q, last_q, forward_q, inverse_q, transform_q;
  logic [2:0] pause_q, pass_q, opening_pause, layer_pause;
  logic [1:0] layer;  // the earlier of the two at a pause, modulo 4
  logic [4:0] tick_q;
  slot_t previous_q;
  logic follows, reorders, beats, final_pass;

  // A forward transform reads, and an inverse one writes, rows i and i + 16 together. Any other
  // order may be 8 ticks out of step with that.
  assign follows = op_i.a == previous_q || (op_i.reads_c && op_i.c == previous_q)
      || (op_i.kind == ArithProduct && slot_t'(op_i.factor) == previous_q);
  assign reorders = (op_i.kind == ArithNtt) != inverse_q;
  // A transform's last read takes the port and the cycle of the next instruction's first c.
  assign opening_pause = follows && reorders ? pause_for(8) : 3'(transform_q && op_i.reads_c);
  assign layer = forward_q ? pass_q[1:0] : 2'd2 - pass_q[1:0];
  assign layer_pause = PauseAfterLayer[layer];

  assign beats = busy_q && !paused_q;
  assign final_pass = !transform_q || pass_q == 3'd7;
  assign beat_o =
      '{valid: beats, first: beats && first_q, last: last_q, pass: pass_q, tick: tick_q};

  always_ff @(posedge clk_i) begin
    // No pause comes within a pass, so its end can be foreseen.
    ends_pass_q <= tick_q == (transform_q ? 5'd14 : 5'd30);
    last_q <= final_pass && tick_q == (transform_q ? 5'd14 : 5'd30);
    if (final_pass && tick_q == (transform_q ? 5'd13 : 5'd29)) ready_o <= 1'b1;
    if (beats) begin
      first_q <= 1'b0;
      tick_q  <= ends_pass_q ? '0 : tick_q + 1'b1;
    end
    if (ends_pass_q && transform_q) pass_q <= pass_q + 1'b1;

    if (start_i) begin
      {busy_q, first_q, ready_o} <= 3'b110;
      {forward_q, inverse_q} <= {op_i.kind == ArithNtt, op_i.kind == ArithIntt};
      transform_q <= is_transform(op_i);
      previous_q <= op_i.d;
      {paused_q, pause_q} <= {opening_pause != '0, opening_pause};
    end else if (last_q) begin
      busy_q <= 1'b0;
    end else if (ends_pass_q) begin
      {paused_q, pause_q} <= {layer_pause != '0, layer_pause};
    end else if (paused_q) begin
      {paused_q, pause_q} <= {pause_q != 3'd1, pause_q - 1'b1};
    end

    if (rst_i) begin
      {busy_q, paused_q, first_q, ends_pass_q, last_q, forward_q, inverse_q, transform_q} <= '0;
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
