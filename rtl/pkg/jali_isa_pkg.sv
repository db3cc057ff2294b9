// Generated from isa/isa.toml and isa/registers.toml by `./dev generate`. Do not edit.
package jali_isa_pkg;

  // The package describes the whole ISA, whether or not the RTL needs each part.
  /* verilator lint_off UNUSEDPARAM */
  /* verilator lint_off UNUSEDSIGNAL */
  localparam int unsigned IsaVersion = 1;
  localparam int unsigned ProgramWords = 512;
  localparam int unsigned LongProgramWords = 4096;
  localparam int unsigned ByteMemory = 16384;
  localparam int unsigned Slots = 127;
  localparam int unsigned Registers = 16;
  localparam int unsigned FeatureRice = 0;
  localparam int unsigned FeatureSort = 1;
  localparam int unsigned FeatureExtended = 2;
  localparam int unsigned FeatureLock = 3;
  localparam int unsigned FeatureMasking = 4;

  typedef enum logic [1:0] {
    ModDilithium = 2'd0,
    ModSaber = 2'd1,
    ModFalcon = 2'd2,
    ModKyber = 2'd3
  } modulus_e;

  localparam logic [3:0][23:0] Primes = {24'd3329, 24'd12289, 24'd16760833, 24'd8380417};
  localparam logic [3:0][4:0] PrimeBits = {5'd12, 5'd14, 5'd24, 5'd23};
  localparam logic [3:0][23:0] Roots = {24'd17, 24'd7, 24'd74335, 24'd1753};
  localparam logic [3:0][4:0] TableBits = {5'd7, 5'd10, 5'd8, 5'd8};

  typedef enum logic [2:0] {
    EngineControl = 3'd0,
    EngineSponge = 3'd1,
    EngineSampler = 3'd2,
    EngineCodec = 3'd3,
    EngineArith = 3'd4
  } engine_e;

  typedef enum logic [6:0] {
    OpHalt = 7'd1,
    OpSet = 7'd2,
    OpInc = 7'd3,
    OpDec = 7'd4,
    OpMask = 7'd5,
    OpLoad = 7'd6,
    OpJump = 7'd7,
    OpCall = 7'd8,
    OpRet = 7'd9,
    OpBeq = 7'd10,
    OpBne = 7'd11,
    OpBlt = 7'd12,
    OpBge = 7'd13,
    OpLoop = 7'd14,
    OpBfail = 7'd15,
    OpBpass = 7'd16,
    OpClear = 7'd17,
    OpModulus = 7'd18,
    OpXor = 7'd19,
    OpOr = 7'd20,
    OpShl = 7'd21,
    OpShr = 7'd22,
    OpLoadInt = 7'd23,
    OpReceive = 7'd24,
    OpSend = 7'd25,
    OpRewind = 7'd26,
    OpWait = 7'd27,
    OpSha3256 = 7'd32,
    OpSha3512 = 7'd33,
    OpShake128 = 7'd34,
    OpShake256 = 7'd35,
    OpAbsorb = 7'd36,
    OpAbsorbInt = 7'd37,
    OpAbsorbStream = 7'd38,
    OpSponge = 7'd39,
    OpSqueeze = 7'd48,
    OpSample = 7'd49,
    OpSampleBelow = 7'd50,
    OpSampleSmall = 7'd51,
    OpSampleBinomial = 7'd52,
    OpSampleBall = 7'd53,
    OpUnpack = 7'd64,
    OpPack = 7'd65,
    OpUnpackHints = 7'd66,
    OpPackHints = 7'd67,
    OpCopy = 7'd68,
    OpCmov = 7'd69,
    OpCompare = 7'd70,
    OpFill = 7'd71,
    OpStore = 7'd72,
    OpUnpackRice = 7'd73,
    OpMinmax = 7'd74,
    OpMaskedSeed = 7'd76,
    OpMaskedSponge = 7'd77,
    OpMaskedAbsorb = 7'd78,
    OpMaskedAbsorbPlain = 7'd79,
    OpMaskedPad = 7'd80,
    OpMaskedSqueeze = 7'd81,
    OpMaskedCopy = 7'd82,
    OpMaskedCmov = 7'd83,
    OpMaskedReveal = 7'd84,
    OpMaskedZeros = 7'd85,
    OpMaskedLift = 7'd86,
    OpMaskedBinomial = 7'd87,
    OpMaskedWithin = 7'd88,
    OpMaskedCheck = 7'd89,
    OpMaskedClear = 7'd90,
    OpNtt = 7'd96,
    OpIntt = 7'd97,
    OpAdd = 7'd98,
    OpSub = 7'd99,
    OpMul = 7'd100,
    OpMac = 7'd101,
    OpMuli = 7'd102,
    OpMaci = 7'd103,
    OpCheck = 7'd104,
    OpScale = 7'd105,
    OpScaleAdd = 7'd106,
    OpHighbits = 7'd107,
    OpUsehint = 7'd108,
    OpMakehint = 7'd109
  } opcode_e;

  typedef enum logic [2:0] {
    FaultNone = 3'd0,
    FaultIllegalInstruction = 3'd1,
    FaultPcOutOfRange = 3'd2,
    FaultSlotOutOfRange = 3'd3,
    FaultAddressOutOfRange = 3'd4,
    FaultOperandOutOfRange = 3'd5,
    FaultOverlappingCopy = 3'd6,
    FaultHashOrder = 3'd7
  } fault_e;

  typedef enum logic [3:0] {
    CommandRun = 4'd1,
    CommandRunSerial = 4'd2,
    CommandAbort = 4'd3,
    CommandLoad = 4'd4,
    CommandStore = 4'd5,
    CommandWipe = 4'd6,
    CommandLoadProgram = 4'd7,
    CommandResume = 4'd8,
    CommandMark = 4'd9,
    CommandLock = 4'd10
  } command_e;

  typedef enum logic [3:0] {
    StateIdle = 4'd0,
    StateRunning = 4'd1,
    StateOk = 4'd2,
    StateInvalid = 4'd3,
    StateFault = 4'd4,
    StateAborted = 4'd5,
    StateWiping = 4'd6,
    StateWiped = 4'd7,
    StateWantsInput = 4'd8,
    StateHasOutput = 4'd9,
    StateWantsMessage = 4'd10,
    StateAlert = 4'd11
  } state_e;

  localparam logic [31:0] Identity = 32'h4a414c49;
  localparam logic [31:0] GoodVerdict = 32'h69c35aa5;
  localparam logic [15:0] RegIdentity = 16'h0;
  localparam logic [15:0] RegIsaVersion = 16'h4;
  localparam logic [15:0] RegCommand = 16'h8;
  localparam logic [15:0] RegState = 16'hc;
  localparam logic [15:0] RegFaultCause = 16'h10;
  localparam logic [15:0] RegFaultPc = 16'h14;
  localparam logic [15:0] RegCycles = 16'h18;
  localparam logic [15:0] RegIrqEnable = 16'h1c;
  localparam logic [15:0] RegIrqPending = 16'h20;
  localparam logic [15:0] RegMessageLength = 16'h24;
  localparam logic [15:0] RegTransferAddress = 16'h28;
  localparam logic [15:0] RegTransferLength = 16'h2c;
  localparam logic [15:0] RegTransferring = 16'h30;
  localparam logic [15:0] RegMessageLow = 16'h34;
  localparam logic [15:0] RegMessageHigh = 16'h38;
  localparam logic [15:0] RegMessageWaiting = 16'h3c;
  localparam logic [15:0] RegFeatures = 16'h40;
  localparam logic [15:0] RegBuild = 16'h44;
  localparam logic [15:0] RegProgramWords = 16'h48;
  localparam logic [15:0] RegProgramBase = 16'h4c;
  localparam logic [15:0] RegProgramLength = 16'h50;
  localparam logic [15:0] RegProgramSum = 16'h54;
  localparam logic [15:0] RegMailboxStart = 16'h58;
  localparam logic [15:0] RegResultsStart = 16'h5c;
  localparam logic [15:0] RegMailboxEnd = 16'h60;
  localparam logic [15:0] RegLocked = 16'h64;
  localparam logic [15:0] RegVerdict = 16'h68;
  localparam logic [15:0] ProgramWindow = 16'h2000;
  localparam logic [15:0] ProgramWindowSize = 16'h2000;
  localparam logic [15:0] BytesWindow = 16'h4000;
  localparam logic [15:0] BytesWindowSize = 16'h4000;

  localparam int unsigned FlagFlip = 0;
  localparam int unsigned FlagSigned = 1;
  localparam int unsigned FlagMsb = 2;
  localparam int unsigned FlagBig = 6;
  localparam int unsigned FlagCentred = 3;
  localparam int unsigned FlagEven = 4;
  localparam int unsigned FlagOdd = 5;
  localparam int unsigned FlagResume = 0;
  localparam int unsigned FlagLast = 1;

  typedef struct packed {
    logic [23:0] z;
    logic [23:0] y;
    logic [23:0] x;
    logic [6:0] d;
    logic [6:0] a;
    logic [6:0] c;
    logic [3:0] rc;
    logic [3:0] rx;
    logic [3:0] ra;
    logic [3:0] rd;
    logic [4:0] width;
    logic [6:0] flags;
    opcode_e opcode;
  } instruction_t;

  function automatic logic [7:0] levels_of(instruction_t word);
    return word[18:11];
  endfunction

  function automatic logic [8:0] count_of(instruction_t word);
    return word[39:31];
  endfunction

  // The core has the opcode, its constants are in range, and its unused bits are 0.
  function automatic logic is_legal(instruction_t word, logic [31:0] features);
    opcode_e opcode = word.opcode;
    logic [127:0] used = '0;
    logic in_range = 1'b1;
    if (jali_build_pkg::Masking) begin
      case (opcode)
        OpWait: begin
          used = 128'h0000000000000000000000000000007f;
          in_range &= features[FeatureMasking];
        end
        OpMaskedSeed: begin
          used = 128'h0000000000000000000000000000007f;
          in_range &= features[FeatureMasking];
        end
        OpMaskedSponge: begin
          used = 128'h000000000000ffffff0000000000007f;
          in_range &= features[FeatureMasking];
          in_range &= word[79:56] >= 24'd16;
          in_range &= word[79:56] <= 24'd168;
          in_range &= (word[79:56] & 24'd7) == '0;
        end
        OpMaskedAbsorb: begin
          used = 128'hffffffffffff0000000000078000007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedAbsorbPlain: begin
          used = 128'hffffffffffff0000000000078000007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedPad: begin
          used = 128'h000000000000ffffff0000007800007f;
          in_range &= features[FeatureMasking];
        end
        OpMaskedSqueeze: begin
          used = 128'hffffff000000ffffff0000007800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedCopy: begin
          used = 128'hffffffffffffffffff000007f800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedCmov: begin
          used = 128'hffffffffffffffffff000007f800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedReveal: begin
          used = 128'hffffffffffffffffff000007f800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd8192;
          in_range &= (word[127:104] & 24'd7) == '0;
        end
        OpMaskedZeros: begin
          used = 128'hffffff000000ffffff0000007800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd65535;
        end
        OpMaskedLift: begin
          used = 128'hffffffffffffffffff000007f800007f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd65535;
        end
        OpMaskedBinomial: begin
          used = 128'hffffffffffffffffff000007f807c07f;
          in_range &= features[FeatureMasking];
          in_range &= word[127:104] >= 24'd8;
          in_range &= word[127:104] <= 24'd65535;
          in_range &= word[18:14] >= 5'd1;
          in_range &= word[18:14] <= 5'd4;
        end
        OpMaskedWithin: begin
          used = 128'h000000ffffffffffff000007f800007f;
          in_range &= features[FeatureMasking];
        end
        OpMaskedCheck: begin
          used = 128'h000000ffffff0000000000078000007f;
          in_range &= features[FeatureMasking];
        end
        OpMaskedClear: begin
          used = 128'h0000000000000000000000000000007f;
          in_range &= features[FeatureMasking];
        end
        default: ;
      endcase
    end
    case (opcode)
      OpHalt: begin
        used = 128'h000000000000ffffff0000000000007f;
        in_range &= word[79:56] inside {24'd0, 24'd1};
      end
      OpSet: begin
        used = 128'h000000000000ffffff0000007878007f;
      end
      OpInc: begin
        used = 128'h000000000000ffffff0000007878007f;
      end
      OpDec: begin
        used = 128'h000000000000ffffff0000007878007f;
      end
      OpMask: begin
        used = 128'h000000000000ffffff0000007878007f;
      end
      OpLoad: begin
        used = 128'h000000000000ffffff0000007878007f;
      end
      OpJump: begin
        used = 128'h000000ffffff0000000000000000007f;
      end
      OpCall: begin
        used = 128'h000000ffffff0000000000000078007f;
      end
      OpRet: begin
        used = 128'h0000000000000000000000000078007f;
      end
      OpBeq: begin
        used = 128'h000000ffffffffffff0000007878007f;
      end
      OpBne: begin
        used = 128'h000000ffffffffffff0000007878007f;
      end
      OpBlt: begin
        used = 128'h000000ffffffffffff0000007878007f;
      end
      OpBge: begin
        used = 128'h000000ffffffffffff0000007878007f;
      end
      OpLoop: begin
        used = 128'h000000ffffffffffff0000007878007f;
      end
      OpBfail: begin
        used = 128'h000000ffffff0000000000000000007f;
      end
      OpBpass: begin
        used = 128'h000000ffffff0000000000000000007f;
      end
      OpClear: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpModulus: begin
        used = 128'h000000000000ffffff0000000000007f;
        in_range &= word[79:56] inside {24'd8380417, 24'd16760833, 24'd12289, 24'd3329};
      end
      OpXor: begin
        used = 128'h000000000000ffffff0000007878007f;
        in_range &= features[FeatureExtended];
      end
      OpOr: begin
        used = 128'h000000000000ffffff0000007878007f;
        in_range &= features[FeatureExtended];
      end
      OpShl: begin
        used = 128'h000000000000ffffff0000007878007f;
        in_range &= features[FeatureExtended];
      end
      OpShr: begin
        used = 128'h000000000000ffffff0000007878007f;
        in_range &= features[FeatureExtended];
      end
      OpLoadInt: begin
        used = 128'h000000000000ffffff000000787fe07f;
        in_range &= features[FeatureExtended];
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd3;
      end
      OpReceive: begin
        used = 128'hffffff000000ffffff0000007f80007f;
        in_range &= features[FeatureExtended];
      end
      OpSend: begin
        used = 128'hffffff000000ffffff0000007f80007f;
        in_range &= features[FeatureExtended];
      end
      OpRewind: begin
        used = 128'h0000000000000000000000000000007f;
        in_range &= features[FeatureExtended];
      end
      OpSha3256: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpSha3512: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpShake128: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpShake256: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpAbsorb: begin
        used = 128'hffffff000000ffffff0000007f80007f;
      end
      OpAbsorbInt: begin
        used = 128'h000000000000ffffff0000007807e07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd3;
        in_range &= !word[13] || features[FeatureExtended];
      end
      OpAbsorbStream: begin
        used = 128'h0000000000000000000000000000007f;
      end
      OpSponge: begin
        used = 128'h000000ffffffffffff0000000000007f;
        in_range &= features[FeatureExtended];
        in_range &= word[79:56] >= 24'd16;
        in_range &= word[79:56] <= 24'd168;
        in_range &= (word[79:56] & 24'd7) == '0;
        in_range &= word[103:80] >= 24'd1;
        in_range &= word[103:80] <= 24'd127;
      end
      OpSqueeze: begin
        used = 128'hffffff000000ffffff0000007f80007f;
      end
      OpSample: begin
        used = 128'h000000ffffff000000fe0000007fc1ff;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
      end
      OpSampleBelow: begin
        used = 128'hffffff000000000000fe0000007fe07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
        in_range &= word[127:104] >= 24'd1;
      end
      OpSampleSmall: begin
        used = 128'h000000000000000000fe0000007fc07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd7;
      end
      OpSampleBinomial: begin
        used = 128'h000000000000000000fe0000007fc07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd8;
      end
      OpSampleBall: begin
        used = 128'h000000ffffff000000fe00000078007f;
        in_range &= word[103:80] >= 24'd1;
        in_range &= word[103:80] <= 24'd64;
      end
      OpUnpack: begin
        used = 128'hfffffffffffffffffffe00fff87fc3ff;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
        in_range &= word[39:31] >= 9'd1;
        in_range &= word[39:31] <= 9'd256;
        in_range &= !(word[9] && word[18:14] > 5'd16);
      end
      OpPack: begin
        used = 128'h000000ffffffffffff01fcffff87c1ff;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
        in_range &= word[39:31] >= 9'd1;
        in_range &= word[39:31] <= 9'd256;
      end
      OpUnpackHints: begin
        used = 128'hffffff000000fffffffe00007ff8007f;
      end
      OpPackHints: begin
        used = 128'hffffffffffffffffff01fc07ff80007f;
        in_range &= word[127:104] >= 24'd1;
        in_range &= word[127:104] <= 24'd255;
      end
      OpCopy: begin
        used = 128'hffffffffffffffffff000007ff80007f;
      end
      OpCmov: begin
        used = 128'hffffffffffffffffff000007ff80007f;
      end
      OpCompare: begin
        used = 128'hffffffffffffffffff000007ff80007f;
      end
      OpFill: begin
        used = 128'hffffffffffffffffff000007ff80007f;
      end
      OpStore: begin
        used = 128'h000000ffffffffffff000007f807e07f;
        in_range &= features[FeatureExtended];
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd3;
      end
      OpUnpackRice: begin
        used = 128'hfffffffffffffffffffe00007fffc1ff;
        in_range &= features[FeatureRice];
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd7;
        in_range &= word[103:80] >= 24'd1;
        in_range &= word[103:80] <= 24'd3329;
      end
      OpMinmax: begin
        used = 128'hffffffffffffffffff000007ff80017f;
        in_range &= features[FeatureSort];
      end
      OpNtt: begin
        used = 128'h000000000000000000fffc0007ffc07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd7;
      end
      OpIntt: begin
        used = 128'h000000000000000000fffc0007ffc07f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd7;
      end
      OpAdd: begin
        used = 128'hffffff000000000000ffffff87f8007f;
      end
      OpSub: begin
        used = 128'hffffff000000000000ffffff87f8007f;
      end
      OpMul: begin
        used = 128'hffffff000000fffffffffc007ff8187f;
      end
      OpMac: begin
        used = 128'hffffff000000fffffffffffffff8187f;
      end
      OpMuli: begin
        used = 128'hffffff000000fffffffffc007ff8187f;
      end
      OpMaci: begin
        used = 128'hffffff000000fffffffffffffff8187f;
      end
      OpCheck: begin
        used = 128'hffffff00000000000001fc000780007f;
        in_range &= word[127:104] >= 24'd1;
      end
      OpScale: begin
        used = 128'hfffffffffffffffffffffc0007ffc57f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
      end
      OpScaleAdd: begin
        used = 128'hffffffffffffffffffffffff87ffc57f;
        in_range &= word[18:14] >= 5'd1;
        in_range &= word[18:14] <= 5'd24;
      end
      OpHighbits: begin
        used = 128'h000000fffffffffffffffc0007fff87f;
        in_range &= word[18:11] >= 8'd1;
      end
      OpUsehint: begin
        used = 128'h000000ffffffffffffffffff87fff87f;
        in_range &= word[18:11] >= 8'd1;
      end
      OpMakehint: begin
        used = 128'hffffffffffffffffffffffff87fff87f;
        in_range &= word[18:11] >= 8'd1;
      end
      default: in_range &= jali_build_pkg::Masking && used != '0;
    endcase
    return in_range && (word & ~used) == '0;
  endfunction

  typedef struct packed {
    engine_e engine;
    logic writes_d;
    logic reads_a;
    logic reads_b;
    logic reads_c;
    logic reads_x;
    logic writes_x;
    logic reads_y;
    logic has_target;
    logic y_indexed;
    logic z_indexed;
    logic sets_flag;
    logic sets_flag_with_bound;
  } traits_t;

  function automatic traits_t traits_of(opcode_e opcode);
    if (jali_build_pkg::Masking) begin
      case (opcode)
        OpWait: return {EngineControl, 12'b000000000000};
        OpMaskedSeed: return {EngineCodec, 12'b000000000000};
        OpMaskedSponge: return {EngineCodec, 12'b000000000000};
        OpMaskedAbsorb: return {EngineCodec, 12'b000000101000};
        OpMaskedAbsorbPlain: return {EngineCodec, 12'b000000101000};
        OpMaskedPad: return {EngineCodec, 12'b000000000000};
        OpMaskedSqueeze: return {EngineCodec, 12'b000001000000};
        OpMaskedCopy: return {EngineCodec, 12'b000001101000};
        OpMaskedCmov: return {EngineCodec, 12'b000001101000};
        OpMaskedReveal: return {EngineCodec, 12'b000001101000};
        OpMaskedZeros: return {EngineCodec, 12'b000001000000};
        OpMaskedLift: return {EngineCodec, 12'b000001101000};
        OpMaskedBinomial: return {EngineCodec, 12'b000001101000};
        OpMaskedWithin: return {EngineCodec, 12'b000001101000};
        OpMaskedCheck: return {EngineCodec, 12'b000000101000};
        OpMaskedClear: return {EngineCodec, 12'b000000000000};
        default: ;
      endcase
    end
    case (opcode)
      OpHalt: return {EngineControl, 12'b000000000000};
      OpSet: return {EngineControl, 12'b000000000000};
      OpInc: return {EngineControl, 12'b000000000000};
      OpDec: return {EngineControl, 12'b000000000000};
      OpMask: return {EngineControl, 12'b000000000000};
      OpLoad: return {EngineControl, 12'b000010000000};
      OpJump: return {EngineControl, 12'b000000010000};
      OpCall: return {EngineControl, 12'b000000010000};
      OpRet: return {EngineControl, 12'b000000000000};
      OpBeq: return {EngineControl, 12'b000000010000};
      OpBne: return {EngineControl, 12'b000000010000};
      OpBlt: return {EngineControl, 12'b000000010000};
      OpBge: return {EngineControl, 12'b000000010000};
      OpLoop: return {EngineControl, 12'b000000010000};
      OpBfail: return {EngineControl, 12'b000000010000};
      OpBpass: return {EngineControl, 12'b000000010000};
      OpClear: return {EngineControl, 12'b000000000000};
      OpModulus: return {EngineControl, 12'b000000000000};
      OpXor: return {EngineControl, 12'b000000000000};
      OpOr: return {EngineControl, 12'b000000000000};
      OpShl: return {EngineControl, 12'b000000000000};
      OpShr: return {EngineControl, 12'b000000000000};
      OpLoadInt: return {EngineControl, 12'b000010000000};
      OpReceive: return {EngineControl, 12'b000001000100};
      OpSend: return {EngineControl, 12'b000010000100};
      OpRewind: return {EngineControl, 12'b000000000000};
      OpSha3256: return {EngineSponge, 12'b000000000000};
      OpSha3512: return {EngineSponge, 12'b000000000000};
      OpShake128: return {EngineSponge, 12'b000000000000};
      OpShake256: return {EngineSponge, 12'b000000000000};
      OpAbsorb: return {EngineSponge, 12'b000010000100};
      OpAbsorbInt: return {EngineSponge, 12'b000000000000};
      OpAbsorbStream: return {EngineSponge, 12'b000000000000};
      OpSponge: return {EngineSponge, 12'b000000000000};
      OpSqueeze: return {EngineSampler, 12'b000001000100};
      OpSample: return {EngineSampler, 12'b100000000000};
      OpSampleBelow: return {EngineSampler, 12'b100000000000};
      OpSampleSmall: return {EngineSampler, 12'b100000000000};
      OpSampleBinomial: return {EngineSampler, 12'b100000000000};
      OpSampleBall: return {EngineSampler, 12'b100000000000};
      OpUnpack: return {EngineCodec, 12'b100010000001};
      OpPack: return {EngineCodec, 12'b010001000000};
      OpUnpackHints: return {EngineCodec, 12'b100010000110};
      OpPackHints: return {EngineCodec, 12'b010001001010};
      OpCopy: return {EngineCodec, 12'b000001101100};
      OpCmov: return {EngineCodec, 12'b000001101100};
      OpCompare: return {EngineCodec, 12'b000010101110};
      OpFill: return {EngineCodec, 12'b000001001100};
      OpStore: return {EngineCodec, 12'b000001001000};
      OpUnpackRice: return {EngineCodec, 12'b100010000110};
      OpMinmax: return {EngineCodec, 12'b000001001100};
      OpNtt: return {EngineArith, 12'b110000000000};
      OpIntt: return {EngineArith, 12'b110000000000};
      OpAdd: return {EngineArith, 12'b110100000001};
      OpSub: return {EngineArith, 12'b110100000001};
      OpMul: return {EngineArith, 12'b111000000001};
      OpMac: return {EngineArith, 12'b111100000001};
      OpMuli: return {EngineArith, 12'b110000000001};
      OpMaci: return {EngineArith, 12'b110100000001};
      OpCheck: return {EngineArith, 12'b010000000010};
      OpScale: return {EngineArith, 12'b110000000001};
      OpScaleAdd: return {EngineArith, 12'b110100000001};
      OpHighbits: return {EngineArith, 12'b110000000000};
      OpUsehint: return {EngineArith, 12'b110100000000};
      OpMakehint: return {EngineArith, 12'b110100000010};
      default: return '0;
    endcase
  endfunction

  function automatic engine_e engine_of(opcode_e opcode);
    traits_t traits = traits_of(opcode);
    return traits.engine;
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */
  /* verilator lint_on UNUSEDPARAM */

endpackage
