// NTRU's encapsulation and decapsulation, against the reference.
#include "reference/ntru_kem.hpp"

#include <algorithm>
#include <set>

#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
namespace ntru_kem = reference::ntru_kem;

namespace {

class NtruExchange {
 public:
  NtruExchange(const ntru_kem::Parameters& parameters, Runner runner)
      : set(parameters),
        keys(ntru_kem::keygen(set, noise(1, set.coins_bytes() + ntru_kem::kRejectionKeyBytes))),
        runner_(std::move(runner)) {}

  reference::Encapsulation encaps(const Bytes& pk, const Bytes& coins) {
    const reference::Encapsulation sent = ntru_kem::encaps(set, pk, coins);
    encaps_cycles.insert(expect_ok(run("-encaps", {{"pk", pk}, {"coins", coins}}),
                                   {{"ct", sent.ct}, {"ss", sent.ss}}));
    return sent;
  }

  // Whether the secret is another than that of implicit rejection.
  bool accepts(const Bytes& sk, const Bytes& ct) {
    const Bytes ss = ntru_kem::decaps(set, sk, ct);
    decaps_cycles.insert(expect_ok(run("-decaps", {{"sk", sk}, {"ct", ct}}), {{"ss", ss}}));
    const auto rejection_key = std::span(sk).last(ntru_kem::kRejectionKeyBytes);
    return ss != reference::sha3_256(reference::concat({rejection_key, ct}));
  }

  const ntru_kem::Parameters& set;
  reference::KeyPair keys;
  std::set<std::uint32_t> encaps_cycles;
  std::set<std::uint32_t> decaps_cycles;

 private:
  RunResult run(const char* operation, const Inputs& inputs) {
    return runner_.run(builtin(std::string(set.name) + operation), inputs);
  }

  Runner runner_;
};

TEST_CASE("ntru: any bytes give the reference's results, in the same cycles") {
  for (const auto& set : ntru_kem::kSets) {
    CAPTURE(set.name);
    NtruExchange core(set, Runner(Backend::Model));
    const auto& [pk, sk] = core.keys;
    const auto [ct, ss] = core.encaps(pk, noise(2, set.coins_bytes()));
    CHECK(ntru_kem::decaps(set, sk, ct) == ss);
    CHECK(core.accepts(sk, ct));
    CHECK_FALSE(core.accepts(sk, flipped(ct, 0)));
    Bytes stray = ct;
    stray.back() ^= 0x80;  // a spare bit, where the set has any
    CHECK_FALSE(core.accepts(sk, stray));

    // Equal keys leave the sort only the digits, and full fields make the largest products.
    core.encaps(Bytes(pk.size(), 0xFF), Bytes(set.coins_bytes(), 0xFF));
    core.encaps(noise(3, pk.size()), Bytes(set.coins_bytes()));
    core.accepts(Bytes(sk.size(), 0xFF), Bytes(ct.size(), 0xFF));
    core.accepts(noise(4, sk.size()), noise(5, ct.size()));
    CHECK(core.encaps_cycles.size() == 1);
    CHECK(core.decaps_cycles.size() == 1);
  }
}

TEST_CASE("ntru: a plaintext just outside its space is rejected") {
  for (const auto& set : ntru_kem::kSets) {
    CAPTURE(set.name);
    NtruExchange core(set, Runner(Backend::Model));
    const auto accepts = [&](const ntru_kem::Polynomial& r, const ntru_kem::Polynomial& m) {
      return core.accepts(core.keys.sk, ntru_kem::encrypt(set, core.keys.pk, r, m));
    };
    const auto weighing = [&](std::size_t ones, std::size_t minus_ones) {
      ntru_kem::Polynomial m(set.n);
      std::fill_n(std::fill_n(m.begin(), ones, 1), minus_ones, -1);
      return m;
    };
    const std::size_t half = set.hrss ? 100 : set.weight() / 2;
    ntru_kem::Polynomial r = small_numbers(2, set.n, 1);
    r.back() = 0;
    CHECK(accepts(r, weighing(half, half)));
    CHECK(accepts(r, weighing(half + 1, half + 1)) == set.hrss);
    CHECK(accepts(r, weighing(half - 1, half - 1)) == set.hrss);
    for (const std::int64_t large : {2, -2}) {
      r[set.n - 2] = large;
      CHECK_FALSE(accepts(r, weighing(half, half)));
    }
  }
}

TEST_CASE("ntru: HPS and HRSS exchange a secret in lockstep on every build") {
  for (const char* name : {"ntruhps2048509", "ntruhrss701"}) {
    NtruExchange core(*ntru_kem::find(name), Runner(tested_lockstep()));
    CHECK(
        core.accepts(core.keys.sk, core.encaps(core.keys.pk, noise(2, core.set.coins_bytes())).ct));
  }
}

}  // namespace
