// Runs the sponge's instructions: gathers their bytes into blocks for the permutation.
//
// Each cycle moves bytes up to the end of a word of the source or of the block, so aligned pieces
// go at 8 bytes a cycle. It waits while a full block has not been taken. A hash's first block is
// held back until the sampler has released every earlier hash.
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

    output logic        block_valid_o,
    output logic        block_first_o,
    output logic        block_last_o,
    output logic [63:0] block_o      [21],
    input  logic        block_taken_i
);
  // ---- Stage 0: choose the bytes

  logic active_q, closed_q, streamed_q;
  logic [31:0] remaining_q;
  address_t address_q;
  logic [7:0] position_q;
  logic [3:0] size;
  logic pads, restarts, wants, moves, ends_word, closes;

  assign pads = op_i.kind == SpongePad;
  assign restarts = active_q && !closed_q && op_i.kind == SpongeStart;
  assign wants = active_q && !closed_q && remaining_q != '0;
  assign size = chunk_size(address_q[2:0], position_q[2:0], remaining_q);
  assign ends_word = 4'(position_q[2:0]) + size == 4'd8;
  assign closes = pads || (ends_word && position_q[7:3] == rate_words(op_i.hash) - 1'b1);

  assign read_o = wants && op_i.kind == SpongeMemory;
  assign read_word_o = address_q[13:3];
  // A beat that straddles two words of the block is looked at twice, and accepted the second time.
  assign stream_ready_o = wants && op_i.kind == SpongeStream
      && (4'(address_q[2:0]) + size == 4'd8 || remaining_q == 32'(size));
  assign moves = wants && (op_i.kind == SpongeMemory ? read_allowed_i
                         : op_i.kind != SpongeStream || stream_valid_i);
  assign done_o = op_i.kind == SpongeStart ? restarts : active_q && remaining_q == '0;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      address_q <= op_i.kind == SpongeMemory ? address_t'(op_i.value) : '0;
      remaining_q <= op_i.kind == SpongeStream && !streamed_q ? message_length_i : 32'(op_i.length);
    end else if (moves) begin
      address_q   <= address_q + address_t'(size);
      remaining_q <= remaining_q - 32'(size);
    end

    if (restarts || (moves && closes)) position_q <= '0;
    else if (moves) position_q <= position_q + 8'(size);

    if (rst_i) begin
      {active_q, closed_q, streamed_q, address_q, remaining_q, position_q} <= '0;
    end else begin
      active_q <= start_i || (active_q && !done_o);
      closed_q <= (moves && closes) || (closed_q && !block_taken_i);
      if (start_i && op_i.kind == SpongeStream) streamed_q <= 1'b1;
    end
  end

  // ---- Stage 1: rotate them into the block

  logic from_memory_q, closes_q, pads_q;
  logic [63:0] direct_q, rotated;
  logic [2:0] rotation_q;
  logic [7:0] strobe_q;
  logic [4:0] word_q;

  always_ff @(posedge clk_i) begin
    direct_q <= op_i.kind == SpongeStream ? stream_data_i : 64'(op_i.value);
    from_memory_q <= op_i.kind == SpongeMemory;
    rotation_q <= position_q[2:0] - address_q[2:0];
    word_q <= position_q[7:3];
    strobe_q <= moves ? chunk_strobe(position_q[2:0], size) : '0;
    closes_q <= !rst_i && moves && closes;
    pads_q <= pads;
  end

  assign rotated = rotate_bytes(from_memory_q ? read_data_i : direct_q, rotation_q);

  logic full_q;
  logic [4:0] rate_q;
  logic [3:0] squeezes_q, released_q;

  for (genvar word = 0; word < 21; word++) begin : g_word
    logic [63:0] bytes_q;

    always_ff @(posedge clk_i) begin
      if (rst_i || restarts || block_taken_i) begin
        bytes_q <= '0;
      end else if (word_q == word) begin
        for (int i = 0; i < 8; i++) if (strobe_q[i]) bytes_q[8*i+:8] <= rotated[8*i+:8];
      end
    end

    // The padding ends with the block's last bit. Only three words can hold that.
    localparam bit EndsARate = word + 1 == 9 || word + 1 == 17 || word + 1 == 21;
    assign block_o[word] = bytes_q | {EndsARate && block_last_o && rate_q == word + 1, 63'd0};
  end

  assign block_valid_o = full_q && (!block_first_o || released_q == squeezes_q);

  always_ff @(posedge clk_i) begin
    if (restarts) begin
      block_first_o <= 1'b1;
      rate_q <= rate_words(op_i.hash);
      squeezes_q <= op_i.squeezes;
    end else if (block_taken_i) begin
      block_first_o <= 1'b0;
    end
    if (closes_q) block_last_o <= pads_q;

    if (rst_i) begin
      {full_q, released_q, block_first_o, block_last_o, rate_q, squeezes_q} <= '0;
    end else begin
      full_q <= closes_q || (full_q && !block_taken_i);
      released_q <= released_q + 4'(release_i);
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
