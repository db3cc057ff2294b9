// A number below q from 32 random bits: the top of their product, two cycles later. It is within
// q / 2^33 of uniform. By shifts and adds, as every DSP block is in use.
module jali_uniform (
    input  logic        clk_i,
    input  logic        enable_i,
    input  logic [31:0] random_i,
    input  logic [15:0] q_i,
    output logic [15:0] number_o
);
  function automatic logic [35:0] times(logic [31:0] value, logic [3:0] digit);
    times = '0;
    for (int i = 0; i < 4; i++) times += digit[i] ? 36'(value) << i : '0;
  endfunction

  logic [35:0] parts_q[4];

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      for (int i = 0; i < 4; i++) parts_q[i] <= times(random_i, q_i[4*i+:4]);
      number_o <= 16'((48'(parts_q[0]) + 48'({parts_q[1], 4'd0}) + 48'({parts_q[2], 8'd0})
                       + {parts_q[3], 12'd0}) >> 32);
    end
  end
endmodule
