// Puts the two shares of a word on one bus, under a new mask, with zeros before, between and after.
//
// The first share, which is the new mask, shows a cycle after `load_i`, and the second three. Each
// has a register that is otherwise zero, so no gate ever has both on its inputs.
module jali_masked_output #(
    parameter int unsigned Width = 64
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  load_i,   // at most every fourth cycle
    input  logic [1:0][Width-1:0] word_i,
    input  logic [Width-1:0]      first_i,
    output logic [Width-1:0]      data_o
);
  logic [Width-1:0] first_q, change_q, held_q, second_q;
  logic [2:1] loaded_q;

  (* keep *)
  always_ff @(posedge clk_i) begin
    loaded_q <= {loaded_q[1], load_i};
    if (load_i || rst_i) begin
      change_q <= word_i[0] ^ first_i;
      held_q   <= word_i[1];
    end
    first_q  <= load_i ? first_i : '0;
    second_q <= loaded_q[2] ? held_q ^ change_q : '0;
  end

  assign data_o = first_q | second_q;
endmodule
