#include "stress/generator.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "assembler/disassembler.hpp"
#include "isa/masking.hpp"
#include "stress/dice.hpp"

namespace jali::stress {
namespace {

using isa::Opcode;
using isa::OperandKind;

// r0 to r2 index slots and bytes, and stay at most this. r3 holds anything, r4 counts loops, r5
// links calls, and r6 has the bytes that are yet to be sent.
constexpr unsigned kLargestIndex = 2;
constexpr unsigned kSlotsUsed = 7;
constexpr unsigned kPolyBytes = 768;
constexpr unsigned kStatements = 130;
constexpr unsigned kLongestPiece = 20;
constexpr unsigned kMostPieces = 4;  // each way

// The slots are packed into the middle of byte memory, which only the widest programs reach.
constexpr unsigned kPolysAt = 4096;

constexpr std::string_view kPrologue = R"(.input  msg, stream
.input  pieces, {pieces}, piecewise
.output sent, {pieces}, piecewise
.output bytes, {bytes}, at={first_byte}
.output polys, {poly_bytes}, at={polys_at}
    modulus {q}
    set r1, 1
    set r2, 2
    set r6, {pieces}
    rewind
    shake128
    absorb_int {seed}, 3
    squeeze {first_byte}, {bytes}
.for I, {slots}
    sample_below {first_slot} + I, 24, {q}
.endfor
)";

constexpr std::string_view kEpilogue = R"(.for I, {}
    pack polys + {} * I, {} + I, 24
.endfor
    shake128
    absorb_stream
    send bytes, r6
    halt ok
)";

class Generator {
 public:
  Generator(std::uint64_t seed, std::uint32_t features)
      : dice_(seed),
        features_(features),
        q_(isa::kModuli[seed % isa::kModuli.size()].q),
        first_slot_(dice_.one_in(2) ? 0 : isa::kSlots - kSlotsUsed),
        bytes_(dice_.one_in(16) ? isa::kByteMemory : 1600),
        first_byte_(dice_.one_in(2) ? 0 : isa::kByteMemory - bytes_) {}

  RandomProgram program(std::uint64_t seed) {
    using namespace fmt::literals;
    RandomProgram program{
        .seed = seed,
        .prologue = fmt::format(kPrologue, "bytes"_a = bytes_, "first_byte"_a = first_byte_,
                                "poly_bytes"_a = kSlotsUsed * kPolyBytes, "polys_at"_a = kPolysAt,
                                "q"_a = q_, "seed"_a = dice_.below(isa::kValueMask),
                                "pieces"_a = kMostPieces * kLongestPiece, "slots"_a = kSlotsUsed,
                                "first_slot"_a = first_slot_),
        .body = {},
        .epilogue = fmt::format(kEpilogue, kSlotsUsed, kPolyBytes, first_slot_),
        .message = dice_.bytes(dice_.edgy(0, 340)),
        .pieces = dice_.bytes(std::size_t{kMostPieces} * kLongestPiece)};
    if (has_masking()) program.prologue += "    masked_seed\n";
    const unsigned trap_at = dice_.below(8 * kStatements);
    for (label_ = 0; label_ < kStatements; ++label_) {
      program.body.push_back(label_ == trap_at ? trap() : statement());
    }
    return program;
  }

 private:
  template <std::size_t kSize>
  const char* one_of(const std::array<const char*, kSize>& choices) {
    return choices[dice_.below(kSize)];
  }

