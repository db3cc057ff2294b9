// The edges that published known answers miss. Those answers themselves are checked in tb/programs.
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "reference/dilithium.hpp"
#include "reference/hash.hpp"
#include "reference/ntt.hpp"
#include "reference/saber.hpp"
#include "tb/catch.hpp"
#include "tb/samples.hpp"

using namespace jali::reference;
using dilithium::kQ;
using dilithium::Parts;
using jali::test::noise;

namespace {

const dilithium::Parameters& level2() { return dilithium::kSets[0]; }
constexpr std::int64_t kGamma2 = 95232;  // of level 2

Poly filled(std::int64_t value) {
  Poly a{};
  a.fill(value);
  return a;
}

Poly uniform_candidates(const Bytes& message) {
  return each([](std::int64_t x) { return x % (1 << 23); },
              unpack(shake128(message, packed_size(24)), 24));
}

}  // namespace

TEST_CASE("sets are found by name and have the published sizes") {
  using Sizes = std::vector<std::size_t>;
  const auto kem = [](const char* name) {
    const auto& set = *saber::find(name);
    return Sizes{set.pk_bytes(), set.sk_bytes(), set.ct_bytes()};
  };
  const auto signature = [](const char* name) {
    const auto& set = *dilithium::find(name);
    return Sizes{set.pk_bytes(), set.sk_bytes(), set.sig_bytes()};
  };
  CHECK(kem("lightsaber") == Sizes{672, 1568, 736});
  CHECK(kem("saber") == Sizes{992, 2304, 1088});
  CHECK(kem("firesaber") == Sizes{1312, 3040, 1472});
  CHECK(signature("dilithium2") == Sizes{1312, 2528, 2420});
  CHECK(signature("dilithium3") == Sizes{1952, 4000, 3293});
  CHECK(signature("dilithium5") == Sizes{2592, 4864, 4595});
  CHECK(saber::find("dilithium2") == nullptr);
  CHECK(dilithium::find("dilithium4") == nullptr);
}

TEST_CASE("SHAKE256 pads at the end of a block") {
  CHECK(shake256(Bytes(135), 8) == Bytes{0x4a, 0x6c, 0x09, 0x70, 0xc3, 0x26, 0xba, 0xbf});
  CHECK(shake256(Bytes(136), 8) == Bytes{0xea, 0x94, 0x7b, 0x83, 0x5f, 0xec, 0x1f, 0x9b});
  CHECK(shake256(Bytes(137), 8) == Bytes{0x60, 0x69, 0x1a, 0x6b, 0x6b, 0x79, 0xc4, 0xab});
}

TEST_CASE("reading SHAKE byte by byte gives its whole output") {
  Xof stream(shake128, Bytes{1, 2, 3});
  Bytes read(5000);
  for (std::uint8_t& byte : read) byte = stream.next();
  CHECK(read == shake128(Bytes{1, 2, 3}, read.size()));
}

TEST_CASE("packing puts the low bit first and is undone by unpacking") {
  const Bytes bytes = pack(Poly{1, -1}, 13);
  CHECK(Cursor(bytes).take(5) == Bytes{0x01, 0xe0, 0xff, 0x03, 0x00});
  for (unsigned width = 1; width <= 24; ++width) {
    const Bytes random = noise(width, packed_size(width));
    CHECK(pack(unpack(random, width), width) == random);
  }
}

TEST_CASE("the NTT multiplies as the schoolbook does") {
  const auto [q, root] =
      GENERATE(table<std::int64_t, std::int64_t>({{8380417, 1753}, {16760833, 74335}}));
  const Ntt ntt(q, root);
  const Poly a = unpack(noise(1, packed_size(24)), 24);
  const Poly b = unpack(noise(2, packed_size(24)), 24);
  CHECK(ntt.inverse(each(std::multiplies{}, ntt.forward(a), ntt.forward(b))) ==
        each([m = q](std::int64_t x) { return mod(x, m); }, multiply(a, b)));

  const Poly x_hat = ntt.forward(Poly{0, 1});
  CHECK(x_hat[0] == root);
  CHECK(x_hat[1] == q - root);
  CHECK(x_hat[128] == root * root * root % q);
  CHECK_THROWS_AS(Ntt(q, root * root), std::invalid_argument);
}

TEST_CASE("Power2Round rounds a half down") {
  CHECK(dilithium::power2round(4096) == Parts{0, 4096});
  CHECK(dilithium::power2round(4097) == Parts{1, -4095});
  CHECK(dilithium::power2round(kQ - 1) == Parts{1023, 0});
}

