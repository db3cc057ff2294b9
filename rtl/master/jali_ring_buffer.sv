// Shifts a stream of words by whole bytes, and queues the result. A word counts in `level_o` two
// cycles after it comes.
//
// While `clear_i` is high the queue is empty, and overwrites a word a cycle with `data_i`, which
// the caller holds at zero. So nothing is left of a transfer by the end of the core's next wipe.
module jali_ring_buffer (
    input logic clk_i,
    input logic rst_i,
    input logic clear_i,

    input logic [2:0] shift_i,      // a word begins at byte shift_i + 1 of the one before it
    input logic       skip_first_i,

    input  logic        valid_i,
    input  logic [63:0] data_i,
    output logic        arriving_o,  // a word has come that `level_o` does not count yet

    output logic [ 6:0] level_o,
    output logic [63:0] head_o,
    input  logic        pop_i
);
  localparam int unsigned Depth = 64;

  logic [63:0] words[Depth];
  logic [63:0] data_q;
  logic [63:8] previous_q;
  logic [119:0] window;
  logic [5:0] write_q, read_q;
  logic first_q, pushes;

  assign window = {data_q, previous_q};
  assign pushes = arriving_o && !(first_q && skip_first_i);
  assign head_o = words[read_q];

  always_ff @(posedge clk_i) begin
    {arriving_o, data_q} <= {valid_i, data_i};
    if (arriving_o || clear_i) previous_q <= data_q[63:8];
    if (pushes || clear_i) begin
      words[write_q] <= window[8*shift_i+:64];
      write_q <= write_q + 1'b1;
    end
    if (rst_i) write_q <= '0;

    if (clear_i) begin
      read_q  <= write_q + 1'b1;
      level_o <= '0;
      first_q <= 1'b1;
    end else begin
      read_q  <= read_q + 6'(pop_i);
      level_o <= level_o + 7'(pushes) - 7'(pop_i);
      if (arriving_o) first_q <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  function automatic logic is_blank();
    foreach (words[i]) if (words[i] != '0) return 1'b0;
    return window == '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_i && !clear_i) begin
      push_has_room : assert (!(pushes && level_o == 7'(Depth)));
      pop_has_a_word : assert (!(pop_i && level_o == '0));
    end
  end
`endif
endmodule
