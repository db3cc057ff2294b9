// Dilithium and ML-DSA on the core, with the inputs that published known answers lack.
#include "reference/dilithium.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>
#include <string>
#include <utility>

#include "reference/ml_dsa.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::reference;
using namespace jali::test;

namespace {

constexpr std::size_t kBlock = 136;  // SHAKE256's rate

// A parameter set, a key pair, and a core that is checked against the reference.
struct Bench {
  explicit Bench(const std::string& name, Backend backend = Backend::Cosim)
      : set(*dilithium::find(name)),
        message_port(set.is_ml_dsa() ? "mprime" : "msg"),
        signer(builtin(name + "-sign")),
        verifier(builtin(name + "-verify")),
        keys(dilithium::keygen(set, noise(1, 32))),
        runner(backend) {}

  Bytes check_sign(const Bytes& sk, const Bytes& msg) {
    Bytes sig = dilithium::sign(set, sk, msg).sig;
    expect_ok(runner.run(signer, {{"sk", sk}, {message_port, msg}}), {{"sig", sig}});
    return sig;
  }

  void check_verify(const Bytes& pk, const Bytes& msg, const Bytes& sig, bool valid) {
    REQUIRE(dilithium::verify(set, pk, msg, sig) == valid);
    expect_verdict(runner.run(verifier, {{"pk", pk}, {message_port, msg}, {"sig", sig}}), valid);
  }

  void check_message_length(std::size_t length) {
    CAPTURE(length);
    const Bytes msg = noise(length, length);
    check_verify(keys.pk, msg, check_sign(keys.sk, msg), true);
  }

  // Verifies a signature that is right in all but, perhaps, its z or the coding of its hints. It
  // signs the hints that a careless decoder would read, so nothing else can be why it is refused.
  void check_crafted(const PolyVector& z, Bytes positions, const Bytes& counts, bool valid) {
    positions.resize(set.omega);
    const Bytes hints = concat({positions, counts});
    PolyVector h(set.k);
    std::size_t next = 0;
    for (std::size_t i = 0; i < set.k; ++i) {
      for (; next < std::min<std::size_t>(counts[i], hints.size()); ++next) h[i][hints[next]] = 1;
    }
    const Bytes pk = dilithium::encode({.rho = noise(2, 32), .t1 = PolyVector(set.k)});
    const Bytes msg = noise(3, 32);
    const Bytes c_tilde =
        dilithium::implied_challenge(set, pk, msg, {.c_tilde = {}, .z = z, .h = h});
    const Bytes packed_z = dilithium::pack_below(set.gamma1, z, set.z_bits());
    check_verify(pk, msg, concat({c_tilde, packed_z, hints}), valid);
  }

  void check_hints(const char* what, Bytes positions, const Bytes& counts, bool valid) {
    INFO(what);
    check_crafted(small_z(), std::move(positions), counts, valid);
  }

  [[nodiscard]] PolyVector small_z() const { return dilithium::expand_s(set, noise(4, 64)).s1; }

  // The first polynomial's count, the one that those between share, and the last one's.
  [[nodiscard]] Bytes counts(std::size_t first, std::size_t between, std::size_t last) const {
    Bytes bytes(set.k, static_cast<std::uint8_t>(between));
    bytes.front() = static_cast<std::uint8_t>(first);
    bytes.back() = static_cast<std::uint8_t>(last);
    return bytes;
  }

  [[nodiscard]] Bytes omega_positions(std::size_t first) const {
    Bytes positions(set.omega);
    std::iota(positions.begin(), positions.end(), first);
    return positions;
  }

