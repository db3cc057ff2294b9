// Whether low <= x < high, around the end if low > high, as two Boolean shares, Bits cycles later.
//
// The bounds may depend on one share of a secret and x on the other: they meet only in the carries
// of x - low and x - high, which pass through a masked gate for each bit.
module jali_masked_interval #(
    parameter int unsigned Bits = 16
) (
    input  logic              clk_i,
    input  logic              enable_i,
    input  logic [  Bits-1:0] low_i,
    input  logic [  Bits-1:0] high_i,
    input  logic [  Bits-1:0] x_i,
    input  logic [4*Bits-1:0] random_i,
    output logic [       1:0] inside_o
);
  // Bit n of each waits n cycles for its carry.
  logic [1:0][Bits-1:0] bounds;
  logic [Bits-1:0] x, wraps_q;

  assign {bounds[1][0], bounds[0][0], x[0]} = {high_i[0], low_i[0], x_i[0]};

  for (genvar n = 1; n < Bits; n++) begin : g_skew
    logic [n-1:0] low_q, high_q, x_q;

    always_ff @(posedge clk_i) begin
      if (enable_i) begin
        low_q <= n'({low_q, low_i[n]});
        high_q <= n'({high_q, high_i[n]});
        x_q <= n'({x_q, x_i[n]});
      end
    end

    assign {bounds[1][n], bounds[0][n], x[n]} = {high_q[n-1], low_q[n-1], x_q[n-1]};
  end

  always_ff @(posedge clk_i) if (enable_i) wraps_q <= Bits'({wraps_q, low_i > high_i});

  logic [1:0] reaches[2];

  for (genvar bound = 0; bound < 2; bound++) begin : g_bound
    logic [1:0][Bits-1:0] carries, carried;

    assign carries = {carried[1] << 1, carried[0] << 1 | Bits'(1)};
    assign reaches[bound] = {carried[1][Bits-1], carried[0][Bits-1]};

    // The majority of a, b and c is (a ^ c) (b ^ c) ^ c.
    jali_masked_and #(Bits) u_carry (
        .clk_i,
        .enable_i,
        .a_i({carries[1], carries[0] ^ ~bounds[bound]}),
        .b_i({carries[1] ^ x, carries[0]}),
        .c_i(carries),
        .random_i(random_i[2*Bits*bound+:2*Bits]),
        .z_o(carried)
    );
  end

  assign inside_o = reaches[0] ^ reaches[1] ^ {1'b0, wraps_q[Bits-1]};
endmodule
