// libssl offers a group or a signature only if the provider that holds its keys declares it. The
// hybrid groups stay the default provider's, which fetches their ML-KEM half like any other user.
#include <openssl/prov_ssl.h>

#include <array>
#include <string_view>

#include "openssl/key.hpp"

namespace jali::openssl {
namespace {

// From IANA's registries of supported groups and of signature schemes.
struct TlsName {
  std::string_view set;
  const char* name;
  unsigned code;
};

constexpr std::array kGroups{TlsName{"ml-kem-512", "MLKEM512", 0x200},
                             TlsName{"ml-kem-768", "MLKEM768", 0x201},
                             TlsName{"ml-kem-1024", "MLKEM1024", 0x202}};
constexpr std::array kSchemes{TlsName{"ml-dsa-44", "mldsa44", 0x904},
                              TlsName{"ml-dsa-65", "mldsa65", 0x905},
                              TlsName{"ml-dsa-87", "mldsa87", 0x906}};

OSSL_PARAM text_param(const char* name, const char* text) {
  return OSSL_PARAM_construct_utf8_string(name, const_cast<char*>(text), 0);
}

int declare(TlsName tls, OSSL_CALLBACK* callback, void* argument) {
  const StandardSet& set = *find_standard_set(tls.set);
  unsigned bits = security_bits(set);
  unsigned is_kem = 1;
  int least = TLS1_3_VERSION;
  int no_limit = 0;
  int never = -1;
  std::vector params{OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &least),
                     OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &no_limit),
                     OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &never),
                     OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &never)};
  if (set.family == StandardSet::Family::MlKem) {
    params.insert(params.end(),
                  {text_param(OSSL_CAPABILITY_TLS_GROUP_NAME, tls.name),
                   text_param(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, ""),
                   text_param(OSSL_CAPABILITY_TLS_GROUP_ALG, set.title),
                   OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &tls.code),
                   OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &bits),
                   OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &is_kem), kEnd});
  } else {
    params.insert(params.end(),
                  {text_param("tls-sigalg-iana-name", tls.name),
                   text_param("tls-sigalg-name", set.title), text_param("tls-sigalg-oid", set.oid),
                   OSSL_PARAM_construct_uint("tls-sigalg-code-point", &tls.code),
                   OSSL_PARAM_construct_uint("tls-sigalg-sec-bits", &bits), kEnd});
  }
  return callback(params.data(), argument);
}

}  // namespace

int tls_capabilities(const Provider* provider, const char* kind, OSSL_CALLBACK* callback,
                     void* argument) {
  return provider->guard([&] {
    const bool groups = kind == std::string_view("TLS-GROUP");
    if (!groups && kind != std::string_view("TLS-SIGALG")) return 0;
    for (const TlsName& tls : groups ? kGroups : kSchemes) {
      if (declare(tls, callback, argument) == 0) return 0;
    }
    return 1;
  });
}

}  // namespace jali::openssl
