// The arithmetic pipeline's stages, and the order in which it visits rows.
package jali_arith_pkg;
  import jali_pkg::*;

  // A beat is one row of a pointwise instruction, or a row of a transform's butterflies. These
  // are the cycles of a beat, counted from the one in which the sequencer makes it.
  localparam int unsigned StageRead = 3;  // a bank has the address of a, or of a transform's row
  localparam int unsigned StageSelect = 5;  // c came a cycle ago, and b comes in the next
  localparam int unsigned StagePrepare = 6;
  localparam int unsigned StageMultiply = 7;  // three cycles
  localparam int unsigned StageEstimate = 10;  // two cycles
  localparam int unsigned StageRemainder = 12;
  localparam int unsigned StageCorrect = 13;
  localparam int unsigned StageCombine = 14;
  localparam int unsigned StageWrite = 15;

  localparam int unsigned BeatBits = RowBits - 1, PassBeats = Rows / 2;

  typedef struct packed {
    logic valid;
    logic first;  // of its instruction; like `last`, only with `valid`
    logic last;
    logic [2:0] pass;  // of a transform
    row_index_t tick;  // within the pass, or the pointwise instruction
  } beat_t;

  // What a lane does with a beat.
  typedef struct packed {
    jali_isa_pkg::modulus_e modulus;
    logic halves;  // Gentleman-Sande
    logic separates;  // that, or shuffle only
    logic centred;
    logic checks_m;  // the multiplier is a slot's coefficient
    logic bypasses;  // the result is a field of the product, or its rounding, and not its residue
    logic rounds;
    logic uses_hint;
    logic makes_hint;
  } lane_op_t;

  // Unused bits of these functions' arguments are the point of them.
  /* verilator lint_off UNUSEDSIGNAL */

  function automatic logic is_transform(arith_op_t op);
    return op.kind == ArithNtt || op.kind == ArithIntt;
  endfunction

  function automatic logic [2:0] layer_of(arith_op_t op, beat_t beat);
    return op.kind == ArithIntt ? ~beat.pass : beat.pass;
  endfunction

  // Modulo 3329 there are seven layers, and the eighth pass only shuffles.
  function automatic logic has_butterflies(arith_op_t op, beat_t beat);
    return is_transform(op) && !(op.modulus == jali_isa_pkg::ModKyber && layer_of(op, beat) == '1);
  endfunction

  function automatic lane_op_t lane_op(arith_op_t op, beat_t beat);
    return '{
        modulus: op.modulus,
        halves: op.kind == ArithIntt && has_butterflies(op, beat),
        separates: op.kind == ArithIntt || (op.kind == ArithNtt && !has_butterflies(op, beat)),
        centred: op.centred,
        checks_m: op.kind == ArithProduct,
        bypasses: op.kind >= ArithScale,
        rounds: op.kind >= ArithHighBits,
        uses_hint: op.kind == ArithUseHint,
        makes_hint: op.kind == ArithMakeHint
    };
  endfunction

  function automatic logic [39:0] bias_of(arith_op_t op);
    return op.kind == ArithScale ? 40'(op.bias) : {op.bias, 16'd0};
  endfunction

  // Beat i of a layer needs beats i / 2 and (i + PassBeats) / 2 of the layer before. A long pass
  // has written those in time. A short one rotates the bits of its order, one more for each layer
  // and none in the last, which keeps what a beat needs within a power of two ticks of its own.
  function automatic int turns_of(int layer);
    return PassBeats > 2 * StageWrite ? 0 : (layer + 8 * BeatBits - 7) % BeatBits;
  endfunction

  function automatic logic [BeatBits-1:0] beat_index(arith_op_t op, beat_t beat);
    logic [2*BeatBits-1:0] twice = {2{beat.tick[BeatBits-1:0]}};
    beat_index = '0;
    for (int layer = 0; layer < 8; layer++) begin
      if (layer_of(op, beat) == 3'(layer)) beat_index = twice[BeatBits-turns_of(layer)+:BeatBits];
    end
  endfunction

  // Pointwise instructions take rows in the order of their banks.
  function automatic row_index_t pointwise_row(beat_t beat);
    return beat.tick ^ row_index_t'({beat.tick[RowBits-1], 1'b0});
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */
endpackage
