// Puts an instruction in the form that its engine wants. No register.
//
// All four forms are made; the controller pushes the ones that apply. For a sampler instruction,
// the sponge's form is the padding that must precede a hash's first squeeze.
module jali_translator
  import jali_isa_pkg::*;
  import jali_pkg::*;
(
    input  instruction_t       instruction_i,
    input  traits_t            traits_i,
    input  operands_t          operands_i,
    input  modulus_e           modulus_i,
    input  rate_t              rate_i,
    input  logic         [6:0] suffix_i,
    input  hash_phase_e        phase_i,
    input  logic               streamed_i,
    input  logic               flag_i,
    output engine_ops_t        ops_o
);
  opcode_e opcode;
  logic big;
  logic [2:0][7:0] x;
  coding_t coding;
  sponge_op_t sponge;
  sampler_op_t sampler;
  codec_op_t codec;
  arith_op_t arith;

  assign opcode = instruction_i.opcode;
  assign big = instruction_i.flags[FlagBig];
  assign x = operands_i.x;
  assign ops_o = '{sponge: sponge, sampler: sampler, codec: codec, arith: arith};
  assign coding = '{
          modulus: modulus_i,
          width: instruction_i.width,
          flip: instruction_i.flags[FlagFlip],
          is_signed: instruction_i.flags[FlagSigned],
          offset: operands_i.y
      };

  always_comb begin
    sponge = '{
        kind: SpongeStart,
        rate: rate_i,
        squeezes: '0,
        value: operands_i.x,
        length: length_t'(operands_i.length)
    };
    unique case (opcode)
      OpSha3256: {sponge.rate, sponge.value[6:0]} = {5'd17, 7'h06};
      OpSha3512: {sponge.rate, sponge.value[6:0]} = {5'd9, 7'h06};
      OpShake128: {sponge.rate, sponge.value[6:0]} = {5'd21, 7'h1f};
      OpShake256: {sponge.rate, sponge.value[6:0]} = {5'd17, 7'h1f};
      OpSponge: {sponge.rate, sponge.value[6:0]} = {instruction_i.x[7:3], instruction_i.y[6:0]};
      OpAbsorb: sponge.kind = SpongeMemory;
      OpAbsorbStream: sponge.kind = streamed_i ? SpongeMemory : SpongeStream;  // of no length
      OpAbsorbInt: begin
        sponge.kind   = SpongeInteger;
        sponge.length = length_t'(instruction_i.width);
        if (big && instruction_i.width[1]) begin
          sponge.value = instruction_i.width[0] ? {x[0], x[1], x[2]} : {x[0], x[0], x[1]};
        end
      end
      default: begin
        sponge.kind = SpongePad;
        sponge.value[7:0] = 8'(suffix_i);
        sponge.length = 15'd1;
      end
    endcase
  end

  always_comb begin
    sampler = '{
        kind: SampleFields,
        rate: rate_i,
        fresh: phase_i == HashAbsorbing,
        big: big,
        slot: operands_i.d,
        coding: coding,
        value: operands_i.z,
        length: length_t'(instruction_i.width) << 5
    };
    unique case (opcode)
      OpSqueeze: begin
        sampler.kind = SampleBytes;
        sampler.value[13:0] = address_t'(operands_i.x);
        sampler.length = length_t'(operands_i.length);
      end
      OpSampleBelow: sampler.kind = SampleBelow;
      OpSampleBall:  sampler.kind = SampleBall;
      OpSampleSmall: begin
        sampler.kind = SampleSmall;
        sampler.coding.width = 5'd4;
        sampler.coding.flip = 1'b1;
        sampler.coding.offset[4:0] = instruction_i.width;
      end
      OpSampleBinomial: begin
        sampler.kind = SampleBinomial;
        sampler.coding.width = instruction_i.width << 1;
        sampler.coding.offset[4:0] = instruction_i.width;
        sampler.length = length_t'(instruction_i.width) << 6;
      end
      default: ;
    endcase
  end

  always_comb begin
    codec = '{
        kind: CodecCopy,
        msb: instruction_i.flags[FlagMsb] || big,
        slot: traits_i.writes_d ? operands_i.d : operands_i.a,
        address: address_t'(operands_i.x),
        length: length_t'(operands_i.length),
        count: count_of(instruction_i),
        coding: coding,
        bound: operands_i.z
    };
    unique case (opcode)
      OpUnpack: codec.kind = CodecUnpack;
      OpUnpackHints: codec.kind = CodecUnpackHints;
      OpPack: codec.kind = CodecPack;
      OpPackHints: codec.kind = CodecPackHints;
      OpCmov: codec.kind = flag_i ? CodecReplace : CodecKeep;
      OpCompare: codec.kind = CodecCompare;
      OpFill: codec.kind = CodecFill;
      OpStore: codec.kind = CodecStore;
      OpUnpackRice: codec.kind = CodecUnpackRice;
      OpMinmax: codec.kind = CodecMinmax;
      default: ;
    endcase
    if (Masking) begin
      if (is_masked(opcode)) begin
        codec.kind  = traits_i.writes_x ? CodecMaskedWrite : CodecMaskedRead;
        codec.slot  = opcode;
        codec.bound = opcode inside {OpMaskedSponge, OpMaskedPad} ? operands_i.x : instruction_i.z;
      end
    end
  end

  logic rounds;
  assign rounds = opcode inside {OpHighbits, OpUsehint, OpMakehint};

  always_comb begin
    arith = '{
        kind: ArithScalar,
        modulus: modulus_i,
        writes: traits_i.writes_d,
        reads_c: traits_i.reads_c,
        centred: instruction_i.flags[FlagCentred],
        is_signed: instruction_i.flags[FlagSigned],
        neighbour: rounds ? '0 : {instruction_i.flags[FlagEven], instruction_i.flags[FlagOdd]},
        d: operands_i.d,
        a: operands_i.a,
        c: operands_i.c,
        size: rounds ? levels_of(instruction_i) : 8'(instruction_i.width),
        factor: operands_i.x,
        bias: operands_i.y,
        bound: operands_i.z
    };
    unique case (opcode)
      OpNtt: arith.kind = ArithNtt;
      OpIntt: arith.kind = ArithIntt;
      OpMul, OpMac: arith.kind = ArithProduct;
      OpScale, OpScaleAdd: arith.kind = ArithScale;
      OpHighbits: arith.kind = ArithHighBits;
      OpUsehint: arith.kind = ArithUseHint;
      OpMakehint: arith.kind = ArithMakeHint;
      default: ;
    endcase
    // A transform's factor serves the pass that only shuffles.
    unique case (opcode)
      OpNtt, OpIntt, OpAdd, OpCheck: arith.factor = 24'd1;
      OpSub: arith.factor = prime(modulus_i) & ~24'd1;
      OpMuli, OpMaci: arith.factor = operands_i.x + (operands_i.x[23] ? prime(modulus_i) : '0);
      default: ;
    endcase
  end

  logic unused;
  assign unused = ^{operands_i.rd, operands_i.length, traits_i};
endmodule
