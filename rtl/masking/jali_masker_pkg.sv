// What the masker's parts share.
package jali_masker_pkg;
  typedef logic [1:0][63:0] pair_t;  // the two shares of a word

  // Fresh in each cycle: as many as chi takes, for a plane of Keccak's state.
  localparam int unsigned GadgetBits = 320;

  // Each instruction has one of these. The rest differ only in their addresses and their number.
  typedef struct packed {
    logic seed, clear;
    logic start, absorb, pad, squeeze;
    logic copy, cmov, reveal;
    logic count;  // `masked_zeros`, `masked_lift` and `masked_binomial`
    logic test, check;  // `masked_within` and `masked_check`
  } work_t;
endpackage
