// Runs `minmax`.
//
//   0: read the lower word -> 1: the higher -> 3, 4: their data -> 5: compare -> 6, 7: write both
//
// A step starts every four cycles, so the port is always in use. It takes one pair of 32-bit keys,
// or two where both lie in the same two words. No address depends on a key.
module jali_sorter
  import jali_pkg::*;
(
    input logic clk_i,
    input logic rst_i,

    input  logic           start_i,
    input  logic           signed_i,
    input  logic    [11:0] first_i,     // these three count keys
    input  logic    [12:0] count_i,
    input  coef_t          distance_i,
    output logic           finishes_o,

    output byte_request_t        request_o,
    input  logic          [63:0] data_i
);
  // ---- Choose the pairs

  logic [11:0] distance, run_q, low_q, high_q, written_low_q, written_high_q;
  logic [12:0] index_q;
  logic signed [13:0] limit_q;  // of the lower key's index
  logic started_q, tries_q, doubles_q, has_pair_q, has_second_q, writes_second_q;
  logic [3:1] ending_q;
  logic [7:1] valid_q;

  assign distance   = distance_i[11:0];
  assign finishes_o = ending_q[3];

  always_ff @(posedge clk_i) begin
    run_q <= distance & -distance;
    limit_q <= distance_i[23:12] != '0 || distance == '0 ? '0 : 14'(count_i) - 14'(distance);
    doubles_q <= !distance[0] && !first_i[0];

    // The carry passes over the run's bit, and so skips the higher keys.
    if (rst_i || start_i) index_q <= '0;
    else if (valid_q[2]) index_q <= ((index_q | 13'(run_q)) + (13'd1 << doubles_q)) & ~13'(run_q);

    low_q <= first_i + 12'(index_q);
    high_q <= low_q + distance;
    has_pair_q <= $signed(14'(index_q)) < limit_q;
    has_second_q <= doubles_q && $signed(14'({index_q[12:1], 1'b1})) < limit_q;
    if (rst_i || valid_q[3]) begin
      {written_low_q, written_high_q, writes_second_q} <= {low_q, high_q, has_second_q};
    end

    if (rst_i) begin
      {started_q, tries_q, valid_q, ending_q} <= '0;
    end else begin
      started_q <= start_i;
      tries_q <= started_q || valid_q[3];
      valid_q <= {valid_q[6:1], tries_q && has_pair_q};
      ending_q <= {ending_q[2:1], tries_q && !has_pair_q};
    end
  end

  // ---- Exchange them. A lone key fills both lanes, so it can be written to either half of a word.

  logic [1:0][31:0] results;
  logic [11:0] written;

  for (genvar lane = 0; lane < 2; lane++) begin : g_lane
    logic [31:0] key, lower_q, higher_q, sign;
    logic from_top_q, takes_higher_q;

    assign key = from_top_q ? data_i[63:32] : data_i[31:0];
    assign sign = {signed_i, 31'd0};
    assign results[lane] = takes_higher_q ? higher_q : lower_q;

    always_ff @(posedge clk_i) begin
      from_top_q <= doubles_q ? 1'(lane) : valid_q[2] ? low_q[0] : high_q[0];
      if (rst_i || valid_q[3]) lower_q <= key;
      if (rst_i || valid_q[4]) higher_q <= key;
      takes_higher_q <= ((lower_q ^ sign) > (higher_q ^ sign)) != valid_q[6];
    end
  end

  logic writes;
  assign writes = valid_q[6] || valid_q[7];
  assign written = valid_q[6] ? written_low_q : written_high_q;

  assign request_o = '{
          valid: writes || valid_q[1] || (tries_q && has_pair_q),
          word: writes ? written[11:1] : valid_q[1] ? high_q[11:1] : low_q[11:1],
          strobe: writes ? {{4{written[0] || writes_second_q}}, {4{!written[0]}}} : '0,
          data: results
      };

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      start_when_idle : assert (!start_i || !(started_q || tries_q || valid_q != '0));
      port_is_free : assert (!writes || !(tries_q || valid_q[1]));
    end
  end
`endif
endmodule
