// Falcon's verification, on cases made by choosing (s1, s2) and solving for the key.
#include "reference/falcon.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "runtime/hex.hpp"
#include "runtime/host_share.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
namespace falcon = reference::falcon;

namespace {

using falcon::Polynomial;
using Shape = std::function<void(Polynomial& s1, Polynomial& s2)>;

class Verifier {
 public:
  explicit Verifier(const falcon::Parameters& set, Runner runner = Runner(Backend::Cosim))
      : set_(set), runner_(std::move(runner)) {}

  // Random coefficients below 128 in magnitude, so nine bits each, and then what `shape` does.
  falcon::Instance make(const Bytes& message, const Shape& shape = {}) {
    while (true) {
      Polynomial s1 = draw();
      Polynomial s2 = draw();
      if (shape) shape(s1, s2);
      const Bytes nonce = noise(++seed_, falcon::kNonceBytes);
      if (auto instance = falcon::solve(set_, message, nonce, s1, s2)) return *instance;
    }
  }

  void expect(bool valid, const falcon::Instance& instance, const Bytes& message) {
    CHECK(falcon::verify(set_, instance.pk, message, instance.sig) == valid);
    const Inputs inputs{{"pk", instance.pk}, {"msg", message}, {"sig", instance.sig}};
    const Program& whole = builtin(std::string(set_.name) + "-verify");
    const RunResult result = runner_.run(whole, inputs);
    expect_verdict(result, valid);
    const RunResult with_host = runner_.run(form_for(whole, 0), inputs);
    expect_verdict(with_host, valid);
    CHECK(result.message == with_host.message);
  }

 private:
  Polynomial draw() { return small_numbers(++seed_, set_.n(), 127); }

