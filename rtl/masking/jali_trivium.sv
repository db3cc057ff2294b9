// The stream cipher Trivium, at many steps a cycle. `bits_o` is its output from the 19th `step_i`
// after `load_i` on: that takes at least the cipher's 1,152 steps of warming up.
module jali_trivium #(
    parameter int unsigned Width = 64  // a multiple of 64
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             load_i,
    input  logic [     79:0] key_i,
    input  logic [     79:0] iv_i,
    input  logic             step_i,
    output logic [Width-1:0] bits_o
);
  // The oldest bit of a, b and c is the lowest, so a tap's next 64 values lie side by side.
  function automatic logic [Width+287:0] stepped(logic [92:0] a, logic [83:0] b, logic [110:0] c);
    logic [63:0] from_a, from_b, from_c;
    logic [Width-1:0] bits;
    for (int low = 0; low < Width; low += 64) begin
      from_a = a[93-66+:64] ^ a[0+:64];
      from_b = b[84-69+:64] ^ b[0+:64];
      from_c = c[111-66+:64] ^ c[0+:64];
      bits[low+:64] = from_a ^ from_b ^ from_c;
      from_a ^= (a[2+:64] & a[1+:64]) ^ b[84-78+:64];
      from_b ^= (b[2+:64] & b[1+:64]) ^ c[111-87+:64];
      from_c ^= (c[2+:64] & c[1+:64]) ^ a[93-69+:64];
      a = {from_c, a[92:64]};
      b = {from_a, b[83:64]};
      c = {from_b, c[110:64]};
    end
    return {bits, a, b, c};
  endfunction

  logic [Width+287:0] state_q;
  assign bits_o = state_q[288+:Width];

  always_ff @(posedge clk_i) begin
    if (rst_i) state_q <= '0;
    else if (load_i) state_q[287:0] <= {key_i, 13'd0, iv_i, 4'd0, 111'd7};
    else if (step_i) state_q <= stepped(state_q[287:195], state_q[194:111], state_q[110:0]);
  end
endmodule
