// ML-KEM on the core, with the inputs that published known answers lack.
#include "reference/ml_kem.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "assembler/assembler.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::reference;
using namespace jali::test;

namespace {

using ml_kem::kQ;
using ml_kem::kQBits;
using ml_kem::kSeedBytes;

// A parameter set, an exchange by the reference, and a core.
struct Exchange {
  explicit Exchange(const std::string& name, Backend backend = Backend::Cosim)
      : set(*ml_kem::find(name)),
        keys(ml_kem::keygen(set, noise(1, 64))),
        sent(ml_kem::encaps(set, keys.pk, noise(2, 32)).value()),
        runner(backend) {}

  RunResult run(const char* operation, const Inputs& inputs) {
    return runner.run(builtin(std::string(set.name) + "-" + operation), inputs);
  }

  std::uint32_t check_encaps(const Bytes& pk, const Bytes& coins) {
    const auto [ct, ss] = ml_kem::encaps(set, pk, coins).value();
    return expect_ok(run("encaps", {{"pk", pk}, {"coins", coins}}), {{"ct", ct}, {"ss", ss}});
  }

  std::uint32_t check_decaps(const Bytes& sk, const Bytes& ct) {
    return expect_ok(run("decaps", {{"sk", sk}, {"ct", ct}}),
                     {{"ss", ml_kem::decaps(set, sk, ct).value()}});
  }

  // A secret key that passes the hash check.
  [[nodiscard]] Bytes secret_key(ByteView s, ByteView pk) const {
    return concat(
        {s.first(set.vector_bytes()), pk, sha3_256(pk), ByteView(keys.sk).last(kSeedBytes)});
  }

  const ml_kem::Parameters& set;
  KeyPair keys;
  Encapsulation sent;
  Runner runner;
};

// Changes the 12-bit fields of the vector that a key starts with. `change` takes a field's index
// and value.
template <typename Change>
Bytes with_fields(const ml_kem::Parameters& set, Bytes key, Change change) {
  Cursor cursor(key);
  PolyVector v = unpack(cursor, set.k, kQBits);
  for (std::size_t i = 0; i < set.k * kN; ++i) v[i / kN][i % kN] = change(i, v[i / kN][i % kN]);
  std::ranges::copy(pack(v, kQBits), key.begin());
  return key;
}

// `body` turns input `from` into output `to` with the firmware's macros.
Program routine(const std::string& body, unsigned from_bits, unsigned to_bits) {
  AssembleOptions options = firmware_options();
  options.constants = {{"FROM", from_bits}, {"TO", to_bits}};
  return assemble(R"(
      .include "ml-kem/sets/ml-kem-512.inc"
      .include "ml-kem/routines.inc"
      .input  from, N * FROM / 8
      .output to, N * TO / 8
      .slot   f
      modulus kyber
      )" + body + "\nhalt ok",
                  "routine.s", options);
}

template <typename Definition>
void check_every_input(const std::string& body, unsigned from_bits, unsigned to_bits,
                       std::int64_t inputs, Definition definition) {
  CAPTURE(body, from_bits, to_bits);
  const Program program = routine(body, from_bits, to_bits);
  Runner runner(Backend::Cosim);
  for (std::int64_t next = 0; next < inputs;) {
    Poly f{};
    for (std::int64_t& x : f) x = next++ % inputs;
    expect_ok(runner.run(program, {{"from", pack(f, from_bits)}}),
              {{"to", pack(each(definition, f), to_bits)}});
  }
}

TEST_CASE("ML-KEM's Compress, Decompress and ByteDecode are right for every input") {
  for (const unsigned d : {1, 4, 5, 10, 11}) {
    check_every_input("decode_12 f, from\ncompress to, f, TO", kQBits, d, kQ,
                      [d](std::int64_t x) { return ml_kem::compress(x, d); });
    check_every_input("decompress f, from, FROM\npack to, f, TO", d, kQBits, 1 << d,
                      [d](std::int64_t y) { return ml_kem::decompress(y, d); });
  }
  // `pack` reduces too, so the product is what shows that `decode_12` has.
  check_every_input("decode_12 f, from\nmuli f, f, 1\npack to, f, TO", kQBits, kQBits, 1 << kQBits,
                    [](std::int64_t x) { return x % kQ; });
}

TEST_CASE("ML-KEM's product in the NTT domain is the schoolbook product") {
  const Program program = routine(R"(
      .input other, sizeof(from)
      .slot  g
      .slot  product
      make_gammas
      decode_12 f, from
      decode_12 g, other
      ntt f, f
      ntt_and_twist g, 0
      multiply_ntts product, f, g, 0, first=1
      intt product, product
      pack to, product, TO)",
                                  kQBits, kQBits);
  const Bytes f = noise(3, packed_size(kQBits));
  const Bytes g = noise(4, packed_size(kQBits));
  const Poly product = each([](std::int64_t x) { return mod(x, kQ); },
                            multiply(unpack(f, kQBits), unpack(g, kQBits)));
  expect_ok(Runner(Backend::Cosim).run(program, {{"from", f}, {"other", g}}),
            {{"to", pack(product, kQBits)}});
}

