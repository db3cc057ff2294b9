// Generated from isa/isa.toml and isa/registers.toml by `./dev generate`. Do not edit.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "isa/word.hpp"

namespace jali::isa {

inline constexpr unsigned kVersion = 1;
inline constexpr unsigned kProgramWords = 512;
inline constexpr unsigned kLongProgramWords = 4096;
inline constexpr unsigned kByteMemory = 16384;
inline constexpr unsigned kSlots = 127;
inline constexpr unsigned kRegisters = 16;

struct Modulus {
  std::uint32_t q;
  std::uint32_t root;
  unsigned table_bits;
};
inline constexpr std::array<Modulus, 4> kModuli{{
    {8380417, 1753, 8},  // dilithium
    {16760833, 74335, 8},  // saber
    {12289, 7, 10},  // falcon
    {3329, 17, 7},  // kyber
}};

struct Feature {
  std::string_view name;
  std::uint32_t mask;
};
inline constexpr std::array<Feature, 5> kFeatures{{
    {"rice", 1},
    {"sort", 2},
    {"extended", 4},
    {"lock", 8},
    {"masking", 16},
}};
inline constexpr std::uint32_t kFeatureRice = 1;
inline constexpr std::uint32_t kFeatureSort = 2;
inline constexpr std::uint32_t kFeatureExtended = 4;
inline constexpr std::uint32_t kFeatureLock = 8;
inline constexpr std::uint32_t kFeatureMasking = 16;
inline constexpr std::uint32_t kAllFeatures = 31;

namespace field {
inline constexpr Field kOpcode{0, 7};
inline constexpr Field kFlags{7, 7};
inline constexpr Field kWidth{14, 5};
inline constexpr Field kRd{19, 4};
inline constexpr Field kRa{23, 4};
inline constexpr Field kRx{27, 4};
inline constexpr Field kRc{31, 4};
inline constexpr Field kC{35, 7};
inline constexpr Field kA{42, 7};
inline constexpr Field kD{49, 7};
inline constexpr Field kX{56, 24};
inline constexpr Field kY{80, 24};
inline constexpr Field kZ{104, 24};
inline constexpr Field kLevels{11, 8};
inline constexpr Field kCount{31, 9};
}  // namespace field

enum class Flag : std::uint8_t {
  Flip = 1,
  Signed = 2,
  Msb = 4,
  Big = 64,
  Centred = 8,
  Swap = 48,
  Even = 16,
  Odd = 32,
  Resume = 1,
  Last = 2,
};

enum class Engine : std::uint8_t {
  Control = 0,
  Sponge = 1,
  Sampler = 2,
  Codec = 3,
  Arith = 4,
};

enum class Opcode : std::uint8_t {
  Halt = 1,
  Set = 2,
  Inc = 3,
  Dec = 4,
  Mask = 5,
  Load = 6,
  Jump = 7,
  Call = 8,
  Ret = 9,
  Beq = 10,
  Bne = 11,
  Blt = 12,
  Bge = 13,
  Loop = 14,
  Bfail = 15,
  Bpass = 16,
  Clear = 17,
  Modulus = 18,
  Xor = 19,
  Or = 20,
  Shl = 21,
  Shr = 22,
  LoadInt = 23,
  Receive = 24,
  Send = 25,
  Rewind = 26,
  Wait = 27,
  Sha3256 = 32,
  Sha3512 = 33,
  Shake128 = 34,
  Shake256 = 35,
  Absorb = 36,
  AbsorbInt = 37,
  AbsorbStream = 38,
  Sponge = 39,
  Squeeze = 48,
  Sample = 49,
  SampleBelow = 50,
  SampleSmall = 51,
  SampleBinomial = 52,
  SampleBall = 53,
  Unpack = 64,
  Pack = 65,
  UnpackHints = 66,
  PackHints = 67,
  Copy = 68,
  Cmov = 69,
  Compare = 70,
  Fill = 71,
  Store = 72,
  UnpackRice = 73,
  Minmax = 74,
  MaskedSeed = 76,
  MaskedSponge = 77,
  MaskedAbsorb = 78,
  MaskedAbsorbPlain = 79,
  MaskedPad = 80,
  MaskedSqueeze = 81,
  MaskedCopy = 82,
  MaskedCmov = 83,
  MaskedReveal = 84,
  MaskedZeros = 85,
  MaskedLift = 86,
  MaskedBinomial = 87,
  MaskedWithin = 88,
  MaskedCheck = 89,
  MaskedClear = 90,
  Ntt = 96,
  Intt = 97,
  Add = 98,
  Sub = 99,
  Mul = 100,
  Mac = 101,
  Muli = 102,
  Maci = 103,
  Check = 104,
  Scale = 105,
  ScaleAdd = 106,
  Highbits = 107,
  Usehint = 108,
  Makehint = 109,
};

enum class Fault : std::uint8_t {
  None = 0,
  IllegalInstruction = 1,
  PcOutOfRange = 2,
  SlotOutOfRange = 3,
  AddressOutOfRange = 4,
  OperandOutOfRange = 5,
  OverlappingCopy = 6,
  HashOrder = 7,
};

enum class Command : std::uint8_t {
  Run = 1,
  RunSerial = 2,
  Abort = 3,
  Load = 4,
  Store = 5,
  Wipe = 6,
  LoadProgram = 7,
  Resume = 8,
  Mark = 9,
  Lock = 10,
};

enum class State : std::uint8_t {
  Idle = 0,
  Running = 1,
  Ok = 2,
  Invalid = 3,
  Fault = 4,
  Aborted = 5,
  Wiping = 6,
  Wiped = 7,
  WantsInput = 8,
  HasOutput = 9,
  WantsMessage = 10,
  Alert = 11,
};

constexpr std::string_view name_of(Engine engine) {
  switch (engine) {
    case Engine::Control: return "control";
    case Engine::Sponge: return "sponge";
    case Engine::Sampler: return "sampler";
    case Engine::Codec: return "codec";
    case Engine::Arith: return "arith";
  }
  return "unknown";
}

constexpr std::string_view describe(Fault fault) {
  switch (fault) {
    case Fault::None: return "no fault";
    case Fault::IllegalInstruction: return "illegal instruction";
    case Fault::PcOutOfRange: return "instruction address outside program memory";
    case Fault::SlotOutOfRange: return "slot out of range";
    case Fault::AddressOutOfRange: return "address out of range";
    case Fault::OperandOutOfRange: return "the scalar, root or width does not suit the modulus";
    case Fault::OverlappingCopy: return "source and destination overlap";
    case Fault::HashOrder: return "no hash has been started, or absorbing follows squeezing";
  }
  return "unknown fault";
}

namespace reg {
inline constexpr std::uint32_t kIdentityValue = 0x4a414c49;
inline constexpr std::uint32_t kGoodVerdict = 0x69c35aa5;
inline constexpr std::uint32_t kIdentity = 0x0;
inline constexpr std::uint32_t kIsaVersion = 0x4;
inline constexpr std::uint32_t kCommand = 0x8;
inline constexpr std::uint32_t kState = 0xc;
inline constexpr std::uint32_t kFaultCause = 0x10;
inline constexpr std::uint32_t kFaultPc = 0x14;
inline constexpr std::uint32_t kCycles = 0x18;
inline constexpr std::uint32_t kIrqEnable = 0x1c;
inline constexpr std::uint32_t kIrqPending = 0x20;
inline constexpr std::uint32_t kMessageLength = 0x24;
inline constexpr std::uint32_t kTransferAddress = 0x28;
inline constexpr std::uint32_t kTransferLength = 0x2c;
inline constexpr std::uint32_t kTransferring = 0x30;
inline constexpr std::uint32_t kMessageLow = 0x34;
inline constexpr std::uint32_t kMessageHigh = 0x38;
inline constexpr std::uint32_t kMessageWaiting = 0x3c;
inline constexpr std::uint32_t kFeatures = 0x40;
inline constexpr std::uint32_t kBuild = 0x44;
inline constexpr std::uint32_t kProgramWords = 0x48;
inline constexpr std::uint32_t kProgramBase = 0x4c;
inline constexpr std::uint32_t kProgramLength = 0x50;
inline constexpr std::uint32_t kProgramSum = 0x54;
inline constexpr std::uint32_t kMailboxStart = 0x58;
inline constexpr std::uint32_t kResultsStart = 0x5c;
inline constexpr std::uint32_t kMailboxEnd = 0x60;
inline constexpr std::uint32_t kLocked = 0x64;
inline constexpr std::uint32_t kVerdict = 0x68;
inline constexpr std::uint32_t kProgramWindow = 0x2000;
inline constexpr std::uint32_t kProgramWindowSize = 0x2000;
inline constexpr std::uint32_t kBytesWindow = 0x4000;
inline constexpr std::uint32_t kBytesWindowSize = 0x4000;
}  // namespace reg

}  // namespace jali::isa
