// The twiddles of a beat, from a table computed at elaboration. Three cycles of latency.
//
// Butterfly j of layer s takes zeta[root * 2^s + j mod 2^s], where zeta[k] is the modulus's root of
// unity to the power of k with its bits reversed. An inverse transform needs minus the inverse of
// that, which is the entry at the mirrored place in k's octave: it gets the mirrored row, and must
// take the lanes in reverse.
module jali_twiddles
  import jali_isa_pkg::*;
  import jali_pkg::*;
  import jali_arith_pkg::*;
(
    input  logic                    clk_i,
    input  modulus_e                modulus_i,
    input  logic                    inverse_i,
    input  logic     [         2:0] root_i,
    input  logic     [         2:0] layer_i,
    input  logic     [BeatBits-1:0] beat_i,
    output row_t                    twiddles_o,
    output logic                    damaged_o
);
  // From layer LaneBits on, a beat takes a row of consecutive entries: a late row. Earlier layers
  // repeat fewer entries across the lanes, and have early rows: four for each root, from 1 up. The
  // table has each modulus's late rows, then its early ones.
  function automatic int late_rows(int modulus);
    return (1 << TableBits[modulus]) / Lanes;
  endfunction

  function automatic int rows(int modulus);
    return late_rows(modulus)
         + 4 * (TableBits[modulus] > 8 ? (1 << TableBits[modulus] - 7) - 1 : 1);
  endfunction

  localparam int AddressBits = $clog2(rows(0) + rows(1) + rows(2) + rows(3));
  localparam int Depth = 1 << AddressBits;
  typedef logic [AddressBits-1:0] place_t;
  typedef logic [Depth-1:0][$bits(stored_row_t)-1:0] table_t;

  function automatic place_t [3:0] bases(bit early);
    int first = 0;
    for (int modulus = 0; modulus < 4; modulus++) begin
      bases[modulus] = place_t'(early ? first + late_rows(modulus) - 4 : first);
      first += rows(modulus);
    end
  endfunction

  localparam place_t [3:0] LateBase = bases(1'b0), EarlyBase = bases(1'b1);

  function automatic int entry_at(int modulus, int row, int lane);
    int root = (row - late_rows(modulus)) / 4 + 1, layer = row % 4;
    return row < late_rows(modulus) ? Lanes * row + lane : (root << layer) + lane % (1 << layer);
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
    row_t entries;
    for (int row = 0; row < Depth; row++) contents[row] = '0;
    for (int modulus = 0; modulus < 4; modulus++) begin
      zeta = zetas(modulus);
      for (int row = 0; row < rows(modulus); row++) begin
        for (int lane = 0; lane < Lanes; lane++) entries[lane] = zeta[entry_at(modulus, row, lane)];
        contents[int'(LateBase[modulus])+row] = stored_row(entries);
      end
    end
  endfunction

  logic early;
  logic [2:0] root, doublings;
  logic [BeatBits-1:0] beat;
  place_t late_row, row_q, base_q, address_q;

  assign root = inverse_i ? root_i ^ {1'b0, root_i[2], |root_i[2:1]} : root_i;
  assign beat = inverse_i ? ~beat_i : beat_i;
  assign early = layer_i < 3'(LaneBits);
  assign doublings = layer_i - 3'(LaneBits);
  assign late_row = (place_t'(root) << doublings) | (place_t'(beat) & ~('1 << doublings));

  always_ff @(posedge clk_i) begin
    row_q <= early ? place_t'({root, layer_i[1:0]}) : late_row;
    base_q <= early ? EarlyBase[modulus_i] : LateBase[modulus_i];
    address_q <= base_q + row_q;
  end

  stored_row_t word;
  assign twiddles_o = row_t'(word);

  jali_rom #(
      .Width($bits(word)),
      .Depth(Depth),
      .Contents(contents())
  ) u_table (
      .clk_i,
      .address_i(address_q),
      .data_o(word)
  );

  if (Detection) begin : g_parity
    jali_parity #($bits(word)) u_parity (.clk_i, .word_i(word), .odd_o(damaged_o));
  end else begin : g_plain
    assign damaged_o = 1'b0;
  end
endmodule
