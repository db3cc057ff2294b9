// One loading of the provider, and the tables of functions that it gives OpenSSL.
#pragma once

#include <openssl/core.h>
#include <openssl/core_dispatch.h>

#include <string>
#include <vector>

#include "openssl/core.hpp"
#include "openssl/failure.hpp"

namespace jali::openssl {

class Provider {
 public:
  Provider(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* services);
  Provider(const Provider&) = delete;
  Provider& operator=(const Provider&) = delete;

  // Does the work of a call from OpenSSL. An exception goes on the error queue, and the result is
  // then 0 or null.
  template <typename Work>
  auto guard(Work work) const noexcept -> decltype(work()) {
    try {
      return work();
    } catch (const Failure& failure) {
      raise(failure.reason(), "%s", failure.what());
    } catch (const std::exception& error) {
      raise(Reason::System, "%s", error.what());
    }
    return {};
  }

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const char* description() const { return description_.c_str(); }

  // Null for an operation that it does not offer.
  [[nodiscard]] const OSSL_ALGORITHM* algorithms(int operation) const;

 private:
  void raise(Reason reason, const char* format, ...) const;

  const OSSL_CORE_HANDLE* handle_;
  OSSL_FUNC_core_new_error_fn* new_error_;
  OSSL_FUNC_core_vset_error_fn* set_error_;
  Settings settings_;
  std::string description_;
  std::vector<std::string> names_;
  std::vector<OSSL_ALGORITHM> key_managers_;
  std::vector<OSSL_ALGORITHM> kems_;
  std::vector<OSSL_ALGORITHM> signatures_;
};

// OpenSSL calls each function with the `void*` that this provider gave it, as its own type.
template <typename Function>
OSSL_DISPATCH entry(int id, Function* function) noexcept {
  return {id, reinterpret_cast<void (*)()>(function)};
}

const OSSL_DISPATCH* key_functions(const StandardSet& set);
const OSSL_DISPATCH* kem_functions();
const OSSL_DISPATCH* signature_functions();
int tls_capabilities(const Provider* provider, const char* kind, OSSL_CALLBACK* callback,
                     void* argument);

}  // namespace jali::openssl
