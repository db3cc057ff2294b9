// The controller, in lockstep: registers, branches, traps, and the cycle counts in the manual.
#include <utility>

#include "reference/hash.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

using isa::Fault;

TEST_CASE("registers, loops and calls") {
  const auto after = Bench().apply(R"(
      load r1, data + 1
      .loop r2, 3, r1
          call r15, accumulate
      .endloop
      dec r3, 1000
      mask r3, 0xF0F
      set r0, 5
      fill data, r3, 1
      fill data + 1, r0, 1
      jump done
  accumulate:
      inc r3, r2 + 100
      ret r15
  done:)",
                                   {{}}, {0, 9});
  CHECK(after.bytes == Bytes{(600 + 3 + 4 + 5 + 6 + 7 + 8 - 1000) & 0x0F, 0});
}

TEST_CASE("logic and shifts work on 24 bits") {
  Bench bench;
  Dice dice(1);
  for (std::uint32_t places = 0; places < 40; ++places) {
    const std::uint32_t a = dice.edgy(0, isa::kValueMask);
    const std::uint32_t b = dice.below(isa::kValueMask);
    const auto after = bench.apply(fmt::format(R"(
        set r2, {1}
        set r3, {2}
        .macro begin
            set r1, {0}
        .endmacro
        begin
        xor r1, r2
        store data, r1, 3
        begin
        or r1, {1}
        store data + 3, r1, 3
        begin
        shl r1, r3
        store data + 6, r1, 3
        begin
        shr r1, {2}
        store data + 9, r1, 3)",
                                               a, b, places),
                                   {{}}, Bytes(12));
    const auto low = [](std::uint32_t value) { return reference::little_endian(value, 3); };
    CHECK(after.bytes == reference::concat({low(a ^ b), low(a | b), low(a << places % 32),
                                            low(a >> places % 32)}));
  }
}

TEST_CASE("numbers are loaded and stored in either order, at any alignment") {
  Bench bench;
  const Bytes data = Dice(2).bytes(40);
  for (int at = 0; at < 9; ++at) {
    for (int bytes = 1; bytes <= 3; ++bytes) {
      const auto after = bench.apply(fmt::format(R"(
          load_int r1, data + {0}, {1}
          store.big data + 16 + {0}, r1, {1}
          load_int.big r1, data + 16 + {0}, {1}
          store data + 32, r1, 3)",
                                                 at, bytes),
                                     {{}}, data);
      Bytes expected = data;
      std::reverse_copy(&data[at], &data[at + bytes], &expected[16 + at]);
      std::fill_n(&expected[32], 3, 0);
      std::copy_n(&data[at], bytes, &expected[32]);
      CHECK(after.bytes == expected);
    }
  }
}

TEST_CASE("branches compare without sign") {
  Bench bench;
  for (const auto& [left, right] : {std::pair{3, 3}, {3, 4}, {4, 3}, {-1, 4}, {4, -1}}) {
    const auto taken = [&, left = left, right = right](const char* branch) {
      const auto source = fmt::format("set r1, {}\n{} r1, {}, yes\nhalt invalid\nyes: halt ok",
                                      left, branch, right);
      return bench.run(source).status == Status::Ok;
    };
    CHECK(taken("beq") == (left == right));
    CHECK(taken("bne") == (left != right));
    CHECK(taken("blt") == (static_cast<unsigned>(left) < static_cast<unsigned>(right)));
    CHECK(taken("bge") == (static_cast<unsigned>(left) >= static_cast<unsigned>(right)));
  }
}

TEST_CASE("a trap gives its cause and program counter, and its neighbour in range gives none") {
  struct Case {
    const char* source;  // with a place for one number, and the culprit last
    int good;
    int bad;
    Fault fault;
  };
  const std::vector<Case> cases{
      {".word {}, 0", 17, 27, Fault::IllegalInstruction},
      {".word 17, {}", 0, 1, Fault::IllegalInstruction},
      {"set r1, {}\nret r1", 3, 512, Fault::PcOutOfRange},
      {"set r1, {}\nadd r1 + 100, 0, 0", 26, 27, Fault::SlotOutOfRange},
      {"set r1, {}\nmac 0, 0, r1, 0", 126, 256, Fault::SlotOutOfRange},
      {"set r1, {}\nmac 0, 0, 0, r1 + 1", -1, -2, Fault::SlotOutOfRange},
      {"set r1, {}\npack 0, r1, 1", 126, 127, Fault::SlotOutOfRange},
      {"set r1, {}\nload r2, r1", 16383, 16384, Fault::AddressOutOfRange},
      {"set r1, {}\nfill 16000, 0, r1", 384, 385, Fault::AddressOutOfRange},
      {"set r1, {}\nfill 0, 0, r1", 0, 65536, Fault::AddressOutOfRange},
      {"set r1, {}\ncompare 0, r1, 4", 16380, 16381, Fault::AddressOutOfRange},
      {"set r1, {}\nunpack 0, r1, 3, count=3", 16382, 16383, Fault::AddressOutOfRange},
      {"set r1, {}\npack_hints 16300, 0, 80, r1", 3, 4, Fault::AddressOutOfRange},
      {"set r1, {}\npack_hints 100, 0, 80, r1", 0, -1, Fault::AddressOutOfRange},
      {"set r1, {}\nload_int r2, r1, 3", 16381, 16382, Fault::AddressOutOfRange},
      {"set r1, {}\nstore r1, 0, 2", 16382, 16383, Fault::AddressOutOfRange},
      {"modulus kyber\nmuli 0, 0, {}", 3328, 3329, Fault::OperandOutOfRange},
      {"modulus kyber\nmuli 0, 0, {}", -3329, -3330, Fault::OperandOutOfRange},
      {"modulus kyber\nscale 0, 0, 1, 1, {}", 12, 13, Fault::OperandOutOfRange},
      {"modulus kyber\nscale_add 0, 0, 1, 1, {}, 0", 11, 12, Fault::OperandOutOfRange},
      {"modulus {}\nntt 0, 0, 2", 12289, 3329, Fault::OperandOutOfRange},
      {"copy 100, {}, 10", 110, 109, Fault::OverlappingCopy},
      {"cmov 100, {}, 10", 90, 91, Fault::OverlappingCopy},
      {"beq r0, {}, skip\nshake128\nskip: squeeze 0, 1", 1, 0, Fault::HashOrder},
      {"shake128\nbeq r0, {}, skip\nsqueeze 0, 1\nskip: absorb 0, 1", 0, 1, Fault::HashOrder},
  };
  Bench bench;
  for (const Case& each : cases) {
    CAPTURE(each.source, each.bad);
    // The transform is still running when the trap is found.
    const auto source = [&](int number) {
      return "ntt 5, 5\n" + fmt::format(fmt::runtime(each.source), number) + "\nhalt ok";
    };
    CHECK(bench.run(source(each.good)).message.empty());
    const RunResult result = bench.run(source(each.bad));
    CHECK(result.status == Status::Fault);
    CHECK(result.fault == each.fault);
    CHECK(result.fault_pc == assemble(source(each.bad), "test.s").code.size() - 2);
    CHECK(result.cycles > 128);
  }
}

