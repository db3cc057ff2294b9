#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "assembler/testing.hpp"
#include "isa/isa.hpp"
#include "isa/masking.hpp"
#include "tb/catch.hpp"

namespace jali::testing {
namespace {

namespace fs = std::filesystem;
using isa::OperandKind;

struct Case {
  std::string source;
  std::string expected;
};

void check_listings(const std::vector<Case>& cases, const std::string& prelude = "") {
  for (const Case& each : cases) {
    INFO(each.source);
    CHECK(listing(prelude + each.source) == each.expected);
  }
}

std::string_view ports_for(const isa::InstructionSpec& spec) {
  if (spec.opcode == isa::Opcode::Receive) return ".input pieces, 8, piecewise";
  return spec.opcode == isa::Opcode::Send ? ".output pieces, 8, piecewise" : "";
}

// The instruction with one operand set to `text`, and the others as small as they can be.
std::string line_with(const isa::InstructionSpec& spec, const isa::OperandSpec& chosen,
                      const std::string& text) {
  std::vector<std::string> operands;
  for (const isa::OperandSpec& operand : spec.operands) {
    std::string value = std::to_string(operand.min);
    if (operand.kind == OperandKind::Register) value = "r0";
    if (operand.kind == OperandKind::Choice) value = operand.choices[0].name;
    operands.push_back(fmt::format("{}={}", operand.name, &operand == &chosen ? text : value));
  }
  return fmt::format("{} {}\n{}", spec.mnemonic, fmt::join(operands, ", "), ports_for(spec));
}

void check_extremes(const isa::InstructionSpec& spec, const isa::OperandSpec& operand) {
  std::int64_t min = operand.min;
  std::int64_t max = operand.name == "k" ? 0x7FFFFF : operand.max;
  if (operand.kind == OperandKind::Value) min = -0x800000;
  if (operand.kind == OperandKind::Choice) {
    min = std::ranges::min(operand.choices, {}, &isa::Choice::value).value;
    max = std::ranges::max(operand.choices, {}, &isa::Choice::value).value;
  }
  if (operand.kind == OperandKind::Target) max = isa::kProgramWords - 1;  // in a short program
  if (operand.kind == OperandKind::Address) max -= operand.multiple - 1;
  if (operand.kind == OperandKind::Address && isa::is_masked(spec.opcode)) {
    const unsigned eta = spec.opcode == isa::Opcode::MaskedBinomial ? 1 : 0;
    max = isa::kByteMemory - isa::masked_parts(spec.opcode, operand.field, 8, eta).total();
  }
  const auto line = [&](std::int64_t value) {
    const bool is_register = operand.kind == OperandKind::Register;
    return line_with(spec, operand, fmt::format("{}{}", is_register ? "r" : "", value));
  };
  for (const std::int64_t value : {min, max}) {
    INFO(line(value));
    const isa::Word word = assemble(line(value), "t.s").code.at(0);
    CHECK(isa::decode(word) == &spec);
    CHECK(word.get(operand.field) == (value & isa::kValueMask));
  }
  for (const std::int64_t value : {min - 1, max + 1}) {
    INFO(line(value));
    CHECK(errors_of(line(value)).starts_with("t.s:1:"));
  }
}

class Folder {
 public:
  Folder() { fs::create_directories(root_); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / name; }

  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name) << text;
  }

 private:
  fs::path root_ = fs::temp_directory_path() / fmt::format("jali-assembler-{}", getpid());
};

AssembleOptions with_library(const std::map<std::string, std::string>& files) {
  AssembleOptions options;
  options.library = [files](const std::string& path) -> std::optional<std::string_view> {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  };
  return options;
}

const char* const kKeys = R"(
.layout Public
  seed, 32
  t, 5, 3
.endlayout
.layout Secret
  tag, 3
  pk, Public
  .if 1
    s1, 96, 4
  .endif
  keys, Public, 2
.endlayout
.buffer pad, 1
.buffer sk, Secret
)";

