// The sponge engine: the absorber and the permutation that it feeds. The sampler reads the output.
module jali_sponge
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic       start_i,
    input  sponge_op_t op_i,
    output logic       done_o,

    output logic        read_o,
    output logic [10:0] read_word_o,
    input  logic        read_allowed_i,
    input  logic [63:0] read_data_i,

    input  logic [31:0] message_length_i,
    input  logic        stream_valid_i,
    input  logic [63:0] stream_data_i,
    output logic        stream_ready_o,

    input  logic        release_i,
    input  logic        output_wanted_i,
    input  logic        want_fresh_i,
    output logic        output_taken_o,
    input  logic [ 4:0] output_index_i,
    output logic [63:0] output_word_o
);
  logic restarts, block_valid, block_first, block_last, block_taken;
  logic [63:0] bytes;
  logic [20:0][7:0] strobes;
  logic [20:0] ends_padding;

  jali_absorber u_absorber (
      .*,
      .restarts_o(restarts),
      .bytes_o(bytes),
      .strobes_o(strobes),
      .ends_padding_o(ends_padding),
      .block_valid_o(block_valid),
      .block_first_o(block_first),
      .block_last_o(block_last),
      .block_taken_i(block_taken)
  );

  jali_keccak u_keccak (
      .*,
      .restarts_i(restarts),
      .bytes_i(bytes),
      .strobes_i(strobes),
      .ends_padding_i(ends_padding),
      .block_valid_i(block_valid),
      .block_first_i(block_first),
      .block_last_i(block_last),
      .block_taken_o(block_taken)
  );
endmodule
