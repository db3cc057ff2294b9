// The Keccak state, a round a cycle.
//
// With KeccakBuffers, it lies between an input block and an output block. A hash's first block is
// loaded in a cycle of its own. A later block joins the state in the last round of the permutation
// before it, which waits for that block. After the last block the state runs one permutation ahead
// of the output register, until the next hash takes over.
//
// Without them, bytes are added straight into the state and read straight from it, and it permutes
// only while neither happens: once a block is full, or the output is used up.
//
// The handshakes run a cycle ahead of the data, so that each wide enable has a register. An output
// word follows its index by two cycles, and the index may follow `output_taken_o` at once.
module jali_keccak
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input logic             restarts_i,     // a new hash: its bytes come four cycles later, or more
    input logic [63:0]      bytes_i,
    input logic [20:0][7:0] strobes_i,
    input logic [20:0]      ends_padding_i,

    input  logic block_valid_i,
    input  logic block_first_i,
    input  logic block_last_i,
    output logic block_taken_o,  // the next one's bytes may come four cycles later

    input  logic        output_wanted_i,
    input  logic        want_fresh_i,     // only a hash's first output block will do
    output logic        output_taken_o,
    input  logic [ 4:0] output_index_i,
    output logic [63:0] output_word_o
);
  logic [4:0] round_q, data_round_q;
  logic running_q, last_round_q, padded_q, ready_q, fresh_q, restart, advance, abandon;
  logic advances_q, restarts_q;
  logic [63:0] state_q[25], permuted[25], output_block[21];

  assign output_taken_o = output_wanted_i && ready_q && fresh_q == want_fresh_i;

  // A reset is a restart with no block, so the data needs no wire of its own for it.
  always_ff @(posedge clk_i) begin
    if (rst_i || abandon) begin
      {round_q, last_round_q, ready_q} <= '0;
      running_q <= KeccakBuffers && !rst_i;
      fresh_q <= 1'b1;
    end else begin
      if (output_taken_o) {ready_q, fresh_q} <= '0;
      if (advance) begin
        round_q <= last_round_q ? '0 : round_q + 1'b1;
        last_round_q <= round_q == 5'd22;
        running_q <= !last_round_q;
        ready_q <= last_round_q && padded_q;
      end
    end
    if (rst_i || block_taken_o) padded_q <= !rst_i && block_last_i;

    data_round_q <= round_q;
    advances_q <= rst_i || advance;
    restarts_q <= rst_i || restart;
  end

  jali_keccak_round u_round (
      .round_i(data_round_q),
      .state_i(state_q),
      .state_o(permuted)
  );

  if (KeccakBuffers) begin : g_buffered
    logic clears_q, absorbs_q, outputs_q;

    assign restart = block_valid_i && block_first_i;
    assign block_taken_o = restart || (block_valid_i && last_round_q && !padded_q);
    assign abandon = block_taken_o;
    assign advance = block_taken_o || output_taken_o || (running_q && (padded_q || !last_round_q));

    always_ff @(posedge clk_i) begin
      clears_q  <= rst_i || restarts_i || block_taken_o;
      absorbs_q <= !rst_i && block_taken_o;
      outputs_q <= rst_i || output_taken_o;
    end

    for (genvar lane = 0; lane < 21; lane++) begin : g_rate
      logic [63:0] block_q;

      always_ff @(posedge clk_i) begin
        for (int i = 0; i < 8; i++) if (strobes_i[lane][i]) block_q[8*i+:8] <= bytes_i[8*i+:8];
        if (ends_padding_i[lane]) block_q[63] <= 1'b1;
        if (clears_q) block_q <= '0;

        if (advances_q) begin
          state_q[lane] <= (permuted[lane] & {64{!restarts_q}}) ^ (block_q & {64{absorbs_q}});
        end
        if (outputs_q) output_block[lane] <= state_q[lane];
      end
    end
  end else begin : g_in_place
    logic taken_q, unused;

    assign restart = restarts_i;
    assign block_taken_o = taken_q;
    assign abandon = restart;
    assign advance = running_q || block_valid_i || (output_wanted_i && !want_fresh_i && !ready_q);
    assign unused = block_first_i;

    always_ff @(posedge clk_i) taken_q <= !rst_i && block_valid_i && round_q == 5'd20;

    for (genvar lane = 0; lane < 21; lane++) begin : g_rate
      assign output_block[lane] = state_q[lane];

      always_ff @(posedge clk_i) begin
        for (int i = 0; i < 8; i++) begin
          if (strobes_i[lane][i]) state_q[lane][8*i+:8] <= state_q[lane][8*i+:8] ^ bytes_i[8*i+:8];
        end
        if (ends_padding_i[lane]) state_q[lane][63] <= !state_q[lane][63];
        if (advances_q) state_q[lane] <= permuted[lane];
        if (restarts_q) state_q[lane] <= '0;
      end
    end
  end

  for (genvar lane = 21; lane < 25; lane++) begin : g_capacity
    always_ff @(posedge clk_i) begin
      if (restarts_q) state_q[lane] <= '0;
      else if (advances_q) state_q[lane] <= permuted[lane];
    end
  end

  for (genvar low = 0; low < 64; low += 8) begin : g_output_byte
    logic [4:0] index_q;

    (* keep *) always_ff @(posedge clk_i) index_q <= output_index_i;

    always_ff @(posedge clk_i) begin
      output_word_o[low+:8] <= index_q < 5'd21 ? output_block[index_q][low+:8] : '0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      restart_after_last_read : assert (!(restart && output_taken_o));
      block_is_held : assert (block_valid_i || !$past(block_valid_i && !block_taken_o && !rst_i));
      bytes_between_rounds : assert (KeccakBuffers || restarts_q || !advances_q || strobes_i == '0);
    end
  end
`endif
endmodule
