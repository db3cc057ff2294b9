#include <random>

#include "assembler/image.hpp"
#include "assembler/suggest.hpp"
#include "assembler/testing.hpp"
#include "tb/catch.hpp"

namespace jali::testing {
namespace {

struct Mistake {
  std::string source;
  std::string_view place;  // LINE:COLUMN
  std::string_view message;
};

// Each source has this error and no other. It is included, so that its lines count from 1.
void check_mistakes(const std::vector<Mistake>& mistakes) {
  const std::string prelude = R"(
    .layout Pair
      left, 8
      right, 4, 2
    .endlayout
    .buffer pair, Pair
    .buffer pairs, Pair, 2
    .buffer seed, 32
    .slot vector, 4
    .include "mistake.s")";
  for (const Mistake& mistake : mistakes) {
    AssembleOptions options;
    options.constants["GIVEN"] = 1;
    options.library = [&](const std::string& path) {
      return path == "mistake.s" ? std::optional<std::string_view>(mistake.source) : std::nullopt;
    };
    const std::string errors = errors_of(prelude, options);
    INFO(mistake.source.substr(0, 200) << "\n" << errors);
    CHECK(errors.starts_with(fmt::format("mistake.s:{}: error: ", mistake.place)));
    CHECK(contains(errors.substr(0, errors.find('\n')), mistake.message));
    CHECK(occurrences(errors, ": error: ") == 1);
  }
}

TEST_CASE("an error shows its line, a caret and the calls that led to it") {
  CHECK(errors_of(".macro m n\n\tntt n, 0 ; ζ\n.endmacro\n  m 127\njump nowhere\n") ==
        "t.s:2:6: error: 'd' must be 0 to 126, not 127\n"
        "\tntt n, 0 ; ζ\n"
        "\t    ^\n"
        "t.s:4:3: note: in macro 'm', called here\n"
        "t.s:5:6: error: 'nowhere' is not defined\n"
        "jump nowhere\n"
        "     ^");
  CHECK(errors_of(".assert 1, \"ζ\" x ; \x1B\xFF\r\n") ==
        "t.s:1:16: error: expected the end of the line, but found 'x'\n"
        ".assert 1, \"ζ\" x ; \\x1b\\xff\n"
        "               ^");
}

TEST_CASE("errors are capped, and neither repeated nor echoed") {
  const std::string many = errors_of(repeated("oops\n", 50));
  CHECK(occurrences(many, ": error: ") == 20);
  CHECK(many.ends_with("stopped after 20 errors"));
  CHECK(errors_of(repeated("x", 100'000)).size() < 1000);
  check_mistakes({
      {".for I, 1000\noops\n.endfor", "2:1", "unknown instruction"},
      {".const N = 1 / 0\n.slot s, N\nntt s, s[N]", "1:14", "division by zero"},
      {".layout L\nx, -1\n.endlayout\n.buffer b, L\nabsorb b.x[0]", "2:4", "a size must be 0 to"},
      {".macro m 1\n.endmacro\nm 1", "1:10", "expected a name"},
  });
}

TEST_CASE("mistakes in spelling") {
  check_mistakes({
      {"clear @", "1:7", "unexpected character '@'"},
      {"halt\xC2\xA0ok", "1:5", "byte 0xC2"},
      {"\u00A0.if 1\n.endif", "1:1", "byte 0xC2"},
      {"# note", "1:1", "a comment starts with ';'"},
      {"halt ok // note", "1:9", "a comment starts with ';'"},
      {".assert 1, \"open", "1:12", "no closing quote"},
      {"set r1, 0x", "1:9", "'0x' is not a number"},
      {"set r1, 0b12", "1:9", "is not a number"},
      {"set r1, 18446744073709551616", "1:9", "does not fit in 64 bits"},
      {"set r1, 9223372036854775808", "1:9", "does not fit in 64 bits"},
      {"set r1,", "1:8", "expected a value, but the line ends"},
      {"set r1 5", "1:8", "expected ',' or the end of the line"},
      {"set r1, (5", "1:11", "expected ')'"},
      {"5", "1:1", "expected an instruction"},
      {"N = 5", "1:1", "'.const NAME = VALUE'"},
      {std::string("\xFF\xFEh\0", 4), "1:1", "UTF-16"},
      {"halt \xE9t\xE9", "1:6", "not UTF-8"},
      {"\uFEFFhalt nope", "1:6", "nope"},
      {std::string("clear\0", 6), "1:1", "zero bytes"},
  });
}

TEST_CASE("mistakes in names") {
  check_mistakes({
      {"sqeeze seed", "1:1", "did you mean 'squeeze'?"},
      {".macro expand\n.endmacro\nExpand", "3:1", "did you mean 'expand'?"},
      {".bufer x, 1", "1:1", "did you mean '.buffer'?"},
      {"absorb sead", "1:8", "'sead' is not defined; did you mean 'seed'?"},
      {"set r1, 1 + Given", "1:13", "did you mean 'GIVEN'?"},
      {"absorb pair.rihgt", "1:13", "did you mean 'right'?"},
      {"jump dome\ndone:", "1:6", "did you mean 'done'?"},
      {"absorb seed, lenght=1", "1:14", "did you mean 'length'?"},
      {"mul.swop 0, 0, 0", "1:5", "did you mean 'swap'?"},
      {"modulus sabre", "1:9", "did you mean 'saber'?"},
      {"set r1, sizof(seed)", "1:9", "did you mean 'sizeof'?"},
      {"set r16, 0", "1:5", "the registers are r0 to r15"},
      {".const A = B\n.const B = 1", "1:12", "'B' is not defined"},
      {"jump N\n.const N = 0", "1:6", "used before its definition"},
      {".macro m x\n.endmacro\nm typo", "3:3", "'typo' is not defined"},
      {".macro m x\njump x\n.endmacro\nm typo", "2:6", "'typo' is not defined"},
      {".for I, 1\ninner:\n.endfor\njump inner", "4:6", "'inner' is not defined"},
      {"x:\nx:", "2:1", "already defined, at mistake.s:1:1"},
      {".const GIVEN = 2", "1:8", "as a predefined constant"},
      {".slot R1", "1:7", "a register's name"},
      {repeated("x", 65) + ":", "1:1", "at most 64 characters"},
  });
  AssembleOptions options;
  options.constants["1st"] = 1;
  CHECK(contains(errors_of("clear", options), "'1st' is not a name"));
}

TEST_CASE("mistakes in operands") {
  check_mistakes({
      {"ntt 0", "1:1", "'a' is missing: 'ntt' takes d, a, root"},
      {"clear 1", "1:7", "takes no operands"},
      {"ntt 0, d=1", "1:8", "'d' is given twice"},
      {"ntt d=0, 1", "1:10", "needs a name too"},
      {"ntt.flip 0, 0", "1:5", "takes no suffix"},
      {"mul.swap.odd 0, 0, 0", "1:10", "repeats an earlier suffix"},
      {"unpack.msb 0, 0, 17", "1:18", "with '.msb', 'width' must be at most 16"},
      {"modulus 7681", "1:9", "kyber (3329), not 7681"},
      {"muli 0, 0, 1 << 23", "1:12", "must be -8388608 to 8388607"},
      {"ntt seed, 0", "1:5", "expected a slot for 'd', but found a byte address"},
      {"absorb vector, 1", "1:8", "expected a byte address for 'from', but found a slot"},
      {"check 0, seed", "1:10", "expected a number for 'bound'"},
      {"muli 0, 0, vector", "1:12", "expected a number for 'k'"},
      {"absorb 0, seed", "1:11", "expected a number for 'length'"},
      {"absorb Pair, 1", "1:8", "found a layout"},
      {"jump seed", "1:6", "expected a label"},
      {"x: set r1, x", "1:12", "found a label"},
      {"set 1, 1", "1:5", "expected a register"},
      {"check 0, r1 + 1", "1:10", "'bound' cannot take a register"},
      {"absorb seed + 1", "1:1", "give a length"},
      {"copy seed, pair", "1:12", "32 and 16 bytes"},
      {"copy 0, 16380, 5", "1:9", "5 bytes at address 16380 run past the end"},
      {"pack 16383, 0, 3, count=3", "1:6", "2 bytes at address 16383"},
      {"unpack 0, 16353, 1", "1:11", "32 bytes at address 16353"},
      {".word -1, 0", "1:7", "cannot be negative"},
  });
}

TEST_CASE("mistakes in expressions") {
  check_mistakes({
      {".const X = 1 % 0", "1:14", "division by zero"},
      {".const X = 1 << 63", "1:14", "does not fit"},
      {".const X = 1 >> 64", "1:14", "by 0 to 63"},
      {".const X = 1 << -1", "1:14", "by 0 to 63"},
      {".const X = (1 << 62) * 2", "1:22", "does not fit"},
      {".const X = (1 << 62) + (1 << 62)", "1:22", "does not fit"},
      {".const X = (-1 << 63) / -1", "1:23", "does not fit"},
      {".const X = -(-1 << 63)", "1:12", "does not fit"},
      {".const X = bitlen(-1)", "1:19", "not negative"},
      {".const X = r1 + r2", "1:15", "only one register"},
      {".const X = 2 * r1", "1:14", "can only be added"},
      {".const X = 2 - r1", "1:14", "can only be added"},
      {".const X = seed + vector", "1:17", "cannot add a slot to a byte address"},
      {".const X = 1 - seed", "1:14", "cannot subtract a byte address from a number"},
      {".const X = seed == vector", "1:17", "cannot compare"},
      {".const X = seed * 2", "1:17", "expected a constant, but found a byte address"},
      {".const X = vector[4]", "1:19", "index 4 is out of range for 4 elements"},
      {".const X = vector[4 + r1]", "1:19", "out of range"},
      {".const X = vector[2][2]", "1:22", "out of range for 2 elements"},
      {".const X = seed[-1]", "1:17", "out of range"},
      {".const X = seed[vector]", "1:17", "as the index"},
      {".const X = pair.right[r1]", "1:23", "only single bytes"},
      {".const X = pair[0]", "1:17", "not an array"},
      {".const X = GIVEN[0]", "1:18", "before '['"},
      {".const X = pairs.left", "1:18", "choose an element"},
      {".const X = seed.left", "1:17", "with a layout"},
      {".const X = sizeof(seed + 1)", "1:19", "expected a whole buffer"},
  });
}

TEST_CASE("mistakes in storage and ports") {
  check_mistakes({
      {".for I, 16\n.reg x\n.endfor", "2:6", "out of registers"},
      {".slot x, 124", "1:7", "needs 124, and 123 of 127 are left"},
      {".slot x, -1", "1:10", "cannot be negative"},
      {".buffer x, 16289", "1:9", "needs 16289 bytes, and 16288 of 16384 are left"},
      {".buffer x, 1 << 62, 4", "1:12", "a size must be"},
      {".buffer x, 1000, 1000", "1:18", "the whole size must be"},
      {".buffer x, seed", "1:12", "expected a size or a layout"},
      {".buffer x, 2, at=16383", "1:18", "do not lie in byte memory"},
      {".buffer x, 2, at=0, at=0", "1:21", "given twice"},
      {".buffer x, 2, reject_length", "1:15", "expected 'at='"},
      {".layout L\nx, 1\nx, 1\n.endlayout", "3:1", "already has a member 'x'"},
      {".layout L\nx, 16384\ny, 1\n.endlayout", "3:1", "a layout's size"},
      {".layout L\n.slot x\n.endlayout", "2:1", "cannot stand inside a layout"},
      {".layout L\nx:\n.endlayout", "2:1", "holds no labels"},
      {".input x, 8, at=4", "1:8", "a multiple of 8"},
      {".input x, 9, at=0\n.input y, 1, at=8", "2:8", "overlaps input 'x'"},
      {".input x, 0", "1:8", "has no bytes"},
      {".output x, 1, reject_length", "1:9", "only an input"},
      {".output x, stream", "1:9", "only an input"},
      {".output x = seed + 1", "1:13", "expected a whole buffer or part"},
      {".for I, 2\n.output x, 1\n.endfor", "2:9", "two ports are named 'x'"},
      {".input x, stream\n.input y, stream\nabsorb_stream", "2:8", "keep 'x' and 'y' apart"},
      {".input x, stream\n.input y, stream\n.accept x\nabsorb_stream", "2:8", "only one stream"},
      {".input x, stream\n.input y, stream\n.accept x, y\nabsorb_stream", "2:8", "only one stream"},
      {".input x, stream, min=1", "1:8", "cannot have an address, a size"},
      {".output x, 1, optional", "1:9", "only an input"},
      {".output x, 1, given=8000", "1:9", "only an input"},
      {".input x, 8, optinal=1", "1:14", "'optional', 'length='"},
      {".input x, 8, min=1", "1:8", "'min=' needs 'length='"},
      {".input x, 8, min=9, length=8000", "1:8", "'min=' cannot be 9"},
      {".input x, 8, length=8004", "1:8", "the length of input 'x' must start at a multiple of 8"},
      {".input x, 8, length=16384", "1:21", "do not lie in byte memory"},
      {".input x, 8, given=8000, given=8008", "1:26", "'given' is given twice"},
      {".input x, 8, length=8000, given=8000", "1:8", "overlaps the length of input 'x'"},
      {".input x, 8\n.input y, 8, given=x", "2:8", "overlaps input 'x'"},
      {".buffer n, 1\n.input x, 8, length=n", "2:21", "writes 4 bytes here, and this has 1"},
      {".accept", "1:8", "an input's name"},
      {".accept seed", "1:9", "'seed' is not an input"},
      {".input first, 1\n.accept frist", "2:9", "did you mean 'first'"},
      {".input x, 1\n.accept x, x", "2:9", "'x' is named twice"},
      {".input x, stream\nabsorb x", "2:8", "only absorb_stream can read"},
      {".input x, stream\nclear", "1:8", "no absorb_stream reads stream 'x'"},
      {"absorb_stream", "1:1", "no stream to absorb"},
  });
}

TEST_CASE("mistakes in blocks and macros") {
  check_mistakes({
      {".assert GIVEN == 2, \"K; is odd\"", "1:1", "assertion failed: K; is odd"},
      {".if 1", "1:1", "'.if' has no '.endif'"},
      {".endfor", "1:1", "no '.for' before it"},
      {".else", "1:1", "no '.if' before it"},
      {".for I, 1\n.endloop", "2:1", "expected '.endfor' for the '.for' of line 1"},
      {".if 1\n.else\n.elif 1\n.endif", "3:1", "comes after '.else'"},
      {".if 1\n.else if 1\n.endif", "2:7", "expected the end of the line"},
      {".if r1\n.endif", "1:5", "expected a constant, but found a register"},
      {".for I, r1\n.endfor", "1:9", "expected a constant"},
      {".loop r0, 2\n.endloop", "1:7", "r0 stays zero"},
      {".loop r1, 2\n.loop r1, 2\n.endloop\n.endloop", "2:7", "already counts"},
      {".loop r1, r1 + 2\n.endloop", "1:11", "its own counter"},
      {".loop r1, -1, 2\n.endloop", "1:11", "cannot be -1"},
      {".loop r1, 1 << 24\n.endloop", "1:11", "not 16777216"},
      {".macro Add\n.endmacro", "1:8", "is an instruction"},
      {".macro m\n.endmacro\n.macro m\n.endmacro", "3:8", "already defined"},
      {".macro m a, a\n.endmacro", "1:13", "already defined"},
      {".macro m\n.macro n\n.endmacro\n.endmacro\nm", "2:8", "cannot be defined inside"},
      {".macro m a\n.endmacro\nm", "3:1", "'a' is missing"},
      {".macro m\n.endmacro\nm.flip", "3:2", "takes no suffix"},
      {".include missing", "1:10", "a path in double quotes"},
      {".include \"\"", "1:10", "the path is empty"},
      {".include \"mistake.s\"", "1:10", "includes itself"},
  });
}

TEST_CASE("each limit gives an error") {
  CHECK(errors_of("").starts_with("t.s:1:1: error: the program has no instructions"));
  CHECK(contains(errors_of(repeated(" ", (1 << 20) + 1)), "larger than 1048576 bytes"));
  check_mistakes({
      {repeated("clear\n", 4098), "4097:1", "the program has 4098 instructions"},
      {"jump end\n" + repeated("clear\n", 511) + "end:", "1:6", "must be 0 to 511, not 512"},
      {".macro m\nm\nm\n.endmacro\nm", "2:1", "nest more than 100 deep"},
      {repeated(".if 1\n", 50'000), "101:1", "nest more than 100 deep"},
      {".for I, 1 << 62\n.endfor", "1:1", "more than 100000 statements"},
      {".for I, 999\n.const X = " + repeated("0", 20'000) + "\n.endfor", "2:1", "4194304 bytes"},
      {".if " + repeated("(", 100'000) + "\n.endif", "1:106", "nests more than 100 deep"},
      {".if " + repeated("-", 100'000) + "\n.endif", "1:106", "nests more than 100 deep"},
      {".if " + repeated("0?0:", 50'000) + "\n.endif", "1:407", "nests more than 100 deep"},
  });
}

TEST_CASE("damaged source gives an error or a program that has an image") {
  const std::string source = R"(.layout L
a, 8
b, 4, 2
.endlayout
.input in, L, 2, at=8
.output out = in[1].b
.reg i
.slot v, 3
.macro m d, to, w=bitlen(9)
.if defined(d) && w > 1 ? 1 : 0
unpack.flip d[i], in[0].a, w, count=sizeof(L) / 2
.else
.assert 0, "no"
.endif
bfail to
.endmacro
.for I, 2
.loop i, I + 1
m v, end
.endloop
.endfor
end: halt ok)";
  std::mt19937 random(1);
  unsigned accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = source;
    const std::string piece = source.substr(random() % source.size(), random() % 4);
    text.replace(random() % text.size(), random() % 4, piece);
    INFO(text);
    const std::string errors = errors_of(text);
    if (errors == "no error") {
      CHECK_NOTHROW(write_image(assemble(text, "t.s")));
      ++accepted;
    } else {
      CHECK(errors.starts_with("t.s:"));
    }
  }
  CHECK(accepted > 100);
  CHECK(accepted < 1500);
}

TEST_CASE("the nearest name is suggested only if it is near") {
  const std::vector<std::string> names{"saber-keygen", "saber-encaps", "saber-decaps", "pk", "a"};
  CHECK(nearest("saber-encap", names) == "saber-encaps");
  CHECK(nearest("SABRE_DECAPS", names) == "saber-decaps");
  CHECK(nearest("kp", names) == "pk");
  CHECK(nearest("A", names) == "a");
  CHECK_FALSE(nearest("b", names).has_value());
  CHECK_FALSE(nearest("dilithium", names).has_value());
  CHECK_FALSE(nearest("", names).has_value());
  CHECK_FALSE(nearest("pk", {}).has_value());
}

}  // namespace
}  // namespace jali::testing
