// The codec engine: units that take turns on one port of byte memory.
//
// A unit's request, and its word that it finishes, leave through registers here. The data of a read
// is back three cycles after the unit asks for it.
module jali_codec
  import jali_isa_pkg::*;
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
  typedef enum logic [2:0] {
    Unpacker,
    Packer,
    HintPacker,
    Mover,
    Sorter
  } unit_e;

  unit_e unit, unit_q;
  logic [4:0] finishes, failed;
  logic failed_q;
  byte_request_t [4:0] request;

  always_comb begin
    unique case (op_i.kind)
      CodecUnpack, CodecUnpackHints, CodecUnpackRice: unit = Unpacker;
      CodecPack: unit = Packer;
      CodecPackHints: unit = HintPacker;
      CodecMinmax: unit = Features[FeatureSort] ? Sorter : Mover;
      default: unit = Mover;
    endcase
  end

  always_ff @(posedge clk_i) begin
    unit_q <= unit;
    bytes_o <= request[unit_q[1:0]];
    if (unit_q == Sorter) bytes_o <= request[Sorter];
    done_o <= |finishes;
    failed_q <= failed[unit_q];
    if (rst_i) {bytes_o.valid, done_o} <= '0;
  end

  assign failed_o = done_o && failed_q;

  logic unpack_reads;
  logic [10:0] unpack_word;
  assign request[Unpacker] = '{valid: unpack_reads, word: unpack_word, default: '0};

  jali_unpacker u_unpacker (
      .clk_i,
      .rst_i,
      .wipe_i,
      .start_i(start_i && unit == Unpacker),
      .op_i,
      .finishes_o(finishes[Unpacker]),
      .failed_o(failed[Unpacker]),
      .read_o(unpack_reads),
      .read_word_o(unpack_word),
      .read_data_i(bytes_i),
      .write_o,
      .row_o,
      .granted_i(write_granted_i)
  );

  logic row_comes, last_row;
  logic [Lanes-1:0] hints;

  always_comb for (int lane = 0; lane < Lanes; lane++) hints[lane] = row_i[lane][0];

  logic [LaneBits-1:0] packer_rest;
  assign packer_rest = LaneBits'(Lanes / Fields << packs_halves(op_i.coding.width)) - 1'b1;

  jali_row_reader u_row_reader (
      .clk_i,
      .rst_i,
      .start_i(start_i && unit inside {Packer, HintPacker}),
      .slot_i(op_i.slot),
      .last_row_i(unit == Packer ? row_index_t'((op_i.count - 1'b1) >> LaneBits) : '1),
      .rest_i(unit == Packer ? packer_rest : '0),
      .read_o,
      .granted_i(read_granted_i),
      .coming_o(row_comes),
      .last_o(last_row)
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
      .finishes_o(finishes[Packer]),
      .row_comes_i(row_comes && unit_q == Packer),
      .last_row_i(last_row),
      .row_i,
      .write_o(request[Packer])
  );

  jali_hint_packer u_hint_packer (
      .clk_i,
      .rst_i,
      .wipe_i,
      .start_i(start_i && unit == HintPacker),
      .new_list_i(op_i.coding.offset == '0),
      .address_i(op_i.address),
      .length_i(op_i.length),
      .omega_i(op_i.bound[7:0]),
      .finishes_o(finishes[HintPacker]),
      .failed_o(failed[HintPacker]),
      .row_comes_i(row_comes && unit_q == HintPacker),
      .hints_i(hints),
      .write_o(request[HintPacker])
  );

  jali_mover u_mover (
      .clk_i,
      .rst_i,
      .start_i(start_i && unit == Mover),
      .kind_i(op_i.kind),
      .target_i(op_i.address),
      .source_i(op_i.coding.offset),
      .big_i(op_i.msb),
      .length_i(op_i.length),
      .finishes_o(finishes[Mover]),
      .failed_o(failed[Mover]),
      .request_o(request[Mover]),
      .data_i(bytes_i)
  );

  assign failed[Sorter] = 1'b0;

  if (Features[FeatureSort]) begin : g_sort
    jali_sorter u_sorter (
        .clk_i,
        .rst_i,
        .start_i(start_i && unit == Sorter),
        .signed_i(op_i.coding.is_signed),
        .first_i(op_i.address[13:2]),
        .count_i(op_i.length[14:2]),
        .distance_i(op_i.coding.offset),
        .finishes_o(finishes[Sorter]),
        .request_o(request[Sorter]),
        .data_i(bytes_i)
    );
  end else begin : g_no_sort
    assign {finishes[Sorter], request[Sorter]} = '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) finished_by_its_unit : assert ((finishes & ~(5'd1 << unit)) == '0);
  end
`endif
endmodule
