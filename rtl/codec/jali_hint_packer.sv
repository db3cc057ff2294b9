// Runs `pack_hints`: a cycle for each row, and one more for each hint. Rows wait in a small RAM, so
// their reads never have to.
module jali_hint_packer
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic           start_i,
    input  logic           new_list_i,
    input  address_t       address_i,
    input  length_t        length_i,    // the list's length goes in the last of these bytes
    input  logic     [7:0] omega_i,
    output logic           finishes_o,
    output logic           failed_o,

    input logic             row_comes_i,
    input logic [Lanes-1:0] hints_i,

    output byte_request_t write_o
);
  logic [Lanes-1:0] rows[Rows], pending_q;
  logic [RowBits:0] arrived_q, next_row_q;
  row_index_t row_q;
  logic [LaneBits-1:0] lane;
  logic [7:0] listed_q, byte_q;
  logic active_q, arrives_q, writes_q, new_list_q, caught_up, ends, fits;
  address_t address_q;

  assign caught_up = pending_q == '0;
  assign ends = active_q && caught_up && next_row_q[RowBits];
  assign fits = listed_q < omega_i;

  always_comb begin
    lane = '0;
    for (int i = Lanes - 1; i >= 0; i--) if (pending_q[i]) lane = LaneBits'(i);
  end

  always_ff @(posedge clk_i) begin
    if (arrives_q || wipe_i) rows[arrived_q[RowBits-1:0]] <= hints_i;
    if (start_i || (rst_i && !wipe_i)) arrived_q <= '0;
    else if (arrives_q || wipe_i) arrived_q <= arrived_q + 1'b1;

    if (rst_i || start_i) begin
      {pending_q, next_row_q, row_q, failed_o} <= '0;
    end else if (!caught_up) begin
      pending_q <= pending_q & (pending_q - 1'b1);
      if (!fits) failed_o <= 1'b1;
    end else if (active_q && next_row_q != arrived_q) begin
      pending_q <= rows[next_row_q[RowBits-1:0]];
      row_q <= next_row_q[RowBits-1:0];
      next_row_q <= next_row_q + 1'b1;
    end

    new_list_q <= start_i && new_list_i;
    if (rst_i || new_list_q) listed_q <= '0;
    else if (!caught_up && fits) listed_q <= listed_q + 1'b1;

    byte_q <= caught_up ? listed_q : {row_q, lane};
    address_q <= address_i + (caught_up ? address_t'(length_i - 1'b1) : address_t'(listed_q));

    if (rst_i) begin
      {active_q, arrives_q, writes_q, finishes_o} <= '0;
    end else begin
      active_q <= start_i || (active_q && !ends);
      arrives_q <= row_comes_i;
      writes_q <= ends || (!caught_up && fits);
      finishes_o <= ends;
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
      rows_fit : assert (!(arrives_q && arrived_q[RowBits]));
    end
  end
`endif
endmodule
