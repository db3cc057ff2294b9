// The engines' instructions that need a feature, in lockstep, against their definitions.
#include <algorithm>
#include <bit>

#include "reference/hash.hpp"
#include "runtime/hex.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

constexpr std::int64_t kFalconQ = 12289;

bool core_has(std::string_view mnemonic) {
  return (isa::find(mnemonic)->features & ~tested_build().features) == 0;
}

std::string rice_code(std::int64_t value, unsigned width) {
  const std::int64_t magnitude = std::abs(value);
  return fmt::format("{:d}{:0{}b}{}1", value < 0, magnitude % (1 << width), width,
                     std::string(magnitude >> width, '0'));
}

Bytes from_bits(std::string_view bits) {
  Bytes bytes((bits.size() + 7) / 8);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= (bits[i] - '0') << (7 - (i % 8));
  return bytes;
}

// The passes of Knuth's algorithm 5.2.2 M.
std::string merge_exchange(std::string_view mnemonic, unsigned start, unsigned count) {
  std::string source;
  const unsigned top = std::bit_floor(count - 1);
  for (unsigned p = top; p > 0; p /= 2) {
    source += fmt::format("{} data + {}, {}, {}\n", mnemonic, start, 4 * count, p);
    for (unsigned q = top; q > p; q /= 2) {
      source +=
          fmt::format("{} data + {}, {}, {}\n", mnemonic, start + 4 * p, 4 * (count - p), q - p);
    }
  }
  return source;
}

TEST_CASE("a sponge takes any rate and suffix") {
  Bench bench;
  const auto hash = [&](std::string_view start, const Bytes& data) {
    return bench.apply(fmt::format("{}\nabsorb data\nsqueeze data", start), {{}}, data).bytes;
  };
  const Bytes data = Dice(1).bytes(400);
  CHECK(hash("sponge 168, 0x1F", data) == reference::shake128(data, 400));
  CHECK(hash("sponge 136, 0x1F", data) == reference::shake256(data, 400));

  // FIPS 202's examples for the empty message.
  const auto of_nothing = [&](unsigned rate, std::size_t size) {
    return to_hex(
        bench.apply(fmt::format("sponge {}, 6\nsqueeze data", rate), {{}}, Bytes(size)).bytes);
  };
  CHECK(of_nothing(144, 28) == "6b4e03423667dbb73b6e15454f0eb1abd4597f9a1b078e3f5b5a6bc7");
  CHECK(of_nothing(104, 16) == "0c63a75b845e4f7d01107d852e4c2485");
}

TEST_CASE("absorb_int.big takes the most significant byte first") {
  const auto after = Bench().apply(R"(
      shake128
      absorb_int.big 0x010203, 3
      absorb_int.big 0x040506, 2
      absorb_int.big 0x070809, 1
      squeeze data)",
                                   {{}}, Bytes(32));
  CHECK(after.bytes == reference::shake128(Bytes{1, 2, 3, 5, 6, 9}, 32));
}

TEST_CASE("a core without a feature refuses its image, and traps on its instruction") {
  for (const auto& [mnemonic, operands] :
       {std::pair{"minmax", "0, 8, 1"}, {"unpack_rice", "0, 0, 8, 1, 9"}}) {
    const std::string line = fmt::format("{} {}\nhalt ok", mnemonic, operands);
    const isa::Word word = assemble(line, "test.s").code[0];
    const RunResult raw =
        Bench().run(fmt::format(".word {:#x}, {:#x}\nhalt ok", word.low, word.high));
    CHECK(raw.fault == (core_has(mnemonic) ? isa::Fault::None : isa::Fault::IllegalInstruction));
    if (!core_has(mnemonic)) CHECK_THROWS_AS(Bench().run(line), UsageError);
  }
}

TEST_CASE("unpack_rice reads what was coded, over two slots") {
  if (!core_has("unpack_rice")) return;
  Bench bench;
  Dice dice(3);
  for (unsigned width = 1; width <= 7; ++width) {
    const std::int64_t most = 5 << width;
    PolyVector expected(2);
    std::string bits(std::size_t{8} * width, '1');  // so that the start is at each alignment
    for (Poly& poly : expected) {
      for (auto& coefficient : poly) {
        const std::int64_t value = dice.edgy(0, 2 * most) - most;
        bits += rice_code(value, width);
        coefficient = reference::mod(value, kFalconQ);
      }
    }
    const auto after = bench.apply(
        fmt::format("modulus falcon\nunpack_rice p[0], {0}\nunpack_rice.resume.last p[1], {0}",
                    fmt::format("data + {0}, sizeof(data) - {0}, {0}, {1}", width, most + 1)),
        PolyVector(2), from_bits(bits));
    CHECK(after.slots == expected);
    CHECK_FALSE(after.failed);
  }
}

