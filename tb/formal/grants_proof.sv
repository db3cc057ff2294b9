// Whoever is granted a port of either memory has it alone: the RAM sees that unit's address, which
// for a bank is in the next cycle. `banks_proof` shows what this assumes of arithmetic, and
// `hazards_proof` what it assumes of the samplers.
module grants_proof
  import jali_pkg::*;
(
    input logic clk_i,
    input row_request_t [2:0] arith_read_i,
    input row_request_t [1:0] arith_write_i,
    input row_request_t [HashLanes:0] fill_write_i,
    input row_request_t pack_read_i,
    input row_t [1:0] arith_data_i,
    input row_t [HashLanes:0] fill_data_i,
    input logic interleave_i, load_i,
    input logic [HashLanes-1:0] absorb_i,
    input logic [HashLanes-1:0][10:0] absorb_word_i,
    input logic [10:0] load_word_i,
    input byte_request_t [HashLanes-1:0] squeeze_i,
    input byte_request_t codec_i, host_i
);
  row_t [2:0] arith_data_o;
  row_t pack_data_o;
  logic pack_granted_o, load_allowed_o;
  logic [HashLanes-1:0] absorb_allowed_o;
  logic [HashLanes:0] fill_granted_o;
  logic [63:0] hash_data_o, codec_data_o, host_data_o;

  jali_poly_memory u_rows (.*, .enable_i(1'b1), .wipe_i('0), .touches_o(), .damaged_o());
  jali_byte_memory u_bytes (
      .*, .running_i(1'b1), .paused_i(1'b0), .wipe_i('0), .key_words_i('0), .touches_o(),
      .damaged_o(), .blank_i(1'b0)
  );

  row_request_t [1:0] announced;  // arithmetic's writes, from a cycle ago
  localparam int Users = HashLanes + 3;  // that write; one of those that read may be idle
  row_request_t [Users-1:0] readers, writers;
  logic [Users-1:0] reading, writing;

  assign readers = {pack_read_i, arith_read_i};
  assign writers = {fill_write_i, announced};
  assign reading = {pack_granted_o, 3'b111};
  assign writing = {fill_granted_o, 2'b11};

  logic primed = 1'b0, started = 1'b0;
  row_request_t [Users-1:0] old_readers, old_writers;

  always_ff @(posedge clk_i) begin
    {primed, started} <= {1'b1, primed};
    {announced, old_readers, old_writers} <= {arith_write_i, readers, writers};
    for (int i = 0; i < Users; i++) begin
      assume ($countones(readers[i].bank) <= 1 && $countones(writers[i].bank) <= 1);
    end
  end

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    logic [Users-1:0] reads, writes, old_reads, old_writes;

    for (genvar unit = 0; unit < Users; unit++) begin : g_unit
      assign reads[unit]  = reading[unit] && readers[unit].bank[bank];
      assign writes[unit] = writing[unit] && writers[unit].bank[bank];

      always_ff @(posedge clk_i) begin
        if (started && old_reads[unit]) begin
          assert (u_rows.g_bank[bank].read_q);
          assert (u_rows.g_bank[bank].read_address_q == old_readers[unit].address);
        end
        if (started && old_writes[unit]) begin
          assert (u_rows.g_bank[bank].write_address_q == old_writers[unit].address);
          assert (unit < 2 || u_rows.g_bank[bank].write_data == fill_data_i[unit<2?0:unit-2]);
        end
      end
    end

    always_ff @(posedge clk_i) begin
      {old_reads, old_writes} <= {reads, writes};
      assume ($countones(reads[2:0]) <= 1 && $countones(writes[1:0]) <= 1);
      assert (!primed || ($countones(reads) <= 1 && $countones(writes) <= 1));
      assert (!started || u_rows.g_bank[bank].write_q == (old_writes != '0));
    end
  end

  logic [HashLanes-1:0] squeezes, absorbs;
  logic loads;

  assign absorbs = absorb_i & absorb_allowed_o;
  assign loads = load_i && load_allowed_o;

  for (genvar i = 0; i < HashLanes; i++) begin : g_lane
    assign squeezes[i] = squeeze_i[i].valid;

    always_ff @(posedge clk_i) begin
      assert (!squeezes[i] || u_bytes.request[0] == squeeze_i[i]);
      assert (!absorbs[i] || u_bytes.request[0][83:64] == {1'b1, absorb_word_i[i], 8'd0});
    end
  end

  always_ff @(posedge clk_i) begin
    assume ($countones(squeezes) <= 1);
    assert ($countones({squeezes, absorbs, loads}) <= 1);
    assert (!loads || u_bytes.request[0][83:64] == {1'b1, load_word_i, 8'd0});
    assert (u_bytes.request[1] == codec_i);
  end
endmodule
