// Moves the hash's output into the sampler's bit reader, a word a cycle. A word arrives two cycles
// after its index leaves.
//
// An operation of known length fetches only the words it lacks, and releases the Keccak state as
// soon as they are out of it, in the output register or the reader, so that the next hash runs
// while it drains. One that rejects fetches and holds the state until it has enough.
module jali_squeezer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           start_i,
    input  logic           fresh_i,
    input  rate_t          rate_i,
    input  length_t        length_i,
    input  logic    [11:0] unread_i,    // bits that earlier operations left in the reader
    input  logic           rejects_i,   // from the cycle after the start
    input  logic           enough_i,
    output logic           fetching_o,  // more words will come

    input  logic has_room_i,
    output logic push_o,

    output logic       release_o,
    output logic       output_wanted_o,
    output logic       want_fresh_o,
    input  logic       output_taken_i,
    output logic [4:0] output_index_o
);
  logic preparing_q, holding_q, lacking_q, has_words_q, asked_q, asks, releases;
  logic pending_q;  // it prepares, or a word is on its way
  logic [4:0] left_q;  // words of the output block
  logic signed [12:0] missing_q, buffered;  // words
  logic signed [18:0] shortfall;

  assign shortfall = 19'({length_i, 3'd0}) + 19'd63 - (fresh_i ? '0 : 19'(unread_i));

  assign asks = lacking_q && has_words_q && has_room_i;
  assign output_wanted_o = want_fresh_o || (lacking_q && !has_words_q);
  assign fetching_o = want_fresh_o || lacking_q || pending_q;
  assign buffered = KeccakBuffers ? 13'(left_q) : '0;
  assign releases = holding_q && (rejects_i ? enough_i : !want_fresh_o && missing_q <= buffered);

  always_ff @(posedge clk_i) begin
    if (start_i) missing_q <= shortfall[18:6];
    else if (asks) missing_q <= missing_q - 1'b1;

    if (start_i && fresh_i) begin
      {left_q, has_words_q} <= '0;
    end else if (output_taken_i) begin
      left_q <= rate_i;
      has_words_q <= 1'b1;
      output_index_o <= '0;
    end else if (asks) begin
      left_q <= left_q - 1'b1;
      has_words_q <= left_q != 5'd1;
      output_index_o <= output_index_o + 1'b1;
    end

    if (preparing_q) lacking_q <= rejects_i || missing_q > 0;
    else if (rejects_i ? enough_i : asks && missing_q == 13'd1) lacking_q <= 1'b0;

    preparing_q <= start_i;
    holding_q <= start_i || (holding_q && !releases);
    want_fresh_o <= start_i ? fresh_i : want_fresh_o && !output_taken_i;
    {push_o, asked_q} <= {asked_q, asks};
    pending_q <= start_i || asks || asked_q;
    release_o <= releases;

    if (rst_i) begin
      {preparing_q, holding_q, lacking_q, want_fresh_o, asked_q, push_o, release_o} <= '0;
      {pending_q, missing_q, left_q, has_words_q, output_index_o} <= '0;
    end
  end

  logic unused;
  assign unused = ^shortfall[5:0];

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_after_release : assert (!(start_i && (holding_q || fetching_o)));
      output_was_wanted : assert (!output_taken_i || output_wanted_o);
    end
  end
`endif
endmodule
