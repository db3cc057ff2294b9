// The Keccak state, a round a cycle, between an input block and an output block.
//
// A hash's first block is loaded in a cycle of its own. A later block joins the state in the last
// round of the permutation before it, which waits for that block. After the last block the state
// runs one permutation ahead of the output register, until the next hash takes over.
module jali_keccak (
    input logic clk_i,
    input logic rst_i,

    input  logic        block_valid_i,
    input  logic        block_first_i,
    input  logic        block_last_i,
    input  logic [63:0] block_i      [21],
    output logic        block_taken_o,

    input  logic        output_wanted_i,
    input  logic        want_fresh_i,     // only a hash's first output block will do
    output logic        output_taken_o,
    input  logic [ 4:0] output_index_i,
    output logic [63:0] output_word_o
);
  logic [63:0] state_q[25], permuted[25], output_q[21];
  logic [4:0] round_q;
  logic running_q, padded_q, ready_q, fresh_q;
  logic last_round, restart, advance;

  jali_keccak_round u_round (
      .round_i(round_q),
      .state_i(state_q),
      .state_o(permuted)
  );

  assign last_round = running_q && round_q == 5'd23;
  assign restart = block_valid_i && block_first_i;
  assign block_taken_o = restart || (block_valid_i && last_round && !padded_q);
  assign output_taken_o = output_wanted_i && ready_q && fresh_q == want_fresh_i;
  assign advance = block_taken_o || output_taken_o || (running_q && (padded_q || !last_round));
  assign output_word_o = output_index_i < 5'd21 ? output_q[output_index_i] : '0;

  for (genvar lane = 0; lane < 25; lane++) begin : g_lane
    if (lane < 21) begin : g_rate
      always_ff @(posedge clk_i) begin
        if (advance) begin
          state_q[lane] <=
              (permuted[lane] & {64{!restart}}) ^ (block_i[lane] & {64{block_taken_o}});
        end
        if (output_taken_o) output_q[lane] <= state_q[lane];
        if (rst_i) {state_q[lane], output_q[lane]} <= '0;
      end
    end else begin : g_capacity
      always_ff @(posedge clk_i) begin
        if (rst_i || restart) state_q[lane] <= '0;
        else if (advance) state_q[lane] <= permuted[lane];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {round_q, running_q, padded_q, ready_q, fresh_q} <= '0;
    end else if (block_taken_o) begin
      round_q <= '0;
      running_q <= 1'b1;
      padded_q <= block_last_i;
      ready_q <= 1'b0;
      fresh_q <= 1'b1;
    end else if (advance) begin
      round_q   <= last_round ? '0 : round_q + 1'b1;
      running_q <= !last_round;
      ready_q   <= last_round;
      if (output_taken_o) fresh_q <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      restart_after_last_read : assert (!(restart && output_taken_o));
      block_is_held : assert (block_valid_i || !$past(block_valid_i && !block_taken_o && !rst_i));
    end
  end
`endif
endmodule