TEST_CASE("running off the end of program memory traps") {
  const RunResult result = Bench().run(".for I, 512\nclear\n.endfor");
  CHECK(result.fault == Fault::PcOutOfRange);
  CHECK(result.fault_pc == 512);
}

TEST_CASE("a long program jumps, calls and traps past instruction 512") {
  const std::string filler = ".for I, 700\nhalt invalid\n.endfor\n";
  Bench bench;
  CHECK(bench.run("jump far\nnear: ret r1\n" + filler + "far: call r1, near\nhalt ok").status ==
        Status::Ok);
  for (const auto& [target, fault, pc] :
       {std::tuple{4095, Fault::IllegalInstruction, 4095}, {4096, Fault::PcOutOfRange, 1}}) {
    const RunResult result = bench.run(fmt::format("set r1, {}\nret r1\n{}", target, filler));
    CHECK(result.fault == fault);
    CHECK(std::cmp_equal(result.fault_pc, pc));
  }
}

TEST_CASE("a program receives and sends in pieces, and reads its message twice") {
  Dice dice(3);
  const Bytes pieces = dice.bytes(20'000);
  const Bytes message = dice.bytes(200);
  const RunResult result = Bench().run(R"(
      .input pieces, 20000, piecewise
      .input msg, stream
      .output echo, 20000, piecewise
      .output digest, 32
      .buffer room, 4001
      .loop r1, 5
          receive room, 3998 + r1
          send room, 0
          send room, 3998 + r1
      .endloop
      shake128
      absorb_stream
      .loop r1, 2
          rewind
          absorb_stream
          absorb_stream
      .endloop
      squeeze digest
      halt ok)",
                                       {{"pieces", pieces}, {"msg", message}});
  REQUIRE(result.message.empty());
  CHECK(result.outputs.at("echo") == pieces);
  CHECK(result.outputs.at("digest") ==
        reference::shake128(reference::concat({message, message}), 32));
}

TEST_CASE("instructions take the cycles that the manual gives") {
  const std::vector<std::pair<const char*, unsigned>> costs{
      {"clear", 3},
      {"jump next\nnext:", 5},
      {"load r1, 0", 9},
      {"load_int r1, 7, 3", 9 + 2},
      {"xor r1, 1", 3},
      {"shl r1, 0", 4},
      {"shr r1, 23", 4 + 23},
      {"store 0, 0, 3", 9},
      {"mac 0, 1, 2, 0", 32},
      {"ntt 0, 1", 135},
      {"ntt 0, 0", 135 + 5},
      {"intt 0, 1", 135},
      {"intt 0, 0", 135 + 5},
      {"ntt 0, 1\nintt 1, 0", 135 + 135},
      {"intt 0, 1\nmul 2, 3, 0", 135 + 5 + 32},
      {"ntt 0, 1\nadd 2, 0, 3", 135 + 1 + 32},
      {"unpack 0, 0, 13", 77},
      {"unpack 0, 0, 20", 93},
      {"pack 0, 0, 13", 73},
      {"pack 0, 0, 20", 137},
      {"unpack_hints 0, 0, 0", 68},
      {"pack_hints 0, 100, 80, 0", 40},
      {"copy 0, 800, 80", 27},
      {"cmov 0, 800, 80", 36},
  };
  Bench bench;
  for (const auto& [line, cycles] : costs) {
    const auto repeated = [&, line = line](unsigned times) {
      return bench.run(fmt::format("shake128\n.for I, {}\n{}\n.endfor\nhalt ok", times, line))
          .cycles;
    };
    CAPTURE(line);
    CHECK(repeated(31) - repeated(10) == 21 * cycles);
  }
}

TEST_CASE("a long hash takes 24 cycles a block, in and out") {
  Bench bench;
  const auto cycles = [&](unsigned blocks_in, unsigned blocks_out) {
    return bench
        .run(fmt::format("shake128\nabsorb 0, 168 * {}\nsqueeze 0, 168 * {}\nhalt ok", blocks_in,
                         blocks_out))
        .cycles;
  };
  CHECK(cycles(12, 2) - cycles(2, 2) == 10 * 24);
  CHECK(cycles(2, 12) - cycles(2, 2) == 10 * 24);
}

}  // namespace
}  // namespace jali::test
