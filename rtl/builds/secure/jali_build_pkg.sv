// Generated from isa/builds/secure.toml by `./dev generate`. Do not edit.
package jali_build_pkg;
  /* verilator lint_off UNUSEDPARAM */
  localparam int unsigned BuildId = 3;
  localparam int unsigned Butterflies = 8;  // arithmetic lanes, and coefficients in a row
  localparam int unsigned Fields = 4;  // that the sampler and the codec take in a cycle
  localparam int unsigned HashLanes = 1;  // each a sponge and a sampler
  localparam bit KeccakBuffers = 1;  // Keccak runs while blocks come and go
  localparam int unsigned SetOneDepth = 8;  // of each queue but arithmetic's
  localparam int unsigned ArithDepth = 16;  // of arithmetic's queue
  localparam int unsigned ProgramWords = 1024;  // instructions that program memory holds
  localparam bit Lock = 1;  // boot code can shut the host out of a key
  localparam bit Detection = 1;  // control is doubled, and memories have parity
  localparam bit Masking = 1;  // the masked instructions, and the entropy port
  localparam logic [31:0] Features = 32'd31;
  /* verilator lint_on UNUSEDPARAM */
endpackage
