// Whoever is granted a port of either memory has it alone: the RAM sees that unit's address.
// `banks_proof` shows what this assumes of arithmetic.
module grants_proof
  import jali_pkg::*;
(
    input logic clk_i,
    input row_request_t [2:0] arith_read_i,
    input row_request_t [1:0] arith_write_i, fill_write_i,
    input row_request_t pack_read_i,
    input row_t [1:0] arith_data_i, fill_data_i,
    input logic interleave_i, absorb_i, load_i,
    input logic [10:0] absorb_word_i, load_word_i,
    input byte_request_t squeeze_i, codec_i, host_i
);
  row_t [2:0] arith_data_o;
  row_t pack_data_o;
  logic pack_granted_o, absorb_allowed_o, load_allowed_o;
  logic [1:0] fill_granted_o;
  logic [63:0] hash_data_o, codec_data_o;

  jali_poly_memory u_rows (.*, .enable_i(1'b1), .wipe_i('0));
  jali_byte_memory u_bytes (.*, .running_i(1'b1), .wipe_i('0));

  row_request_t [3:0] readers, writers;
  logic [3:0] reading, writing;

  assign readers = {pack_read_i, arith_read_i};
  assign writers = {fill_write_i, arith_write_i};
  assign reading =
      {pack_granted_o, arith_read_i[2].valid, arith_read_i[1].valid, arith_read_i[0].valid};
  assign writing = {fill_granted_o, arith_write_i[1].valid, arith_write_i[0].valid};

  function automatic logic [9:0] address_of(row_request_t request);
    return {request.slot, request.row[4:2]};
  endfunction

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    logic [3:0] reads, writes;

    for (genvar unit = 0; unit < 4; unit++) begin : g_unit
      assign reads[unit] = reading[unit] && bank_of(readers[unit].row) == bank;
      assign writes[unit] = writing[unit] && bank_of(writers[unit].row) == bank;

      always_ff @(posedge clk_i) begin
        assert (!reads[unit] || u_rows.g_bank[bank].read_address == address_of(readers[unit]));
        assert (!writes[unit] || u_rows.g_bank[bank].write_address == address_of(writers[unit]));
        if (unit >= 2 && writes[unit]) begin
          assert (u_rows.g_bank[bank].write_data == fill_data_i[unit%2]);
        end
      end
    end

    always_ff @(posedge clk_i) begin
      assume ($countones(reads[2:0]) <= 1 && $countones(writes[1:0]) <= 1);
      assert ($countones(reads) <= 1 && $countones(writes) <= 1);
      assert (u_rows.g_bank[bank].write == (writes != '0));
    end
  end

  logic absorbs, loads;
  assign absorbs = absorb_i && absorb_allowed_o;
  assign loads = load_i && load_allowed_o;

  always_ff @(posedge clk_i) begin
    assert ($countones({squeeze_i.valid, absorbs, loads}) <= 1);
    assert (!squeeze_i.valid || u_bytes.request[0] == squeeze_i);
    assert (!absorbs || u_bytes.request[0][83:64] == {1'b1, absorb_word_i, 8'd0});
    assert (!loads || u_bytes.request[0][83:64] == {1'b1, load_word_i, 8'd0});
    assert (u_bytes.request[1] == codec_i);
  end
endmodule
