// Collects a polynomial and writes it to its slot, a row at a time as the banks allow.
//
// It holds the whole polynomial, so whatever feeds it never has to stall. Coefficients are either
// appended, up to four a cycle, or poked into a polynomial of zeros, which takes 32 cycles to clear
// and is written out once sealed. Appends past the 256th are dropped. Values follow their `keep_i`
// or `poke_i` by a cycle, as a row follows its grant.
module jali_row_builder
  import jali_pkg::*;
#(
    parameter bit Compacts = 1'b1  // if not, `keep_i` is all or nothing
) (
    input logic  clk_i,
    input logic  rst_i,
    input logic  wipe_i,
    input logic  start_i,
    input logic  sparse_i,  // with `start_i`
    input slot_t slot_i,

    input logic   [3:0] keep_i,
    input group_t       values_i,

    output logic        cleared_o,
    input  logic        poke_i,
    input  logic  [7:0] index_i,
    input  coef_t       poke_value_i,
    output logic  [1:0] peek_o,  // what the poke replaces, with its value: {is -1, is 1}
    input  logic        seal_i,

    output row_request_t write_o,
    output row_t         row_o,
    input  logic         granted_i,
    output logic         finishes_o  // the last row is granted
);
  logic [8:0] filled_q;
  logic [5:0] next_row_q, row_after;  // to clear, and then to write
  logic [4:0] read_row_q;
  logic [2:0] poked_lane_q;
  logic clearing_q, sparse_q, zeros_q;

  // ---- Where each value will go. Coefficient n lives in lane n mod 8.

  logic [1:0] skew;
  logic [2:0] kept;
  logic [3:0][1:0] source_q;
  group_t columns;

  assign skew = Compacts ? filled_q[1:0] : 2'd0;
  assign kept = count_ones(keep_i);

  // Lanes j and j + 4 share column j's multiplexer.
  for (genvar j = 0; j < 4; j++) begin : g_column
    always_ff @(posedge clk_i) begin
      source_q[j] <= 2'(j);
      for (int i = 0; i < 4; i++) begin
        if (Compacts && keep_i[i] && skew + 2'(count_ones(keep_i & ~(4'hf << i))) == 2'(j)) begin
          source_q[j] <= 2'(i);
        end
      end
    end

    assign columns[j] = zeros_q ? '0 : sparse_q ? poke_value_i : values_i[source_q[j]];
  end

  row_t row;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    coef_t rows[32];
    logic [2:0] distance;
    logic [5:0] append_row;
    logic [4:0] write_row_q;
    logic write_q;

    assign distance = 3'(lane) - {filled_q[2], skew};
    assign append_row = filled_q[8:3] + 6'(4'(lane) < {1'b0, filled_q[2], skew} && Compacts);
    assign row[lane] = rows[read_row_q];

    always_ff @(posedge clk_i) begin
      write_row_q <= clearing_q ? next_row_q[4:0] : sparse_q ? index_i[7:3] : append_row[4:0];
      write_q <= clearing_q || (poke_i && index_i[2:0] == lane)
              || (distance < kept && !append_row[5]);
      if (write_q) rows[write_row_q] <= columns[lane%4];
    end
  end

  // Every q - 1 is even, and has one of bits 11 to 14 set.
  assign peek_o = {|row[poked_lane_q][14:11], row[poked_lane_q][0]};

  // ---- Rows leave

  assign cleared_o = !clearing_q;
  assign row_after = next_row_q + 1'b1;
  assign finishes_o = granted_i && next_row_q == 6'd31;

  always_ff @(posedge clk_i) begin
    row_o <= row;
    zeros_q <= clearing_q;
    poked_lane_q <= index_i[2:0];
    read_row_q <=
        granted_i ? row_after[4:0] : sparse_q && !filled_q[8] ? index_i[7:3] : next_row_q[4:0];
    write_o <= granted_i ? row_request(row_after < filled_q[8:3], slot_i, row_after[4:0])
                         : row_request(next_row_q < filled_q[8:3], slot_i, next_row_q[4:0]);

    if (rst_i || start_i) begin
      filled_q <= '0;
      next_row_q <= wipe_i ? {1'b0, row_after[4:0]} : '0;
      clearing_q <= rst_i ? wipe_i : sparse_i;
      sparse_q <= sparse_i;
      write_o.bank <= '0;
    end else if (clearing_q) begin
      next_row_q <= {1'b0, row_after[4:0]};
      clearing_q <= next_row_q != 6'd31;
    end else begin
      if (seal_i) filled_q <= 9'd256;
      else if (!filled_q[8]) filled_q <= filled_q + 9'(kept);
      if (granted_i) next_row_q <= row_after;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      poke_after_clear : assert (!(clearing_q && (poke_i || seal_i)));
      poke_only_sparse : assert (sparse_q || !(poke_i || seal_i));
      keep_whole_groups : assert (Compacts || keep_i inside {4'h0, 4'hf});
      grant_needs_request : assert (!granted_i || write_o.bank != '0);
    end
  end
`endif
endmodule