  falcon::Parameters set_;
  std::uint64_t seed_ = 0;
  Runner runner_;
};

// Spends what the norm lacks of `target` on s1, largest squares first.
Shape with_norm(std::int64_t target) {
  return [=](Polynomial& s1, const Polynomial& s2) {
    std::int64_t left = target;
    for (const std::int64_t coefficient : s2) left -= coefficient * coefficient;
    std::int64_t sign = 1;
    for (std::int64_t& coefficient : s1) {
      coefficient = (sign = -sign) * std::min<std::int64_t>(
                                         falcon::kQ / 2, std::lround(std::floor(std::sqrt(left))));
      left -= coefficient * coefficient;
    }
    REQUIRE(left == 0);
  };
}

TEST_CASE("falcon: messages of any length verify, and other messages do not") {
  for (const auto& set : falcon::kSets) {
    Verifier verifier(set);
    for (const std::size_t length : {0, 1, 95, 96, 97, 5000}) {
      CAPTURE(set.name, length);
      const Bytes message = noise(0, length);
      const falcon::Instance instance = verifier.make(message);
      verifier.expect(true, instance, message);
      verifier.expect(false, instance, noise(0, length + 1));
    }
  }
}

TEST_CASE("falcon: the bound is inclusive, and the norm does not overflow") {
  for (const auto& set : falcon::kSets) {
    Verifier verifier(set);
    for (const std::int64_t norm : {set.bound, set.bound + 1, (std::int64_t{1} << 32) + 1000}) {
      CAPTURE(set.name, norm);
      verifier.expect(norm == set.bound, verifier.make({}, with_norm(norm)), {});
    }
    for (const std::int64_t large : {128, -2047, 2047, 2048, -2048}) {
      CAPTURE(set.name, large);
      const auto shape = [&](Polynomial&, Polynomial& s2) { s2[3] = s2.back() = large; };
      verifier.expect(std::abs(large) < 2048, verifier.make({}, shape), {});
    }
  }
}

TEST_CASE("falcon: the norm is exact near the bound, however it is spread") {
  for (const auto& set : falcon::kSets) {
    Verifier verifier(set, Runner(Backend::Model));
    // Each of these has the largest of one sum, or of the ratio between two.
    for (const std::int64_t each : {-6144, 6144, -64, 63, 64, 191, 192}) {
      CAPTURE(set.name, each);
      const auto shape = [&](Polynomial& s1, Polynomial&) { std::ranges::fill(s1, each); };
      verifier.expect(std::abs(each) < 1000, verifier.make({}, shape), {});
    }
    for (std::int64_t excess = -260; excess <= 260; excess += 65) {
      CAPTURE(set.name, excess);
      verifier.expect(excess <= 0, verifier.make({}, with_norm(set.bound + excess)), {});
    }
  }
}

TEST_CASE("falcon: the core does all that it can, in lockstep on every build") {
  const falcon::Parameters& set = falcon::kSets[0];
  const falcon::Instance made = Verifier(set).make({});
  const Program& whole = builtin("falcon-512-verify");
  const Inputs inputs{{"pk", made.pk}, {"msg", Bytes{}}, {"sig", made.sig}};
  Runner runner(tested_lockstep());
  const bool is_whole =
      expect_ok(runner.run(whole, inputs)) > expect_ok(runner.run(form_for(whole, 0), inputs));
  CHECK(is_whole == ((whole.features & ~tested_build().features) == 0));
}

TEST_CASE("falcon: a malformed signature or key is invalid") {
  using Damage = std::function<void(falcon::Instance&)>;
  const std::map<std::string, Damage> damages{
      {"minus zero", [](auto& it) { it.sig[1 + falcon::kNonceBytes] |= 0x80; }},
      {"a stray bit", [](auto& it) { it.sig.back() |= 1; }},
      {"a byte too many", [](auto& it) { it.sig.push_back(0); }},
      {"a byte too few", [](auto& it) { it.sig.pop_back(); }},
      {"no signature", [](auto& it) { it.sig.clear(); }},
      {"a very long signature", [](auto& it) { it.sig.resize(100'000); }},
      {"an endless run", [](auto& it) { std::fill(it.sig.end() - 20, it.sig.end(), 0); }},
      {"the other degree", [](auto& it) { it.sig[0] ^= 3; }},
      {"the header of an attached signature", [](auto& it) { it.sig[0] ^= 0x10; }},
      {"another nonce", [](auto& it) { it.sig[falcon::kNonceBytes] ^= 1; }},
      {"the key's header", [](auto& it) { it.pk[0] ^= 3; }},
      {"a key's coefficient of 16383",
       [](auto& it) { std::fill(it.pk.end() - 2, it.pk.end(), 0xFF); }},
  };
  for (const auto& set : falcon::kSets) {
    Verifier verifier(set);
    // One tenth bit leaves seven to spare in the last byte.
    const falcon::Instance good = verifier.make({}, [](Polynomial&, Polynomial& s2) {
      s2[0] = 0;
      s2[1] = 200;
    });
    verifier.expect(true, good, {});
    for (const auto& [what, damage] : damages) {
      CAPTURE(set.name, what);
      falcon::Instance bad = good;
      damage(bad);
      verifier.expect(false, bad, {});
    }
  }
}

TEST_CASE("falcon: a known-answer file is recognised, and its signed messages taken apart") {
  for (const auto& set : falcon::kSets) {
    const Bytes message = noise(0, 33);
    const auto [pk, sig] = Verifier(set).make(message);
    const std::size_t tail = sig.size() - falcon::kNonceBytes;
    Bytes sm = reference::concat(
        {Bytes{static_cast<std::uint8_t>(tail >> 8), static_cast<std::uint8_t>(tail)},
         std::span(sig).subspan(1, falcon::kNonceBytes), message,
         Bytes{static_cast<std::uint8_t>(0x20 + set.log_n)},
         std::span(sig).subspan(1 + falcon::kNonceBytes)});
    const auto file = [&, &key = pk] {
      return fmt::format(
          "count = 0\nseed = 00\nmlen = 33\nmsg = {}\npk = {}\nsk = 00\nsmlen = {}\nsm = {}\n",
          to_hex(message), to_hex(key), sm.size(), to_hex(sm));
    };
    expect_all_pass(file(), 1);
    Runner runner(Backend::Model);
    sm[2] ^= 1;
    CHECK(run_known_answers(file(), "file", runner).failed == 1);
    sm[1] ^= 1;
    CHECK_THROWS_AS(run_known_answers(file(), "file", runner), UsageError);
  }
}

TEST_CASE("falcon: a key's coefficient of q is not taken for 0") {
  Runner runner(Backend::Cosim);
  for (const auto& set : falcon::kSets) {
    Program core = form_for(builtin(std::string(set.name) + "-verify"), 0);
    core.host_share = nullptr;
    const auto status = [&](unsigned last) {
      Bytes pk(set.pk_bytes());
      pk.front() = set.log_n;
      pk.end()[-2] = last >> 8;
      pk.back() = last & 0xFFU;
      const Inputs inputs{
          {"pk", pk}, {"nonce", Bytes(40)}, {"msg", Bytes{}}, {"s2", Bytes(2 * set.n())}};
      return runner.run(core, inputs).status;
    };
    CHECK(status(falcon::kQ - 1) == Status::Ok);
    CHECK(status(falcon::kQ) == Status::Invalid);
  }
}

}  // namespace