  const dilithium::Parameters& set;
  std::string message_port;  // the one that takes what the reference calls the message
  const Program& signer;
  const Program& verifier;
  KeyPair keys;
  Runner runner;
};

TEST_EACH_ML_DSA_SET(message_forms, "every form of the message, one after another on one core") {
  Bench bench(name);
  const auto& [pk, sk] = bench.keys;
  expect_ok(bench.runner.run(builtin(name + "-keygen"), {{"seed", noise(1, 32)}}),
            {{"pk", pk}, {"sk", sk}});

  const auto check = [&](Inputs inputs, const Bytes& m_prime, const Bytes& rnd = {}) {
    const Bytes sig = dilithium::sign(bench.set, bench.keys.sk, m_prime, rnd).sig;
    Inputs signing = inputs;
    signing["sk"] = bench.keys.sk;
    if (!rnd.empty()) signing["rnd"] = rnd;
    expect_ok(bench.runner.run(bench.signer, signing), {{"sig", sig}});
    inputs.insert({{"pk", bench.keys.pk}, {"sig", sig}});
    expect_ok(bench.runner.run(bench.verifier, inputs));
  };
  const Bytes msg = noise(8, 50);
  const Bytes ctx = noise(9, 255);
  const ml_dsa::PreHash wide = ml_dsa::pre_hash("SHAKE-256", msg).value();
  const ml_dsa::PreHash narrow = ml_dsa::pre_hash("SHA2-224", msg).value();
  check({{"digest", wide.digest}, {"oid", wide.oid}, {"ctx", ctx}},
        ml_dsa::pre_hash_message(wide, ctx), noise(10, 32));
  check({{"msg", msg}}, ml_dsa::pure_message(msg, {}));
  check({{"mu", dilithium::message_representative(bench.set, pk, msg)}}, msg, noise(11, 32));
  check({{"msg", Bytes{}}, {"ctx", ctx}}, ml_dsa::pure_message({}, ctx));
  check({{"mprime", Bytes{}}}, {});
  check({{"digest", narrow.digest}, {"oid", narrow.oid}}, ml_dsa::pre_hash_message(narrow, {}));
}

TEST_CASE("ml-dsa-44: contexts of every length") {
  Bench bench("ml-dsa-44", Backend::Model);
  const Bytes msg = noise(12, 9);
  for (std::size_t length = 0; length <= 255; ++length) {
    CAPTURE(length);
    const Bytes ctx = noise(length, length);
    const Bytes sig = dilithium::sign(bench.set, bench.keys.sk, ml_dsa::pure_message(msg, ctx)).sig;
    Inputs inputs{{"pk", bench.keys.pk}, {"msg", msg}, {"ctx", ctx}, {"sig", sig}};
    expect_ok(bench.runner.run(bench.verifier, inputs));
    inputs["ctx"] = length == 0 ? Bytes{0} : flipped(ctx, length - 1);
    expect_invalid(bench.runner.run(bench.verifier, inputs));
  }
  CHECK_THROWS_AS(ml_dsa::pure_message(msg, Bytes(256)), std::invalid_argument);
}

TEST_EACH_DILITHIUM_SET(block_boundaries, "messages of 0 bytes and around a Keccak block") {
  Bench bench(name);
  bench.check_message_length(0);
  // The sets share the code that absorbs, so one of them covers a whole bus word on each side.
  const std::size_t reach = name == "dilithium2" ? 8 : 1;
  for (const std::size_t blocks : {1, 2}) {
    const std::size_t boundary = (blocks * kBlock) - dilithium::kSeedBytes;  // tr comes first
    for (std::size_t length = boundary - reach; length <= boundary + reach; ++length) {
      bench.check_message_length(length);
    }
  }
}

TEST_CASE("dilithium2: messages of every length to 300 bytes") {
  Bench bench("dilithium2", Backend::Model);
  for (std::size_t length = 0; length <= 300; ++length) bench.check_message_length(length);
}

TEST_EACH_DILITHIUM_SET(long_message, "a message of 1 MiB") {
  Bench(name).check_message_length(std::size_t{1} << 20);
}

TEST_EACH_SIGNATURE_SET(changed_inputs, "any change makes a signature invalid") {
  Bench bench(name);
  const Bytes& pk = bench.keys.pk;
  const Bytes msg = noise(5, 45);
  const Bytes sig = dilithium::sign(bench.set, bench.keys.sk, msg).sig;
  bench.check_verify(pk, msg, sig, true);

  bench.check_verify(pk, flipped(msg, 0), sig, false);
  bench.check_verify(pk, flipped(msg, msg.size() - 1), sig, false);
  bench.check_verify(pk, concat({msg, Bytes{0}}), sig, false);
  bench.check_verify(flipped(pk, pk.size() - 1), msg, sig, false);

  const std::size_t z_start = bench.set.c_tilde_bytes();
  const std::size_t z_end = sig.size() - bench.set.hint_bytes();
  for (const std::size_t position : {std::size_t{0}, z_start - 1, z_start, z_end - 1, z_end}) {
    CAPTURE(position);
    bench.check_verify(pk, msg, flipped(sig, position), false);
  }
  for (const std::size_t length : {std::size_t{0}, sig.size() - 1, sig.size() + 16}) {
    CAPTURE(length);
    Bytes resized = sig;
    resized.resize(length);
    bench.check_verify(pk, msg, resized, false);
  }
}

TEST_EACH_SIGNATURE_SET(rare_hints, "rare but well-formed hints are valid") {
  Bench bench(name);
  const std::size_t omega = bench.set.omega;
  bench.check_hints("none at all", {}, bench.counts(0, 0, 0), true);
  bench.check_hints("none in the middle", {0, 255, 0, 255}, bench.counts(2, 2, 4), true);
  bench.check_hints("one position in two polynomials", {7, 7}, bench.counts(1, 2, 2), true);
  bench.check_hints("omega in the first", bench.omega_positions(0),
                    bench.counts(omega, omega, omega), true);
  bench.check_hints("omega in the last", bench.omega_positions(256 - omega),
                    bench.counts(0, 0, omega), true);
}

TEST_EACH_SIGNATURE_SET(malformed_hints, "malformed hints are invalid") {
  Bench bench(name);
  const std::size_t omega = bench.set.omega;
  bench.check_hints("a repeated index", {3, 3, 9}, bench.counts(3, 3, 3), false);
  bench.check_hints("a repeated index 0 in the last", {0, 0}, bench.counts(0, 0, 2), false);
  bench.check_hints("descending indices", {9, 3}, bench.counts(0, 2, 2), false);
  bench.check_hints("a count that falls", {3, 9}, bench.counts(2, 1, 2), false);
  bench.check_hints("a last count that falls", {0}, bench.counts(1, 1, 0), false);
  bench.check_hints("the first unused byte", {3, 9}, bench.counts(1, 1, 1), false);
  Bytes last_unused(omega);
  last_unused.back() = 0x80;
  bench.check_hints("the last unused byte", last_unused, bench.counts(0, 0, 0), false);

  const Bytes full = bench.omega_positions(0);
  bench.check_hints("omega + 1", full, bench.counts(omega, omega, omega + 1), false);
  bench.check_hints("a last count of 255", full, bench.counts(omega, omega, 255), false);
  bench.check_hints("every count 255", full, bench.counts(255, 255, 255), false);
}

TEST_EACH_SIGNATURE_SET(z_bound, "the bound on z is exclusive") {
  Bench bench(name);
  const std::int64_t bound = bench.set.gamma1 - bench.set.beta();
  for (const std::int64_t value : {bound - 1, 1 - bound, bound, -bound}) {
    CAPTURE(value);
    PolyVector z = bench.small_z();
    (value > 0 ? z.front().front() : z.back().back()) = value;
    bench.check_crafted(z, {}, bench.counts(0, 0, 0), std::abs(value) < bound);
  }
}

TEST_EACH_SIGNATURE_SET(malformed_keys, "a malformed secret key is invalid") {
  Bench bench(name);
  const auto& set = bench.set;
  const auto check_refused = [&](const Bytes& sk) {
    expect_invalid(
        bench.runner.run(bench.signer, {{"sk", sk}, {bench.message_port, noise(6, 32)}}));
  };
  check_refused(Bytes(set.sk_bytes(), 0xff));
  for (const std::int64_t field : {(2 * set.eta) + 1, (std::int64_t{1} << set.eta_bits()) - 1}) {
    for (const std::size_t element : {std::size_t{0}, set.l - 1, set.l, set.l + set.k - 1}) {
      CAPTURE(field, element);
      dilithium::SecretKey sk = dilithium::decode_secret_key(set, bench.keys.sk);
      Poly& secret = element < set.l ? sk.s1[element] : sk.s2[element - set.l];
      secret[element == 0 ? 0 : kN - 1] = set.eta - field;
      check_refused(dilithium::encode(set, sk));
    }
  }
}

TEST_EACH_DILITHIUM_SET(extreme_keys, "secrets of all +eta or all -eta sign as the reference") {
  Bench bench(name);
  for (const std::int64_t value : {bench.set.eta, -bench.set.eta}) {
    CAPTURE(value);
    dilithium::SecretKey sk = dilithium::decode_secret_key(bench.set, bench.keys.sk);
    for (Poly& secret : sk.s1) secret.fill(value);
    for (Poly& secret : sk.s2) secret.fill(-value);
    bench.check_sign(dilithium::encode(bench.set, sk), noise(7, 32));
  }
}

TEST_EACH_DILITHIUM_SET(wide_nonce, "the mask's nonce goes past 255") {
  // An honest key hardly ever needs that many attempts. A large t0 makes most have too many hints.
  Bench bench(name);
  const auto& set = bench.set;
  dilithium::SecretKey sk = dilithium::decode_secret_key(set, bench.keys.sk);
  for (std::int64_t trial = 0; trial < 1000; ++trial) {
    const std::int64_t size = std::min<std::int64_t>(3000 + (8 * trial), 4095);
    const Bytes msg = noise(trial, 32);
    sk.t0 = each([size](std::int64_t x) { return x < 0 ? -size : size; }, sk.t0);
    const Bytes key = dilithium::encode(set, sk);
    if (dilithium::sign(set, key, msg).attempts * set.l > 256) {
      bench.check_sign(key, msg);
      return;
    }
  }
  FAIL("no key needed enough attempts");
}

TEST_CASE("dilithium2: an attempt is rejected for its hints alone, and just from omega + 1") {
  Bench bench("dilithium2");
  const auto& set = bench.set;
  const Bytes msg = noise(3, 32);
  const auto key_with = [&](const PolyVector& t0) {
    dilithium::SecretKey sk = dilithium::decode_secret_key(set, bench.keys.sk);
    sk.t0 = t0;
    return dilithium::encode(set, sk);
  };
  const auto sign_with = [&](const PolyVector& t0) {
    return dilithium::sign(set, key_with(t0), msg);
  };
  const auto attempts = sign_with(PolyVector(set.k)).attempts;

  // A polynomial's hints depend on its own part of t0, so half of them can be counted at a time.
  const auto hints_of_half = [&](PolyVector t0, std::size_t half) -> std::size_t {
    for (std::size_t i = half; i < set.k; i += 2) t0[i].fill(0);
    const dilithium::Signed result = sign_with(t0);
    REQUIRE(result.attempts == attempts);
    return result.sig.back();
  };
  std::set<std::size_t> wanted{set.omega, set.omega + 1};
  for (std::uint64_t trial = 0; trial < 300 && !wanted.empty(); ++trial) {
    const PolyVector signs = dilithium::expand_s(set, noise(trial, 64)).s2;
    const PolyVector t0 = each([](std::int64_t x) -> std::int64_t { return x * 2047; }, signs);
    const std::size_t hints = hints_of_half(t0, 0) + hints_of_half(t0, 1);
    if (wanted.erase(hints) == 0) continue;
    CAPTURE(hints);
    CHECK((sign_with(t0).attempts == attempts) == (hints == set.omega));
    bench.check_sign(key_with(t0), msg);
  }
  CHECK(wanted.empty());
}

// Only at level 2 can tau coefficients of t0 add up to gamma2.
TEST_CASE("dilithium2: an attempt is rejected for c t0 alone, and just from gamma2") {
  Bench bench("dilithium2");
  const auto& set = bench.set;
  const Bytes msg = noise(3, 32);
  dilithium::SecretKey sk = dilithium::decode_secret_key(set, bench.keys.sk);
  for (Poly& t0 : sk.t0) t0.fill(0);
  const dilithium::Signed plain = dilithium::sign(set, dilithium::encode(set, sk), msg);
  const Poly c =
      dilithium::sample_in_ball(dilithium::decode_signature(set, plain.sig)->c_tilde, set.tau);

  // No challenge depends on t0, so it can be shaped to make the last coefficient of c t0 any size.
  for (const std::int64_t size : {set.gamma2 - 1, set.gamma2}) {
    CAPTURE(size);
    std::int64_t left = size;
    for (std::size_t i = 0; i < c.size(); ++i) {
      const std::int64_t sign = centred(c[i], dilithium::kQ);
      const std::int64_t share = sign == 0 ? 0 : std::min<std::int64_t>(left, 4095);
      sk.t0[0][c.size() - 1 - i] = sign * share;
      left -= share;
    }
    const Bytes key = dilithium::encode(set, sk);
    CHECK((dilithium::sign(set, key, msg).attempts == plain.attempts) == (size < set.gamma2));
    bench.check_sign(key, msg);
  }
}

}  // namespace
