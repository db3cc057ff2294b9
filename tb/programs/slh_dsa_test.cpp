// SLH-DSA against the reference. A standard signature takes millions of cycles, so most of these
// tests give the same sources smaller trees.
#include "reference/slh_dsa.hpp"

#include <fmt/core.h>

#include "reference/ml_dsa.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
namespace slh_dsa = reference::slh_dsa;
using reference::ml_dsa::pure_message;

namespace {

constexpr slh_dsa::Parameters kTinySet{.name = "", .n = 16, .h = 2, .d = 2, .a = 2, .k = 3};

Program slh_program(const slh_dsa::Parameters& set, std::string_view operation) {
  AssembleOptions options = firmware_options();
  options.constants = {
      {"N", set.n}, {"D", set.d}, {"HEIGHT", set.tree_height()}, {"A", set.a}, {"K", set.k}};
  return assemble(fmt::format(".include \"slh-dsa/{}.s\"\n", operation), "main.s", options);
}

TEST_CASE("slh-dsa: keys, signatures and verdicts are the reference's at each length of hash") {
  Runner runner(Backend::Model);
  for (const slh_dsa::Parameters& set :
       {slh_dsa::Parameters{"", 16, 12, 4, 9, 2}, {"", 24, 4, 2, 3, 5}, {"", 32, 3, 3, 4, 2}}) {
    CAPTURE(set.n);
    const Bytes seed = noise(1, 3 * set.n);
    const Bytes msg = noise(2, 300);
    const Bytes ctx = noise(3, 255);
    const Bytes rnd = noise(4, set.n);
    const auto [pk, sk] = slh_dsa::keygen(set, seed);
    const Bytes sig = slh_dsa::sign(set, sk, pure_message(msg, ctx), rnd);
    CHECK(slh_dsa::verify(set, pk, pure_message(msg, ctx), sig));
    expect_ok(runner.run(slh_program(set, "keygen"), {{"seed", seed}}), {{"pk", pk}, {"sk", sk}});
    expect_ok(runner.run(slh_program(set, "sign"),
                         {{"sk", sk}, {"msg", msg}, {"ctx", ctx}, {"rnd", rnd}}),
              {{"sig", sig}});
    expect_ok(runner.run(slh_program(set, "verify"),
                         {{"pk", pk}, {"msg", msg}, {"ctx", ctx}, {"sig", sig}}));
  }
}

TEST_CASE("slh-dsa: each form of message is signed and verified, at any length") {
  const auto [pk, sk] = slh_dsa::keygen(kTinySet, noise(1, 48));
  const Bytes ctx = noise(2, 7);
  const Bytes long_message = noise(3, 70'001);
  const auto hashed = reference::ml_dsa::pre_hash("SHA2-512", long_message).value();
  const std::vector<std::pair<Inputs, Bytes>> forms{
      {{{"msg", Bytes{}}}, pure_message({}, {})},
      {{{"msg", long_message}, {"ctx", ctx}}, pure_message(long_message, ctx)},
      {{{"digest", hashed.digest}, {"oid", hashed.oid}, {"ctx", ctx}},
       reference::ml_dsa::pre_hash_message(hashed, ctx)},
      {{{"mprime", ctx}}, ctx},
  };
  Runner runner(Backend::Model);
  for (const auto& [form, signed_bytes] : forms) {
    CAPTURE(signed_bytes.size());
    const Bytes sig = slh_dsa::sign(kTinySet, sk, signed_bytes);
    Inputs signing = form;
    signing["sk"] = sk;
    expect_ok(runner.run(slh_program(kTinySet, "sign"), signing), {{"sig", sig}});
    Inputs claim = form;
    claim.insert({{"pk", pk}, {"sig", sig}});
    expect_ok(runner.run(slh_program(kTinySet, "verify"), claim));
  }
}

TEST_CASE("slh-dsa: a change to any value of a signature, or to its length, is invalid") {
  const auto [pk, sk] = slh_dsa::keygen(kTinySet, noise(1, 48));
  const Bytes sig = slh_dsa::sign(kTinySet, sk, pure_message({}, {}));
  const Program program = slh_program(kTinySet, "verify");
  Runner runner(Backend::Model);
  const auto refuses = [&](const Bytes& key, const Bytes& msg, const Bytes& claimed) {
    CHECK_FALSE(slh_dsa::verify(kTinySet, key, pure_message(msg, {}), claimed));
    expect_invalid(runner.run(program, {{"pk", key}, {"msg", msg}, {"sig", claimed}}));
  };
  for (std::size_t value = 0; value < sig.size() / kTinySet.n; ++value) {
    CAPTURE(value);
    refuses(pk, {}, flipped(sig, (kTinySet.n * value) + (value % kTinySet.n)));
  }
  for (const std::size_t size :
       {std::size_t{0}, sig.size() - 1, sig.size() + 1, 100 * sig.size()}) {
    Bytes resized = sig;
    resized.resize(size);
    refuses(pk, {}, resized);
  }
  refuses(pk, {0}, sig);
  refuses(flipped(pk, 0), {}, sig);
  refuses(flipped(pk, 31), {}, sig);
}

TEST_CASE("slh-dsa: 128f signs and verifies within its cycles") {
  const slh_dsa::Parameters& set = *slh_dsa::find("slh-dsa-shake-128f");
  const auto [pk, sk] = slh_dsa::keygen(set, noise(1, 48));
  const Bytes msg = noise(2, 32);
  const Bytes sig = slh_dsa::sign(set, sk, pure_message(msg, {}));
  Runner runner(Backend::Model);
  CHECK(expect_ok(runner.run(builtin("slh-dsa-shake-128f-sign"), {{"sk", sk}, {"msg", msg}}),
                  {{"sig", sig}}) <= 3'900'000);
  CHECK(expect_ok(runner.run(builtin("slh-dsa-shake-128f-verify"),
                             {{"pk", pk}, {"msg", msg}, {"sig", sig}})) <= 250'000);
}

TEST_CASE("slh-dsa: a small signature is made and verified in lockstep on every build") {
  const auto [pk, sk] = slh_dsa::keygen(kTinySet, noise(1, 48));
  const Bytes msg = noise(2, 32);
  const Bytes sig = slh_dsa::sign(kTinySet, sk, pure_message(msg, {}));
  Runner runner(tested_lockstep());
  expect_ok(runner.run(slh_program(kTinySet, "sign"), {{"sk", sk}, {"msg", msg}}), {{"sig", sig}});
  expect_ok(runner.run(slh_program(kTinySet, "verify"), {{"pk", pk}, {"msg", msg}, {"sig", sig}}));
}

TEST_CASE("slh-dsa: 128f makes a key and verifies in lockstep on every build") {
  const slh_dsa::Parameters& set = *slh_dsa::find("slh-dsa-shake-128f");
  const Bytes seed = noise(1, 48);
  const auto [pk, sk] = slh_dsa::keygen(set, seed);
  const Bytes sig = slh_dsa::sign(set, sk, pure_message({}, {}));
  Runner runner(tested_lockstep());
  expect_ok(runner.run(builtin("slh-dsa-shake-128f-keygen"), {{"seed", seed}}),
            {{"pk", pk}, {"sk", sk}});
  expect_ok(runner.run(builtin("slh-dsa-shake-128f-verify"),
                       {{"pk", pk}, {"msg", Bytes{}}, {"sig", sig}}));
}

}  // namespace
