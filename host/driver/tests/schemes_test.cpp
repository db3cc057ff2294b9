// The built-in operations, against the reference.
#include "driver/tests/sets.hpp"
#include "reference/falcon.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ml_kem.hpp"
#include "reference/ntru.hpp"
#include "reference/ntru_kem.hpp"
#include "reference/ntru_pke.hpp"
#include "reference/saber.hpp"
#include "reference/slh_dsa.hpp"

namespace jali::test {
namespace {

namespace ml_dsa = reference::ml_dsa;

struct KemSet {
  std::string name;
  std::size_t pk, sk, ct, coins;
  decltype(&jali_saber_keygen) keygen;
  decltype(&jali_saber_encaps) encaps;
  decltype(&jali_saber_decaps) decaps;
};

#define KEM_SET(set, SET, PK, SK, CT, COINS) \
  {dashed(#set), PK, SK, CT, COINS, jali_##set##_keygen, jali_##set##_encaps, jali_##set##_decaps},

template <typename Parameters>
void check_kem(Rig& rig, const KemSet& set, const Parameters& parameters) {
  const Bytes coins = noise(1, set.coins);
  const Bytes m = noise(2, 32);
  Bytes pk(set.pk);
  Bytes sk(set.sk);
  Bytes ct(set.ct);
  Bytes ss(32);
  Bytes again(32);
  REQUIRE(set.keygen(&rig.core, pk.data(), sk.data(), coins.data()) == JALI_OK);
  CHECK(rig.is_clean());
  REQUIRE(set.encaps(&rig.core, ct.data(), ss.data(), pk.data(), m.data()) == JALI_OK);
  CHECK(rig.is_clean());
  REQUIRE(set.decaps(&rig.core, again.data(), ct.data(), sk.data()) == JALI_OK);
  CHECK(rig.is_clean());
  const auto keys = keygen(parameters, coins);
  const reference::Encapsulation sent = std::optional(encaps(parameters, keys.pk, m)).value();
  CHECK((pk == keys.pk && sk == keys.sk && ct == sent.ct && ss == sent.ss && again == ss));
}

TEST_CASE("each set of Saber and ML-KEM has its calls") {
  Wide rig(each_mode());
  for (const KemSet& set : std::vector<KemSet>{JALI_KEM_SETS(KEM_SET)}) {
    CAPTURE(set.name);
    if (const auto* saber = reference::saber::find(set.name)) {
      check_kem(rig, set, *saber);
    } else {
      check_kem(rig, set, *reference::ml_kem::find(set.name));
    }
  }
}

// The calls of one set, with `ctx` and `rnd` bound if it has them.
using Sign = std::function<jali_status(std::uint8_t* sig, const Bytes& m, const Bytes& sk)>;
using Verify = std::function<jali_status(const Bytes& sig, const Bytes& m, const Bytes& pk)>;

void check_signature(Rig& rig, const SignatureSet& set, const Sign& sign, const Verify& verify,
                     const std::function<Bytes(const Bytes&)>& format, const Bytes& rnd) {
  CAPTURE(set.name);
  const auto [pk, sk] = make_keys(rig, set);
  const auto expected = dilithium::keygen(set.parameters(), noise(1, 32));
  CHECK((pk == expected.pk && sk == expected.sk));
  const Bytes m = noise(2, 33);
  Bytes sig(set.sig);
  REQUIRE(sign(sig.data(), m, sk) == JALI_OK);
  CHECK(rig.is_clean());
  CHECK((sig == dilithium::sign(set.parameters(), sk, format(m), rnd).sig));
  CHECK(verify(sig, m, pk) == JALI_OK);
  CHECK(rig.peek(JALI_REG_STATE) == JALI_STATE_OK);  // no wipe
  CHECK(verify(sig, noise(2, 32), pk) == JALI_INVALID);
  sig.pop_back();
  CHECK(verify(sig, m, pk) == JALI_INVALID);
}

#define CHECK_DILITHIUM(set, ...)                                                         \
  check_signature(                                                                        \
      rig, SIGNATURE_SET(set, __VA_ARGS__),                                               \
      [&](std::uint8_t* sig, const Bytes& m, const Bytes& sk) {                           \
        return jali_##set##_sign(&rig.core, sig, m.data(), m.size(), sk.data());          \
      },                                                                                  \
      [&](const Bytes& sig, const Bytes& m, const Bytes& pk) {                            \
        return jali_##set##_verify(&rig.core, sig.data(), sig.size(), m.data(), m.size(), \
                                   pk.data());                                            \
      },                                                                                  \
      std::identity(), {});

#define CHECK_ML_DSA(set, ...)                                                               \
  check_signature(                                                                           \
      rig, SIGNATURE_SET(set, __VA_ARGS__),                                                  \
      [&](std::uint8_t* sig, const Bytes& m, const Bytes& sk) {                              \
        return jali_##set##_sign(&rig.core, sig, m.data(), m.size(), ctx.data(), ctx.size(), \
                                 sk.data(), rnd.data());                                     \
      },                                                                                     \
      [&](const Bytes& sig, const Bytes& m, const Bytes& pk) {                               \
        return jali_##set##_verify(&rig.core, sig.data(), sig.size(), m.data(), m.size(),    \
                                   ctx.data(), ctx.size(), pk.data());                       \
      },                                                                                     \
      [&](const Bytes& m) { return ml_dsa::pure_message(m, ctx); }, rnd);

TEST_CASE("each set of Dilithium and ML-DSA has its calls") {
  Wide rig(GENERATE(Mode{true, true}, Mode{false, false}));
  const Bytes ctx = noise(3, 255);
  const Bytes rnd = noise(4, 32);
  JALI_DILITHIUM_SETS(CHECK_DILITHIUM)
  JALI_ML_DSA_SETS(CHECK_ML_DSA)
}

TEST_CASE("ML-DSA takes a digest, M' or mu") {
  Rig rig;
  const SignatureSet set = signature_sets()[3];
  const auto keys = make_keys(rig, set);
  const Bytes ctx = noise(3, 5);
  const ml_dsa::PreHash hashed = ml_dsa::pre_hash("SHA2-256", noise(2, 9)).value();
  const Bytes mprime = ml_dsa::pre_hash_message(hashed, ctx);
  const Bytes mu = dilithium::message_representative(set.parameters(), keys.pk, mprime);
  const Bytes expected = dilithium::sign(set.parameters(), keys.sk, mprime).sig;
  Bytes sig(set.sig);
  for (const jali_message& message :
       {jali_message{source_of(hashed.digest), JALI_FORM_PREHASH, ctx.data(), ctx.size(),
                     hashed.oid.data(), hashed.oid.size()},
        jali_message{source_of(mprime), JALI_FORM_INTERNAL, nullptr, 0, nullptr, 0},
        jali_message{source_of(mu), JALI_FORM_MU, nullptr, 0, nullptr, 0}}) {
    CAPTURE(message.form);
    REQUIRE(jali_sign(&rig.core, set.sign, sig.data(), message, keys.sk.data(), nullptr) ==
            JALI_OK);
    CHECK((sig == expected));
    CHECK(jali_verify(&rig.core, set.verify, sig.data(), sig.size(), message, keys.pk.data()) ==
          JALI_OK);
    CHECK(jali_sign(&rig.core, &jali_dilithium2_sign_image, sig.data(), message, keys.sk.data(),
                    nullptr) == JALI_ERROR_ARGUMENT);
  }
}

// ML-DSA-44 with a key, for signing and verifying digests.
struct PreHasher : Wide {
  static jali_message message(const Bytes& oid, const Bytes& digest) {
    return {source_of(digest), JALI_FORM_PREHASH, nullptr, 0, oid.data(), oid.size()};
  }
  jali_status sign(const Bytes& oid, const Bytes& digest) {
    return jali_sign(&core, set.sign, sig.data(), message(oid, digest), keys.sk.data(), nullptr);
  }
  jali_status verify(const Bytes& oid, const Bytes& digest) {
    return jali_verify(&core, set.verify, sig.data(), sig.size(), message(oid, digest),
                       keys.pk.data());
  }

