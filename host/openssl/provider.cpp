#include "openssl/provider.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdarg>
#include <cstdlib>

#include "openssl/params.hpp"

namespace jali::openssl {
namespace {

const OSSL_DISPATCH* service(const OSSL_DISPATCH* services, int id) {
  while (services->function_id != id && services->function_id != 0) ++services;
  return services;
}

Settings read_settings(const OSSL_CORE_HANDLE* handle, OSSL_FUNC_core_get_params_fn* get_params) {
  const auto read = [&](const char* variable, const char* key) -> std::string {
    char* value = secure_getenv(variable);
    std::array request{OSSL_PARAM_construct_utf8_ptr(key, &value, 0), kEnd};
    if (value == nullptr || *value == '\0') get_params(handle, request.data());
    return value != nullptr ? value : "";
  };
  return {.backend = read("JALI_BACKEND", "backend"),
          .build = read("JALI_BUILD", "build"),
          .device = read("JALI_DEVICE", "device"),
          .log = read("JALI_LOG", "log")};
}

constexpr std::array kProviderParams{
    OSSL_PARAM OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, nullptr, 0),
    OSSL_PARAM OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, nullptr, 0),
    OSSL_PARAM OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, nullptr, 0),
    number_named(OSSL_PROV_PARAM_STATUS), kEnd};

int describe_provider(const Provider* provider, OSSL_PARAM* params) {
  return provider->guard([&] {
    answer(params, OSSL_PROV_PARAM_NAME, "Jali");
    answer(params, OSSL_PROV_PARAM_VERSION, JALI_VERSION);
    answer(params, OSSL_PROV_PARAM_BUILDINFO, provider->description());
    answer(params, OSSL_PROV_PARAM_STATUS, 1);
    return 1;
  });
}

const OSSL_ALGORITHM* query(const Provider* provider, int operation, int* no_cache) {
  *no_cache = 0;
  return provider->algorithms(operation);
}

const OSSL_ITEM* reason_texts(void* /*provider*/) {
  const auto item = [](Reason reason, const char* text) {
    return OSSL_ITEM{static_cast<unsigned>(reason), const_cast<char*>(text)};
  };
  static const std::array texts{
      item(Reason::BadArgument, "bad argument"), item(Reason::BadKey, "bad key"),
      item(Reason::NoCore, "no core"),           item(Reason::CoreFailed, "the core failed"),
      item(Reason::System, "system error"),      OSSL_ITEM{}};
  return texts.data();
}

const std::array provider_table{
    entry(
        OSSL_FUNC_PROVIDER_TEARDOWN, +[](Provider* provider) { delete provider; }),
    entry(OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, list_of<kProviderParams, void*>),
    entry(OSSL_FUNC_PROVIDER_GET_PARAMS, describe_provider),
    entry(OSSL_FUNC_PROVIDER_QUERY_OPERATION, query),
    entry(OSSL_FUNC_PROVIDER_GET_REASON_STRINGS, reason_texts),
    entry(OSSL_FUNC_PROVIDER_GET_CAPABILITIES, tls_capabilities),
    OSSL_DISPATCH{}};

}  // namespace

Provider::Provider(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* services)
    : handle_(handle),
      new_error_(OSSL_FUNC_core_new_error(service(services, OSSL_FUNC_CORE_NEW_ERROR))),
      set_error_(OSSL_FUNC_core_vset_error(service(services, OSSL_FUNC_CORE_VSET_ERROR))),
      settings_(read_settings(
          handle, OSSL_FUNC_core_get_params(service(services, OSSL_FUNC_CORE_GET_PARAMS)))),
      description_("back end " + (settings_.backend.empty() ? "model" : settings_.backend)) {
  constexpr const char* kProperty = "provider=jali";
  names_.reserve(kStandardSets.size());  // so that none moves
  for (const StandardSet& set : kStandardSets) {
    const char* names = names_.emplace_back(fmt::format("{}:{}", set.title, set.oid)).c_str();
    key_managers_.push_back({names, kProperty, key_functions(set), nullptr});
    if (set.family == StandardSet::Family::MlKem) {
      kems_.push_back({names, kProperty, kem_functions(), nullptr});
    } else {
      signatures_.push_back({names, kProperty, signature_functions(), nullptr});
    }
  }
  for (auto* list : {&key_managers_, &kems_, &signatures_}) list->emplace_back();
}

const OSSL_ALGORITHM* Provider::algorithms(int operation) const {
  if (operation == OSSL_OP_KEYMGMT) return key_managers_.data();
  if (operation == OSSL_OP_KEM) return kems_.data();
  return operation == OSSL_OP_SIGNATURE ? signatures_.data() : nullptr;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): OpenSSL takes a va_list
void Provider::raise(Reason reason, const char* format, ...) const {
  std::va_list arguments;
  va_start(arguments, format);
  new_error_(handle_);
  set_error_(handle_, static_cast<std::uint32_t>(reason), format, arguments);
  va_end(arguments);
}

}  // namespace jali::openssl

extern "C" int OSSL_provider_init(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* in,
                                  const OSSL_DISPATCH** out, void** provctx) try {
  *provctx = new jali::openssl::Provider(handle, in);
  *out = jali::openssl::provider_table.data();
  return 1;
} catch (const std::bad_alloc&) {
  return 0;
}
