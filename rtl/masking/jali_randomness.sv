// Generators that are seeded from the entropy port: for the masks of results, and for the gadgets.
//
// A word of entropy that equals either of the last two, which start as zeros, does not count. So a
// source that is stuck is one that gives nothing, and `starved_o` ends the wait for both.
module jali_randomness
  import jali_masker_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic        entropy_valid_i,
    input  logic [63:0] entropy_i,
    output logic        entropy_ready_o,

    input  logic seed_i,
    output logic seeded_o,
    input  logic wanted_i,
    output logic starved_o,

    input  logic                  draw_i,  // takes `mask_o`
    output logic [          63:0] mask_o,
    input  logic                  stir_i,  // takes the next cycle's `fresh_o`
    output logic [GadgetBits-1:0] fresh_o
);
  localparam int unsigned Words = 3, WarmingSteps = 19;

  logic [64*Words-1:0] seed_q;
  logic [4:0] step_q;
  logic [12:0] waited_q;
  logic seeding_q, takes, loads, warms, stirs_q;

  assign entropy_ready_o = seeding_q && step_q < 5'(Words);
  assign takes = entropy_ready_o && entropy_valid_i
      && entropy_i != seed_q[128+:64] && entropy_i != seed_q[64+:64];
  assign loads = seeding_q && step_q == 5'(Words);
  assign warms = seeding_q && step_q > 5'(Words);
  assign starved_o = waited_q[12];

  always_ff @(posedge clk_i) begin
    if (takes) seed_q <= {entropy_i, seed_q[64*Words-1:64]};
    if (takes || loads || warms) step_q <= step_q + 1'b1;
    if (seeding_q && step_q == 5'(Words + WarmingSteps)) {seeding_q, seeded_o} <= 2'b01;
    if (seed_i) {seeding_q, seeded_o, step_q} <= {2'b10, 5'd0};
    stirs_q <= warms || stir_i;
    waited_q <= wanted_i && !seeded_o ? waited_q + 1'b1 : '0;
    if (rst_i) {seeding_q, seeded_o, step_q, waited_q, seed_q} <= '0;
  end

  jali_trivium u_masks (
      .clk_i,
      .rst_i,
      .load_i(loads),
      .key_i (seed_q[0+:80]),
      .iv_i  (seed_q[80+:80]),
      .step_i(warms || draw_i),
      .bits_o(mask_o)
  );

  // Two, as one of their whole width would be five steps of logic deep.
  for (genvar low = 0; low < GadgetBits; low += 192) begin : g_gadgets
    localparam int unsigned Width = low == 0 ? 192 : GadgetBits - low;

    jali_trivium #(Width) u_generator (
        .clk_i,
        .rst_i,
        .load_i(loads),
        .key_i (seed_q[0+:80]),
        .iv_i  (seed_q[(low == 0 ? 96 : 112)+:80]),
        .step_i(stirs_q),
        .bits_o(fresh_o[low+:Width])
    );
  end
endmodule
