// Collects a polynomial and writes it to its slot, a row at a time as the banks allow.
//
// It holds the whole polynomial, so whatever feeds it never has to stall. Coefficients are either
// appended, up to a group a cycle, or poked into a polynomial of zeros, which is cleared a row a
// cycle and written out once sealed. Appends past the 256th are dropped. Values follow their
// `keep_i` or `poke_i` by a cycle, as a row follows its grant.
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

    input logic   [Fields-1:0] keep_i,
    input group_t              values_i,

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
  logic [RowBits:0] full_rows, next_row_q, row_after;  // to clear, and then to write
  row_index_t read_row_q, poked_row;
  logic [LaneBits-1:0] poked_lane_q;
  logic clearing_q, sparse_q, zeros_q;

  // ---- Where each value will go. Coefficient n lives in lane n mod Lanes.

  logic [LaneBits-1:0] next_lane;
  logic [3:0] keep;
  logic [2:0] kept;
  coef_t [3:0] values;
  group_t columns;

  assign full_rows = filled_q[8:LaneBits];
  assign poked_row = index_i[7:LaneBits];
  assign next_lane = filled_q[LaneBits-1:0] & (Compacts ? '1 : ~LaneBits'(Fields - 1));
  assign keep = 4'(keep_i);
  assign kept = count_ones(keep);
  assign values = 96'(values_i);

  // Lanes that are a whole group apart share a column's multiplexer.
  for (genvar column = 0; column < Fields; column++) begin : g_column
    logic [1:0] place, source_q;

    assign place = (2'(column) - 2'(next_lane)) & 2'(Fields - 1);

    always_ff @(posedge clk_i) begin
      source_q <= 2'(column);
      for (int i = 0; i < Fields; i++) begin
        if (Compacts && keep[i] && 2'(count_ones(keep & ~(4'hf << i))) == place) source_q <= 2'(i);
      end
    end

    assign columns[column] = zeros_q ? '0 : sparse_q ? poke_value_i : values[source_q];
  end

  row_t row;

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    (* ram_style = "distributed" *) coef_t rows[Rows];
    logic [LaneBits-1:0] distance;
    logic [RowBits:0] append_row;
    row_index_t write_row_q;
    logic write_q;

    assign distance = LaneBits'(lane) - next_lane;
    assign append_row = full_rows + (RowBits + 1)'(Compacts && lane < int'(next_lane));
    assign row[lane] = rows[read_row_q];

    always_ff @(posedge clk_i) begin
      write_row_q <= row_index_t'(clearing_q ? next_row_q : append_row);
      if (sparse_q && !clearing_q) write_row_q <= poked_row;
      write_q <= clearing_q || (poke_i && index_i[LaneBits-1:0] == lane)
              || (4'(distance) < 4'(kept) && !append_row[RowBits]);
      if (write_q) rows[write_row_q] <= columns[lane%Fields];
    end
  end

  // Every q - 1 is even, and has one of bits 11 to 14 set.
  assign peek_o = {|row[poked_lane_q][14:11], row[poked_lane_q][0]};

  // ---- Rows leave

  row_index_t next_row, following_row;
  logic last_row;

  assign {next_row, following_row} = {row_index_t'(next_row_q), row_index_t'(row_after)};
  assign last_row = &next_row;
  assign cleared_o = !clearing_q;
  assign row_after = next_row_q + 1'b1;
  assign finishes_o = granted_i && last_row;

  always_ff @(posedge clk_i) begin
    row_o <= row;
    zeros_q <= clearing_q;
    poked_lane_q <= index_i[LaneBits-1:0];
    read_row_q <= granted_i ? following_row : sparse_q && !filled_q[8] ? poked_row : next_row;
    write_o <= granted_i ? row_request(row_after < full_rows, slot_i, following_row)
                         : row_request(next_row_q < full_rows, slot_i, next_row);

    if (rst_i || start_i) begin
      filled_q <= '0;
      next_row_q <= wipe_i ? {1'b0, following_row} : '0;
      clearing_q <= rst_i ? wipe_i : sparse_i;
      sparse_q <= sparse_i;
      write_o.bank <= '0;
    end else if (clearing_q) begin
      next_row_q <= {1'b0, following_row};
      clearing_q <= !last_row;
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
      keep_whole_groups : assert (Compacts || keep_i == '0 || &keep_i);
      grant_needs_request : assert (!granted_i || write_o.bank != '0);
    end
  end
`endif
endmodule
