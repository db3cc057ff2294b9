// Saber on the core, with the inputs that published known answers lack.
#include "reference/saber.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "isa/isa.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::reference;
using namespace jali::test;

namespace {

// The ends of the centred range modulo p, and of the plain one.
constexpr std::array<std::int64_t, 3> kExtremes{511, 512, 1023};

PolyVector filled(const saber::Parameters& set, std::int64_t value) {
  return each([value](std::int64_t) { return value; }, PolyVector(set.l));
}

KeyPair keys_for(const saber::Parameters& set, const PolyVector& secret) {
  return saber::keys_for_secret(set, noise(1, 32), secret, noise(2, 32));
}

void check_tampering(const saber::Parameters& set, Backend backend,
                     const std::vector<std::size_t>& positions) {
  const Program& decaps = builtin(std::string(set.name) + "-decaps");
  const auto [pk, sk] = saber::keygen(set, noise(3, 96));
  const auto [ct, ss] = saber::encaps(set, pk, noise(4, 32));
  Runner runner(backend);
  const auto cycles = expect_ok(runner.run(decaps, {{"sk", sk}, {"ct", ct}}), {{"ss", ss}});
  for (const std::size_t position : positions) {
    CAPTURE(position);
    const Bytes tampered = flipped(ct, position);
    const Bytes rejection = sha3_256(concat({ByteView(sk).last(32), sha3_256(tampered)}));
    const RunResult result = runner.run(decaps, {{"sk", sk}, {"ct", tampered}});
    REQUIRE(expect_ok(result, {{"ss", rejection}}) == cycles);
  }
}

// A rejected ciphertext gives the same secret whatever it decrypts to. What shows the decryption is
// the seed for re-encryption, which is hashed from the message and stays in byte memory.
bool decrypts_as_reference(const saber::Parameters& set, const KeyPair& keys, const Bytes& ct) {
  Program decaps = builtin(std::string(set.name) + "-decaps");
  decaps.outputs = {{.name = "memory", .address = 0, .size = isa::kByteMemory}};
  const RunResult result = Runner(Backend::Model).run(decaps, {{"sk", keys.sk}, {"ct", ct}});

  const Bytes message = saber::pke_decrypt(set, ByteView(keys.sk).first(set.secret_bytes()), ct);
  const Bytes hash = sha3_512(concat({message, sha3_256(keys.pk)}));
  return !std::ranges::search(result.outputs.at("memory"), ByteView(hash).last(32)).empty();
}

TEST_EACH_SABER_SET(tampering_in_lockstep, "a tampered ciphertext is rejected in the same cycles") {
  const auto& set = *saber::find(name);
  const std::size_t c_m = set.ct_bytes() - packed_size(set.et);
  check_tampering(set, Backend::Cosim, {0, 7, 8, c_m - 1, c_m, set.ct_bytes() - 1});
}

TEST_EACH_SABER_SET(tampering_everywhere, "the comparison sees every byte of the ciphertext") {
  const auto& set = *saber::find(name);
  std::vector<std::size_t> positions(set.ct_bytes());
  std::iota(positions.begin(), positions.end(), 0);
  check_tampering(set, Backend::Model, positions);
}

TEST_EACH_SABER_SET(extreme_secrets, "extreme secrets and ciphertexts do not wrap the prime") {
  const auto& set = *saber::find(name);
  Runner runner(Backend::Cosim);
  for (const std::int64_t sign : {1, -1}) {
    const KeyPair keys = keys_for(set, filled(set, sign * set.mu / 2));
    std::vector<Bytes> ciphertexts{saber::encaps(set, keys.pk, noise(5, 32)).ct};
    for (const std::int64_t extreme : kExtremes) {
      ciphertexts.push_back(
          concat({pack(filled(set, extreme), saber::kEp), noise(6, packed_size(set.et))}));
    }
    for (const Bytes& ct : ciphertexts) {
      CAPTURE(sign, &ct - ciphertexts.data());
      expect_ok(runner.run(builtin(name + "-decaps"), {{"sk", keys.sk}, {"ct", ct}}),
                {{"ss", saber::decaps(set, keys.sk, ct)}});
      CHECK(decrypts_as_reference(set, keys, ct));
    }
  }
}

TEST_EACH_SABER_SET(extreme_public_keys, "extreme public keys do not wrap the prime") {
  const auto& set = *saber::find(name);
  Runner runner(Backend::Cosim);
  for (const std::int64_t extreme : kExtremes) {
    CAPTURE(extreme);
    const Bytes pk = concat({pack(filled(set, extreme), saber::kEp), noise(7, 32)});
    const Bytes coins = noise(8, 32);
    const auto [ct, ss] = saber::encaps(set, pk, coins);
    expect_ok(runner.run(builtin(name + "-encaps"), {{"pk", pk}, {"coins", coins}}),
              {{"ct", ct}, {"ss", ss}});
  }
}

TEST_EACH_SABER_SET(secret_out_of_range, "a secret coefficient out of range is invalid") {
  const auto& set = *saber::find(name);
  const std::int64_t beyond = (set.mu / 2) + 1;
  Runner runner(Backend::Cosim);
  for (std::size_t element = 0; element < set.l; ++element) {
    for (const std::int64_t value : {beyond, -beyond, std::int64_t{4096}}) {
      CAPTURE(element, value);
      PolyVector secret = saber::gen_secret(set, noise(9, 32));
      secret[element][value < 0 ? 0 : kN - 1] = value;
      const auto [pk, sk] = keys_for(set, secret);
      const Bytes ct = saber::encaps(set, pk, noise(10, 32)).ct;
      expect_invalid(runner.run(builtin(name + "-decaps"), {{"sk", sk}, {"ct", ct}}));
    }
  }
}

}  // namespace