  // Each draw has a statement of its own: the order in which arguments are evaluated is not fixed.
  std::string statement() {
    if (!dice_.one_in(4)) return instruction();
    const unsigned kind = dice_.below(22);
    if (kind == 20 && has_masking()) return "wait";
    if (kind == 21 && pauses_++ < kMostPieces) return pause();
    if (kind >= 19) return load_int();
    if (kind >= 16) return logic();
    if (kind == 0) return fmt::format("modulus {}", q_ = isa::kModuli[dice_.below(4)].q);
    if (kind < 3) return fmt::format("load r3, {}\nset r1, r3\nmask r1, 2", address(1));
    const std::uint32_t number = dice_.edgy(0, dice_.one_in(2) ? 3 : isa::kValueMask);
    if (kind < 5) {
      return fmt::format("{} r3, {}", one_of(std::array{"set", "inc", "dec", "mask"}), number);
    }

    // What is skipped or repeated must leave the hash as the generator believes it to be.
    const std::string inner = instruction(Hashing::LeftAlone);
    if (kind < 8) return fmt::format(".loop r4, {}\n{}\n.endloop", dice_.edgy(1, 4), inner);
    if (kind < 9) {
      return fmt::format("call r5, in{0}\njump out{0}\nin{0}: {1}\nret r5\nout{0}:", label_, inner);
    }
    if (kind < 12) {
      const char* branch = one_of(std::array{"beq", "bne", "blt", "bge"});
      return fmt::format("{1} r3, {2}, over{0}\n{3}\nover{0}:", label_, branch, number, inner);
    }
    const char* branch = one_of(std::array{"bfail", "bpass"});
    return fmt::format("{1} over{0}\n{2}\nover{0}: clear", label_, branch, inner);
  }

  std::string pause() {
    const std::uint32_t length = dice_.edgy(0, kLongestPiece);
    const std::uint32_t at = address(length) / 8 * 8;
    switch (dice_.below(3)) {
      case 0:
        return fmt::format("receive {}, {}", at, length);
      case 1:
        return fmt::format("send {0}, {1}\ndec r6, {1}", at, length);
      default:
        return "rewind";
    }
  }

  std::string load_int() {
    const char* mnemonic = one_of(std::array{"load_int", "load_int.big"});
    const std::uint32_t bytes = dice_.edgy(1, 3);
    return fmt::format("{} r3, {} + r1, {}", mnemonic, address(bytes), bytes);
  }

  std::string logic() {
    const char* mnemonic = one_of(std::array{"xor", "or", "shl", "shr"});
    const std::uint32_t number = dice_.edgy(0, dice_.one_in(2) ? 8 : isa::kValueMask);
    return fmt::format("{} r3, {} + r{}", mnemonic, number, dice_.below(4));
  }

  // One step past a limit, reached through a register so that the assembler lets it by.
  std::string trap() {
    switch (dice_.below(has_masking() ? 12 : 10)) {
      case 10:
        return fmt::format(
            "set r5, 8\n{}",
            one_of(std::array{"masked_check 14848 + r5", "masked_lift 15360 + r5, 0, 9",
                              "masked_reveal 8 + r5, 8, 8", "masked_within 1520 + r5, 0",
                              "masked_binomial r5, 1024, 9, 3"}));
      case 11:
        return one_of(
            std::array{"set r5, 4\nmasked_absorb r5, 8", "set r5, 1\nmasked_zeros r5, 9"});
      case 0: {
        const std::uint64_t low = dice_.word();
        return fmt::format(".word {:#x}, {:#x}", low >> 1, dice_.word() >> 1);
      }
      case 1:
        return fmt::format("set r5, {}\nret r5", dice_.edgy(isa::kProgramWords, isa::kValueMask));
      case 2:
        return fmt::format("set r5, 1\n{}",
                           one_of(std::array{"ntt 126 + r5, 0", "pack 0, 126 + r5, 1",
                                             "mul 0, 0, 126 + r5", "add 0, 126 + r5, 0"}));
      case 3:
        return fmt::format("set r5, 1\n{}",
                           one_of(std::array{"fill 16383, 0, 1 + r5", "unpack 0, 16352 + r5, 1",
                                             "compare 0, 16376 + r5, 8", "load r3, 16383 + r5"}));
      case 4:
        return one_of(std::array{"modulus 3329\nscale 0, 0, 1, 0, 13", "modulus 3329\nntt 0, 0, 2",
                                 "modulus 12289\nmuli 0, 0, 12289"});
      case 5:
        return fmt::format("set r5, {}\ncopy 8, r5, 8", dice_.edgy(1, 15));
      case 6:
        return "shake128\nsqueeze 0, 0\nabsorb_int 0, 1";
      case 7:
        return fmt::format("set r5, 2\n{}", one_of(std::array{"send 2 + r5, 1", "receive r5, 0",
                                                              "store 16380 + r5, 0, 3"}));
      case 8: {  // a trap only on a core without the feature, so the image must not ask for it
        isa::Word word;
        while (isa::decode(word) == nullptr)
          word = word_of(*isa::find(one_of(std::array{"minmax", "unpack_rice"})));
        return fmt::format(".word {:#x}, {:#x}", word.low, word.high);
      }
      default:
        return "halt invalid";
    }
  }

