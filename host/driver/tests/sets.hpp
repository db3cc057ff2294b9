// The parameter sets, as the driver's tests call them.
#pragma once

#include "driver/tests/rig.hpp"
#include "reference/dilithium.hpp"

namespace jali::test {

namespace dilithium = reference::dilithium;

inline std::string dashed(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

// A rig whose engine has room for a whole key.
struct Wide : Rig {
  explicit Wide(Mode mode = {}) : Rig(mode) { dma.buffer_size = dma.max_transfer = 16384; }
};

struct SignatureSet {
  std::string name;
  std::size_t pk, sk, sig;
  decltype(&jali_dilithium2_keygen) keygen;
  const jali_image *sign, *verify, *sign_resident, *verify_resident;

  [[nodiscard]] const dilithium::Parameters& parameters() const { return *dilithium::find(name); }
};

#define SIGNATURE_SET(set, SET, PK, SK, SIG)                                  \
  SignatureSet {                                                              \
    dashed(#set), PK, SK, SIG, jali_##set##_keygen, &jali_##set##_sign_image, \
        &jali_##set##_verify_image, &jali_##set##_sign_resident_image,        \
        &jali_##set##_verify_resident_image                                   \
  }

inline reference::KeyPair make_keys(Rig& rig, const SignatureSet& set, std::uint8_t seed = 1) {
  reference::KeyPair keys{.pk = Bytes(set.pk), .sk = Bytes(set.sk)};
  REQUIRE(set.keygen(&rig.core, keys.pk.data(), keys.sk.data(), noise(seed, 32).data()) == JALI_OK);
  return keys;
}

#define LIST_SET(...) SIGNATURE_SET(__VA_ARGS__),

inline std::vector<SignatureSet> signature_sets() {
  return {JALI_DILITHIUM_SETS(LIST_SET) JALI_ML_DSA_SETS(LIST_SET)};
}

}  // namespace jali::test
