// What an observer of every cycle and address can learn of a secret.
#include <map>
#include <set>

#include "model/model.hpp"
#include "reference/ntru_kem.hpp"
#include "runtime/manifest.hpp"
#include "sim/rtl_device.hpp"
#include "tb/core/test_support.hpp"

namespace jali::test {
namespace {

// Digests when each thing happened in a run, and where. Values are left out, and so is the fail
// flag.
class Onlooker final : public Device {
 public:
  explicit Onlooker(Backend backend)
      : core_(backend == Backend::Rtl ? make_rtl_with_probe(lines_, tested_build())
                                      : make_model(nullptr, tested_build())) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    const PortOutputs outputs = core_->tick(inputs, &trace_);
    if (!trace_.cycle) return outputs;
    if (trace_.cycle == 0) {
      digest = 0;
      path.clear();
      digest_at_issue.clear();
    }
    for (const std::uint16_t line : lines_) digest = mix(digest + line);
    std::uint64_t sum = 0;  // a sum, as events come in no particular order
    for (const Event& event : trace_.events) {
      if (event.kind == Event::Kind::FlagWrite) continue;
      if (event.kind == Event::Kind::Issue) digest_at_issue.try_emplace(event.pc, digest);
      if (event.kind == Event::Kind::Retire && event.unit == Unit::Control)
        path.push_back(event.pc);
      sum += mix(std::uint64_t{event.pc} << 40 | std::uint64_t{event.address} << 24 |
                 event.strobe << 16 | static_cast<unsigned>(event.kind) << 8 |
                 static_cast<unsigned>(event.unit));
    }
    digest = mix(digest + sum + 1);
    return outputs;
  }

  std::uint64_t digest = 0;
  std::vector<std::uint16_t> path;                         // of the control instructions
  std::map<std::uint16_t, std::uint64_t> digest_at_issue;  // the first of each instruction

 private:
  static std::uint64_t mix(std::uint64_t x) {
    x *= 0x9E3779B97F4A7C15;
    return (x ^ x >> 29) * 0x9E3779B97F4A7C15;
  }

  AddressLines lines_{};
  std::unique_ptr<Device> core_;
  CycleTrace trace_;
};

class Watched {
 public:
  explicit Watched(Backend backend) : Watched(std::make_unique<Onlooker>(backend)) {}

  std::map<std::string, Bytes> run(const Program& program, const Inputs& inputs) {
    RunResult result = runner_.run(program, inputs, {.max_cycles = 2'000'000});
    REQUIRE(result.status == Status::Ok);
    return std::move(result.outputs);
  }

  const Onlooker& seen;

 private:
  explicit Watched(std::unique_ptr<Onlooker> onlooker)
      : seen(*onlooker), runner_(std::unique_ptr<Device>(std::move(onlooker))) {}

  Runner runner_;
};

Bytes spliced(Bytes into, const Bytes& from, std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) into[i] = from[i];
  return into;
}

void check_key_exchange(const std::string& set, unsigned secrets, Backend backend) {
  CAPTURE(set);
  Dice dice(1);
  Runner model(Backend::Model);
  const auto keygen = [&] {
    const Bytes coins = dice.bytes(set.starts_with("ml-kem") ? 64 : 96);
    return model.run(builtin(set + "-keygen"), {{"coins", coins}}).outputs;
  };
  const auto keys = keygen();
  const Bytes& sk = keys.at("sk");
  const std::size_t s_bytes = sk.size() - keys.at("pk").size() - 64;

  Watched core(backend);
  std::vector<std::map<std::string, Bytes>> sent;
  std::set<std::uint64_t> traces;
  for (unsigned i = 0; i < secrets; ++i) {
    sent.push_back(
        core.run(builtin(set + "-encaps"), {{"pk", keys.at("pk")}, {"coins", dice.bytes(32)}}));
    traces.insert(core.seen.digest);
  }
  CHECK(traces.size() == 1);

  // By turns: a good ciphertext, a tampered one, and another s and z beside the same public key.
  traces.clear();
  for (unsigned i = 0; i < secrets; ++i) {
    Bytes ct = sent[i].at("ct");
    Bytes key = sk;
    if (i % 3 == 1) ct[dice.below(ct.size())] ^= 1U << i % 8;
    if (i % 3 == 2) key = spliced(keygen().at("sk"), sk, s_bytes, sk.size() - 32);
    const auto received = core.run(builtin(set + "-decaps"), {{"sk", key}, {"ct", ct}});
    REQUIRE((received.at("ss") == sent[i].at("ss")) == (i % 3 == 0));
    traces.insert(core.seen.digest);
  }
  CHECK(traces.size() == 1);
}

TEST_CASE("Saber has one trace for 1,000 secrets", "[model]") {
  check_key_exchange("saber", 1000, Backend::Model);
}

