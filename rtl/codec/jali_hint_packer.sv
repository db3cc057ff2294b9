// Runs `pack_hints`: two cycles for each row whose bank is free, and one more for each hint.
module jali_hint_packer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           start_i,
    input  logic           new_list_i,
    input  address_t       address_i,
    input  length_t        length_i,    // the list's length goes in the last of these bytes
    input  logic     [7:0] omega_i,
    output logic           done_o,
    output logic           failed_o,

    output logic             read_o,
    output logic [      4:0] read_row_o,
    input  logic             granted_i,
    input  logic [Lanes-1:0] hints_i,

    output byte_request_t write_o
);
  logic active_q, arrives_q, writes_q, caught_up, finishes, fits;
  logic [5:0] next_row_q;
  logic [4:0] row_q;
  logic [Lanes-1:0] pending_q;
  logic [2:0] lane;
  logic [7:0] listed_q, byte_q;
  address_t address_q;

  assign caught_up = active_q && !arrives_q && pending_q == '0;
  assign read_o = caught_up && !next_row_q[5];
  assign read_row_o = next_row_q[4:0];
  assign finishes = caught_up && next_row_q[5];
  assign fits = listed_q < omega_i;

  always_comb begin
    lane = '0;
    for (int i = Lanes - 1; i >= 0; i--) if (pending_q[i]) lane = 3'(i);
  end

  always_ff @(posedge clk_i) begin
    if (start_i) next_row_q <= '0;
    else if (granted_i) next_row_q <= next_row_q + 1'b1;
    if (granted_i) row_q <= read_row_o;

    if (start_i) failed_o <= 1'b0;
    else if (pending_q != '0 && !fits) failed_o <= 1'b1;

    byte_q <= finishes ? listed_q : {row_q, lane};
    address_q <= address_i + (finishes ? address_t'(length_i - 1'b1) : address_t'(listed_q));

    if (rst_i) begin
      {active_q, arrives_q, writes_q, done_o, failed_o} <= '0;
      {pending_q, listed_q, next_row_q, row_q} <= '0;
    end else begin
      active_q <= start_i || (active_q && !finishes);
      arrives_q <= granted_i;
      writes_q <= finishes || (pending_q != '0 && fits);
      done_o <= finishes;
      pending_q <= arrives_q ? hints_i : pending_q & (pending_q - 1'b1);
      if (start_i && new_list_i) listed_q <= '0;
      else if (pending_q != '0 && fits) listed_q <= listed_q + 1'b1;
    end
  end

  assign write_o = '{
          valid: writes_q,
          word: address_q[13:3],
          strobe: 8'd1 << address_q[2:0],
          data: {8{byte_q}}
      };

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!(start_i && active_q));
      length_follows_list : assert (!start_i || length_i > length_t'(omega_i));
    end
  end
`endif
endmodule
