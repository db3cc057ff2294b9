// Generated from isa/builds/fast.toml by `./dev generate`. Do not edit.
package jali_build_pkg;
  /* verilator lint_off UNUSEDPARAM */
  localparam int unsigned BuildId = 2;
  localparam int unsigned Butterflies = 16;  // arithmetic lanes, and coefficients in a row
  localparam int unsigned Fields = 4;  // that the sampler and the codec take in a cycle
  localparam int unsigned HashLanes = 2;  // each a sponge and a sampler
  localparam bit KeccakBuffers = 1;  // Keccak runs while blocks come and go
  localparam int unsigned SetOneDepth = 8;  // of each queue but arithmetic's
  localparam int unsigned ArithDepth = 16;  // of arithmetic's queue
  localparam int unsigned ProgramWords = 2048;  // instructions that program memory holds
  localparam bit Lock = 0;  // boot code can shut the host out of a key
  localparam bit Detection = 0;  // control is doubled, and memories have parity
  localparam bit Masking = 0;  // the masked instructions, and the entropy port
  localparam logic [31:0] Features = 32'd7;
  /* verilator lint_on UNUSEDPARAM */
endpackage
