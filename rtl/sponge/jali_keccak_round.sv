// One round of Keccak-f[1600] (FIPS 202, section 3.3), with no register. Lane (x, y) is x + 5y.
module jali_keccak_round
  import jali_pkg::*;
(
    input  logic [ 4:0] round_i,
    input  logic [63:0] state_i[25],
    output logic [63:0] state_o[25]
);
  logic [63:0] parity[5], moved[25], round_constant;

  always_comb begin
    round_constant = '0;
    for (int j = 0; j < 7; j++) round_constant[2**j-1] = IotaBits[{round_i, 3'(j)}];
  end

  for (genvar x = 0; x < 5; x++) begin : g_column
    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];

    for (genvar y = 0; y < 5; y++) begin : g_row
      localparam int Offset = rho_offset(x + 5 * y);
      logic [63:0] theta, chi;

      assign theta = state_i[x+5*y] ^ (parity[(x+4)%5] ^ rotate_lane(parity[(x+1)%5], 1));
      assign moved[y+5*((2*x+3*y)%5)] = rotate_lane(theta, Offset);
      assign chi = moved[x+5*y] ^ (~moved[(x+1)%5+5*y] & moved[(x+2)%5+5*y]);
      assign state_o[x+5*y] = x == 0 && y == 0 ? chi ^ round_constant : chi;
    end
  end
endmodule
