// Writes known-answer files as NIST's generator does, so that none has to be kept.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "kat/drbg.hpp"
#include "reference/keys.hpp"

namespace jali::kat {

inline constexpr std::size_t kPublishedCases = 100;

struct SaberScheme {
  std::string_view title;
  std::function<reference::KeyPair(ByteView coins)> keygen;
  std::function<reference::Encapsulation(ByteView pk, ByteView coins)> encaps;
};

struct DilithiumScheme {
  std::string_view title;
  std::function<reference::KeyPair(ByteView seed)> keygen;
  std::function<Bytes(ByteView sk, ByteView message)> sign;
};

std::string write_rsp(const SaberScheme& scheme, std::size_t cases = kPublishedCases);
std::string write_rsp(const DilithiumScheme& scheme, std::size_t cases = kPublishedCases);

// The file of a set such as "dilithium3", by the reference. An unknown set throws UsageError.
std::string reference_rsp(std::string_view set, std::size_t cases = kPublishedCases);

}  // namespace jali::kat
