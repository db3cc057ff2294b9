// Runs the sponge's instructions: gathers their bytes into blocks for the permutation.
//
//   choose -> 1: read -> 2: rotate -> 3: write to the block
//
// Each cycle moves a word of the source, to one word of the block or two. A word that straddles two
// blocks is moved twice. It waits while a full block has not been taken. Nothing of a hash
// reaches the Keccak state until the sampler has released every earlier hash.
module jali_absorber
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic       start_i,
    input  sponge_op_t op_i,
    output logic       done_o,
    input  logic       release_i,  // one sampler operation needs the state no more

    output logic        read_o,
    output logic [10:0] read_word_o,
    input  logic        read_allowed_i,
    input  logic [63:0] read_data_i,

    input  logic [31:0] message_length_i,
    input  logic        stream_valid_i,
    input  logic [63:0] stream_data_i,
    output logic        stream_ready_o,

    output logic             restarts_o,
    output logic [63:0]      bytes_o,
    output logic [20:0][7:0] strobes_o,      // for each word of the block, which of them it takes
    output logic [20:0]      ends_padding_o, // the word whose top bit is set, with the last bytes

    output logic block_valid_o,  // from the cycle of its last bytes
    output logic block_first_o,
    output logic block_last_o,
    input  logic block_taken_i
);
  // ---- Choose a word

  logic streams, has_word, last_word, steps;
  logic [7:0] strobe;
  logic [2:0] last_byte;
  address_t address;

  assign streams = op_i.kind == SpongeStream;
  assign address = op_i.kind == SpongeMemory ? address_t'(op_i.value) : '0;

  jali_word_walker #(
      .LengthBits(32)
  ) u_walker (
      .clk_i,
      .rst_i,
      .start_i,
      .address_i(address),
      .length_i(streams ? message_length_i : 32'(op_i.length)),
      .valid_o(has_word),
      .last_o(last_word),
      .word_o(read_word_o),
      .strobe_o(strobe),
      .last_byte_o(last_byte),
      .step_i(steps)
  );

  // Byte 0 of the source's word goes to byte `shift_q` of the block's word `word_q`, -1 to 20.
  logic [4:0] word_q, final_word_q;
  logic [2:0] shift_q;
  logic [7:0] position_q;  // in the block, between instructions
  logic active_q, preparing_q, moving_q, closed_q, from_memory_q, from_stream_q, pads_q, starts_q;
  logic at_end_q, reaches_q, spills_q;
  logic wants, moves, closes, stays, restarts, finishes;
  squeezes_t squeezes_q, released_q;

  assign wants = moving_q && !closed_q;
  assign closes = pads_q || (at_end_q && (!last_word || reaches_q));
  assign stays = at_end_q && shift_q != '0 && (!last_word || spills_q);
  assign read_o = wants && from_memory_q;
  assign stream_ready_o = wants && from_stream_q && !stays;
  assign moves = wants && (from_memory_q ? read_allowed_i : !from_stream_q || stream_valid_i);
  assign steps = moves && !stays;
  assign restarts =
      active_q && starts_q && !closed_q && (KeccakBuffers || released_q == op_i.squeezes);
  assign finishes = starts_q ? restarts : (preparing_q && !has_word) || (steps && last_word);

  always_ff @(posedge clk_i) begin
    from_memory_q <= op_i.kind == SpongeMemory;
    from_stream_q <= streams;
    pads_q <= op_i.kind == SpongePad;
    starts_q <= op_i.kind == SpongeStart;
    final_word_q <= op_i.rate - 1'b1;
    // Whether the range's last byte ends a word of the block, or lies in the next.
    reaches_q <= 4'(last_byte) + 4'(shift_q) >= 4'd7;
    spills_q <= 4'(last_byte) + 4'(shift_q) >= 4'd8;

    if (start_i) {word_q, shift_q} <= position_q - 8'(address[2:0]);
    else if (moves) word_q <= stays ? '1 : at_end_q ? '0 : word_q + 1'b1;

    if (preparing_q) at_end_q <= word_q == final_word_q;
    else if (moves) at_end_q <= word_q == final_word_q - 1'b1;

    if (restarts || (moves && closes)) position_q <= '0;
    else if (moves) position_q <= {word_q, shift_q} + 8'(last_byte) + 1'b1;

    if (rst_i) begin
      {active_q, preparing_q, moving_q, closed_q, done_o} <= '0;
      {word_q, shift_q, at_end_q, position_q} <= '0;
    end else begin
      active_q <= start_i || (active_q && !finishes);
      preparing_q <= start_i;
      moving_q <= preparing_q ? has_word : moving_q && !finishes;
      closed_q <= (moves && closes) || (closed_q && !block_taken_i);
      done_o <= finishes;
    end
  end

  // ---- Stages 1 and 2

  logic [63:0] direct_q, source_q;
  logic [7:0] strobe_q;
  logic [15:0] spread_q;  // over two words of the block
  logic [4:0] first_word_q[2];
  logic [4:0] target_q[8];  // for each byte; 31 is none
  logic [2:1] closes_q;
  logic was_at_end_q;

  always_ff @(posedge clk_i) begin
    direct_q <= from_stream_q ? stream_data_i : 64'(op_i.value);
    strobe_q <= moves && !rst_i ? strobe : '0;
    first_word_q[0] <= word_q;
    was_at_end_q <= at_end_q;

    source_q <= from_memory_q ? read_data_i : direct_q;
    spread_q <= (16'(strobe_q) << shift_q) & {{8{!was_at_end_q}}, 8'hff};
    first_word_q[1] <= first_word_q[0];

    bytes_o <= rotate_bytes(source_q, shift_q);
    for (int i = 0; i < 8; i++) begin
      target_q[i] <= spread_q[i] ? first_word_q[1] : spread_q[8+i] ? first_word_q[1] + 1'b1 : '1;
    end
    closes_q <= rst_i ? '0 : {closes_q[1], moves && closes};
  end

  // ---- Stage 3: the block

  logic full_q, ends_padding_q;
  rate_t rate_q;

  for (genvar word = 0; word < 21; word++) begin : g_word
    assign ends_padding_o[word] = ends_padding_q && rate_q == word + 1;

    for (genvar i = 0; i < 8; i++) begin : g_byte
      assign strobes_o[word][i] = target_q[i] == word;
    end
  end

  assign restarts_o = restarts;
  assign block_valid_o = full_q && (!KeccakBuffers || !block_first_o || released_q == squeezes_q);

  always_ff @(posedge clk_i) begin
    ends_padding_q <= closes_q[2] && block_last_o;
    if (restarts) begin
      block_first_o <= 1'b1;
      rate_q <= op_i.rate;
      squeezes_q <= op_i.squeezes;
    end else if (block_taken_i) begin
      block_first_o <= 1'b0;
    end
    if (closes_q[1]) block_last_o <= pads_q;

    if (rst_i) begin
      {full_q, released_q, block_first_o, block_last_o, rate_q, squeezes_q} <= '0;
    end else begin
      full_q <= closes_q[2] || (full_q && !block_taken_i);
      released_q <= released_q + squeezes_t'(release_i);
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      op_is_held : assert (!active_q || $stable(op_i));
      take_needs_block : assert (!block_taken_i || block_valid_o);
    end
  end
`endif
endmodule
