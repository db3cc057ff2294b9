// The codec engine: four units that take turns on one port of byte memory.
module jali_codec
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic      start_i,
    input  codec_op_t op_i,
    output logic      done_o,
    output logic      failed_o,  // with `done_o`

    output byte_request_t        bytes_o,
    input  logic          [63:0] bytes_i,

    output row_request_t read_o,
    input  logic         read_granted_i,
    input  row_t         row_i,

    output row_request_t write_o,
    output row_t         row_o,
    input  logic         write_granted_i
);
  typedef enum logic [1:0] {
    Unpacker,
    Packer,
    HintPacker,
    Mover
  } unit_e;

  unit_e unit;
  logic [3:0] done, failed;
  byte_request_t [3:0] request;
  logic pack_reads, hints_read;
  logic [4:0] pack_row, hints_row;
  logic [Lanes-1:0] hints;

  always_comb begin
    unique case (op_i.kind)
      CodecUnpack, CodecUnpackHints: unit = Unpacker;
      CodecPack: unit = Packer;
      CodecPackHints: unit = HintPacker;
      default: unit = Mover;
    endcase
    for (int lane = 0; lane < Lanes; lane++) hints[lane] = row_i[lane][0];
  end

  assign done_o = |done;
  assign failed_o = |(done & failed);
  assign bytes_o = request[unit];
  assign read_o = '{
          valid: pack_reads || hints_read,
          slot: op_i.slot,
          row: unit == Packer ? pack_row : hints_row
      };

  logic unpack_reads;
  logic [10:0] unpack_word;
  assign request[Unpacker] = '{valid: unpack_reads, word: unpack_word, default: '0};

  jali_unpacker u_unpacker (
      .clk_i,
      .rst_i,
      .wipe_i,
      .start_i(start_i && unit == Unpacker),
      .op_i,
      .done_o(done[Unpacker]),
      .failed_o(failed[Unpacker]),
      .read_o(unpack_reads),
      .read_word_o(unpack_word),
      .read_data_i(bytes_i),
      .write_o,
      .row_o,
      .granted_i(write_granted_i)
  );

  assign failed[Packer] = 1'b0;

  jali_packer u_packer (
      .clk_i,
      .rst_i,
      .start_i(start_i && unit == Packer),
      .coding_i(op_i.coding),
      .count_i(op_i.count),
      .address_i(op_i.address),
      .length_i(op_i.length),
      .done_o(done[Packer]),
      .read_o(pack_reads),
      .read_row_o(pack_row),
      .granted_i(read_granted_i && pack_reads),
      .row_i,
      .write_o(request[Packer])
  );

  jali_hint_packer u_hint_packer (
      .clk_i,
      .rst_i,
      .start_i(start_i && unit == HintPacker),
      .new_list_i(op_i.coding.offset == '0),
      .address_i(op_i.address),
      .length_i(op_i.length),
      .omega_i(op_i.bound[7:0]),
      .done_o(done[HintPacker]),
      .failed_o(failed[HintPacker]),
      .read_o(hints_read),
      .read_row_o(hints_row),
      .granted_i(read_granted_i && hints_read),
      .hints_i(hints),
      .write_o(request[HintPacker])
  );

  jali_mover u_mover (
      .clk_i,
      .rst_i,
      .start_i(start_i && unit == Mover),
      .kind_i(op_i.kind),
      .target_i(op_i.address),
      .source_i(address_t'(op_i.coding.offset)),
      .length_i(op_i.length),
      .done_o(done[Mover]),
      .failed_o(failed[Mover]),
      .request_o(request[Mover]),
      .data_i(bytes_i)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      done_by_its_unit : assert ((done & ~(4'd1 << unit)) == '0);
      grant_needs_request : assert (!read_granted_i || read_o.valid);
    end
  end
`endif
endmodule
