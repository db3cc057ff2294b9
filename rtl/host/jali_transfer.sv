// Moves a range of byte memory from the input stream or to the output stream, a word a cycle.
// It loads program memory in the same way.
module jali_transfer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           load_i,
    input  logic           store_i,
    input  logic           program_i,     // with `load_i`
    input  logic    [10:0] first_word_i,
    input  length_t        length_i,      // at least 1
    output logic           busy_o,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [63:0] in_data_i,

    // The data is the memory's own output, which stays until the next read.
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output logic [7:0] out_keep_o,
    output logic       out_last_o,

    output byte_request_t request_o,
    output logic          program_o   // the request is for program memory
);
  logic storing_q, last_q, reads, loading, storing, offering;
  logic [10:0] word_q;
  length_t remaining_q;
  logic [7:0] strobe;

  assign reads = storing_q && (!out_valid_o || out_ready_i);
  assign strobe = last_q ? chunk_strobe(3'd0, remaining_q[3:0]) : '1;
  assign request_o = '{
          valid: reads || (in_ready_o && in_valid_i),
          word: word_q,
          strobe: in_ready_o ? strobe : '0,
          data: in_data_i
      };

  // In the next cycle.
  assign loading = load_i || (in_ready_o && !(in_valid_i && last_q));
  assign storing = store_i || (storing_q && !(reads && last_q));
  assign offering = reads || (out_valid_o && !out_ready_i);

  always_ff @(posedge clk_i) begin
    if (load_i || store_i) begin
      program_o <= program_i;
      word_q <= first_word_i;
      remaining_q <= length_i;
      last_q <= length_i <= 15'd8;
    end else if (request_o.valid) begin
      word_q <= word_q + 1'b1;
      remaining_q <= remaining_q - 15'd8;
      last_q <= remaining_q <= 15'd16;
    end
    if (reads) {out_keep_o, out_last_o} <= {strobe, last_q};

    if (rst_i) begin
      {in_ready_o, storing_q, out_valid_o, busy_o} <= '0;
      {program_o, word_q, remaining_q, last_q, out_keep_o, out_last_o} <= '0;
    end else begin
      {in_ready_o, storing_q, out_valid_o} <= {loading, storing, offering};
      busy_o <= loading || storing || offering;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (load_i || store_i) begin
      start_when_idle : assert (!busy_o && !(load_i && store_i));
      length_is_positive : assert (length_i != '0);
    end
  end
`endif
endmodule