TEST_CASE("ML-KEM has one trace for 1,000 secrets", "[model]") {
  check_key_exchange("ml-kem-768", 1000, Backend::Model);
}

TEST_CASE("every key exchange has one trace on the RTL, its read addresses included") {
  for (const char* scheme : {"Saber", "ML-KEM"}) {
    for (const std::string& set : sets_of(scheme)) check_key_exchange(set, 6, Backend::Rtl);
  }
}

// By turns: a good ciphertext, a tampered one, and bytes that are no key.
void check_ntru(const reference::ntru_kem::Parameters& set, unsigned secrets, Backend backend) {
  const std::string name(set.name);
  CAPTURE(name);
  Dice dice(1);
  Watched core(backend);
  std::set<std::uint64_t> encapsulations;
  std::set<std::uint64_t> decapsulations;
  for (unsigned i = 0; i < secrets; ++i) {
    auto [pk, sk] = keygen(set, dice.bytes(set.coins_bytes() + 32));
    auto sent =
        core.run(builtin(name + "-encaps"), {{"pk", pk}, {"coins", dice.bytes(set.coins_bytes())}});
    encapsulations.insert(core.seen.digest);
    if (i % 3 == 1) sent["ct"][dice.below(pk.size())] ^= 1U;
    if (i % 3 == 2) sk = dice.bytes(sk.size());
    const auto received = core.run(builtin(name + "-decaps"), {{"sk", sk}, {"ct", sent["ct"]}});
    REQUIRE((received.at("ss") == sent["ss"]) == (i % 3 == 0));
    decapsulations.insert(core.seen.digest);
  }
  CHECK(encapsulations.size() == 1);
  CHECK(decapsulations.size() == 1);
}

TEST_CASE("NTRU has one trace for all keys, on the model and on the RTL") {
  for (const auto& set : reference::ntru_kem::kSets) check_ntru(set, 3, Backend::Model);
  check_ntru(*reference::ntru_kem::find("ntruhrss701"), 3, Backend::Rtl);
}

std::uint16_t first_pc(const Program& program, isa::Opcode opcode) {
  const auto is_it = [&](const isa::Word& word) { return isa::decode(word)->opcode == opcode; };
  return std::ranges::find_if(program.code, is_it) - program.code.begin();
}

// Each attempt's mask and challenge follow from rho, K, tr and the message. So with those fixed,
// the path says all that may be seen, until the hints.
TEST_CASE("a signing trace shows no more of s1, s2, t0 and K than the path, challenges and hints") {
  Dice dice(2);
  Runner model(Backend::Model);
  const auto new_key = [&] {
    return model.run(builtin("ml-dsa-44-keygen"), {{"seed", dice.bytes(32)}}).outputs.at("sk");
  };
  constexpr std::size_t kRhoEnd = 32;
  constexpr std::size_t kKeyEnd = 64;
  constexpr std::size_t kTrEnd = 128;
  const Program& sign = builtin("ml-dsa-44-sign");
  const Bytes sk = new_key();
  Watched core(Backend::Rtl);
  Bytes message;
  const auto seen_before = [&](isa::Opcode opcode, const Bytes& key) {
    core.run(sign, {{"sk", key}, {"msg", message}});
    return core.seen.digest_at_issue.at(first_pc(sign, opcode));
  };

  std::map<std::pair<Bytes, std::vector<std::uint16_t>>, std::uint64_t> by_path;
  constexpr unsigned kKeys = 24;
  constexpr unsigned kMessages = 4;
  for (unsigned i = 0; i < kKeys; ++i) {
    message = Bytes(i % kMessages);
    const std::uint64_t trace =
        seen_before(isa::Opcode::PackHints, spliced(new_key(), sk, 0, kTrEnd));
    CHECK(by_path.try_emplace({message, core.seen.path}, trace).first->second == trace);
  }
  CHECK(by_path.size() > kMessages);       // so that some keys took other paths
  CHECK(by_path.size() <= kKeys * 2 / 3);  // so that some keys were compared

  const std::uint64_t until_challenge = seen_before(isa::Opcode::SampleBall, sk);
  for (unsigned i = 0; i < 3; ++i) {
    const Bytes key = spliced(spliced(new_key(), sk, 0, kRhoEnd), sk, kKeyEnd, kTrEnd);
    CHECK(seen_before(isa::Opcode::SampleBall, key) == until_challenge);
  }
}

TEST_CASE("a secret address shows in the trace, even if it is only read") {
  const Program leaky =
      assemble(".input key, 1\nload r1, key\nload r1, 64 + r1\nhalt ok", "leak.s");
  Watched core(Backend::Rtl);
  std::set<std::uint64_t> traces;
  for (const std::uint8_t key : {0, 8}) {
    core.run(leaky, {{"key", Bytes{key}}});
    traces.insert(core.seen.digest);
  }
  CHECK(traces.size() == 2);
}

}  // namespace
}  // namespace jali::test