TEST_CASE("Decompose wraps near q") {
  CHECK(dilithium::decompose(8285184, 2 * kGamma2) == Parts{43, 95232});
  CHECK(dilithium::decompose(8285185, 2 * kGamma2) == Parts{0, -95232});
  CHECK(dilithium::decompose(kQ - 1, 2 * kGamma2) == Parts{0, -1});
}

TEST_CASE("MakeHint at its edges") {
  for (const auto& set : dilithium::kSets) {
    const std::int64_t alpha = 2 * set.gamma2;
    const auto hint = [alpha](std::int64_t high, std::int64_t low) {
      return dilithium::make_hint(low, high * alpha, alpha);
    };
    CHECK_FALSE(hint(0, -set.gamma2));
    CHECK(hint(1, -set.gamma2));
    CHECK_FALSE(hint(0, set.gamma2));
    CHECK_FALSE(hint(1, set.gamma2));
    CHECK(hint(1, set.gamma2 + 1));
  }
}

TEST_CASE("UseHint wraps both ways") {
  CHECK(dilithium::use_hint(true, 0, 2 * level2().gamma2) == 43);
  CHECK(dilithium::use_hint(true, 0, 2 * dilithium::kSets[1].gamma2) == 15);
  CHECK(dilithium::use_hint(true, 0, 2 * dilithium::kSets[2].gamma2) == 15);
  CHECK(dilithium::use_hint(true, 8285184, 2 * kGamma2) == 0);
  CHECK(dilithium::use_hint(false, 8285184, 2 * kGamma2) == 43);
}

TEST_CASE("the uniform sampler keeps exactly the candidates below q") {
  const auto sample = [](std::uint64_t x) {
    const Bytes message = dilithium::with_nonce(little_endian(x, 32), 0);
    Xof stream(shake128, message);
    return std::pair{uniform_candidates(message), dilithium::sample_uniform(stream)};
  };
  SECTION("two in a row are too large") {
    const auto [candidates, a] = sample(31782);
    REQUIRE(std::min(candidates[117], candidates[118]) >= kQ);
    CHECK(std::ranges::search(a, std::array{candidates[116], candidates[119]}).size() == 2);
  }
  SECTION("one equals q") {
    const auto [candidates, a] = sample(156971);
    REQUIRE(candidates[157] == kQ);
    CHECK(std::ranges::search(a, std::array{candidates[156], candidates[158]}).size() == 2);
  }
  SECTION("one equals q - 1") {
    const auto [candidates, a] = sample(16089);
    REQUIRE(candidates[192] == kQ - 1);
    CHECK(std::ranges::count(a, kQ - 1) == 1);
  }
}

TEST_CASE("the secret sampler reads a third block when it must") {
  Xof stream(shake256, dilithium::with_nonce(little_endian(56410, 64), 0));
  CHECK(dilithium::infinity_norm({dilithium::sample_eta(stream, 4)}) == 4);
  CHECK(stream.bytes_read() == 274);
}

TEST_CASE("the mask's nonce has 16 bits") {
  const Bytes seed = noise(3, 64);
  const Poly fields = unpack(shake256(concat({seed, Bytes{0x02, 0x01}}), packed_size(18)), 18);
  CHECK(dilithium::expand_mask(level2(), seed, 255)[3] ==
        each([](std::int64_t f) { return (1 << 17) - f; }, fields));
}

TEST_CASE("up to omega hints are coded") {
  for (const auto& set : dilithium::kSets) {
    PolyVector h(set.k);
    CHECK(dilithium::encode_hints(set, h) == Bytes(set.hint_bytes()));
    for (std::size_t ones = 0; ones <= set.omega; ++ones) {
      CHECK(dilithium::decode_hints(set, dilithium::encode_hints(set, h)) == h);
      h[ones % 2 * (set.k - 1)][255 - (3 * ones)] = 1;  // the polynomials between have none
    }
    CHECK_THROWS_AS(dilithium::encode_hints(set, h), std::invalid_argument);
  }
}

