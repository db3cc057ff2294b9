// Keccak's state in two shares. A round takes seven cycles: one for theta, rho and pi, and six in
// which the five planes pass through chi. The register between the two keeps theta's glitches out.
module jali_masked_keccak
  import jali_pkg::*;
  import jali_masker_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic                  start_i,    // makes it a fresh sharing of zero, in eight cycles
    input  logic                  permute_i,
    output logic                  busy_o,
    input  logic [GadgetBits-1:0] random_i,

    input  logic  [4:0] index_i,
    output pair_t       lane_o,   // a cycle later
    input  logic        add_i,
    input  pair_t       word_i    // a cycle after `add_i`
);
  localparam logic [4:0] NoConstant = 5'd31;

  logic [6:0] step_q;  // one bit, or none
  logic [4:0] round_q;
  logic [63:0] plane[2][5], chi[2][5], constant_q;
  // Each wide enable has a register.
  logic started_q, clears_q, shifts_q, chi_takes_q;
  logic [20:0] adds_q;

  assign busy_o = step_q[0] || shifts_q;

  always_ff @(posedge clk_i) begin
    {started_q, clears_q} <= {start_i, start_i || rst_i};
    shifts_q <= step_q[5:0] != '0;
    chi_takes_q <= step_q[4:0] != '0 || rst_i;
    adds_q <= 21'(add_i) << index_i;

    step_q <= {step_q[5:0], started_q || permute_i || (step_q[6] && round_q < 5'd23)};
    if (step_q[6]) round_q <= round_q + 1'b1;
    if (start_i || permute_i) round_q <= start_i ? NoConstant : '0;
    if (rst_i) {step_q, round_q} <= '0;

    // The first plane leaves chi in the third step.
    constant_q <= '0;
    if (step_q[1]) for (int j = 0; j < 7; j++) constant_q[2**j-1] <= IotaBits[{round_q, 3'(j)}];
  end

  jali_masked_chi u_chi (
      .clk_i,
      .enable_i(chi_takes_q),
      .plane_i (plane),
      .random_i,
      .plane_o (chi)
  );

  for (genvar share = 0; share < 2; share++) begin : g_share
    logic [63:0] state_q[25], lane_q;

    function automatic logic [63:0] parity(int x);
      return state_q[x] ^ state_q[x+5] ^ state_q[x+10] ^ state_q[x+15] ^ state_q[x+20];
    endfunction

    for (genvar lane = 0; lane < 25; lane++) begin : g_lane
      // Pi brings lane (x, y) from lane (x + 3y, x).
      localparam int X = (lane + 3 * (lane / 5)) % 5, From = X + 5 * (lane % 5);
      localparam int Offset = rho_offset(From);

      always_ff @(posedge clk_i) begin
        if (clears_q) begin
          state_q[lane] <= '0;
        end else if (step_q[0]) begin
          state_q[lane] <= rotate_lane(
              state_q[From] ^ parity((X + 4) % 5) ^ rotate_lane(parity((X + 1) % 5), 1), Offset);
        end else if (shifts_q) begin
          state_q[lane] <= lane < 20 ? state_q[(lane+5)%25]
              : chi[share][lane%5] ^ (lane == 20 && share == 0 ? constant_q : '0);
        end else if (lane < 21 && adds_q[lane%21]) begin
          state_q[lane] <= lane_q ^ word_i[share];
        end
      end
    end

    for (genvar x = 0; x < 5; x++) begin : g_plane
      assign plane[share][x] = state_q[x];
    end

    always_ff @(posedge clk_i) lane_q <= index_i < 5'd21 ? state_q[index_i] : '0;
    assign lane_o[share] = lane_q;
  end
endmodule