  enum class Hashing : std::uint8_t { Free, LeftAlone };

  std::string instruction(Hashing hashing = Hashing::Free) {
    const auto suits = [&](const isa::InstructionSpec& spec) {
      if (spec.engine == isa::Engine::Control || (spec.features & ~features_) != 0) return false;
      if (hashing == Hashing::Free) return true;
      if (spec.engine == isa::Engine::Sponge) return absorbing_;
      return spec.engine != isa::Engine::Sampler || !absorbing_;
    };
    const isa::InstructionSpec* spec = nullptr;
    while (spec == nullptr || !suits(*spec)) {
      spec = &isa::instructions()[dice_.below(isa::instructions().size())];
    }
    isa::Word word;
    while (isa::decode(word) == nullptr) word = word_of(*spec);
    const bool restarts = spec->mnemonic.starts_with("absorb") && !absorbing_;
    if (spec->engine == isa::Engine::Sponge) absorbing_ = true;
    if (spec->engine == isa::Engine::Sampler) absorbing_ = false;
    return (restarts ? "shake256\n" : "") + disassemble(word);
  }

  isa::Word word_of(const isa::InstructionSpec& spec) {
    isa::Word word;
    word.set(isa::field::kOpcode, static_cast<unsigned>(spec.opcode));
    for (const isa::FlagSpec& flag : spec.flags) {
      if (dice_.one_in(3)) word.set(isa::field::kFlags, word.get(isa::field::kFlags) | flag.mask);
    }
    if (isa::is_masked(spec.opcode)) return with_masked_operands(spec, word);
    const bool copies = spec.opcode == Opcode::Copy || spec.opcode == Opcode::Cmov;
    const std::uint32_t usual = spec.opcode == Opcode::UnpackRice ? 900 : 300;
    const std::uint32_t most = bytes_ / (copies ? 2 : 1) - 16;
    const std::uint32_t longest = dice_.one_in(12) ? most : usual;
    const std::uint32_t length = dice_.edgy(0, dice_.one_in(2) ? 18 : longest);
    const bool has_length =
        std::ranges::count(spec.operands, OperandKind::Length, &isa::OperandSpec::kind) != 0;
    const std::uint32_t span = has_length ? length + kLargestIndex : kPolyBytes;
    for (const isa::OperandSpec& operand : spec.operands) {
      if (operand.kind == OperandKind::Address) {
        word.set(operand.field, address(span) / operand.multiple * operand.multiple);
      } else {
        word.set(operand.field,
                 operand.kind == OperandKind::Length ? length : value(spec.opcode, operand));
      }
      const bool any_value = operand.name == "value" || operand.name == "byte";
      if (operand.index.width != 0 && operand.multiple == 1)
        word.set(operand.index, dice_.below(any_value ? 4 : 3));
    }
    if (copies) keep_apart(word, span + kLargestIndex);
    return word;
  }

