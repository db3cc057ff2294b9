// 128 slots of 32 rows, in four banks that can each read and write a row every cycle.
//
// Arithmetic has three read and two write ports, always served, and keeps them on different banks
// itself. Set 1 gets what is left: the packer a read, and one write, for the sampler before the
// unpacker. Data follows a read by one cycle.
module jali_poly_memory
  import jali_pkg::*;
(
    input logic  clk_i,
    input logic  enable_i,
    input wipe_t wipe_i,   // never with `enable_i`, nor with a request

    input  row_request_t [2:0] arith_read_i,
    output row_t         [2:0] arith_data_o,
    input  row_request_t [1:0] arith_write_i,
    input  row_t         [1:0] arith_data_i,
    input  logic               interleave_i,   // write the two rows with their lanes alternating

    input  row_request_t pack_read_i,
    output logic         pack_granted_o,
    output row_t         pack_data_o,

    input  row_request_t [1:0] fill_write_i,  // {unpacker, sampler}
    input  row_t         [1:0] fill_data_i,
    output logic         [1:0] fill_granted_o
);
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [Banks-1:0] bank_used(row_request_t request);
    return Banks'(request.valid) << bank_of(request.row);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic logic [9:0] address_of(row_request_t request, logic selected);
    return selected && request.valid ? {request.slot, 3'(request.row >> 2)} : '0;
  endfunction

  logic [2:0][Banks-1:0] reads;
  logic [1:0][Banks-1:0] writes;
  logic [Banks-1:0] read_free, write_free;
  logic sampler_wins;

  always_comb for (int port = 0; port < 3; port++) reads[port] = bank_used(arith_read_i[port]);
  assign writes = {bank_used(arith_write_i[1]), bank_used(arith_write_i[0])};
  assign read_free = ~(reads[0] | reads[1] | reads[2]);
  assign write_free = ~(writes[0] | writes[1]);

  assign pack_granted_o = |(read_free & bank_used(pack_read_i));
  assign sampler_wins = |(write_free & bank_used(fill_write_i[0]));
  assign fill_granted_o =
      {|(write_free & bank_used(fill_write_i[1])) && !sampler_wins, sampler_wins};

  row_request_t fill_write;
  row_t fill_data;
  logic [Banks-1:0] fills;
  coef_t [2*Lanes-1:0] interleaved;

  assign fill_write = sampler_wins ? fill_write_i[0] : fill_write_i[1];
  assign fill_data = wipe_i.active ? '0 : sampler_wins ? fill_data_i[0] : fill_data_i[1];
  assign fills = write_free & bank_used(fill_write);

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_interleave
    assign interleaved[2*lane+:2] = {arith_data_i[1][lane], arith_data_i[0][lane]};
  end

  row_t bank_data[Banks];

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    logic write;
    logic [9:0] write_address, read_address;
    logic [1:0] source;
    row_t write_data;

    assign write = wipe_i.active || (enable_i && (!write_free[bank] || fills[bank]));
    assign write_address = address_of(arith_write_i[0], writes[0][bank])
                         | address_of(arith_write_i[1], writes[1][bank])
                         | address_of(fill_write, write_free[bank]) | wipe_i.step;
    assign read_address = address_of(arith_read_i[0], reads[0][bank])
                        | address_of(arith_read_i[1], reads[1][bank])
                        | address_of(arith_read_i[2], reads[2][bank])
                        | address_of(pack_read_i, read_free[bank]);

    // Interleaved rows are 2i and 2i + 1, so a bank only ever takes the one of its own parity.
    assign source = write_free[bank] ? 2'd3 : interleave_i ? 2'd2 : {1'b0, writes[1][bank]};
    assign write_data = source[1] ? (source[0] ? fill_data : interleaved[(bank%2)*Lanes+:Lanes])
                                  : (source[0] ? arith_data_i[1] : arith_data_i[0]);

    jali_ram #(
        .Width($bits(row_t)),
        .Depth(1024)
    ) u_bank (
        .clk_i,
        .write_i(write),
        .write_address_i(write_address),
        .write_data_i(write_data),
        .read_i(enable_i && (!read_free[bank] || |(bank_used(pack_read_i) & (Banks'(1) << bank)))),
        .read_address_i(read_address),
        .forget_i(wipe_i.active),
        .read_data_o(bank_data[bank])
    );
  end

  logic [2:0][1:0] arith_bank_q;
  logic [1:0] pack_bank_q;

  always_ff @(posedge clk_i) begin
    for (int port = 0; port < 3; port++) arith_bank_q[port] <= bank_of(arith_read_i[port].row);
    pack_bank_q <= bank_of(pack_read_i.row);
  end

  for (genvar port = 0; port < 3; port++) begin : g_read
    assign arith_data_o[port] = bank_data[arith_bank_q[port]];
  end
  assign pack_data_o = bank_data[pack_bank_q];

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      one_read_a_bank : assert (((reads[0] & reads[1]) | (reads[2] & (reads[0] | reads[1]))) == '0);
      wipe_between_runs : assert (!wipe_i.active);
      one_write_a_bank : assert ((writes[0] & writes[1]) == '0);
    end
  end
`endif
endmodule
