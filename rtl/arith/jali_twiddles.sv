// The twiddles of eight butterflies, from a table computed at elaboration. Three cycles of latency.
//
// Butterfly j of layer s takes zeta[root * 2^s + j mod 2^s], where zeta[k] is the modulus's root of
// unity to the power of k with its bits reversed. An inverse transform needs minus the inverse of
// that, which is the entry at the mirrored place in k's octave.
module jali_twiddles
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input  logic           clk_i,
    input  modulus_e       modulus_i,
    input  logic           inverse_i,
    input  logic     [2:0] root_i,
    input  logic     [2:0] layer_i,
    input  logic     [3:0] beat_i,
    output row_t           twiddles_o
);
  // From layer 3 on, a beat takes eight entries in a row, so late row r holds entries 8r to 8r + 7.
  // Earlier layers repeat one, two or four entries across the lanes, and have early rows: four for
  // each root, from 1 up. The table has each modulus's late rows, then its early ones; and in its
  // second half the same for the inverse.
  localparam int HalfRows = 256;
  typedef logic [2*HalfRows-1:0][$bits(row_t)-1:0] table_t;

  function automatic int late_rows(int modulus);
    return (1 << TableBits[modulus]) / Lanes;
  endfunction

  function automatic int rows(int modulus);
    return late_rows(modulus) + 4 * (TableBits[modulus] > 8 ? late_rows(modulus) / 16 - 1 : 1);
  endfunction

  function automatic logic [3:0][7:0] bases(bit early);
    int first = 0;
    for (int modulus = 0; modulus < 4; modulus++) begin
      bases[modulus] = 8'(early ? first + late_rows(modulus) - 4 : first);
      first += rows(modulus);
    end
  endfunction

  localparam logic [3:0][7:0] LateBase = bases(1'b0), EarlyBase = bases(1'b1);

  function automatic int entry_at(int modulus, int row, int lane);
    int root = (row - late_rows(modulus)) / 4 + 1, layer = row % 4;
    return row < late_rows(modulus) ? Lanes * row + lane : (root << layer) + lane % (1 << layer);
  endfunction

  function automatic int mirrored(int entry);
    return entry ^ (((1 << $clog2(entry + 1)) - 1) >> 1);
  endfunction

  // Each octave is the entries before it, times a power of the root.
  function automatic logic [1023:0][23:0] zetas(int modulus);
    logic [63:0] q = 64'(Primes[modulus]), factor;
    for (int entry = 0; entry < 1024; entry += 4) zetas[entry+:4] = {4{24'd1}};
    for (int octave = 0; octave < TableBits[modulus]; octave++) begin
      factor = 64'(Roots[modulus]);
      for (int i = octave + 1; i < TableBits[modulus]; i++) factor = factor * factor % q;
      for (int entry = 0; entry < 1 << octave; entry++) begin
        zetas[(1<<octave)+entry] = 24'(64'(zetas[entry]) * factor % q);
      end
    end
  endfunction

  function automatic table_t contents();
    logic [1023:0][23:0] zeta;
    row_t forward, inverse;
    for (int row = 0; row < 2 * HalfRows; row++) contents[row] = '0;
    for (int modulus = 0; modulus < 4; modulus++) begin
      zeta = zetas(modulus);
      for (int row = 0; row < rows(modulus); row++) begin
        for (int lane = 0; lane < Lanes; lane++) begin
          forward[lane] = zeta[entry_at(modulus, row, lane)];
          inverse[lane] = zeta[mirrored(entry_at(modulus, row, lane))];
        end
        contents[int'(LateBase[modulus])+row] = forward;
        contents[HalfRows+int'(LateBase[modulus])+row] = inverse;
      end
    end
  endfunction

  logic [2:0] doublings;
  logic [6:0] late_row, row_q;
  logic [7:0] base_q;
  logic [8:0] address_q;
  logic inverse_q;

  assign doublings = layer_i - 3'd3;
  assign late_row  = (7'(root_i) << doublings) | {3'd0, beat_i & ~(4'hf << doublings)};

  always_ff @(posedge clk_i) begin
    row_q <= layer_i < 3'd3 ? 7'({root_i, layer_i[1:0]}) : late_row;
    base_q <= layer_i < 3'd3 ? EarlyBase[modulus_i] : LateBase[modulus_i];
    inverse_q <= inverse_i;
    address_q <= {inverse_q, base_q + 8'(row_q)};
  end

  jali_rom #(
      .Width($bits(row_t)),
      .Depth(2 * HalfRows),
      .Contents(contents())
  ) u_table (
      .clk_i,
      .address_i(address_q),
      .data_o(twiddles_o)
  );
endmodule
