// Moves the hash's output into the sampler's bit reader, a word a cycle.
//
// An operation of known length fetches only the words it lacks, and releases the Keccak state as
// soon as they are in the output register, so that the next hash runs while it drains. One that
// rejects fetches and holds the state until it has enough.
module jali_squeezer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           start_i,
    input  logic           fresh_i,
    input  hash_e          hash_i,
    input  logic           rejects_i,
    input  length_t        length_i,
    input  logic    [11:0] unread_i,    // bits that earlier operations left in the reader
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
  logic holding_q, lacking_q;
  logic [4:0] left_q;  // words in the output register
  logic [12:0] missing_q;  // words
  logic signed [18:0] shortfall;

  assign shortfall = 19'({length_i, 3'd0}) + 19'd63 - (fresh_i ? '0 : 19'(unread_i));

  assign fetching_o = want_fresh_o || (rejects_i ? holding_q : lacking_q);
  assign push_o = fetching_o && left_q != '0 && has_room_i;
  assign output_wanted_o = fetching_o && left_q == '0;
  assign release_o =
      holding_q && (rejects_i ? enough_i : !want_fresh_o && missing_q <= 13'(left_q));

  always_ff @(posedge clk_i) begin
    if (start_i) missing_q <= shortfall < 0 ? '0 : shortfall[18:6];
    else if (push_o) missing_q <= missing_q - 1'b1;

    if (start_i && fresh_i) begin
      left_q <= '0;
    end else if (output_taken_i) begin
      left_q <= rate_words(hash_i);
      output_index_o <= '0;
    end else if (push_o) begin
      left_q <= left_q - 1'b1;
      output_index_o <= output_index_o + 1'b1;
    end

    if (rst_i) begin
      {holding_q, lacking_q, want_fresh_o, missing_q, left_q, output_index_o} <= '0;
    end else if (start_i) begin
      holding_q <= 1'b1;
      lacking_q <= !rejects_i && shortfall >= 19'sd64;
      want_fresh_o <= fresh_i;
    end else begin
      if (release_o) holding_q <= 1'b0;
      if (push_o && missing_q == 13'd1) lacking_q <= 1'b0;
      if (output_taken_i) want_fresh_o <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_after_release : assert (!(start_i && holding_q));
      output_was_wanted : assert (!output_taken_i || output_wanted_o);
    end
  end
`endif
endmodule
