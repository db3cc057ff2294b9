// OpenSSL's operations on keys. Their files are the default provider's business.
#include <array>
#include <utility>

#include "openssl/key.hpp"
#include "runtime/entropy.hpp"

namespace jali::openssl {
namespace {

bool selects_public(int selection) { return (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) != 0; }
bool selects_secret(int selection) { return (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0; }
bool selects_either(int selection) { return (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0; }

// ---- Generation

struct Generation {
  Key empty;
  int selection;
  std::optional<Bytes> seed{};
};

constexpr std::array kGenerationParams{bytes_named(later::kSeed), kEnd};

int set_generation(Generation* generation, const OSSL_PARAM* params) {
  return generation->empty.provider->guard([&] {
    if (auto seed = bytes_in(params, later::kSeed)) generation->seed = std::move(seed);
    return 1;
  });
}

template <std::size_t Set>
Generation* start_generation(const Provider* provider, int selection, const OSSL_PARAM* params) {
  return provider->guard([&] {
    return new Generation{
        {provider, &kStandardSets[Set]}, selection, bytes_in(params, later::kSeed)};
  });
}

// TLS asks for no part, and then sets the peer's public key. A given seed serves only once.
Key* generate(Generation* generation, OSSL_CALLBACK* /*progress*/, void* /*argument*/) {
  return generation->empty.provider->guard([&] {
    auto key = std::make_unique<Key>(generation->empty);
    if (selects_either(generation->selection)) {
      const auto seed = std::exchange(generation->seed, std::nullopt);
      key->generate(seed ? *seed : random_bytes(key->set->seed().size));
    }
    return key.release();
  });
}

// ---- Keys

template <std::size_t Set>
Key* new_key(const Provider* provider) {
  return provider->guard([&] { return new Key{provider, &kStandardSets[Set]}; });
}

Key* copy_key(const Key* key, int selection) {
  return key->provider->guard([&] {
    if (selects_secret(selection)) return new Key(*key);
    return new Key{key->provider, key->set, selects_public(selection) ? key->pk : Bytes{}};
  });
}

int has_parts(const Key* key, int selection) {
  return key != nullptr && !(selects_public(selection) && key->pk.empty()) &&
         !(selects_secret(selection) && key->sk.empty());
}

int keys_match(const Key* one, const Key* other, int selection) {
  return one->set == other->set &&
         (!selects_either(selection) || (!one->pk.empty() && one->pk == other->pk));
}

int validate(const Key* key, int selection, int /*thoroughness*/) {
  return key->provider->guard([&] {
    if (selects_public(selection)) key->require(key->pk);  // it was checked as it came in
    if (selects_secret(selection)) key->check_secret();
    return 1;
  });
}

constexpr std::array kKeyParts{bytes_named(OSSL_PKEY_PARAM_PUB_KEY),
                               bytes_named(OSSL_PKEY_PARAM_PRIV_KEY), bytes_named(later::kSeed),
                               kEnd};

int import_key(Key* key, int selection, const OSSL_PARAM* params) {
  return key->provider->guard([&] {
    const auto part = [&](const char* name, bool wanted) {
      return wanted ? bytes_in(params, name).value_or(Bytes{}) : Bytes{};
    };
    if (!selects_either(selection)) return 1;
    key->take(part(OSSL_PKEY_PARAM_PUB_KEY, true),
              part(OSSL_PKEY_PARAM_PRIV_KEY, selects_secret(selection)),
              part(later::kSeed, selects_secret(selection) && key->set->keeps_seed()));
    return 1;
  });
}

int export_key(Key* key, int selection, OSSL_CALLBACK* callback, void* argument) {
  return key->provider->guard([&] {
    std::vector<OSSL_PARAM> params;
    const auto add = [&](const char* name, Bytes& part, bool wanted) {
      if (!wanted || part.empty()) return;
      params.push_back(OSSL_PARAM_construct_octet_string(name, part.data(), part.size()));
    };
    add(OSSL_PKEY_PARAM_PUB_KEY, key->pk, selects_public(selection));
    add(OSSL_PKEY_PARAM_PRIV_KEY, key->sk, selects_secret(selection));
    add(later::kSeed, key->seed, selects_secret(selection));
    params.push_back(kEnd);
    return callback(params.data(), argument);
  });
}

constexpr std::array kKeyFacts{number_named(OSSL_PKEY_PARAM_BITS),
                               number_named(OSSL_PKEY_PARAM_SECURITY_BITS),
                               number_named(later::kSecurityCategory),
                               number_named(OSSL_PKEY_PARAM_MAX_SIZE),
                               text_named(OSSL_PKEY_PARAM_MANDATORY_DIGEST),
                               bytes_named(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY),
                               bytes_named(OSSL_PKEY_PARAM_PUB_KEY),
                               bytes_named(OSSL_PKEY_PARAM_PRIV_KEY),
                               bytes_named(later::kSeed),
                               kEnd};

int describe_key(const Key* key, OSSL_PARAM* params) {
  return key->provider->guard([&] {
    const StandardSet& set = *key->set;
    if (set.family == StandardSet::Family::MlKem) {
      // OpenSSL gives the number in the set's name.
      answer(params, OSSL_PKEY_PARAM_BITS, 4 * security_bits(set));
      answer(params, OSSL_PKEY_PARAM_MAX_SIZE, set.operation("encaps").port("ct")->size);
    } else {
      answer(params, OSSL_PKEY_PARAM_BITS, 8 * set.key_size("pk"));
      answer(params, OSSL_PKEY_PARAM_MAX_SIZE, set.operation("sign").port("sig")->size);
      answer(params, OSSL_PKEY_PARAM_MANDATORY_DIGEST, "");
    }
    answer(params, OSSL_PKEY_PARAM_SECURITY_BITS, security_bits(set));
    answer(params, later::kSecurityCategory, set.category);
    answer(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key->pk);
    answer(params, OSSL_PKEY_PARAM_PUB_KEY, key->pk);
    answer(params, OSSL_PKEY_PARAM_PRIV_KEY, key->sk);
    answer(params, later::kSeed, key->seed);
    return 1;
  });
}

constexpr std::array kPeerKey{bytes_named(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY), kEnd};

int set_peer_key(Key* key, const OSSL_PARAM* params) {
  return key->provider->guard([&] {
    if (const auto pk = bytes_in(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY)) {
      key->take(*pk, {}, {});
    }
    return 1;
  });
}

// OpenSSL does not say which algorithm it calls for, so each set needs functions of its own.
template <std::size_t Set>
const std::array key_table{
    entry(OSSL_FUNC_KEYMGMT_NEW, new_key<Set>),
    entry(
        OSSL_FUNC_KEYMGMT_FREE, +[](Key* key) { delete key; }),
    entry(OSSL_FUNC_KEYMGMT_DUP, copy_key),
    entry(OSSL_FUNC_KEYMGMT_GEN_INIT, start_generation<Set>),
    entry(OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS, set_generation),
    entry(OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS, list_of<kGenerationParams, void*, void*>),
    entry(OSSL_FUNC_KEYMGMT_GEN, generate),
    entry(
        OSSL_FUNC_KEYMGMT_GEN_CLEANUP, +[](Generation* generation) { delete generation; }),
    entry(OSSL_FUNC_KEYMGMT_HAS, has_parts),
    entry(OSSL_FUNC_KEYMGMT_MATCH, keys_match),
    entry(OSSL_FUNC_KEYMGMT_VALIDATE, validate),
    entry(OSSL_FUNC_KEYMGMT_IMPORT, import_key),
    entry(OSSL_FUNC_KEYMGMT_IMPORT_TYPES, list_of<kKeyParts, int>),
    entry(OSSL_FUNC_KEYMGMT_EXPORT, export_key),
    entry(OSSL_FUNC_KEYMGMT_EXPORT_TYPES, list_of<kKeyParts, int>),
    entry(OSSL_FUNC_KEYMGMT_GET_PARAMS, describe_key),
    entry(OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS, list_of<kKeyFacts, void*>),
    entry(OSSL_FUNC_KEYMGMT_SET_PARAMS, set_peer_key),
    entry(OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS, list_of<kPeerKey, void*>),
    OSSL_DISPATCH{}};

template <std::size_t... Sets>
auto key_tables(std::index_sequence<Sets...> /*sets*/) {
  return std::array{key_table<Sets>.data()...};
}

}  // namespace

const OSSL_DISPATCH* key_functions(const StandardSet& set) {
  return key_tables(std::make_index_sequence<kStandardSets.size()>())
      .at(&set - kStandardSets.data());
}

}  // namespace jali::openssl
