// Runs a program for the provider. Threads take turns, and a fork waits for its turn too.
#pragma once

#include <string>
#include <string_view>

#include "runtime/runner.hpp"
#include "runtime/standard_sets.hpp"

namespace jali::openssl {

// As the user gave them. They are judged when a core is needed: a provider that failed to load, or
// to take a key, would leave the work to OpenSSL's software, and nobody would know.
struct Settings {
  std::string backend;
  std::string build;
  std::string device;
  std::string log;
};

// Not in the manifests: it finds the public key of an ML-DSA secret key, and checks the rest.
inline constexpr std::string_view kPublicKeyOperation = "public-key";

// The result is `ok` or `invalid`. Anything else is a Failure.
RunResult run_on_core(const Settings& settings, const StandardSet& set, std::string_view operation,
                      const Inputs& inputs);

}  // namespace jali::openssl
