// Encapsulation and decapsulation. With a null buffer, each only gives the sizes.
#include <algorithm>
#include <array>
#include <utility>

#include "openssl/key.hpp"
#include "runtime/entropy.hpp"

namespace jali::openssl {
namespace {

struct Exchange {
  Key key;
  std::optional<Bytes> coins{};  // for tests, and only once

  [[nodiscard]] std::size_t size_of(const char* port) const {
    return key.set->operation("encaps").port(port)->size;
  }
};

constexpr std::array kExchangeParams{bytes_named(later::kCoins), kEnd};

Exchange* new_exchange(const Provider* provider) {
  return provider->guard([&] { return new Exchange{{provider}}; });
}

Exchange* copy_exchange(const Exchange* exchange) {
  return exchange->key.provider->guard([&] { return new Exchange(*exchange); });
}

int set_exchange(Exchange* exchange, const OSSL_PARAM* params) {
  return exchange->key.provider->guard([&] {
    if (auto coins = bytes_in(params, later::kCoins)) exchange->coins = std::move(coins);
    return 1;
  });
}

template <Bytes Key::* Part>
int start_exchange(Exchange* exchange, const Key* key, const OSSL_PARAM* params) {
  return key->provider->guard([&] {
    key->require(key->*Part);
    *exchange = {*key};
    return set_exchange(exchange, params);
  });
}

// A null `size` says that there is room.
void require_room_for(const Exchange& exchange, const char* port, const std::size_t* size) {
  if (size != nullptr) require_room(*size, exchange.size_of(port), port);
}

void tell_size(const Exchange& exchange, const char* port, std::size_t* size) {
  if (size != nullptr) *size = exchange.size_of(port);
}

int encapsulate(Exchange* exchange, unsigned char* ct, std::size_t* ct_size, unsigned char* ss,
                std::size_t* ss_size) {
  const Key& key = exchange->key;
  return key.provider->guard([&] {
    if (ct != nullptr) {
      require_room_for(*exchange, "ct", ct_size);
      require_room_for(*exchange, "ss", ss_size);
      if (ss == nullptr) throw Failure(Reason::BadArgument, "the shared secret has no buffer");
      const auto given = std::exchange(exchange->coins, std::nullopt);
      const Bytes coins = given ? *given : random_bytes(exchange->size_of("coins"));
      const auto outputs = key.run("encaps", {{"pk", key.pk}, {"coins", coins}});
      std::ranges::copy(outputs.at("ct"), ct);
      std::ranges::copy(outputs.at("ss"), ss);
    }
    tell_size(*exchange, "ct", ct_size);
    tell_size(*exchange, "ss", ss_size);
    return 1;
  });
}

int decapsulate(Exchange* exchange, unsigned char* ss, std::size_t* ss_size,
                const unsigned char* ct, std::size_t ct_size) {
  const Key& key = exchange->key;
  return key.provider->guard([&] {
    if (ss != nullptr) {
      require_room_for(*exchange, "ss", ss_size);
      const Inputs inputs{{"sk", key.sk}, {"ct", Bytes(ct, ct + ct_size)}};
      std::ranges::copy(key.run("decaps", inputs).at("ss"), ss);
    }
    tell_size(*exchange, "ss", ss_size);
    return 1;
  });
}

const std::array kem_table{
    entry(OSSL_FUNC_KEM_NEWCTX, new_exchange),
    entry(
        OSSL_FUNC_KEM_FREECTX, +[](Exchange* exchange) { delete exchange; }),
    entry(OSSL_FUNC_KEM_DUPCTX, copy_exchange),
    entry(OSSL_FUNC_KEM_ENCAPSULATE_INIT, start_exchange<&Key::pk>),
    entry(OSSL_FUNC_KEM_ENCAPSULATE, encapsulate),
    entry(OSSL_FUNC_KEM_DECAPSULATE_INIT, start_exchange<&Key::sk>),
    entry(OSSL_FUNC_KEM_DECAPSULATE, decapsulate),
    entry(OSSL_FUNC_KEM_SET_CTX_PARAMS, set_exchange),
    entry(OSSL_FUNC_KEM_SETTABLE_CTX_PARAMS, list_of<kExchangeParams, void*, void*>),
    OSSL_DISPATCH{}};

}  // namespace

const OSSL_DISPATCH* kem_functions() { return kem_table.data(); }

}  // namespace jali::openssl
