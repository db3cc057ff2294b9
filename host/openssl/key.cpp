#include "openssl/key.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include "runtime/entropy.hpp"

namespace jali::openssl {
namespace {

using Family = StandardSet::Family;

// FIPS 203, section 7.2. The core checks it too, but TLS must know when it takes the key.
bool is_reduced(const Bytes& ml_kem_pk) {
  constexpr unsigned kQ = 3329;
  constexpr std::size_t kRhoBytes = 32;
  for (std::size_t at = 0; at + kRhoBytes < ml_kem_pk.size(); at += 3) {
    const unsigned pair = ml_kem_pk[at] | ml_kem_pk[at + 1] << 8U | ml_kem_pk[at + 2] << 16U;
    if ((pair & 0xFFFU) >= kQ || pair >> 12U >= kQ) return false;
  }
  return true;
}

// ML-KEM's and SLH-DSA's secret keys hold their public keys.
Bytes public_key_within(const StandardSet& set, const Bytes& sk) {
  constexpr std::ptrdiff_t kHashAndZ = 64;
  const auto end = sk.end() - (set.family == Family::MlKem ? kHashAndZ : 0);
  return {end - set.key_size("pk"), end};
}

void require_same(const Bytes& given, const Bytes& found, const char* complaint) {
  if (given.empty() || CRYPTO_memcmp(given.data(), found.data(), found.size()) == 0) return;
  throw Failure(Reason::BadKey, complaint);
}

constexpr const char* kNoPair = "the public and the secret key are no pair";

}  // namespace

void Key::generate(const Bytes& from_seed) {
  auto outputs = run("keygen", {{std::string(set->seed().name), from_seed}});
  pk = std::move(outputs.at("pk"));
  sk = std::move(outputs.at("sk"));
  if (set->keeps_seed()) seed = from_seed;
}

void Key::take(const Bytes& new_pk, Bytes new_sk, Bytes new_seed) {
  const auto require_size = [&](const Bytes& part, const char* what, std::size_t size) {
    if (part.empty() || part.size() == size) return;
    throw Failure(Reason::BadKey,
                  fmt::format("{}'s {} has {} bytes, not {}", set->title, what, size, part.size()));
  };
  if (!pk.empty()) throw Failure(Reason::BadArgument, "a key cannot be changed");
  require_size(new_pk, "public key", set->key_size("pk"));
  require_size(new_sk, "secret key", set->key_size("sk"));
  require_size(new_seed, "seed", set->seed().size);

  Key key{provider, set, new_pk, std::move(new_sk), std::move(new_seed)};
  if (key.sk.empty()) {
    if (!key.seed.empty()) key.generate(key.seed);
  } else if (set->family != Family::MlDsa) {
    key.pk = public_key_within(*set, key.sk);
  } else if (key.pk.empty()) {
    key.pk = run(kPublicKeyOperation, {{"sk", key.sk}}).at("pk");
  }
  key.require(key.pk);
  require_same(new_pk, key.pk, kNoPair);
  if (set->family == Family::MlKem && !is_reduced(key.pk)) {
    throw Failure(Reason::BadKey, "a coefficient of the public key is not below the modulus");
  }
  *this = std::move(key);
}

void Key::check_secret() const {
  require(sk);
  if (!seed.empty() || !set->keeps_seed()) {
    Key again{provider, set};
    again.generate(set->keeps_seed() ? seed : Bytes(sk.begin(), sk.begin() + set->seed().size));
    require_same(sk, again.sk, "the seed and the expanded key disagree");
    require_same(pk, again.pk, kNoPair);
  } else if (set->family == Family::MlDsa) {
    require_same(pk, run(kPublicKeyOperation, {{"sk", sk}}).at("pk"), kNoPair);
  } else {
    const Bytes coins = random_bytes(set->operation("encaps").port("coins")->size);
    const auto sent = run("encaps", {{"pk", pk}, {"coins", coins}});
    require_same(sent.at("ss"), run("decaps", {{"sk", sk}, {"ct", sent.at("ct")}}).at("ss"),
                 kNoPair);
  }
}

void Key::require(const Bytes& part) const {
  if (!part.empty()) return;
  throw Failure(Reason::BadKey, &part == &sk ? "there is no secret key" : "there is no key");
}

std::map<std::string, Bytes> Key::run(std::string_view operation, const Inputs& inputs) const {
  RunResult result = run_on_core(provider->settings(), *set, operation, inputs);
  if (result.status == Status::Ok) return std::move(result.outputs);
  throw Failure(Reason::BadKey, fmt::format("the key fails {}'s checks", set->title));
}

void require_room(std::size_t room, std::size_t size, const char* what) {
  if (room >= size) return;
  throw Failure(Reason::BadArgument,
                fmt::format("the {} has {} bytes, and its buffer only {}", what, size, room));
}

}  // namespace jali::openssl
