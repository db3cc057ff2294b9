// Reads a slot's rows in order, as the banks allow, for the two packers.
module jali_row_reader
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input logic                      start_i,
    input slot_t                     slot_i,
    input row_index_t                last_row_i,
    input logic       [LaneBits-1:0] rest_i,      // cycles between one read and the next

    output row_request_t read_o,
    input  logic         granted_i,
    output logic         coming_o,   // a row's data is there in the next cycle
    output logic         last_o      // with `coming_o`
);
  row_index_t row_q, rows_left_q;
  logic [LaneBits-1:0] rest_q, spacing_q;
  logic granted_q, last_q;

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      read_o <= row_request(!rst_i, slot_i, '0);
      row_q <= row_index_t'(1);
      rows_left_q <= last_row_i;
      spacing_q <= rest_i;
      rest_q <= '0;
    end else if (granted_i || rest_q != '0) begin
      read_o <= row_request(granted_i ? spacing_q == '0 && rows_left_q != '0 : rest_q == 1,
                            slot_i, row_q);
      if (granted_i) begin
        rows_left_q <= rows_left_q - 1'b1;
        rest_q <= rows_left_q != '0 ? spacing_q : '0;
      end else begin
        rest_q <= rest_q - 1'b1;
      end
      if (granted_i ? spacing_q == '0 : rest_q == 1) row_q <= row_q + 1'b1;
    end

    {coming_o, granted_q} <= rst_i ? '0 : {granted_q, granted_i};
    {last_o, last_q} <= {last_q, rows_left_q == '0};
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || (read_o.bank == '0 && rest_q == '0));
      grant_needs_request : assert (!granted_i || read_o.bank != '0);
    end
  end
`endif
endmodule
