#include "isa/isa.hpp"

#include "tb/catch.hpp"

namespace jali::isa {

TEST_CASE("fields sit where the manual says") {
  // mac 5, 6 + r2, 0x1234 + r3, 7, worked out from the manual's table of bits.
  Word word;
  word.set(field::kOpcode, 101);
  word.set(field::kD, 5);
  word.set(field::kA, 6);
  word.set(field::kRa, 2);
  word.set(field::kX, 0x1234);
  word.set(field::kRx, 3);
  word.set(field::kC, 7);
  CHECK(word == Word{0x340A'1838'1900'0065, 0x12});
  CHECK(word.get(field::kX) == 0x1234);
  CHECK(decode(word) == find("mac"));
}

TEST_CASE("illegal words do not decode") {
  CHECK(decode(Word{}) == nullptr);
  CHECK(decode(Word{1, 0}) == find("halt"));
  CHECK(decode(Word{1, 1ULL << 63}) == nullptr);

  Word unpack{64, 0};
  unpack.set(field::kCount, 256);
  CHECK(decode(unpack) == nullptr);
  unpack.set(field::kWidth, 24);
  CHECK(decode(unpack) == find("unpack"));
  unpack.set(field::kFlags, static_cast<unsigned>(Flag::Msb));
  CHECK(decode(unpack) == nullptr);
  unpack.set(field::kWidth, 16);
  CHECK(decode(unpack) == find("unpack"));
}

TEST_CASE("each root has the order that its table needs") {
  for (const Modulus& modulus : kModuli) {
    std::uint64_t power = modulus.root;
    for (unsigned i = 0; i < modulus.table_bits; ++i) power = power * power % modulus.q;
    CHECK(power == modulus.q - 1);
  }
}

}  // namespace jali::isa
