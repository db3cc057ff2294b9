// The Keccak state, a round a cycle, between an input block and an output block.
//
// A hash's first block is loaded in a cycle of its own. A later block joins the state in the last
// round of the permutation before it, which waits for that block. After the last block the state
// runs one permutation ahead of the output register, until the next hash takes over.
//
// The handshakes run a cycle ahead of the data, so that each wide enable has a register: a block is
// read in the cycle after it is taken. An output word follows its index by two cycles, and the
// index may follow `output_taken_o` at once.
module jali_keccak (
    input logic clk_i,
    input logic rst_i,

    input  logic        block_valid_i,
    input  logic        block_first_i,
    input  logic        block_last_i,
    output logic        block_taken_o,
    input  logic [63:0] block_i      [21],

    input  logic        output_wanted_i,
    input  logic        want_fresh_i,     // only a hash's first output block will do
    output logic        output_taken_o,
    input  logic [ 4:0] output_index_i,
    output logic [63:0] output_word_o
);
  // ---- Handshakes

  logic [4:0] round_q;
  logic running_q, last_round_q, padded_q, ready_q, fresh_q;
  logic restart, advance;

  assign restart = block_valid_i && block_first_i;
  assign block_taken_o = restart || (block_valid_i && last_round_q && !padded_q);
  assign output_taken_o = output_wanted_i && ready_q && fresh_q == want_fresh_i;
  assign advance = block_taken_o || output_taken_o || (running_q && (padded_q || !last_round_q));

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {round_q, running_q, last_round_q, padded_q, ready_q, fresh_q} <= '0;
    end else if (block_taken_o) begin
      {round_q, last_round_q, ready_q} <= '0;
      {running_q, fresh_q} <= '1;
      padded_q <= block_last_i;
    end else if (advance) begin
      round_q <= last_round_q ? '0 : round_q + 1'b1;
      last_round_q <= round_q == 5'd22;
      running_q <= !last_round_q;
      ready_q <= last_round_q;
      if (output_taken_o) fresh_q <= 1'b0;
    end
  end

  // ---- Data. A reset is a restart with no block, so it needs no wire of its own.

  logic [63:0] state_q[25], permuted[25], output_q[21];
  logic [4:0] data_round_q;

  jali_keccak_round u_round (
      .round_i(data_round_q),
      .state_i(state_q),
      .state_o(permuted)
  );

  for (genvar low = 0; low < 64; low += 8) begin : g_output_byte
    logic [4:0] index_q;

    (* keep *) always_ff @(posedge clk_i) index_q <= output_index_i;

    always_ff @(posedge clk_i) begin
      output_word_o[low+:8] <= index_q < 5'd21 ? output_q[index_q][low+:8] : '0;
    end
  end

  logic advances_q, restarts_q, absorbs_q, outputs_q;

  always_ff @(posedge clk_i) begin
    data_round_q <= round_q;
    advances_q <= rst_i || advance;
    restarts_q <= rst_i || restart;
    absorbs_q <= !rst_i && block_taken_o;
    outputs_q <= rst_i || output_taken_o;
  end

  for (genvar lane = 0; lane < 25; lane++) begin : g_lane
    if (lane < 21) begin : g_rate
      always_ff @(posedge clk_i) begin
        if (advances_q) begin
          state_q[lane] <= (permuted[lane] & {64{!restarts_q}}) ^ (block_i[lane] & {64{absorbs_q}});
        end
        if (outputs_q) output_q[lane] <= state_q[lane];
      end
    end else begin : g_capacity
      always_ff @(posedge clk_i) begin
        if (restarts_q) state_q[lane] <= '0;
        else if (advances_q) state_q[lane] <= permuted[lane];
      end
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