TEST_CASE("instructions have the encodings of the manual") {
  const auto word = [](const char* line) { return assemble(line, "t.s").code.at(0); };
  CHECK(word("halt invalid") == isa::Word{0x0100000000000001, 0});
  CHECK(word("set r1, r2 + 0x123456") == isa::Word{0x5600000010080002, 0x1234});
  CHECK(word("jump 511") == isa::Word{7, 0x1FF0000});
  CHECK(word("absorb 256, 32") == isa::Word{36, 0x0000200000000001});
  CHECK(word("muli.odd 1, 2, -1") == isa::Word{0xFF02080000001066, 0xFFFF});
  CHECK(word(".word 0xFFFFFFFFFFFFFFFF, 1 + 1") == isa::Word{~0ULL, 2});
}

TEST_CASE("every operand takes its extremes, and nothing beyond them") {
  for (const isa::InstructionSpec& spec : isa::instructions()) {
    for (const isa::OperandSpec& operand : spec.operands) check_extremes(spec, operand);
  }
}

TEST_CASE("an operand takes a register exactly if it has an index field") {
  for (const isa::InstructionSpec& spec : isa::instructions()) {
    for (const isa::OperandSpec& operand : spec.operands) {
      const std::string line = line_with(spec, operand, "1 + r15");
      INFO(line);
      if (operand.index.width == 0) {
        CHECK(errors_of(line).starts_with("t.s:1:"));
      } else {
        CHECK(assemble(line, "t.s").code.at(0).get(operand.index) == 15);
      }
    }
  }
}

TEST_CASE("operands go by position, by name or by default") {
  check_listings({
      {"unpack 1, 2, 3", "unpack 1, 2, 3"},
      {"unpack 1, 2, 3, 4, 5, 6", "unpack 1, 2, 3, offset=4, bound=5, count=6"},
      {"unpack.msb.flip 1, count=6, width=3, from=2", "unpack.flip.msb 1, 2, 3, count=6"},
      {"mul.swap 1, 2, 3\nmul.even 1, 2, 3", "mul.swap 1, 2, 3 | mul.even 1, 2, 3"},
      {".const Q = 3329\nmodulus Q\nmodulus SABER", "modulus kyber | modulus saber"},
      {".const M = falcon\nmodulus M", "modulus falcon"},
      {".const ok = 1\ninvalid: halt ok\nhalt invalid", "halt ok | halt invalid"},
      {"set r1, -1\nmuli 0, 0, -1", "set r1, 16777215 | muli 0, 0, -1"},
      {"load r1, r2\nabsorb 16000 + r1, 1000", "load r1, r2 | absorb 16000 + r1, 1000"},
      {"absorb 16380, 4\npack 16383, 0, 8, count=1", "absorb 16380, 4 | pack 16383, 0, 8, count=1"},
  });
}

TEST_CASE("text may be written in any usual way") {
  for (const char* source : {
           "top: unpack.flip 1, r2 + 0xAB, 3\njump top\n",
           "top: unpack.flip 1, r2 + 0xAB, 3\r\njump top\r\n",
           "top: unpack.flip 1, r2 + 0xAB, 3\rjump top",
           "\uFEFFtop:\n\tUNPACK.Flip\t1,R2+0Xab,3 ; ζ ≤ \"q\", \xFF\n\n JUMP top",
           ".assert 1, \"cl\xE9\"\ntop: unpack.flip 1,\u200B r2 + 0xAB, 3\n\uFEFFjump top",
           ".CONST W = 0b1_1\na: b: unpack.flip 1, ; d\n\n ; e\n r2 + 1_71,\r\n W\njump b",
       }) {
    INFO(source);
    CHECK(listing(source) == "unpack.flip 1, 171 + r2, 3 | jump 0");
  }
}

