// The sampler's and the codec's instructions, in lockstep, against their definitions.
#include <algorithm>
#include <bit>

#include "reference/dilithium_sampling.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

namespace dilithium = reference::dilithium;
using Int = std::int64_t;
using reference::Xof;

constexpr Int kQ = dilithium::kQ;

class Bits {
 public:
  explicit Bits(Bytes bytes, std::size_t position = 0)
      : bytes_(std::move(bytes)), position_(position) {}

  Int next(unsigned width, bool msb_first = false) {
    Int field = 0;
    for (unsigned i = 0; i < width; ++i, ++position_) {
      const Int bit = (bytes_.at(position_ / 8) >> ((position_ % 8) ^ (msb_first ? 7U : 0U))) & 1;
      field |= bit << (msb_first ? width - 1 - i : i);
    }
    return field;
  }

 private:
  Bytes bytes_;
  std::size_t position_;
};

template <typename Draw>
Poly drawn(Draw draw) {
  Poly poly{};
  for (auto& coefficient : poly) coefficient = reference::mod(draw(), kQ);
  return poly;
}

TEST_CASE("the uniform sampler skips q and above, and keeps q - 1") {
  Bench bench;
  for (const unsigned x : {31782, 156971, 16089}) {
    const Bytes seed =
        dilithium::with_nonce(reference::concat({reference::little_endian(x, 8), Bytes(24)}), 0);
    Xof stream(reference::shake128, seed);
    const auto after =
        bench.apply("shake128\nabsorb data\nsample_below p[0], 24, 8380417", {{}}, seed);
    CHECK(after.slots[0] == dilithium::sample_uniform(stream));
  }
}

TEST_CASE("the small sampler goes on into a third block") {
  const Bytes seed =
      dilithium::with_nonce(reference::concat({reference::little_endian(56410, 8), Bytes(56)}), 0);
  Xof stream(reference::shake256, seed);
  const auto after = Bench().apply("shake256\nabsorb data\nsample_small p[0], 4", {{}}, seed);
  CHECK(after.slots[0] == reduced(dilithium::sample_eta(stream, 4), kQ));
  CHECK(stream.bytes_read() == 274);
}

TEST_CASE("each sampler goes on from the bit where the last one stopped") {
  Bench bench;
  Dice dice(1);
  for (unsigned eta = 1; eta <= 8; ++eta) {
    CAPTURE(eta);
    const Int small = std::min(eta, 7U);
    const Bytes seed = dice.bytes(40);
    const auto after = bench.apply(fmt::format(R"(shake128
        absorb data
        sample_below p[0], 5, 19
        sample_small p[1], {}
        sample_below.big p[2], 16, 61445
        sample_binomial p[3], {}
        squeeze data + 3, 37
        sample.flip.signed p[4], 11, 5)",
                                               small, eta),
                                   PolyVector(5), seed);

    Bits bits(reference::shake128(seed, 4000));
    const auto below = [](Int bound, auto draw) {
      Int value = draw();
      while (value >= bound) value = draw();
      return value;
    };
    const Int n = (2 * small) + 1;
    CHECK(after.slots[0] == drawn([&] { return below(19, [&] { return bits.next(5); }); }));
    CHECK(after.slots[1] ==
          drawn([&] { return small - (below(16 / n * n, [&] { return bits.next(4); }) % n); }));
    CHECK(after.slots[2] == drawn([&] {
            return below(61445, [&] { return bits.next(16) * 0x10001 >> 8 & 0xFFFF; });
          }));
    CHECK(after.slots[3] == drawn([&] {
            const int ones = std::popcount<unsigned>(bits.next(eta));
            return ones - std::popcount<unsigned>(bits.next(eta));
          }));
    for (unsigned i = 0; i < seed.size(); ++i)
      CHECK(after.bytes[i] == (i < 3 ? seed[i] : bits.next(8)));
    CHECK(after.slots[4] == drawn([&] { return 5 - ((bits.next(11) ^ 1024) - 1024); }));
  }
}

TEST_CASE("sample_ball is SampleInBall under every modulus") {
  Bench bench;
  Dice dice(2);
  for (const isa::Modulus& modulus : isa::kModuli) {
    for (const Int tau : {1, 39, 64}) {
      const Bytes seed = dice.bytes(32);
      const auto after = bench.apply(
          fmt::format("modulus {}\nshake256\nabsorb data\nsample_ball p[0], {}", modulus.q, tau),
          {constant(7)}, seed);
      CHECK(after.slots[0] == reduced(dilithium::sample_in_ball(seed, tau), modulus.q));
    }
  }
}

TEST_CASE("a hash is the same however its input is split and placed") {
  Bench bench;
  const Bytes data = Dice(3).bytes(300);
  for (unsigned split = 0; split <= 290; ++split) {
    const unsigned start = split * 3 % 8;
    const auto after = bench.apply(
        fmt::format("sha3_256\nabsorb data + {}, {}\nabsorb data + {}, {}\nsqueeze data, 32", start,
                    split, start + split, 290 - split),
        {{}}, data);
    CAPTURE(split);
    REQUIRE(Bytes(after.bytes.begin(), after.bytes.begin() + 32) ==
            reference::sha3_256(std::span(data).subspan(start, 290)));
  }
}