TEST_CASE("hints have one encoding") {
  const auto decodes = [](Bytes positions, const Bytes& counts) {
    positions.resize(level2().omega);
    return dilithium::decode_hints(level2(), concat({positions, counts})).has_value();
  };
  CHECK(decodes({3, 9, 2}, {2, 2, 3, 3}));
  CHECK_FALSE(decodes({3, 3, 2}, {2, 2, 3, 3}));
  CHECK_FALSE(decodes({9, 3, 2}, {2, 2, 3, 3}));
  CHECK_FALSE(decodes({3, 9}, {2, 0, 2, 2}));
  CHECK_FALSE(decodes({3, 9, 2, 0, 1}, {2, 2, 3, 3}));

  Bytes ascending;
  for (std::uint8_t i = 0; i < 80; ++i) ascending.push_back(i);
  CHECK(decodes(ascending, {80, 80, 80, 80}));
  CHECK_FALSE(decodes(ascending, {80, 80, 80, 81}));
  CHECK_FALSE(decodes(ascending, {255, 255, 255, 255}));
}

TEST_CASE("the bound on z is exclusive") {
  const auto& set = level2();
  const Bytes pk = dilithium::encode({.rho = noise(4, 32), .t1 = PolyVector(set.k)});
  const auto verifies = [&](std::int64_t coefficient) {
    dilithium::Signature signature{.c_tilde = {}, .z = PolyVector(set.l), .h = PolyVector(set.k)};
    signature.z[0][0] = coefficient;
    signature.c_tilde = dilithium::implied_challenge(set, pk, {}, signature);
    return dilithium::verify(set, pk, {}, dilithium::encode(set, signature));
  };
  CHECK(verifies(130993));
  CHECK(verifies(-130993));
  CHECK_FALSE(verifies(130994));
  CHECK_FALSE(verifies(-130994));
}

TEST_CASE("a signature of another message or length is invalid") {
  for (const auto& set : dilithium::kSets) {
    const auto [pk, sk] = dilithium::keygen(set, noise(5, 32));
    Bytes sig = dilithium::sign(set, sk, Bytes{1}).sig;
    CHECK(dilithium::verify(set, pk, Bytes{1}, sig));
    CHECK_FALSE(dilithium::verify(set, pk, Bytes{1, 0}, sig));
    for (const std::size_t length : {sig.size() + 16, sig.size() + 1, sig.size() - 1, 0UL}) {
      sig.resize(length);
      CHECK_FALSE(dilithium::verify(set, pk, Bytes{1}, sig));
    }
  }
}

TEST_CASE("malformed keys are refused") {
  using Catch::Matchers::Equals;
  CHECK_THROWS_WITH(dilithium::sign(level2(), Bytes(2528, 0xff), {}),
                    Equals("the secret key has a coefficient out of range"));
  CHECK_THROWS_WITH(dilithium::sign(level2(), Bytes(2560), {}),
                    Equals("the secret key has 2560 bytes, not 2528"));
  CHECK_THROWS_WITH(saber::encaps(saber::kSets[1], Bytes(672), Bytes(32)),
                    Equals("the public key has 672 bytes, not 992"));
}

TEST_CASE("a flipped bit in any byte of a ciphertext gives the implicit-rejection secret") {
  const auto& set = saber::kSets[0];
  const auto [pk, sk] = saber::keygen(set, noise(6, 96));
  const auto [ct, ss] = saber::encaps(set, pk, noise(7, 32));
  CHECK(saber::decaps(set, sk, ct) == ss);
  for (std::size_t i = 0; i < ct.size(); ++i) {
    Bytes tampered = ct;
    tampered[i] ^= 1U << i % 8;
    REQUIRE(saber::decaps(set, sk, tampered) ==
            sha3_256(concat({ByteView(sk).last(32), sha3_256(tampered)})));
  }
}

TEST_CASE("Saber's products do not wrap for extreme operands") {
  for (const auto& set : saber::kSets) {
    for (const std::int64_t sign : {1, -1}) {
      // Coefficient i of the product of two all-equal polynomials has 2i + 2 − 256 terms, net.
      const std::int64_t s = sign * set.mu / 2;
      Poly message{};
      for (std::int64_t i = 0; i < 256; ++i) {
        const std::int64_t v = static_cast<std::int64_t>(set.l) * 1023 * s * ((2 * i) - 254);
        message[i] = mod(v + 256 - (512 >> set.et) + 4, 1024) / 512;
      }
      const Bytes secret = pack(PolyVector(set.l, filled(s)), 13);
      const Bytes ct = concat({pack(PolyVector(set.l, filled(1023)), 10), pack(Poly{}, set.et)});
      CHECK(saber::pke_decrypt(set, secret, ct) == pack(message, 1));
    }
  }
}