TEST_CASE("expressions follow C, and round toward minus infinity") {
  const std::vector<std::pair<const char*, std::int64_t>> cases{
      {"1 + 2 * 3", 7},
      {"(1 + 2) * 3", 9},
      {"10 - 3 - 2", 5},
      {"1 << 2 + 1", 8},
      {"1 | 6 ^ 3 & 2", 5},
      {"1 < 2 == 1", 1},
      {"2 & 2 == 2", 0},
      {"1 || 0 && 0", 1},
      {"2 <= 2", 1},
      {"2 >= 3", 0},
      {"3 > 2", 1},
      {"2 != 2", 0},
      {"-7 / 2", -4},
      {"7 / -2", -4},
      {"-7 / -2", 3},
      {"-8 / 2", -4},
      {"-7 % 2", 1},
      {"7 % -2", -1},
      {"7 / -1", -7},
      {"-7 >> 1", -4},
      {"~5", -6},
      {"!5 + !0", 1},
      {"- -+3", 3},
      {"010", 10},
      {"0 ? 1 : 0 ? 2 : 3", 3},
      {"5 && 7", 1},
      {"0 && 1 / 0", 0},
      {"1 ? 2 : missing + 1", 2},
      {"defined(X) && X > 1", 0},
      {"defined(GIVEN) ? GIVEN : 0", -9},
      {"min(3, -1, 2)", -1},
      {"MAX(3, 4)", 4},
      {"bitlen(0)", 0},
      {"bitlen(255)", 8},
      {"bitlen(256)", 9},
      {"(1 << 62) / (1 << 50)", 4096},
      {"(-1 << 63) % -1", 0},
  };
  AssembleOptions options;
  options.constants["GIVEN"] = -9;
  for (const auto& [text, value] : cases) {
    INFO(text);
    CHECK(listing(fmt::format("muli 0, 0, {}", text), options) ==
          fmt::format("muli 0, 0, {}", value));
  }
}

TEST_CASE("registers and slots are handed out in order") {
  check_listings(
      {
          {"set j, 256 * 2 + i - 1", "set r2, 511 + r1"},
          {"add t, A[5], u", "add 0, 6, 7"},
          {"ntt A[3 + j], 2 + A", "ntt 4 + r2, 3"},
          {".const row = A[3]\nntt row[2], sizeof(row)", "ntt 6, 3"},
          {".const n = i\ninc n, u - A\nset n, u", "inc r1, 6 | set r1, 7"},
          {".slot rest, 119\nntt rest[118], t", "ntt 126, 0"},
      },
      ".reg i, j\n.slot t\n.slot A, 6\n.slot u\n");
}

TEST_CASE("layouts give addresses and sizes") {
  check_listings(
      {
          {"absorb sk", "absorb 32, 528"},
          {"absorb sk.pk.seed", "absorb 35, 32"},
          {"absorb sk.s1[3]", "absorb 370, 96"},
          {"absorb sk.keys[1].t[2]", "absorb 555, 5"},
          {"load r1, sk.pk.seed[4 + r2]", "load r1, 39 + r2"},
          {"copy sk.keys[0], sk.pk", "copy 466, 35, 47"},
          {"copy r1, sk.tag", "copy r1, 32, 3"},
          {"absorb sk.pk + 1, 2", "absorb 36, 2"},
          {".const s = sk.s1\nabsorb s[1]", "absorb 178, 96"},
          {"set r1, sk.s1\nset r2, sk.s1 - sk", "set r1, 82 | set r2, 50"},
          {"absorb sizeof(Public), sizeof(Secret.s1[0])", "absorb 47, 96"},
          {".buffer two, Public, 2\nabsorb two[1].t", "absorb 655, 15"},
          {".buffer like, Secret.s1\nabsorb like[1]", "absorb 672, 96"},
          {".buffer over, 4, at=sk.pk\nabsorb over", "absorb 35, 4"},
          {".buffer a, 8, at=612\n.buffer b, 33\nabsorb b", "absorb 640, 33"},
          {".buffer all, 16384 - 576\nabsorb all", "absorb 576, 15808"},
          {".assert sk.pk < sk.s1, \"order\"\nclear", "clear"},
      },
      kKeys);
}

