// The parameter sets that have a name and an OID in NIST's standards.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/manifest.hpp"

namespace jali {

struct StandardSet {
  enum class Family : std::uint8_t { MlKem, MlDsa, SlhDsa };

  std::string_view name;  // the manifest's
  const char* title;
  const char* oid;
  Family family;
  int category;  // of security, from 1 to 5

  [[nodiscard]] const Manifest& operation(std::string_view operation_name) const {
    return *find_manifest(std::string(name).append("-").append(operation_name));
  }

  // The one input of key generation.
  [[nodiscard]] const PortManifest& seed() const { return operation("keygen").inputs.front(); }
  [[nodiscard]] std::uint32_t key_size(std::string_view pk_or_sk) const {
    return operation("keygen").port(pk_or_sk)->size;
  }

  // SLH-DSA's secret key starts with its seed, which so has no place of its own.
  [[nodiscard]] bool keeps_seed() const { return family != Family::SlhDsa; }
};

inline constexpr auto kStandardSets = [] {
  using enum StandardSet::Family;
  return std::to_array<StandardSet>({
      {"ml-kem-512", "ML-KEM-512", "2.16.840.1.101.3.4.4.1", MlKem, 1},
      {"ml-kem-768", "ML-KEM-768", "2.16.840.1.101.3.4.4.2", MlKem, 3},
      {"ml-kem-1024", "ML-KEM-1024", "2.16.840.1.101.3.4.4.3", MlKem, 5},
      {"ml-dsa-44", "ML-DSA-44", "2.16.840.1.101.3.4.3.17", MlDsa, 2},
      {"ml-dsa-65", "ML-DSA-65", "2.16.840.1.101.3.4.3.18", MlDsa, 3},
      {"ml-dsa-87", "ML-DSA-87", "2.16.840.1.101.3.4.3.19", MlDsa, 5},
      {"slh-dsa-shake-128s", "SLH-DSA-SHAKE-128s", "2.16.840.1.101.3.4.3.26", SlhDsa, 1},
      {"slh-dsa-shake-128f", "SLH-DSA-SHAKE-128f", "2.16.840.1.101.3.4.3.27", SlhDsa, 1},
      {"slh-dsa-shake-192s", "SLH-DSA-SHAKE-192s", "2.16.840.1.101.3.4.3.28", SlhDsa, 3},
      {"slh-dsa-shake-192f", "SLH-DSA-SHAKE-192f", "2.16.840.1.101.3.4.3.29", SlhDsa, 3},
      {"slh-dsa-shake-256s", "SLH-DSA-SHAKE-256s", "2.16.840.1.101.3.4.3.30", SlhDsa, 5},
      {"slh-dsa-shake-256f", "SLH-DSA-SHAKE-256f", "2.16.840.1.101.3.4.3.31", SlhDsa, 5},
  });
}();

// Null if the set has no standard.
constexpr const StandardSet* find_standard_set(std::string_view name) {
  for (const StandardSet& set : kStandardSets) {
    if (set.name == name) return &set;
  }
  return nullptr;
}

}  // namespace jali
