// Data, subroutines, modular functions, and what needs an image of format 3.
#include "assembler/image.hpp"
#include "assembler/testing.hpp"
#include "isa/isa.hpp"
#include "tb/catch.hpp"

namespace jali::testing {
namespace {

unsigned format_of(const std::string& source) {
  return write_image(assemble(source, "t.s")).at(12);
}

TEST_CASE("data is written three bytes at a time, and a run of one byte at once") {
  CHECK(listing(R"(.data d, 1, 2, "ab", -1)") ==
        listing("store 0, 0x610201, 3\nstore 3, 0xFF62, 2"));
  CHECK(listing(".data d, 7, 7, 7, 7, 7, 1") == listing("fill 0, 7, 5\nfill 5, 1, 1"));
  CHECK(listing(".data d, 0x123, 0x456, width=12\nset r1, sizeof(d)") ==
        listing("store 0, 0x456123, 3\nset r1, 3"));
  CHECK(listing(".data d, width=4\n.for I, 6\n.values I + 1\n.endfor\n.enddata") ==
        listing("store 0, 0x654321, 3"));
}

TEST_CASE("powers, inverses and reversed bits") {
  for (const auto& [expression, value] : {std::pair{"powmod(17, 128, 3329)", 3328},
                                          {"powmod(1753, 256, 8380417)", 8380416},
                                          {"powmod(-2, 3, 7)", 6},
                                          {"powmod(2, -7, 3329)", 3303},
                                          {"powmod(5, 0, 1)", 0},
                                          {"invmod(256, 8380417)", 8347681},
                                          {"invmod(-1, 4096)", 4095},
                                          {"bitrev(0b0000110, 7)", 0b0110000}}) {
    CHECK(listing(fmt::format("set r1, {}", expression)) == fmt::format("set r1, {}", value));
  }
}

TEST_CASE("a subroutine follows the code, once, and only if it is called") {
  const std::string library = R"(
      .subroutine outer, r1
          call r2, inner
      .endsubroutine
      .subroutine inner, r2
          clear
      .endsubroutine
  )";
  CHECK(listing(library + "halt ok") == "halt ok");
  CHECK(listing(library + "call r1, outer\ncall r1, outer\nhalt ok") ==
        listing("call r1, 3\ncall r1, 3\nhalt ok\ncall r2, 5\nret r1\nclear\nret r2"));
}

TEST_CASE("a macro wins over an instruction that needs a feature") {
  for (const isa::InstructionSpec& spec : isa::instructions()) {
    const std::string source = fmt::format(".macro {0}\nhalt ok\n.endmacro\n{0}", spec.mnemonic);
    CAPTURE(source);
    CHECK((errors_of(source) == "no error") == (spec.features != 0));
    if (spec.features != 0) CHECK(format_of(source) == 1);
  }
  CHECK(listing(".const piecewise = 2\n.input a, 4, piecewise\nset r1, sizeof(a)") == "set r1, 8");
  CHECK(listing(".const powmod = 2\nset r1, powmod") == "set r1, 2");
}

TEST_CASE(
    "only what the first release's core cannot run takes format 3, and it survives disassembly") {
  CHECK(format_of("shake128\nabsorb_int 1, 2") == 1);
  for (const std::string& source :
       {std::string("shake128\nabsorb_int.big 1, 2"), std::string("minmax.signed 4, 8, 1 + r2"),
        std::string(".needs rice\nhalt ok"), "jump 600\n" + repeated("clear\n", 601),
        std::string(".input a, 99999, piecewise, secret\n.output b, 9, piecewise\nreceive 8, "
                    "1\nsend 0, 9")}) {
    CAPTURE(source);
    CHECK(format_of(source) == 3);
    const auto image = write_image(assemble(source, "t.s"));
    CHECK(write_image(assemble(disassemble(read_image(image)), "t.s")) == image);
  }
}

TEST_CASE("mistakes in them are named") {
  for (const auto& [source, message] :
       {std::pair{".data d, 256", "256 does not fit in 8 bits"},
        {".data d, 1, width=25", "'width' must be 1 to 24"},
        {".data d\nclear\n.enddata", "holds no labels or instructions"},
        {".data d, \"cl\xE9\"", "must be ASCII"},
        {".values 1", "belongs inside '.data'"},
        {".data d\n.for I, 20000\n.values I % 7\n.endfor\n.enddata", "byte memory"},
        {"set r1, invmod(2, 4096)", "2 has no inverse modulo 4096"},
        {"set r1, powmod(2, 2, 0)", "a modulus must be"},
        {"set r1, bitrev(8, 3)", "8 does not fit in 3 bits"},
        {".subroutine f, r1\n.endsubroutine\ncall r2, f", "returns through 'r1'"},
        {".subroutine f, r0\n.endsubroutine", "r0 cannot keep"},
        {".needs ryce", "did you mean 'rice'"},
        {"sponge 100, 6", "multiple of 8"},
        {"minmax 2, 8, 1", "multiple of 4"},
        {"receive 0, 8", "nothing to receive"},
        {"rewind", "no stream to rewind"},
        {".input a, 8, piecewise\n.input b, 8, piecewise\nclear", "cannot both be piecewise"},
        {".input a, 8, piecewise\nload r1, a", "has no address"}}) {
    CAPTURE(source, errors_of(source));
    CHECK(contains(errors_of(source), message));
  }
}

}  // namespace
}  // namespace jali::testing