TEST_CASE("inputs and outputs become ports") {
  const Program program = assemble(std::string(kKeys) + R"(
    .input msg, stream
    .input sig, Public, 2, reject_length
    .input low, 8, at=8
    .input head = sk.tag, reject_length
    .output pk = sk.pk
    .output digest, 32
    absorb_stream
    squeeze pk.seed)",
                                   "t.s");
  CHECK(program.inputs == std::vector<Port>{{"msg", 0, 0, true, false},
                                            {"sig", 576, 94, false, true},
                                            {"low", 8, 8, false, false},
                                            {"head", 32, 3, false, true}});
  CHECK(program.outputs ==
        std::vector<Port>{{"pk", 35, 47, false, false}, {"digest", 672, 32, false, false}});
  CHECK(disassemble(program.code.at(1)) == "squeeze 35, 32");
}

TEST_CASE("macros take typed arguments") {
  check_listings(
      {
          {".macro m a, b=a + 1\nntt a, b\n.endmacro\nm 1\nm 1, 5\nm b=3, a=4",
           "ntt 1, 2 | ntt 1, 5 | ntt 4, 3"},
          {".macro m x\nset r1, x * 2\n.endmacro\nm 1 + 2", "set r1, 6"},
          {".slot v, 2\n.macro m dst, key\nunpack dst[1], key.s1[1], sizeof(key.tag)\n.endmacro\n"
           "m v, sk",
           "unpack 1, 178, 3"},
          {".macro m to, status\nbfail to\nhalt status\n.endmacro\nm later, ok\nlater: m later, 1",
           "bfail 2 | halt ok | bfail 2 | halt invalid"},
          {".macro m status=invalid\nhalt status\n.endmacro\ninvalid: m\nm invalid",
           "halt invalid | halt invalid"},
          {".macro a\nb\n.endmacro\n.macro b\nclear\n.endmacro\na", "clear"},
          {".macro down n\n.if n\ninc r1, n\ndown n - 1\n.endif\n.endmacro\ndown 2",
           "inc r1, 2 | inc r1, 1"},
          {".macro m\n.reg i\n.slot s\n.buffer b, 1\npack b, s + i, 1\n.endmacro\nm\nm",
           "pack 576, r1, 1 | pack 608, 1 + r2, 1"},
      },
      kKeys);
}

TEST_CASE("names are local to an expansion") {
  check_listings({
      {".macro m\njump done\ndone: jump out\n.endmacro\ndone: m\nm\nout: jump done",
       "jump 1 | jump 4 | jump 3 | jump 4 | jump 0"},
      {".macro m to\njump to\ndone: clear\n.endmacro\nm done\ndone: clear",
       "jump 2 | clear | clear"},
      {".macro m fail=fail\nbfail fail\n.endmacro\nm\nfail: clear", "bfail 1 | clear"},
      {".buffer x, 1\n.macro m\njump x\nx:\n.endmacro\nm\nclear", "jump 1 | clear"},
      {".for I, 2\n.const N = I * 2\nagain: blt r1, N, again\n.endfor",
       "blt r1, 0, 0 | blt r1, 2, 1"},
      {".const N = 1\n.macro m\n.const N = N + 1\ninc r1, N\n.endmacro\nm\ninc r1, N",
       "inc r1, 2 | inc r1, 1"},
      {".const N = 1\n.macro in\nabsorb N, M\n.endmacro\n.macro out N, M\nin\n.endmacro\nout 2, 3",
       "absorb 1, 3"},
  });
}

TEST_CASE("conditions and loops") {
  check_listings({
      {".for I, 4\n.if I == 0\nclear\n.elif I < 3\ninc r1, I\n.else\nhalt ok\n.endif\n.endfor",
       "clear | inc r1, 1 | inc r1, 2 | halt ok"},
      {".if 0\nnonsense @\n.endif\nclear", "clear"},
      {".for I, -1, 1\nmuli 0, 0, I\n.endfor\n.for I, 0\nclear\n.endfor",
       "muli 0, 0, -1 | muli 0, 0, 0"},
      {".loop r1, 3\nclear\n.endloop", "set r1, 0 | clear | loop r1, 3, 1"},
      {".loop r1, 2, 4\nbfail next\n.loop r2, 1\n.endloop\nnext: .endloop",
       "set r1, 2 | bfail 4 | set r2, 0 | loop r2, 1, 3 | loop r1, 4, 1"},
      {".loop r1, 4, 4\nclear\n.endloop\nhalt ok", "halt ok"},
      {".loop r1, r2\nclear\n.endloop", "set r1, 0 | bge r1, r2, 4 | clear | loop r1, r2, 2"},
      {".loop r1, r2 + 1, 5\n.endloop", "set r1, 1 + r2 | bge r1, 5, 3 | loop r1, 5, 2"},
  });
  CHECK(assemble(".for I, 512\nclear\n.endfor", "t.s").code.size() == 512);
}

