// Runs the masked instructions: takes pairs of words from byte memory, through a gadget, and back.
//
// Each share has its own registers and its own choices. The two meet only within a gadget, and on
// the port, where zeros come between them. Times are in cycles after the turn that brings a word.
module jali_masker
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_masker_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic      start_i,
    input  codec_op_t op_i,
    output logic      done_o,
    output logic      starved_o,

    input  logic        entropy_valid_i,
    input  logic [63:0] entropy_i,
    output logic        entropy_ready_o,

    output byte_request_t        bytes_o,
    input  logic          [63:0] bytes_i
);
  work_t work;
  logic busy, seeded, block_ends, has_result_q, permute, turn, second, write, writes;
  logic [1:0] reads;
  logic [10:0] word;
  logic [63:0] data;

  jali_masker_schedule u_schedule (
      .*,
      .work_o(work),
      .busy_o(busy),
      .seeded_i(seeded),
      .block_ends_i(block_ends),
      .has_result_i(has_result_q),
      .permute_o(permute),
      .turn_o(turn),
      .second_o(second),
      .write_o(write),
      .reads_o(reads),
      .writes_o(writes),
      .word_o(word)
  );

  assign bytes_o = '{valid: reads != '0 || writes, word: word, strobe: {8{writes}}, data: data};

  logic [8:1] first_q, second_q;  // a turn of either kind, so long ago

  always_ff @(posedge clk_i) begin
    first_q  <= rst_i ? '0 : {first_q[7:1], turn && !second};
    second_q <= rst_i ? '0 : {second_q[7:1], turn && second};
  end

  logic [63:0] mask;
  logic [GadgetBits-1:0] fresh;
  logic draws_number, permuting, testing;

  assign testing = busy && (work.test || work.check);

  jali_randomness u_randomness (
      .*,
      .seed_i  (turn && work.seed),
      .seeded_o(seeded),
      .wanted_i(busy),
      .draw_i  (draws_number || (write && !work.count && !work.reveal)),
      .mask_o  (mask),
      .stir_i  (permuting || testing || (busy && work.cmov)),
      .fresh_o (fresh)
  );

  // ---- Operands. The first share's word is in them after 5 cycles, and the second's after 7.

  pair_t operand, other;
  logic [1:0] order_q;
  logic [2:1] counts_q;
  logic compares;

  assign compares = testing && second_q[8:5] != '0;

  for (genvar share = 0; share < 2; share++) begin : g_share
    localparam int unsigned Arrival = 4 + 2 * share;
    logic [3:2] read_q;
    logic [63:0] arrived_q, operand_q, other_q;

    // The bus ends at a register that holds nothing, or its own share would meet the other there.
    (* keep *)
    always_ff @(posedge clk_i) begin
      read_q <= {read_q[2], reads[share]};
      arrived_q <= read_q[3] ? bytes_i : '0;
    end

    always_ff @(posedge clk_i) begin
      if (compares) {operand_q, other_q} <= {operand_q >> 16, other_q >> 16};
      if (counts_q[2]) operand_q <= operand_q >> (4'd1 << order_q);
      if (first_q[Arrival]) operand_q <= arrived_q;
      if (second_q[Arrival] && (share == 0 || work.cmov)) other_q <= arrived_q;
      if (share == 0 && work.pad) operand_q <= second ? 64'(op_i.bound) : 64'd1 << 63;
      if (rst_i) {operand_q, other_q} <= '0;
    end

    assign {operand[share], other[share]} = {operand_q, other_q};
  end

  // ---- The sponge

  rate_t rate_q, position_q;
  pair_t lane;
  logic adds, squeezes;

  assign block_ends = position_q == rate_q;
  assign adds = (work.absorb || work.pad) && (first_q[7] || second_q[7]);
  assign squeezes = work.squeeze && first_q[3];

  always_ff @(posedge clk_i) begin
    if (adds || squeezes) position_q <= position_q + 1'b1;
    if (work.pad && first_q[7]) position_q <= rate_q - 1'b1;
    if (permute) position_q <= '0;
    if (turn && work.start) {rate_q, position_q} <= {op_i.bound[7:3], 5'd0};
    if (rst_i) {rate_q, position_q} <= {5'd21, 5'd0};
  end

  jali_masked_keccak u_keccak (
      .clk_i,
      .rst_i,
      .start_i(turn && work.start),
      .permute_i(permute),
      .busy_o(permuting),
      .random_i(fresh),
      .index_i(position_q),
      .lane_o(lane),
      .add_i((work.absorb || work.pad) && (first_q[6] || second_q[6])),
      .word_i(operand)
  );

  // ---- Fields to numbers: one a cycle, from 7 on, which come out from 24 on

  logic [2:0] eta;
  logic [7:0] used_q, minus_q;
  logic [8:0] fields_left_q;
  logic [15:0] uniform;
  logic [1:0][15:0] number;
  logic has_number, is_zeros;

  assign eta = op_i.coding.width[2:0];
  assign is_zeros = op_i.slot == OpMaskedZeros;
  assign draws_number = fields_left_q != '0;

  always_ff @(posedge clk_i) begin
    order_q <= field_order(eta);
    used_q  <= eta == '0 ? 8'(!is_zeros) : ~(8'hff << {eta, 1'b0});
    minus_q <= eta == '0 ? '0 : 8'hff << eta;
    if (draws_number) fields_left_q <= fields_left_q - 1'b1;
    if (work.count && first_q[4]) fields_left_q <= is_zeros ? 9'd256 : 9'd64 >> order_q;
    counts_q <= {counts_q[1], draws_number};
    if (rst_i) {fields_left_q, counts_q} <= '0;
  end

  jali_uniform u_uniform (
      .clk_i,
      .enable_i(draws_number || counts_q[1] || rst_i),
      .random_i(mask[31:0]),
      .q_i(op_i.bound[15:0]),
      .number_o(uniform)
  );

  jali_masked_counter u_counter (
      .clk_i,
      .rst_i,
      .q_i(op_i.bound[15:0]),
      .minus_i(minus_q),
      .valid_i(counts_q[2]),
      .field_i({operand[1][7:0] & used_q, operand[0][7:0] & used_q}),
      .random_i(uniform),
      .valid_o(has_number),
      .count_o(number)
  );

  // ---- Numbers to bits: four from 5 on, after a second turn, which come out from 21 on

  logic [16:1] compared_q;
  logic [1:0] is_inside;

  always_ff @(posedge clk_i) compared_q <= rst_i ? '0 : {compared_q[15:1], compares};

  jali_masked_interval u_interval (
      .clk_i,
      .enable_i(testing || rst_i),
      .low_i(operand[0][15:0]),
      .high_i(other[0][15:0]),
      .x_i(operand[1][15:0]),
      .random_i(fresh[GadgetBits-1-:64]),
      .inside_o(is_inside)
  );

  // ---- Results

  pair_t result_q, chosen;
  logic [5:0] gathered_q;
  logic copies, chooses, has_two_q;

  assign copies  = (work.copy || work.reveal) && first_q[7];
  assign chooses = work.cmov && second_q[8];

  jali_masked_flag u_flag (
      .clk_i,
      .rst_i,
      .random_i(fresh[0+:132]),
      .clear_i(turn && work.clear),
      .test_i(has_two_q),
      .passed_i({result_q[1][63:62], result_q[0][63:62]}),
      .choose_i(work.cmov && second_q[7]),
      .if_set_i(operand),
      .if_clear_i(other),
      .chosen_o(chosen)
  );

  always_ff @(posedge clk_i) begin
    for (int share = 0; share < 2; share++) begin
      if (has_number) result_q[share] <= {number[share], result_q[share][63:16]};
      if (compared_q[16]) result_q[share] <= {is_inside[share], result_q[share][63:1]};
    end
    if (squeezes) result_q <= lane;
    if (copies) result_q <= operand;
    if (chooses) result_q <= chosen;

    if (has_number || compared_q[16]) gathered_q <= gathered_q + 1'b1;
    has_two_q <= work.check && compared_q[16] && gathered_q[0];
    has_result_q <= (has_result_q && !write) || squeezes || copies || chooses
        || (has_number && &gathered_q[1:0]) || (work.test && compared_q[16] && &gathered_q);
    if (rst_i) {result_q, gathered_q, has_two_q, has_result_q} <= '0;
  end

  jali_masked_output u_output (
      .clk_i,
      .rst_i,
      .load_i (write),
      .word_i (result_q),
      .first_i(work.count ? result_q[0] : work.reveal ? '0 : mask),
      .data_o (data)
  );
endmodule
