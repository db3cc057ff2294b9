// The slots, in four banks that can each read and write a row every cycle.
//
// Arithmetic has three read and two write ports, always served, and keeps them on different banks
// itself. Set 1 gets what is left: the codec a read, and one write, for a sampler before the
// unpacker. A request is granted at once, and reaches its bank in the next cycle, which is when the
// data of a write must come. The data of a read follows its request by three cycles. Arithmetic
// asks for a write a cycle sooner, so that Set 1's grants start from a register here.
module jali_poly_memory
  import jali_pkg::*;
(
    input logic  clk_i,
    input logic  enable_i,
    input wipe_t wipe_i,   // never with `enable_i`, nor in the cycle after

    output touch_t [Banks-1:0] touches_o,  // a cycle after each write but a wipe's
    output logic               damaged_o,

    input  row_request_t [2:0] arith_read_i,
    output row_t         [2:0] arith_data_o,
    input  row_request_t [1:0] arith_write_i,
    input  logic               interleave_i,   // write the two rows with their lanes alternating
    input  row_t         [1:0] arith_data_i,

    input  row_request_t pack_read_i,
    output logic         pack_granted_o,
    output row_t         pack_data_o,     // stays until the next one comes

    input  row_request_t [HashLanes:0] fill_write_i,  // {unpacker, samplers}
    input  row_t         [HashLanes:0] fill_data_i,
    output logic         [HashLanes:0] fill_granted_o
);
  // ---- Grants

  logic [Banks-1:0] read_free, write_free_q;
  row_request_t [1:0] arith_write_q;
  logic [HashLanes:0] fits, outranked;
  logic interleave_q;

  always_ff @(posedge clk_i) begin
    arith_write_q <= enable_i ? arith_write_i : '0;
    write_free_q  <= enable_i ? ~(arith_write_i[0].bank | arith_write_i[1].bank) : '1;
    interleave_q  <= interleave_i;
  end

  assign read_free = ~(arith_read_i[0].bank | arith_read_i[1].bank | arith_read_i[2].bank);

  assign pack_granted_o = |(read_free & pack_read_i.bank);
  assign fill_granted_o = fits & ~outranked;

  for (genvar filler = 0; filler <= HashLanes; filler++) begin : g_filler
    assign fits[filler] = |(write_free_q & fill_write_i[filler].bank);
    assign outranked[filler] = (fits & ~('1 << filler)) != '0;
  end

  // ---- Banks

  row_t fill_data, bank_data[Banks];
  coef_t [2*Lanes-1:0] interleaved;
  logic [Banks-1:0] damaged;

  assign damaged_o = damaged != '0;

  for (genvar low = 0; low < Lanes; low += 2) begin : g_fill
    logic blank_q;
    logic [HashLanes-1:0] from_sampler_q;
    coef_t [1:0] pair;

    (* keep *)
    always_ff @(posedge clk_i) {blank_q, from_sampler_q} <= {!enable_i, fits[HashLanes-1:0]};

    always_comb begin
      pair = fill_data_i[HashLanes][low+:2];
      for (int i = HashLanes - 1; i >= 0; i--) if (from_sampler_q[i]) pair = fill_data_i[i][low+:2];
    end

    assign fill_data[low+:2] = blank_q ? '0 : pair;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_interleave
    assign interleaved[2*lane+:2] = {arith_data_i[1][lane], arith_data_i[0][lane]};
  end

  for (genvar bank = 0; bank < Banks; bank++) begin : g_bank
    logic read_q, write_q;
    bank_address_t read_address_q, write_address_q;
    logic [1:0] source_q;
    row_t write_data;
    stored_row_t word;

    always_ff @(posedge clk_i) begin
      read_q <= !read_free[bank] || pack_read_i.bank[bank];
      read_address_q <= pack_read_i.address;
      for (int port = 0; port < 3; port++) begin
        if (arith_read_i[port].bank[bank]) read_address_q <= arith_read_i[port].address;
      end

      write_q <= !write_free_q[bank];
      write_address_q <= fill_write_i[HashLanes].address;
      for (int filler = HashLanes; filler >= 0; filler--) begin
        if (fill_write_i[filler].bank[bank]) begin
          write_address_q <= fill_write_i[filler].address;
          if (!outranked[filler]) write_q <= 1'b1;
        end
      end
      for (int port = 0; port < 2; port++) begin
        if (arith_write_q[port].bank[bank]) write_address_q <= arith_write_q[port].address;
      end
      source_q <=
          write_free_q[bank] ? 2'd3 : interleave_q ? 2'd2 : {1'b0, arith_write_q[1].bank[bank]};

      touches_o[bank] <= '{
          valid: enable_i && write_q,
          block: write_address_q[$left(write_address_q)-:$bits(block_t)]
      };

      if (!enable_i) begin
        {read_q, write_q, write_address_q} <= '0;
        source_q <= 2'd3;
      end
    end

    // Interleaved rows are 2i and 2i + 1, so a bank only ever takes the one of its own parity.
    assign write_data = source_q[1] ? (source_q[0] ? fill_data : interleaved[(bank%2)*Lanes+:Lanes])
                                    : (source_q[0] ? arith_data_i[1] : arith_data_i[0]);

    jali_ram #(
        .Width($bits(word)),
        .Depth(BankDepth)
    ) u_bank (
        .clk_i,
        .write_i(wipe_i.active || (enable_i && write_q)),
        .write_address_i(write_address_q | wipe_i.step[$left(wipe_i.step)-:$bits(bank_address_t)]),
        .write_data_i(stored_row(write_data)),
        .read_i(read_q),
        .read_address_i(read_address_q),
        .forget_i(wipe_i.active),
        .read_data_o(word)
    );

    assign bank_data[bank] = row_t'(word);

    if (Detection) begin : g_parity
      jali_parity #($bits(word)) u_parity (.clk_i, .word_i(word), .odd_o(damaged[bank]));
    end else begin : g_plain
      assign damaged[bank] = 1'b0;
    end
  end

  // ---- Each reader's register

  function automatic logic [1:0] number_of(logic [Banks-1:1] bank);
    return {bank[3] || bank[2], bank[3] || bank[1]};
  endfunction

  logic [2:0][1:0] arith_bank_q[2];
  logic [1:0] pack_bank_q[2];
  logic [1:0] pack_loads_q;

  always_ff @(posedge clk_i) begin
    for (int port = 0; port < 3; port++) begin
      arith_bank_q[0][port] <= number_of(arith_read_i[port].bank[Banks-1:1]);
      arith_data_o[port] <= bank_data[arith_bank_q[1][port]];
    end
    arith_bank_q[1] <= arith_bank_q[0];

    pack_bank_q[0] <= number_of(pack_read_i.bank[Banks-1:1]);
    pack_bank_q[1] <= pack_bank_q[0];
    pack_loads_q <= {pack_loads_q[0], pack_granted_o || wipe_i.active};
    if (pack_loads_q[1]) pack_data_o <= bank_data[pack_bank_q[1]];
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      one_read_a_bank :
      assert ($countones(~read_free) ==
              $countones({arith_read_i[0].bank, arith_read_i[1].bank, arith_read_i[2].bank}));
      one_write_a_bank : assert ((arith_write_i[0].bank & arith_write_i[1].bank) == '0);
    end
    wipe_between_runs : assert (!(wipe_i.active && (enable_i || $past(enable_i))));
  end
`endif
endmodule
