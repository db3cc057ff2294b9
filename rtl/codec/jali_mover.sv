// Runs `copy`, `cmov`, `compare` and `fill`.
//
// Bytes move in chunks that end with a word of either range. Every chunk takes three cycles, and
// the same addresses whatever the data: read the source, read the target, then write or compare.
module jali_mover
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        start_i,
    input  codec_kind_e kind_i,
    input  address_t    target_i,
    input  address_t    source_i,  // or the byte to fill with
    input  length_t     length_i,
    output logic        done_o,
    output logic        failed_o,

    output byte_request_t        request_o,
    input  logic          [63:0] data_i
);
  typedef enum logic [1:0] {
    Idle,
    ReadSource,
    ReadTarget,
    Finish
  } phase_e;

  phase_e phase_q;
  address_t target_q, source_q;
  length_t remaining_q;
  logic [3:0] size_q;
  logic [7:0] strobe, differs_q;
  logic [63:0] source_data_q;
  logic fills, writes;

  assign fills = kind_i == CodecFill;
  assign writes = phase_q == Finish && kind_i != CodecCompare;
  assign strobe = chunk_strobe(target_q[2:0], size_q);
  assign done_o = phase_q == ReadSource && remaining_q == '0;
  assign failed_o = kind_i == CodecCompare && differs_q != '0;

  assign request_o = '{
          valid: writes || phase_q == ReadTarget || (phase_q == ReadSource && !done_o && !fills),
          word: phase_q == ReadSource ? source_q[13:3] : target_q[13:3],
          strobe: writes ? strobe : '0,
          data: kind_i == CodecKeep ? data_i : source_data_q
      };

  always_ff @(posedge clk_i) begin
    size_q <= chunk_size(fills ? 3'd0 : source_q[2:0], target_q[2:0], 32'(remaining_q));
    source_data_q <=
        fills ? {8{source_i[7:0]}} : rotate_bytes(data_i, target_q[2:0] - source_q[2:0]);

    if (rst_i) begin
      {target_q, source_q, remaining_q, differs_q} <= '0;
    end else if (start_i) begin
      target_q <= target_i;
      source_q <= source_i;
      remaining_q <= length_i;
      differs_q <= '0;
    end else if (phase_q == Finish) begin
      target_q <= target_q + address_t'(size_q);
      source_q <= source_q + address_t'(size_q);
      remaining_q <= remaining_q - length_t'(size_q);
      for (int i = 0; i < 8; i++) begin
        differs_q[i] <= differs_q[i] || (strobe[i] && data_i[8*i+:8] != source_data_q[8*i+:8]);
      end
    end

    if (rst_i || done_o) phase_q <= Idle;
    else if (start_i || phase_q == Finish) phase_q <= ReadSource;
    else if (phase_q == ReadSource) phase_q <= ReadTarget;
    else if (phase_q == ReadTarget) phase_q <= Finish;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || phase_q == Idle);
      kind_is_held : assert (phase_q == Idle || $stable(kind_i));
    end
  end
`endif
endmodule
