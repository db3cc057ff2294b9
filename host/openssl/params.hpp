// OpenSSL's lists of parameters. A value of the wrong type, or too little room, is a Failure.
#pragma once

#include <openssl/core_names.h>
#include <openssl/params.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "openssl/failure.hpp"
#include "openssl/later_openssl.hpp"

namespace jali::openssl {

using Bytes = std::vector<std::uint8_t>;

// Entries of a list that only says which parameters there are.
constexpr OSSL_PARAM bytes_named(const char* name) {
  return OSSL_PARAM_octet_string(name, nullptr, 0);
}
constexpr OSSL_PARAM text_named(const char* name) {
  return OSSL_PARAM_utf8_string(name, nullptr, 0);
}
constexpr OSSL_PARAM number_named(const char* name) { return OSSL_PARAM_int(name, nullptr); }
inline constexpr OSSL_PARAM kEnd = OSSL_PARAM_END;

// A function that gives such a list, whatever OpenSSL passes it.
template <const auto& List, typename... Arguments>
const OSSL_PARAM* list_of(Arguments... /*unused*/) {
  return List.data();
}

inline void require_suitable(int done, const char* name) {
  if (done == 1) return;
  throw Failure(Reason::BadArgument, std::string("wrong type or size of parameter ") + name);
}

inline std::optional<Bytes> bytes_in(const OSSL_PARAM* params, const char* name) {
  const OSSL_PARAM* param = OSSL_PARAM_locate_const(params, name);
  if (param == nullptr) return std::nullopt;
  const void* data = nullptr;
  std::size_t size = 0;
  require_suitable(OSSL_PARAM_get_octet_string_ptr(param, &data, &size), name);
  const auto* first = static_cast<const std::uint8_t*>(data);
  return Bytes(first, first + size);
}

inline std::optional<bool> flag_in(const OSSL_PARAM* params, const char* name) {
  const OSSL_PARAM* param = OSSL_PARAM_locate_const(params, name);
  if (param == nullptr) return std::nullopt;
  int value = 0;
  require_suitable(OSSL_PARAM_get_int(param, &value), name);
  return value != 0;
}

// Each answers only if it was asked. Empty bytes are no answer.
inline void answer(OSSL_PARAM* params, const char* name, const Bytes& bytes) {
  OSSL_PARAM* param = OSSL_PARAM_locate(params, name);
  if (param == nullptr || bytes.empty()) return;
  require_suitable(OSSL_PARAM_set_octet_string(param, bytes.data(), bytes.size()), name);
}

inline void answer(OSSL_PARAM* params, const char* name, std::int64_t number) {
  OSSL_PARAM* param = OSSL_PARAM_locate(params, name);
  if (param != nullptr) require_suitable(OSSL_PARAM_set_int64(param, number), name);
}

// The text must outlive the provider.
inline void answer(OSSL_PARAM* params, const char* name, const char* text) {
  OSSL_PARAM* param = OSSL_PARAM_locate(params, name);
  if (param == nullptr) return;
  const bool by_pointer = param->data_type == OSSL_PARAM_UTF8_PTR;
  require_suitable((by_pointer ? OSSL_PARAM_set_utf8_ptr : OSSL_PARAM_set_utf8_string)(param, text),
                   name);
}

}  // namespace jali::openssl