TEST_CASE("each instruction knows its line and its macro calls") {
  const AssembleOptions options =
      with_library({{"lib.s", ".macro inner\n  ntt 1, ; to\n   2\n.endmacro\nclear"}});
  const Program program = assemble(
      ".include \"lib.s\"\n.macro outer n\n\tinner ; why\n.endmacro\nx: outer  7", "t.s", options);
  std::vector<std::string> origins;
  for (const auto& chain : program.origins) {
    std::string& text = origins.emplace_back();
    for (const SourceLine& at : chain) text += fmt::format("[{}:{} {}]", at.file, at.line, at.text);
  }
  CHECK(origins == std::vector<std::string>{"[lib.s:5 clear]",
                                            "[lib.s:2 ntt 1, 2][t.s:3 inner][t.s:5 outer  7]"});
}

TEST_CASE("includes are sought beside the file, then in the directories, then in the library") {
  const Folder folder;
  folder.write("src/a.s", "inc r1, 1");
  folder.write("inc/a.s", "inc r1, 2");
  folder.write("inc/b.s", "inc r2, 2");
  folder.write("src/d.s", "inc r4, 1");
  AssembleOptions options = with_library({{"a.s", "inc r1, 3"},
                                          {"b.s", "inc r2, 3"},
                                          {"x/c.s", ".include \"d.s\"\n.include \"../a.s\""},
                                          {"x/d.s", "inc r4, 3"}});
  options.include_directories = {folder.path("absent"), folder.path("inc")};
  CHECK(listing(".include \"a.s\"\n.include \"b.s\"\n.include \"x/c.s\"\n.include \"a.s\"", options,
                folder.path("src/main.s")) ==
        "inc r1, 1 | inc r2, 2 | inc r4, 3 | inc r1, 3 | inc r1, 1");
  options.from_library = true;
  CHECK(listing(".include \"d.s\"", options, "x/main.s") == "inc r4, 3");
}

TEST_CASE("an include that cannot be read names the cause") {
  const Folder folder;
  folder.write("sub/bad.s", "\n  clear 1");
  folder.write("sub/cycle.s", ".include \"../sub/cycle.s\"");
  folder.write("main.s", "");
  folder.write("half.s", repeated(";", 600'000));
  folder.write("other_half.s", repeated(";", 600'000));
  const auto including = [&](const std::string& path) {
    return errors_of(fmt::format(".include \"half.s\"\n.include \"{}\"", path), {},
                     folder.path("main.s"));
  };
  CHECK(contains(including("absent.s"), "main.s:2:10: error: cannot find 'absent.s'"));
  CHECK(contains(including("sub"), "sub' is a directory"));
  CHECK(contains(including("./main.s"), "main.s' includes itself"));
  CHECK(contains(including("sub/cycle.s"), "cycle.s' includes itself"));
  CHECK(contains(including("other_half.s"), "larger than 1048576 bytes"));
  CHECK(contains(including("sub/bad.s"), "sub/bad.s:2:9: error: too many operands"));
  CHECK(including("sub/bad.s").ends_with("main.s:2:1: note: included here"));

  AssembleOptions endless;
  endless.library = [](const std::string&) { return ".include \"deeper/x.s\""; };
  CHECK(contains(errors_of(".include \"x.s\"", endless), "nest more than 100 deep"));
}

}  // namespace
}  // namespace jali::testing
