// Types and small functions that the units share.
package jali_pkg;
  import jali_isa_pkg::*;

  localparam int unsigned Lanes = jali_build_pkg::Butterflies;  // and coefficients in a row
  localparam int unsigned Fields = jali_build_pkg::Fields;
  localparam int unsigned HashLanes = jali_build_pkg::HashLanes;
  localparam bit KeccakBuffers = jali_build_pkg::KeccakBuffers;
  localparam bit Lock = jali_build_pkg::Lock;
  localparam bit Detection = jali_build_pkg::Detection;
  localparam bit Masking = jali_build_pkg::Masking;
  localparam logic [31:0] Features = jali_build_pkg::Features;
  localparam int unsigned Rows = 256 / Lanes;  // in a slot
  localparam int unsigned LaneBits = $clog2(Lanes), RowBits = $clog2(Rows);
  localparam int unsigned Banks = 4;
  localparam int unsigned BankDepth = (Slots + 1) * Rows / Banks;

  typedef logic [23:0] coef_t;
  typedef coef_t [Lanes-1:0] row_t;
  typedef coef_t [Fields-1:0] group_t;  // what Set 1 handles in a cycle
  typedef logic [RowBits-1:0] row_index_t;
  typedef logic [$clog2(BankDepth)-1:0] bank_address_t;
  typedef logic [6:0] slot_t;
  typedef logic [13:0] address_t;
  typedef logic [14:0] length_t;

  localparam slot_t ScratchSlot = slot_t'(Slots);

  // ---- Moduli

  function automatic coef_t prime(modulus_e modulus);
    return Primes[modulus];
  endfunction

  // For each modulus, the masks of q - 1's three lowest runs of zeros.
  function automatic coef_t [11:0] zero_runs();
    coef_t zeros, lowest;
    for (int modulus = 0; modulus < 4; modulus++) begin
      zeros = -Primes[modulus];
      for (int run = 0; run < 3; run++) begin
        lowest = zeros & ~(zeros + (zeros & -zeros));
        zero_runs[3*modulus+run] = lowest;
        zeros ^= lowest;
      end
    end
  endfunction

  localparam coef_t [11:0] ZeroRuns = zero_runs();

  // value >= q, with no carry chain: it has a one where q - 1 has a zero, and all its ones above.
  function automatic logic unreduced(coef_t value, modulus_e modulus);
    coef_t ones_above;
    unreduced = 1'b0;
    for (int i = 0; i < 12; i++) begin
      ones_above = (Primes[i/3] - 1'b1) & -(ZeroRuns[i] & -ZeroRuns[i]);
      unreduced |= modulus == 2'(i / 3) && |(value & ZeroRuns[i]) && &(value | ~ones_above);
    end
  endfunction

  function automatic coef_t low_bits(logic [4:0] width);
    return ~(~coef_t'(0) << width);
  endfunction

  // Whether the packer takes half a group in a cycle, since a whole one would exceed a word.
  function automatic logic packs_halves(logic [4:0] width);
    return $bits(group_t) > 64 && width > 5'd16;
  endfunction

  // In plain logic: an adder tree would cost carry chains.
  function automatic logic [2:0] count_ones(logic [3:0] bits);
    logic two_or_more = &bits[1:0] || &bits[3:2] || (|bits[1:0] && |bits[3:2]);
    return {&bits, two_or_more && !(&bits), ^bits};
  endfunction

  // Counts the ones, the twos and the fours of four counts, and then adds those.
  function automatic logic [4:0] count_sixteen(logic [15:0] bits);
    logic [2:0][3:0] weights;
    for (int i = 0; i < 4; i++) begin
      {weights[2][i], weights[1][i], weights[0][i]} = count_ones(bits[4*i+:4]);
    end
    return 5'(count_ones(weights[0])) + 5'({count_ones(weights[1]), 1'b0})
         + {count_ones(weights[2]), 2'd0};
  endfunction

  // `sample_small` keeps the nibbles below this.
  function automatic int small_limit(int eta);
    return 16 / (2 * eta + 1) * (2 * eta + 1);
  endfunction

  // ---- Keccak's constants (FIPS 202)

  // Algorithm 2: rho walks the lanes as pi does, and rotates the t-th by a triangular number.
  function automatic int rho_offset(int lane);
    int x = 1, y = 0, next_y;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) return (t + 1) * (t + 2) / 2 % 64;
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    return 0;
  endfunction

  // Algorithms 5 and 6: seven bits a round, from a shift register with x^8 + x^6 + x^5 + x^4 + 1.
  function automatic logic [32*8-1:0] iota_bits();
    logic [7:0] lfsr = 8'd1;
    iota_bits = '0;
    for (int round = 0; round < 24; round++) begin
      for (int j = 0; j < 7; j++) begin
        iota_bits[8*round+j] = lfsr[0];
        lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
  endfunction

  function automatic logic [63:0] rotate_lane(logic [63:0] lane, int left);
    return (lane << left) | (lane >> (64 - left));
  endfunction

  localparam logic [32*8-1:0] IotaBits = iota_bits();

  // ---- The masked instructions

  function automatic logic is_masked(opcode_e opcode);
    return opcode inside {[OpMaskedSeed : OpMaskedClear]};
  endfunction

  // The logarithm of the bits that `masked_lift`, whose eta is 0, or `masked_binomial` takes.
  function automatic logic [1:0] field_order(logic [2:0] eta);
    return eta[2] ? 2'd3 : eta[1:0];
  endfunction

  // The bytes at `to`, and those at `from`.
  function automatic coef_t [1:0] masked_lengths(opcode_e opcode, logic [2:0] eta, coef_t length);
    unique case (opcode)
      OpMaskedZeros, OpMaskedLift, OpMaskedBinomial: return {24'd1024, 24'd64 << field_order(eta)};
      OpMaskedWithin, OpMaskedCheck: return {24'd64, 24'd1536};
      OpMaskedAbsorbPlain: return {length << 1, length};
      OpMaskedReveal: return {length, length << 1};
      default: return {2{length << 1}};
    endcase
  endfunction

  // ---- Polynomial memory

  typedef struct packed {
    logic [Banks-1:0] bank;  // one bit, or none for no request
    bank_address_t address;
  } row_request_t;

  // With detection, a RAM keeps a parity bit above each row.
  typedef logic [$bits(row_t)-1+32'(Detection):0] stored_row_t;

  function automatic stored_row_t stored_row(row_t row);
    return stored_row_t'({^row, row});
  endfunction

  // A butterfly pairs rows 2i and 2i + 1, or i and i + Rows / 2: either pair lies in two banks.
  function automatic row_request_t row_request(logic valid, slot_t slot, row_index_t row);
    logic [1:0] bank = row[1:0] ^ {row[RowBits-1], 1'b0};
    return '{bank: Banks'(valid) << bank, address: {slot, row[RowBits-1:2]}};
  endfunction

  // ---- Byte memory

  typedef struct packed {
    logic valid;
    logic [10:0] word;
    logic [7:0] strobe;  // none for a read
    logic [63:0] data;
  } byte_request_t;

  // With detection, a RAM keeps a parity bit above each byte.
  localparam int unsigned ParityBit = 7 + 32'(Detection);
  typedef logic [ParityBit:0] stored_byte_t;

  function automatic stored_byte_t stored(logic [7:0] value);
    return stored_byte_t'({^value, value});
  endfunction

  function automatic logic [7:0] chunk_strobe(logic [2:0] offset, logic [3:0] size);
    return ~(8'hff << size) << offset;
  endfunction

  function automatic logic [63:0] rotate_bytes(logic [63:0] word, logic [2:0] left);
    logic [63:0] by1 = left[0] ? {word[55:0], word[63:56]} : word;
    logic [63:0] by2 = left[1] ? {by1[47:0], by1[63:48]} : by1;
    return left[2] ? {by2[31:0], by2[63:32]} : by2;
  endfunction

  // ---- The wipe

  // Each step clears a row of every bank and two words of byte memory.
  typedef struct packed {
    logic active;
    logic [$clog2(BankDepth > 1024 ? BankDepth : 1024)-1:0] step;  // 0 unless active
  } wipe_t;

  // A sixteenth of both memories: eight slots, and 1 KiB.
  typedef logic [3:0] block_t;

  // That a port has written to a block.
  typedef struct packed {
    logic   valid;
    block_t block;
  } touch_t;

  // ---- What the controller puts in each engine's queue

  typedef logic [4:0] rate_t;  // words in a block of the hash

  typedef enum logic [2:0] {
    SpongeStart,
    SpongeMemory,
    SpongeInteger,
    SpongeStream,
    SpongePad
  } sponge_kind_e;

  // Counts a hash lane's sampler operations, modulo more than its queue can hold.
  typedef logic [$clog2(jali_build_pkg::SetOneDepth):0] squeezes_t;

  typedef struct packed {
    sponge_kind_e kind;
    rate_t rate;
    squeezes_t squeezes;  // before this operation; the dispatcher fills it in
    coef_t value;  // an address, the integer, or the first byte of the padding
    length_t length;
  } sponge_op_t;

  // How a field of `width` bits stands for a coefficient.
  typedef struct packed {
    modulus_e modulus;
    logic [4:0] width;
    logic flip;
    logic is_signed;
    coef_t offset;
  } coding_t;

  typedef enum logic [2:0] {
    SampleBytes,
    SampleFields,
    SampleBelow,
    SampleSmall,
    SampleBinomial,
    SampleBall
  } sampler_kind_e;

  typedef struct packed {
    sampler_kind_e kind;
    rate_t rate;
    logic fresh;  // the first to read its hash
    logic big;
    slot_t slot;
    coding_t coding;  // its offset is eta, or tau, where there is one
    coef_t value;  // an address, or the bound
    length_t length;  // bytes read, unless that depends on them
  } sampler_op_t;

  typedef enum logic [3:0] {
    CodecUnpack,
    CodecUnpackHints,
    CodecPack,
    CodecPackHints,
    CodecCopy,
    CodecReplace,  // cmov with the flag set
    CodecKeep,  // and with it clear
    CodecCompare,
    CodecFill,
    CodecStore,
    CodecUnpackRice,
    CodecMinmax,
    CodecMaskedRead,  // for the masker, with the opcode in place of the slot
    CodecMaskedWrite
  } codec_kind_e;

  typedef struct packed {
    codec_kind_e kind;
    logic msb;  // bit, or for `store` byte, first
    slot_t slot;
    address_t address;
    length_t length;
    logic [8:0] count;
    coding_t coding;  // its offset and its two flags also carry those of other instructions
    coef_t bound;  // or omega
  } codec_op_t;

  typedef enum logic [2:0] {
    ArithNtt,
    ArithIntt,
    ArithProduct,  // a * b + c
    ArithScalar,  // a * factor + c
    ArithScale,
    ArithHighBits,
    ArithUseHint,
    ArithMakeHint
  } arith_kind_e;

  typedef struct packed {
    arith_kind_e kind;
    modulus_e modulus;
    logic writes;
    logic reads_c;
    logic centred;
    logic is_signed;
    logic [1:0] neighbour;  // whether {odd, even} lanes of a take the other of their pair
    slot_t d;
    slot_t a;
    slot_t c;
    logic [7:0] size;  // root, width or levels
    coef_t factor;  // or slot b
    coef_t bias;
    coef_t bound;
  } arith_op_t;

  // The sponge's comes last, to lie lowest: queue n takes the n-th member from the bottom.
  typedef struct packed {
    arith_op_t   arith;
    codec_op_t   codec;
    sampler_op_t sampler;
    sponge_op_t  sponge;
  } engine_ops_t;

  typedef enum logic [1:0] {
    HashNone,
    HashAbsorbing,
    HashSqueezing
  } hash_phase_e;

  // ---- An instruction with its registers added in

  typedef struct packed {
    coef_t rd;  // plus 1, for `loop`
    slot_t d;
    slot_t a;
    slot_t c;
    coef_t x;
    coef_t y;
    coef_t z;  // or, in a masked instruction, the length of the range at y
    coef_t length;  // of its byte ranges
  } operands_t;

  // ---- What an instruction touches, for the scoreboard

  typedef struct packed {
    logic  valid;
    slot_t slot;
  } slot_use_t;

  // In lines of 32 bytes, both ends included.
  typedef struct packed {
    logic valid;
    logic [8:0] first;
    logic [8:0] last;
  } byte_use_t;

  typedef struct packed {
    slot_use_t main;  // the destination, or the one slot that the codec reads
    logic writes_main;
    slot_use_t [2:0] sources;  // arithmetic only
    byte_use_t reads;
    byte_use_t writes;
    logic sets_flag;
  } footprint_t;

  // The kinds of queue, in the order of engine_e, which starts with the controller.
  localparam int unsigned Queues = 4;
  localparam int unsigned QueueSponge = 0;
  localparam int unsigned QueueSampler = 1;
  localparam int unsigned QueueCodec = 2;
  localparam int unsigned QueueArith = 3;

  // The engines, each with a queue: every lane's sponge, every lane's sampler, and the other two.
  localparam int unsigned FirstSampler = HashLanes;
  localparam int unsigned TheCodec = 2 * HashLanes;
  localparam int unsigned TheArith = TheCodec + 1;
  localparam int unsigned Engines = TheArith + 1;

  function automatic int unsigned kind_of(int unsigned engine);
    return engine < TheCodec ? engine / HashLanes : engine - TheCodec + QueueCodec;
  endfunction

  localparam int unsigned SetOneDepth = jali_build_pkg::SetOneDepth;
  localparam int unsigned ArithDepth = jali_build_pkg::ArithDepth;
  localparam int unsigned Entries = TheArith * SetOneDepth + ArithDepth;

endpackage
