// The masked flag, in two Boolean shares, and the choice between two words that it makes.
module jali_masked_flag #(
    parameter int unsigned Width = 64
) (
    input logic clk_i,
    input logic rst_i,

    input logic [2*Width+3:0] random_i,

    input logic            clear_i,
    input logic            test_i,    // at most every other cycle; the flag follows in three
    input logic [1:0][1:0] passed_i,  // the shares of two bits: a 0 sets the flag

    input  logic                  choose_i,
    input  logic [1:0][Width-1:0] if_set_i,
    input  logic [1:0][Width-1:0] if_clear_i,
    output logic [1:0][Width-1:0] chosen_o     // from the next cycle on
);
  logic [1:0] both, all, clear_q;
  logic [2:1] test_q;

  jali_masked_and u_both (
      .clk_i,
      .enable_i(test_i || rst_i),
      .a_i({passed_i[1][0], passed_i[0][0]}),
      .b_i({passed_i[1][1], passed_i[0][1]}),
      .c_i('0),
      .random_i(random_i[1:0]),
      .z_o(both)
  );

  // The loop has two registers. With one, a wire would carry a mask and then what that had masked.
  jali_masked_and u_all (
      .clk_i,
      .enable_i(test_q[1] || rst_i),
      .a_i(clear_q),
      .b_i(both),
      .c_i('0),
      .random_i(random_i[3:2]),
      .z_o(all)
  );

  always_ff @(posedge clk_i) begin
    test_q <= {test_q[1], test_i};
    if (test_q[2]) clear_q <= all;
    if (rst_i || clear_i) clear_q <= 2'b01;
  end

  jali_masked_and #(Width) u_choice (
      .clk_i,
      .enable_i(choose_i || rst_i),
      .a_i({{Width{clear_q[1]}}, {Width{clear_q[0]}}}),
      .b_i(if_set_i ^ if_clear_i),
      .c_i(if_set_i),
      .random_i(random_i[4+:2*Width]),
      .z_o(chosen_o)
  );
endmodule
