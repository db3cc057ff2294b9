// Turns arithmetic instructions into beats, one a cycle, and instructions back to back.
//
// Nothing in the pipeline checks for hazards. Rows are visited in orders that leave each one
// written before it is read, given these pauses: one between layers 3 and 4, one after an inverse
// transform, and one before a forward transform of the previous result. After a forward transform
// there is one idle cycle, because the next instruction may read a cycle earlier in its beat.
module jali_sequencer
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic  start_i,
    input  logic  forward_i,
    input  logic  inverse_i,
    input  slot_t source_i,
    input  slot_t destination_i,
    output logic  ready_o,        // for a start in the next cycle
    output beat_t beat_o
);
  // A row is readable StageWrite + 1 - StageRead cycles after its beat. At worst it is needed in 8.
  localparam logic [1:0] Pause = 2'(StageWrite + 1 - StageRead - 8);

  logic busy_q, active, transform, waits, ends_pass, ends;
  logic [1:0] pause_q;
  logic [2:0] pass_q;
  logic [4:0] tick_q;
  slot_t previous_q;

  assign transform = forward_i || inverse_i;
  assign active = start_i || busy_q;
  assign waits = start_i && forward_i && source_i == previous_q;
  assign beat_o = '{valid: active && pause_q == '0 && !waits, pass: pass_q, tick: tick_q};
  // Only a first beat, or one after a pause, can be held back, and neither ends a pass.
  assign ends_pass = tick_q == (transform ? 5'd15 : 5'd31);
  assign ends = ends_pass && (!transform || pass_q == 3'd7);
  assign ready_o = active ? ends && !transform : pause_q <= 2'd1;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      busy_q <= 1'b0;
      pause_q <= '0;
      pass_q <= '0;
      tick_q <= '0;
      previous_q <= ScratchSlot;
    end else begin
      busy_q <= active && !ends;
      if (start_i) previous_q <= destination_i;
      if (beat_o.valid) tick_q <= ends_pass ? '0 : tick_q + 1'b1;
      if (ends_pass && transform) pass_q <= pass_q + 1'b1;

      if (waits) pause_q <= Pause - 1'b1;
      else if (ends && transform) pause_q <= inverse_i ? Pause : 2'd1;
      else if (ends_pass && pass_q == 3'd3) pause_q <= Pause;
      else if (pause_q != '0) pause_q <= pause_q - 1'b1;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_ready : assert (!start_i || $past(ready_o));
      op_is_held : assert (!busy_q || $stable({forward_i, inverse_i, source_i, destination_i}));
      one_direction : assert (!(forward_i && inverse_i));
    end
  end
`endif
endmodule