TEST_CASE("unpack and pack take any width, address, count and bit order") {
  Bench bench;
  Dice dice(4);
  for (unsigned round = 0; round < 24 * 6; ++round) {
    const unsigned width = (round % 24) + 1;
    const unsigned address = dice.below(8);
    const unsigned count = dice.edgy(1, 256);
    const bool msb = width <= 16 && dice.one_in(2);
    const Bytes data = dice.bytes(1600);
    const Poly source = random_poly(dice, isa::kModuli[1].q);
    CAPTURE(width, address, count, msb);
    const auto after =
        bench.apply(fmt::format("modulus saber\nunpack{0} p[0], data + {1}, {2}, count={3}\n"
                                "pack data + 800 + {1}, p[1], {2}, count={3}",
                                msb ? ".msb" : "", address, width, count),
                    {constant(7), source}, data);

    Bits fields(data, 8 * address);
    Poly unpacked{};
    Poly kept{};
    for (unsigned i = 0; i < count; ++i) {
      unpacked[i] = fields.next(width, msb) % isa::kModuli[1].q;  // as reading it back does
      kept[i] = source[i];
    }
    Bytes expected = data;
    std::copy_n(reference::pack(kept, width).begin(), (count * width + 7) / 8,
                &expected[800 + address]);
    CHECK(after.slots[0] == unpacked);
    CHECK(after.bytes == expected);
  }
}

TEST_CASE("a signed field holds the centred coefficient, however wide it is") {
  Bench bench;
  Dice dice(6);
  for (const isa::Modulus& modulus : isa::kModuli) {
    const Int q = modulus.q;
    Poly a = random_poly(dice, q);
    a[0] = q / 2;
    a[1] = (q / 2) + 1;
    for (const unsigned width : {5, 12, 16, 24}) {
      CAPTURE(q, width);
      const auto packed = [&](const char* suffixes) {
        return bench
            .apply(fmt::format("modulus {}\npack{} data, p[0], {}, offset=3", q, suffixes, width),
                   {a}, Bytes(reference::packed_size(width)))
            .bytes;
      };
      const auto expected = [&](Int sign) {
        return reference::pack(
            reference::each([&](Int x) { return reference::centred(3 + (sign * x), q); }, a),
            width);
      };
      CHECK(packed(".signed") == expected(1));
      CHECK(packed(".flip.signed") == expected(-1));
    }
  }
}

TEST_CASE("unpack's bound is exclusive, and ignores fields past the count") {
  Bench bench;
  const auto fails = [&](Int value, unsigned place, unsigned count) {
    Poly fields{};
    fields[place] = value;
    const std::string body = fmt::format("unpack p[0], data, 12, bound=3329, count={}", count);
    return bench.apply(body, {{}}, reference::pack(fields, 12)).failed;
  };
  for (const unsigned place : {0, 1, 2, 3, 255}) {
    CHECK_FALSE(fails(3328, place, 256));
    CHECK(fails(3329, place, 256));
  }
  CHECK(fails(4095, 100, 101));
  CHECK_FALSE(fails(4095, 101, 101));
}

TEST_CASE("the hint packer fills its list and no more") {
  Bench bench;
  Poly hints{};
  for (const unsigned place : {0, 1, 7, 255}) hints[place] = 1;
  const auto pack = [&](unsigned omega) {
    return bench.apply(fmt::format(".for I, 3\npack_hints data + 1, p[I], {}, I\n.endfor", omega),
                       {hints, {}, hints}, Bytes(13, 99));
  };
  CHECK(pack(8).bytes == Bytes{99, 0, 1, 7, 255, 0, 1, 7, 255, 4, 4, 8, 99});
  CHECK_FALSE(pack(8).failed);
  CHECK(pack(7).bytes == Bytes{99, 0, 1, 7, 255, 0, 1, 7, 4, 4, 7, 99, 99});
  CHECK(pack(7).failed);
}

TEST_CASE("bytes are copied, filled and compared at any alignment") {
  Bench bench;
  Dice dice(5);
  for (unsigned round = 0; round < 64; ++round) {
    const unsigned to = round % 8;
    const unsigned from = 40 + (round / 8);
    const unsigned length = dice.edgy(1, 30);
    const unsigned changed = dice.below(length + 1);
    const Bytes data = dice.bytes(120);
    CAPTURE(to, from, length, changed);
    const auto after = bench.apply(fmt::format(R"(copy data + {0}, data + {1}, {2}
        fill data + {0} + {3}, {4}, 1
        compare data + {0}, data + {1}, {2}
        cmov data + 80 + {0}, data + {1}, {2})",
                                               to, from, length, changed, data[from + changed] ^ 1),
                                   {{}}, data);

    Bytes expected = data;
    std::copy_n(&data[from], length, &expected[to]);
    expected[to + changed] = data[from + changed] ^ 1;
    if (changed < length) std::copy_n(&data[from], length, &expected[80 + to]);
    CHECK(after.failed == (changed < length));
    CHECK(after.bytes == expected);
  }
}

}  // namespace
}  // namespace jali::test