TEST_EACH_ML_KEM_SET(seeded_exchanges, "seeded exchanges are the reference's, in lockstep") {
  Exchange exchange(name);
  for (std::uint64_t seed = 10; seed < 15; ++seed) {
    const auto [pk, sk] = ml_kem::keygen(exchange.set, noise(seed, 64));
    expect_ok(exchange.run("keygen", {{"coins", noise(seed, 64)}}), {{"pk", pk}, {"sk", sk}});
    const Bytes coins = noise(seed + 100, 32);
    exchange.check_encaps(pk, coins);
    const auto [ct, ss] = ml_kem::encaps(exchange.set, pk, coins).value();
    expect_ok(exchange.run("decaps", {{"sk", sk}, {"ct", ct}}), {{"ss", ss}});
    exchange.check_decaps(sk, flipped(ct, seed));
  }
}

TEST_EACH_ML_KEM_SET(tampering, "a flipped bit in any byte is rejected, in the same cycles") {
  Exchange exchange(name, Backend::Model);
  const Bytes& sk = exchange.keys.sk;
  const std::uint32_t cycles = exchange.check_decaps(sk, exchange.sent.ct);
  for (std::size_t byte = 0; byte < exchange.set.ct_bytes(); ++byte) {
    CAPTURE(byte);
    const Bytes ct = flipped(exchange.sent.ct, byte);
    const Bytes rejection = shake256(concat({ByteView(sk).last(kSeedBytes), ct}), kSeedBytes);
    REQUIRE(expect_ok(exchange.run("decaps", {{"sk", sk}, {"ct", ct}}), {{"ss", rejection}}) ==
            cycles);
  }
}

TEST_EACH_ML_KEM_SET(secret_timing, "no secret changes the cycles") {
  Exchange exchange(name);
  const auto& [pk, sk] = exchange.keys;
  const std::uint32_t encaps = exchange.check_encaps(pk, noise(5, 32));
  const std::uint32_t decaps = exchange.check_decaps(sk, exchange.sent.ct);
  for (const std::uint8_t byte : {0x00, 0xff}) {
    CHECK(exchange.check_encaps(pk, Bytes(32, byte)) == encaps);
    CHECK(exchange.check_decaps(sk, Bytes(exchange.set.ct_bytes(), byte)) == decaps);
    CHECK(exchange.check_decaps(exchange.secret_key(Bytes(sk.size(), byte), pk),
                                exchange.sent.ct) == decaps);
  }
}

TEST_EACH_ML_KEM_SET(modulus_check, "a public key with a coefficient of q or more is invalid") {
  Exchange exchange(name);
  for (std::size_t row = 0; row < exchange.set.k; ++row) {
    for (const std::int64_t value : {kQ - 1, kQ, std::int64_t{4095}}) {
      CAPTURE(row, value);
      const std::size_t index = (row * kN) + (row == 0 ? 0 : kN - 1);
      const Bytes pk =
          with_fields(exchange.set, exchange.keys.pk,
                      [&](std::size_t i, std::int64_t x) { return i == index ? value : x; });
      if (value < kQ) {
        exchange.check_encaps(pk, noise(6, 32));
      } else {
        CHECK_FALSE(ml_kem::encaps(exchange.set, pk, noise(6, 32)));
        expect_invalid(exchange.run("encaps", {{"pk", pk}, {"coins", noise(6, 32)}}));
      }
    }
  }
}

TEST_EACH_ML_KEM_SET(hash_check, "a secret key whose hash is wrong is invalid") {
  Exchange exchange(name);
  const std::size_t pk_start = exchange.set.vector_bytes();
  const std::size_t hash_start = pk_start + exchange.set.pk_bytes();
  for (const std::size_t byte :
       {pk_start, hash_start - 1, hash_start, hash_start + kSeedBytes - 1}) {
    CAPTURE(byte);
    const Bytes sk = flipped(exchange.keys.sk, byte);
    CHECK_FALSE(ml_kem::decaps(exchange.set, sk, exchange.sent.ct));
    expect_invalid(exchange.run("decaps", {{"sk", sk}, {"ct", exchange.sent.ct}}));
  }
}

TEST_EACH_ML_KEM_SET(unreduced_keys, "a secret key's fields are taken modulo q") {
  Exchange exchange(name);
  const auto add_q = [](std::size_t, std::int64_t x) { return x + kQ < 1 << kQBits ? x + kQ : x; };
  const Bytes sk = with_fields(exchange.set, exchange.keys.sk, add_q);
  REQUIRE(sk != exchange.keys.sk);
  expect_ok(exchange.run("decaps", {{"sk", sk}, {"ct", exchange.sent.ct}}),
            {{"ss", exchange.sent.ss}});

  // The hash covers the public key as it is spelt, so this ciphertext is made for that spelling.
  const Bytes pk = with_fields(exchange.set, exchange.keys.pk, add_q);
  const Bytes m = noise(7, 32);
  const Bytes key_and_r = sha3_512(concat({m, sha3_256(pk)}));
  const Bytes ct = ml_kem::pke_encrypt(exchange.set, pk, m, ByteView(key_and_r).last(kSeedBytes));
  expect_ok(exchange.run("decaps", {{"sk", exchange.secret_key(sk, pk)}, {"ct", ct}}),
            {{"ss", Cursor(key_and_r).take(kSeedBytes)}});
}

}  // namespace