  isa::Word with_masked_operands(const isa::InstructionSpec& spec, isa::Word word) {
    std::vector<isa::Field> addresses;
    for (const isa::OperandSpec& operand : spec.operands) {
      if (operand.kind == OperandKind::Address) {
        addresses.push_back(operand.field);
      } else {
        word.set(operand.field,
                 operand.name == "length" ? 8 * dice_.edgy(1, 45) : value(spec.opcode, operand));
      }
    }
    const auto size_at = [&](isa::Field field) {
      return isa::masked_parts(spec.opcode, field, word.get(isa::field::kZ),
                               word.get(isa::field::kWidth))
          .total();
    };
    if (dice_.one_in(2)) std::ranges::reverse(addresses);
    std::uint32_t spare = bytes_;
    for (const isa::Field field : addresses) spare -= size_at(field);
    for (std::uint32_t next = first_byte_; const isa::Field field : addresses) {
      const std::uint32_t gap = 8 * dice_.edgy(0, spare / 8);
      word.set(field, next + gap);
      next += gap + size_at(field);
      spare -= gap;
    }
    return word;
  }

  [[nodiscard]] bool has_masking() const { return (features_ & isa::kFeatureMasking) != 0; }

  void keep_apart(isa::Word& word, std::uint32_t span) {
    const std::uint32_t lower = address(2 * span + 8);
    const std::uint32_t upper = lower + span + dice_.below(8);
    const bool upwards = dice_.one_in(2);
    word.set(isa::field::kX, upwards ? upper : lower);
    word.set(isa::field::kY, upwards ? lower : upper);
  }

  // Of `span` bytes, and often near either end of the program's range.
  std::uint32_t address(std::uint32_t span) {
    const std::uint32_t last = bytes_ - std::max(span, 1U) - kLargestIndex;
    const std::uint32_t distance = dice_.edgy(0, dice_.one_in(2) ? last : std::min(last, 70U));
    return first_byte_ + (dice_.one_in(3) ? last - distance : distance);
  }

  std::uint32_t value(Opcode opcode, const isa::OperandSpec& operand) {
    const std::string_view name = operand.name;
    if (operand.kind == OperandKind::Slot) {
      return first_slot_ + dice_.below(kSlotsUsed - kLargestIndex);
    }
    if (name == "distance" && !dice_.one_in(8)) return dice_.below(1U << dice_.below(7));
    if (name == "rate") return 8 * dice_.edgy(operand.min / 8, operand.max / 8);
    if (opcode == Opcode::UnpackRice) return dice_.edgy(operand.min, operand.max);
    if (name == "index") return dice_.below(2);
    if (name == "k")
      return (dice_.edgy(0, 2 * q_bound() - 1 - kLargestIndex) - q_bound()) & isa::kValueMask;
    if (name == "root") return q_ == 12289 ? dice_.edgy(1, 7) : 1;
    if (name == "width" && (opcode == Opcode::Scale || opcode == Opcode::ScaleAdd)) {
      return dice_.edgy(1, std::bit_width(q_) - (opcode == Opcode::Scale ? 0 : 1));
    }
    if (operand.default_value && dice_.one_in(2)) return *operand.default_value;
    if ((name == "bound" || name == "offset") && dice_.one_in(2)) return dice_.edgy(1, q_ / 2 + 2);
    return dice_.edgy(operand.min, operand.max);
  }

  // A scalar has 24 bits with its sign, which Saber's prime exceeds.
  [[nodiscard]] std::uint32_t q_bound() const { return std::min(q_, 1U << (isa::kValueBits - 1)); }

  Dice dice_;
  std::uint32_t features_;
  std::uint32_t q_;
  std::uint32_t first_slot_;
  std::uint32_t bytes_;
  std::uint32_t first_byte_;
  unsigned label_ = 0;
  unsigned pauses_ = 0;
  bool absorbing_ = false;
};

}  // namespace

std::string RandomProgram::source() const {
  std::string text = prologue;
  for (const std::string& statement : body) text.append(statement).append("\n");
  return text + epilogue;
}

RandomProgram generate(std::uint64_t seed, std::uint32_t features) {
  return Generator(seed, features).program(seed);
}

}  // namespace jali::stress
