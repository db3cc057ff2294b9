// NTRUEncrypt, whose padding and hashing the driver does, against the reference.
#include "reference/ntru_pke.hpp"

#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
namespace ntru_pke = reference::ntru_pke;

namespace {

Bytes seeded_salt(std::uint64_t seed) {
  Bytes salt = noise(seed, ntru_pke::kSaltBytes);
  for (std::uint8_t& digit : salt) digit %= 3;
  return salt;
}

const Program& pke_program(const ntru_pke::Parameters& set, const char* operation) {
  return builtin(std::string(set.name) + operation);
}

void check_round_trip(Runner& runner, const ntru_pke::Parameters& set,
                      const reference::KeyPair& keys, std::size_t length) {
  CAPTURE(set.name, length);
  const Bytes msg = noise(length, length);
  const Bytes salt = seeded_salt(length + 1);
  const Bytes ct = ntru_pke::encrypt(set, keys.pk, ntru_pke::pad(set, msg, salt));
  CHECK(ntru_pke::decrypt(set, keys.sk, ct) == msg);
  const std::uint32_t one_product = expect_ok(
      runner.run(pke_program(set, "-encrypt"), {{"pk", keys.pk}, {"msg", msg}, {"salt", salt}}),
      {{"ct", ct}});
  CHECK(expect_ok(runner.run(pke_program(set, "-decrypt"), {{"sk", keys.sk}, {"ct", ct}}),
                  {{"msg", msg}}) == 2 * one_product);
}

TEST_CASE("ntru: NTRUEncrypt takes a message of any length that fits") {
  Runner runner(Backend::Model);
  for (const auto& set : ntru_pke::kSets) {
    const reference::KeyPair keys = ntru_pke::keygen(set, {});
    for (const std::size_t length : {std::size_t{0}, std::size_t{1}, set.longest_message()}) {
      check_round_trip(runner, set, keys, length);
    }
  }
}

TEST_CASE("ntru: NTRUEncrypt encrypts and decrypts in lockstep on every build") {
  Runner runner(tested_lockstep());
  check_round_trip(runner, ntru_pke::kSets[0], ntru_pke::keygen(ntru_pke::kSets[0], {}), 16);
}

TEST_CASE("ntru: NTRUEncrypt refuses what encryption cannot have given") {
  Runner runner(Backend::Model);
  for (const auto& set : ntru_pke::kSets) {
    CAPTURE(set.name);
    const reference::KeyPair keys = ntru_pke::keygen(set, {});
    const auto refuses = [&](const Bytes& ct) {
      CHECK_FALSE(ntru_pke::decrypt(set, keys.sk, ct));
      expect_invalid(runner.run(pke_program(set, "-decrypt"), {{"sk", keys.sk}, {"ct", ct}}));
    };
    const ntru_pke::Polynomial m = ntru_pke::pad(set, Bytes{0xFF, 0}, seeded_salt(1));
    const Bytes ct = ntru_pke::encrypt(set, keys.pk, m);
    for (const std::size_t byte : {std::size_t{0}, std::size_t{1}, ct.size() / 2}) {
      refuses(flipped(ct, byte));
    }
    Bytes stray = ct;
    stray.back() |= 1;
    refuses(stray);

    // These are well encrypted, and badly padded.
    const std::size_t length_at = set.length_at();
    for (const auto& [place, value] : std::map<std::size_t, int>{
             {0, -1}, {16, 1}, {length_at - 1, 1}, {length_at + 1, -1}, {length_at + 7, 1}}) {
      CAPTURE(place);
      ntru_pke::Polynomial crafted = m;
      crafted[place] = value;
      refuses(ntru_pke::encrypt(set, keys.pk, crafted));
    }
  }
}

TEST_CASE("ntru: NTRUEncrypt names an input that does not suit it") {
  const ntru_pke::Parameters& set = ntru_pke::kSets[0];
  const reference::KeyPair keys = ntru_pke::keygen(set, {});
  Runner runner(Backend::Model);
  const auto encrypt = [&](const Bytes& pk, std::size_t length, const Bytes& salt) {
    return runner.run(pke_program(set, "-encrypt"),
                      {{"pk", pk}, {"msg", Bytes(length)}, {"salt", salt}});
  };
  const auto decrypt = [&](const Bytes& sk, const Bytes& ct) {
    return runner.run(pke_program(set, "-decrypt"), {{"sk", sk}, {"ct", ct}});
  };
  Bytes salt = seeded_salt(1);
  const Bytes ct = encrypt(keys.pk, 0, salt).outputs.at("ct");
  CHECK_THROWS_WITH(encrypt(keys.pk, 34, salt), "input 'msg' must have 0 to 33 bytes, not 34");
  CHECK_THROWS_WITH(decrypt(keys.sk, Bytes(610)), "input 'ct' must have 611 bytes, not 610");
  expect_invalid(encrypt(flipped(keys.pk, 0), 0, salt));
  expect_invalid(decrypt(flipped(keys.sk, 0), ct));
  salt.back() = 3;
  CHECK_THROWS_WITH(encrypt(keys.pk, 0, salt), "'salt': each byte must be 0, 1 or 2");
}

}  // namespace