TEST_CASE("unpack_rice fails at the first bad code, and leaves zeros from there on") {
  if (!core_has("unpack_rice")) return;
  const std::string good = rice_code(5, 7);
  const auto codes = [&](unsigned count) {
    std::string bits;
    while (count-- > 0) bits += good;
    return bits;
  };
  struct Case {
    std::string bits;
    const char* instructions;
    std::ptrdiff_t kept;
    bool fails;
  };
  const char* const plain = "read";
  const std::vector<Case> cases{
      {codes(256), plain, 256, false},
      {codes(255), plain, 255, true},
      {codes(255) + "00000101", plain, 255, true},
      {codes(9) + "100000001" + codes(246), plain, 9, true},
      {codes(9) + rice_code(-2048, 7) + codes(246), plain, 9, true},
      {codes(9) + std::string(600, '0') + codes(247), plain, 9, true},
      {codes(256) + "0000000000000001", plain, 256, false},
      {codes(256) + "0000000000000001", "unpack_rice.last p, data, sizeof(data), 7, 2048", 256,
       true},
      {codes(256) + "0000000000000000", "unpack_rice.last p, data, sizeof(data), 7, 2048", 256,
       false},
      {codes(256), "unpack_rice.resume p, data, sizeof(data), 7, 2048", 0, true},
      {codes(512), "read\nunpack_rice.resume p, data, 100, 7, 2048", 0, true},
  };
  Bench bench;
  for (const Case& each : cases) {
    CAPTURE(&each - cases.data());
    const std::string read = ".macro read\nunpack_rice p, data, sizeof(data), 7, 2048\n.endmacro\n";
    const auto after = bench.apply(read + each.instructions, {constant(1)}, from_bits(each.bits));
    Poly expected{};
    std::fill_n(expected.begin(), each.kept, 5);
    CHECK(after.slots[0] == expected);
    CHECK(after.failed == each.fails);
  }
}

TEST_CASE("passes of minmax sort, with or without sign") {
  if (!core_has("minmax")) return;
  Bench bench;
  Dice dice(4);
  for (const unsigned count : {2, 3, 7, 16, 61, 200}) {
    for (const bool is_signed : {false, true}) {
      const unsigned start = 4 * dice.below(3);
      std::vector<std::int64_t> keys(count);
      for (auto& key : keys) key = dice.edgy(1, 0xFFFFFFFF) - (is_signed ? 1LL << 31 : 0);
      const auto stored = [&] {
        Bytes bytes(start, 0xAA);
        for (const auto key : keys)
          bytes = reference::concat({bytes, reference::little_endian(key, 4)});
        return reference::concat({bytes, Bytes(8, 0x55)});
      };
      const auto after = bench.apply(
          merge_exchange(is_signed ? "minmax.signed" : "minmax", start, count), {{}}, stored());
      std::ranges::sort(keys);
      CHECK(after.bytes == stored());
    }
  }
}

TEST_CASE("the optional instructions take the cycles that the manual gives") {
  if (!core_has("minmax") || !core_has("unpack_rice")) return;
  const unsigned rows = tested_build().rows();
  Bench bench;
  // Bytes of 0xFF are codes with one unary bit.
  for (const auto& [line, cycles] : {std::pair{"minmax 0, 4 * 64, 2", 7 + 2 * 32U},
                                     {"minmax 0, 4 * 64, 1", 7 + 4 * 32U},
                                     {"unpack_rice 0, 0, 300, 7, 2048", 6 + 2 * rows + 2 * 256}}) {
    const auto repeated = [&, line = line](unsigned times) {
      return bench
          .run(fmt::format("fill 0, 255, 300\n.for I, {}\n{}\n.endfor\nhalt ok", times, line))
          .cycles;
    };
    CAPTURE(line);
    CHECK(repeated(5) - repeated(2) == 3 * cycles);
  }
}

}  // namespace
}  // namespace jali::test
