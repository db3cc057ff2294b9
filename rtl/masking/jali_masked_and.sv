// z = (a AND b) XOR c on two Boolean shares, a cycle later: the gate known as HPC3.
//
// Whatever a wire carries, glitches included, can be worked out from the inputs' shares of one
// index. So these gates may be chained, and their inputs may depend on one another.
module jali_masked_and #(
    parameter int unsigned Width = 1
) (
    input  logic                  clk_i,
    input  logic                  enable_i,
    input  logic [1:0][Width-1:0] a_i,
    input  logic [1:0][Width-1:0] b_i,
    input  logic [1:0][Width-1:0] c_i,
    input  logic [1:0][Width-1:0] random_i,
    output logic [1:0][Width-1:0] z_o
);
  for (genvar share = 0; share < 2; share++) begin : g_share
    logic [Width-1:0] own_q, a_q, other_q;

    (* keep *)
    always_ff @(posedge clk_i) begin
      if (enable_i) begin
        own_q <= (a_i[share] & (b_i[share] ^ random_i[0])) ^ c_i[share] ^ random_i[1];
        a_q <= a_i[share];
        other_q <= b_i[1-share] ^ random_i[0];
      end
    end

    assign z_o[share] = own_q ^ (a_q & other_q);
  end
endmodule