  // The input that signing, verifying and signing under a resident key all blame.
  std::string refusal(const Bytes& oid, const Bytes& digest) {
    accesses = 0;
    jali_key resident = jali_resident_key(set.sign_resident, keys.sk.data());
    CHECK(jali_sign_resident(&core, &resident, sig.data(), message(oid, digest), nullptr) ==
          JALI_ERROR_ARGUMENT);
    CHECK(sign(oid, digest) == JALI_ERROR_ARGUMENT);
    CHECK(verify(oid, digest) == JALI_ERROR_ARGUMENT);
    CHECK(accesses == 0);
    return core.report.port;
  }

  SignatureSet set{"ml-dsa-44",
                   JALI_ML_DSA_44_PK_BYTES,
                   JALI_ML_DSA_44_SK_BYTES,
                   JALI_ML_DSA_44_SIG_BYTES,
                   jali_ml_dsa_44_keygen,
                   &jali_ml_dsa_44_sign_image,
                   &jali_ml_dsa_44_verify_image,
                   &jali_ml_dsa_44_sign_resident_image,
                   &jali_ml_dsa_44_verify_resident_image};
  reference::KeyPair keys = make_keys(*this, set);
  Bytes sig = Bytes(set.sig);
};

TEST_CASE("a digest must have the size of the hash that its OID names") {
  PreHasher rig;
  for (const std::string hash :
       {"SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512", "SHA2-512/224", "SHA2-512/256", "SHA3-224",
        "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE-128", "SHAKE-256"}) {
    CAPTURE(hash);
    const auto [oid, digest] = ml_dsa::pre_hash(hash, {}).value();
    for (std::size_t size = 28; size <= 64; ++size) {
      if (size == digest.size()) continue;
      CHECK(rig.refusal(oid, Bytes(size)) == "digest");
      CHECK(
          std::string(rig.core.report.detail).ends_with(std::to_string(digest.size()) + " bytes"));
    }
    REQUIRE(rig.sign(oid, digest) == JALI_OK);
    CHECK(rig.verify(oid, digest) == JALI_OK);
  }
}

TEST_CASE("an OID must be whole DER, so that no byte can cross between it and the digest") {
  PreHasher rig;
  const Bytes sm3{0x06, 0x08, 0x2A, 0x81, 0x1C, 0xCF, 0x55, 0x01, 0x83, 0x11};  // not NIST's
  for (const Bytes& oid : {ml_dsa::pre_hash("SHA2-256", {}).value().oid, sm3}) {
    const Bytes digest = noise(1, 32);
    REQUIRE(rig.sign(oid, digest) == JALI_OK);
    CHECK(rig.verify(oid, digest) == JALI_OK);
    const Bytes both = reference::concat({oid, digest});
    for (std::size_t cut = 3; cut <= both.size() - 28; ++cut) {
      if (cut == oid.size()) continue;
      CAPTURE(cut);
      const std::uint8_t* middle = both.data() + cut;
      CHECK(rig.refusal({both.data(), middle}, {middle, both.data() + both.size()}) == "oid");
    }
    CHECK(rig.refusal({oid.begin() + 2, oid.end()}, digest) == "oid");
  }
  for (const Bytes& oid : {Bytes{0x04, 1, 0x2A}, {0x06, 2, 0x2A, 0x81}, {0x06, 3, 0x2A, 0x80, 1}}) {
    CHECK(rig.refusal(oid, Bytes(32)) == "oid");
  }
}

TEST_CASE("an OID from a function is read once, and checked all the same") {
  PreHasher rig;
  const ml_dsa::PreHash hashed = ml_dsa::pre_hash("SHA3-384", {}).value();
  REQUIRE(rig.sign(hashed.oid, hashed.digest) == JALI_OK);
  Bytes unread;
  const auto read = [](void* context, std::uint8_t* buffer, std::size_t size) {
    const Bytes bytes = std::exchange(*static_cast<Bytes*>(context), {});
    if (bytes.size() == size) std::ranges::copy(bytes, buffer);
    return bytes.size() == size;
  };
  const auto verify = [&](const Bytes& oid) {
    unread = oid;
    const std::array<jali_input, 4> inputs{{{"pk", source_of(rig.keys.pk)},
                                            {"sig", source_of(rig.sig)},
                                            {"digest", source_of(hashed.digest)},
                                            {"oid", {nullptr, hashed.oid.size(), read, &unread}}}};
    const jali_job job{inputs.data(), inputs.size(), nullptr, 0, 0};
    return jali_run(&rig.core, rig.set.verify, &job);
  };
  CHECK(verify(hashed.oid) == JALI_OK);
  CHECK(verify(ml_dsa::pre_hash("SHA3-512", {}).value().oid) == JALI_ERROR_ARGUMENT);
  CHECK(verify({}) == JALI_ERROR_READ);
}

TEST_CASE("a program with no context may mean what it likes by digest and oid") {
  Rig rig;
  const Bytes bytes(4);
  const std::array<jali_input, 2> inputs{{{"digest", source_of(bytes)}, {"oid", source_of(bytes)}}};
  const jali_job job{inputs.data(), inputs.size(), nullptr, 0, 0};
  CHECK(jali_run(&rig.core, Image(".input digest, 4\n.input oid, 4\nhalt ok").get(), &job) ==
        JALI_OK);
}

TEST_CASE("zeros may fill a Falcon signature to its padded size, and to no other") {
  namespace falcon = reference::falcon;
  Wide rig({.first_release = GENERATE(false, true)});
  for (const auto& set : falcon::kSets) {
    const auto call = set.log_n == 9 ? jali_falcon_512_verify : jali_falcon_1024_verify;
    const std::size_t padded = set.log_n == 9 ? 666 : 1280;
    // Each coefficient of 128 adds a bit, which leaves from many bytes for padding down to none.
    const std::size_t room = (8 * (padded - 41)) - (9 * set.n());
    for (const std::size_t spare_bits :
         {room - 1, std::size_t{9}, std::size_t{8}, std::size_t{0}}) {
      falcon::Polynomial s2(set.n());
      std::fill_n(s2.begin(), room - spare_bits, 128);
      s2.back() = 7;  // which makes each of these invertible
      const falcon::Instance made =
          falcon::solve(set, {}, noise(3, 40), falcon::Polynomial(set.n(), 5), s2).value();
      const auto expect = [&](bool valid, const Bytes& sig) {
        CAPTURE(set.name, spare_bits, sig.size());
        CHECK(call(&rig.core, sig.data(), sig.size(), nullptr, 0, made.pk.data()) ==
              (valid ? JALI_OK : JALI_INVALID));
        CHECK(falcon::verify(set, made.pk, {}, sig) == valid);
      };
      for (Bytes sig = made.sig; sig.size() < padded + 4; sig.push_back(0)) {
        expect(sig.size() == made.sig.size() || sig.size() == padded, sig);
      }
      for (std::size_t bit = 0; bit < spare_bits; bit += bit + 24 < spare_bits ? 7 : 1) {
        Bytes sig = made.sig;
        sig.resize(padded);
        sig[padded - 1 - (bit / 8)] |= 1U << bit % 8;
        expect(false, sig);
      }
    }
  }
}

TEST_CASE("Falcon's verdict comes from the core or else from the host's sum, also when deferred") {
  namespace falcon = reference::falcon;
  Mode mode = each_mode();
  mode.first_release = GENERATE(false, true);
  Rig rig(mode);
  CHECK(jali_can_run(&rig.core, &jali_falcon_512_verify_whole_image) != mode.first_release);
  for (const auto& set : falcon::kSets) {
    const auto call = set.log_n == 9 ? jali_falcon_512_verify : jali_falcon_1024_verify;
    CHECK(set.pk_bytes() ==
          (set.log_n == 9 ? +JALI_FALCON_512_PK_BYTES : +JALI_FALCON_1024_PK_BYTES));
    falcon::Polynomial s2(set.n());
    s2[0] = -300;
    const Bytes m = noise(2, 40);
    const auto made =
        falcon::solve(set, m, noise(3, 40), falcon::Polynomial(set.n(), 5), s2).value();
    const auto verify = [&](std::size_t sig_size, std::size_t m_size) {
      return call(&rig.core, made.sig.data(), sig_size, m.data(), m_size, made.pk.data());
    };
    CHECK(verify(made.sig.size(), 40) == JALI_OK);
    jali_defer(&rig.core);
    REQUIRE(verify(made.sig.size(), 39) == JALI_PENDING);
    CHECK(jali_finish(&rig.core) == JALI_INVALID);
    for (const std::size_t size : {0, 1, 40, 41, 42, 500}) {
      jali_defer(&rig.core);
      CHECK(verify(size, 40) == JALI_INVALID);
    }
    CHECK(verify(made.sig.size(), 40) == JALI_OK);
  }
}

TEST_CASE("NTRU multiplies, or says which coefficient is out of range") {
  namespace ntru = reference::ntru;
  Rig rig(each_mode());
  for (const std::size_t size : {+JALI_NTRU_443_POLY_BYTES, +JALI_NTRU_743_POLY_BYTES}) {
    const auto call = size == 2 * 443 ? jali_ntru_443_mul : jali_ntru_743_mul;
    const ntru::Polynomial a = ntru::decode(noise(1, size));
    ntru::Polynomial b = ntru::decode(noise(2, size));
    for (std::int64_t& coefficient : b) coefficient = (coefficient % 3) - 1;
    Bytes c(size);
    REQUIRE(call(&rig.core, c.data(), ntru::encode(a).data(), ntru::encode(b).data()) == JALI_OK);
    CHECK((c == ntru::encode(ntru::multiply(a, b))));
    b[7] = 2;
    CHECK(call(&rig.core, c.data(), ntru::encode(a).data(), ntru::encode(b).data()) ==
          JALI_ERROR_ARGUMENT);
    CHECK(std::string(rig.core.report.port) == "b");
    CHECK(rig.core.report.offset == 14);
    CHECK(rig.is_clean());
  }
}

TEST_CASE("NTRU's key exchange has its calls") {
  const auto& set = *reference::ntru_kem::find("ntruhrss701");
  const Bytes coins = noise(1, JALI_NTRUHRSS701_ENCAPS_COINS_BYTES);
  const auto [pk, sk] = keygen(set, noise(2, coins.size() + 32));
  Bytes ct(JALI_NTRUHRSS701_CT_BYTES);
  Bytes ss(32);
  Bytes again(32);
  Rig rig;
  REQUIRE(jali_ntruhrss701_encaps(&rig.core, ct.data(), ss.data(), pk.data(), coins.data()) ==
          JALI_OK);
  REQUIRE(jali_ntruhrss701_decaps(&rig.core, again.data(), ct.data(), sk.data()) == JALI_OK);
  CHECK(rig.is_clean());
  CHECK((ss == encaps(set, pk, coins).ss && again == ss));
}

TEST_CASE("NTRUEncrypt is never deferred, gives out only a good message, and always wipes") {
  const auto [pk, sk] = keygen(*reference::ntru_pke::find("ntru-pke-743"), {});
  const Bytes m = noise(1, JALI_NTRU_PKE_743_LONGEST_MSG_BYTES);
  const Bytes salt(JALI_NTRU_PKE_743_SALT_BYTES, 1);
  Bytes ct(JALI_NTRU_PKE_743_CT_BYTES);
  Bytes got(m.size());
  std::size_t size = 0;
  Rig rig(each_mode());
  const auto encrypt = [&](const std::uint8_t* from, std::size_t length) {
    return jali_ntru_pke_743_encrypt(&rig.core, ct.data(), from, length, pk.data(), salt.data());
  };
  const auto decrypt = [&] {
    const jali_status status =
        jali_ntru_pke_743_decrypt(&rig.core, got.data(), &size, ct.data(), sk.data());
    CHECK(rig.is_clean());
    return status;
  };
  CHECK(encrypt(m.data(), m.size() + 1) == JALI_ERROR_ARGUMENT);
  CHECK(encrypt(nullptr, 1) == JALI_ERROR_ARGUMENT);
  jali_defer(&rig.core);
  REQUIRE(encrypt(m.data(), m.size()) == JALI_OK);
  CHECK(rig.is_clean());

  ct[5] ^= 1;
  CHECK(decrypt() == JALI_INVALID);
  ct[5] ^= 1;
  rig.core.settings.run_timeout = 100;
  CHECK(decrypt() == JALI_ERROR_TIMEOUT);
  CHECK((is_zero(got) && size == 0));
  rig.core.settings.run_timeout = kTimeout;
  CHECK(decrypt() == JALI_OK);
  CHECK((got == m && size == m.size()));
}

TEST_CASE(
    "SLH-DSA's signature is all zeros after a run that has sent a part of it and then fails") {
  const auto [pk, sk] = keygen(*reference::slh_dsa::find("slh-dsa-shake-128f"), noise(1, 48));
  Bytes sig(JALI_SLH_DSA_SHAKE_128F_SIG_BYTES);
  Rig rig(each_mode());
  bool was_sent = false;
  rig.on_read = [&](std::uint32_t, std::uint32_t&) { was_sent |= !is_zero(sig); };
  SECTION("by a time-out") {
    rig.core.settings.run_timeout = 30'000;
    CHECK(jali_slh_dsa_shake_128f_sign(&rig.core, sig.data(), nullptr, 0, nullptr, 0, sk.data(),
                                       nullptr) == JALI_ERROR_TIMEOUT);
  }
  SECTION("by a trap") {
    const jali_image& whole = jali_slh_dsa_shake_128f_sign_image;
    Program broken = read_image({whole.bytes, whole.size});
    const auto sends = [](const isa::Word& word) {
      return isa::decode(word)->opcode == isa::Opcode::Send;
    };
    *std::next(std::ranges::find_if(broken.code, sends)) = {};
    const Bytes bytes = write_image(broken);
    const jali_image image{bytes.data(), bytes.size()};
    CHECK(jali_sign(&rig.core, &image, sig.data(), jali_pure(nullptr, 0, nullptr, 0), sk.data(),
                    nullptr) == JALI_ERROR_FAULT);
  }
  CHECK(was_sent);
  CHECK(is_zero(sig));
  CHECK(rig.is_clean());
}

}  // namespace
}  // namespace jali::test
