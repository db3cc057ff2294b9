// Keccak's chi on two shares of a plane, a cycle later, by domain-oriented masking.
//
// The input must come straight from registers, and each of its bits must have a mask of its own.
module jali_masked_chi #(
    parameter int unsigned Width = 64
) (
    input  logic             clk_i,
    input  logic             enable_i,
    input  logic [Width-1:0] plane_i [2][5],
    input  logic [5*Width-1:0] random_i,
    output logic [Width-1:0] plane_o [2][5]
);
  for (genvar share = 0; share < 2; share++) begin : g_share
    for (genvar x = 0; x < 5; x++) begin : g_lane
      localparam int unsigned Next = (x + 1) % 5, After = (x + 2) % 5;
      logic [Width-1:0] inner_q, cross_q;

      (* keep *)
      always_ff @(posedge clk_i) begin
        if (enable_i) begin
          inner_q <= plane_i[share][x] ^ (~plane_i[share][Next] & plane_i[share][After]);
          cross_q <= (plane_i[share][Next] & plane_i[1-share][After]) ^ random_i[Width*x+:Width];
        end
      end

      assign plane_o[share][x] = inner_q ^ cross_q;
    end
  end
endmodule
