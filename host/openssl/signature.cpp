// Signing and verifying, at once or in pieces. OpenSSL has three sets of calls for this, and with
// no digest they all mean the same.
#include <fmt/format.h>
#include <openssl/asn1.h>

#include <algorithm>
#include <array>
#include <utility>

#include "openssl/key.hpp"
#include "openssl/spool.hpp"
#include "runtime/entropy.hpp"

namespace jali::openssl {
namespace {

struct Signing {
  Key key;
  Bytes context{};
  bool deterministic = false;
  std::optional<Bytes> test_entropy{};
  bool encodes_message = true;
  bool is_mu = false;
  Spool pieces{};
  Bytes signature{};  // for verify_message_final

  [[nodiscard]] const Manifest& signer() const { return key.set->operation("sign"); }
};

Inputs message_inputs(const Signing& signing, Input message) {
  const char* form = signing.encodes_message ? "msg" : "mprime";
  if (signing.is_mu) form = "mu";
  Inputs inputs;
  inputs[form] = std::move(message);
  if (inputs.contains("msg")) inputs["ctx"] = signing.context;
  return inputs;
}

// With a null `sig`, it only gives the size.
template <typename Message>
int sign_message(Signing* signing, unsigned char* sig, std::size_t* size, std::size_t room,
                 Message message) {
  const Key& key = signing->key;
  return key.provider->guard([&] {
    const std::size_t needed = signing->signer().port("sig")->size;
    if (sig != nullptr) {
      require_room(room, needed, "signature");
      Inputs inputs = message_inputs(*signing, message());
      inputs["sk"] = key.sk;
      if (signing->test_entropy) {
        inputs["rnd"] = *signing->test_entropy;
      } else if (!signing->deterministic) {
        inputs["rnd"] = random_bytes(signing->signer().port("rnd")->size);
      }
      std::ranges::copy(key.run("sign", inputs).at("sig"), sig);
    }
    *size = needed;
    return 1;
  });
}

// A signature that is merely invalid leaves nothing on the error queue.
template <typename Message>
int verify_message(Signing* signing, const unsigned char* sig, std::size_t size, Message message) {
  const Key& key = signing->key;
  return key.provider->guard([&] {
    Inputs inputs = message_inputs(*signing, message());
    inputs["pk"] = key.pk;
    inputs["sig"] = Bytes(sig, sig + size);
    const RunResult result = run_on_core(key.provider->settings(), *key.set, "verify", inputs);
    return result.status == Status::Ok ? 1 : 0;
  });
}

int sign_whole(Signing* signing, unsigned char* sig, std::size_t* size, std::size_t room,
               const unsigned char* message, std::size_t length) {
  return sign_message(signing, sig, size, room, [=] { return Bytes(message, message + length); });
}

int verify_whole(Signing* signing, const unsigned char* sig, std::size_t size,
                 const unsigned char* message, std::size_t length) {
  return verify_message(signing, sig, size, [=] { return Bytes(message, message + length); });
}

int add_piece(Signing* signing, const unsigned char* piece, std::size_t length) {
  return signing->key.provider->guard([&] {
    signing->pieces.append({piece, length});
    return 1;
  });
}

int sign_pieces(Signing* signing, unsigned char* sig, std::size_t* size, std::size_t room) {
  return sign_message(signing, sig, size, room, [=] { return signing->pieces.input(); });
}

int verify_pieces(Signing* signing, const unsigned char* sig, std::size_t size) {
  return verify_message(signing, sig, size, [=] { return signing->pieces.input(); });
}

int verify_set_signature(Signing* signing) {
  return verify_pieces(signing, signing->signature.data(), signing->signature.size());
}

constexpr std::array kSigningParams{bytes_named(later::kContext),
                                    number_named(later::kDeterministic),
                                    bytes_named(later::kTestEntropy),
                                    number_named(later::kMessageEncoding),
                                    number_named(later::kMu),
                                    bytes_named(later::kSignature),
                                    kEnd};

int set_signing(Signing* signing, const OSSL_PARAM* params) {
  return signing->key.provider->guard([&] {
    if (auto context = bytes_in(params, later::kContext)) {
      const std::size_t most = signing->signer().port("ctx")->size;
      if (context->size() > most) {
        throw Failure(Reason::BadArgument, fmt::format("a context has at most {} bytes", most));
      }
      signing->context = std::move(*context);
    }
    if (auto rnd = bytes_in(params, later::kTestEntropy)) signing->test_entropy = std::move(rnd);
    if (auto sig = bytes_in(params, later::kSignature)) signing->signature = std::move(*sig);
    const auto update = [&](bool& flag, const char* name) {
      flag = flag_in(params, name).value_or(flag);
    };
    update(signing->deterministic, later::kDeterministic);
    update(signing->encodes_message, later::kMessageEncoding);
    update(signing->is_mu, later::kMu);
    return 1;
  });
}

// A null key means the one that it had.
template <Bytes Key::* Part>
int start_signing(Signing* signing, const Key* key, const OSSL_PARAM* params) {
  return signing->key.provider->guard([&] {
    if (key != nullptr) signing->key = *key;
    signing->key.require(signing->key.*Part);
    signing->pieces = {};
    return set_signing(signing, params);
  });
}

template <Bytes Key::* Part>
int start_with_digest(Signing* signing, const char* digest, const Key* key,
                      const OSSL_PARAM* params) {
  return signing->key.provider->guard([&] {
    if (digest == nullptr || *digest == '\0') return start_signing<Part>(signing, key, params);
    throw Failure(Reason::BadArgument, fmt::format("the scheme takes no digest, not {}", digest));
  });
}

// For certificates: a SEQUENCE of only the OID.
Bytes algorithm_identifier(const StandardSet& set) {
  const int size = a2d_ASN1_OBJECT(nullptr, 0, set.oid, -1);
  const int oid_size = ASN1_object_size(0, size, V_ASN1_OBJECT);
  Bytes der(ASN1_object_size(1, oid_size, V_ASN1_SEQUENCE));
  unsigned char* next = der.data();
  ASN1_put_object(&next, 1, oid_size, V_ASN1_SEQUENCE, V_ASN1_UNIVERSAL);
  ASN1_put_object(&next, 0, size, V_ASN1_OBJECT, V_ASN1_UNIVERSAL);
  a2d_ASN1_OBJECT(next, size, set.oid, -1);
  return der;
}

constexpr std::array kSigningFacts{bytes_named(OSSL_SIGNATURE_PARAM_ALGORITHM_ID), kEnd};

int describe_signing(const Signing* signing, OSSL_PARAM* params) {
  return signing->key.provider->guard([&] {
    answer(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID, algorithm_identifier(*signing->key.set));
    return 1;
  });
}

Signing* new_signing(const Provider* provider, const char* /*properties*/) {
  return provider->guard([&] { return new Signing{{provider}}; });
}

Signing* copy_signing(const Signing* signing) {
  return signing->key.provider->guard([&] { return new Signing(*signing); });
}

const std::array signature_table{
    entry(OSSL_FUNC_SIGNATURE_NEWCTX, new_signing),
    entry(
        OSSL_FUNC_SIGNATURE_FREECTX, +[](Signing* signing) { delete signing; }),
    entry(OSSL_FUNC_SIGNATURE_DUPCTX, copy_signing),
    entry(OSSL_FUNC_SIGNATURE_SET_CTX_PARAMS, set_signing),
    entry(OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS, list_of<kSigningParams, void*, void*>),
    entry(OSSL_FUNC_SIGNATURE_GET_CTX_PARAMS, describe_signing),
    entry(OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS, list_of<kSigningFacts, void*, void*>),

    entry(OSSL_FUNC_SIGNATURE_SIGN_INIT, start_signing<&Key::sk>),
    entry(OSSL_FUNC_SIGNATURE_SIGN, sign_whole),
    entry(OSSL_FUNC_SIGNATURE_VERIFY_INIT, start_signing<&Key::pk>),
    entry(OSSL_FUNC_SIGNATURE_VERIFY, verify_whole),

    entry(later::kSignMessageInit, start_signing<&Key::sk>),
    entry(later::kSignMessageUpdate, add_piece),
    entry(later::kSignMessageFinal, sign_pieces),
    entry(later::kVerifyMessageInit, start_signing<&Key::pk>),
    entry(later::kVerifyMessageUpdate, add_piece),
    entry(later::kVerifyMessageFinal, verify_set_signature),

    entry(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT, start_with_digest<&Key::sk>),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_SIGN, sign_whole),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_UPDATE, add_piece),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_FINAL, sign_pieces),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_INIT, start_with_digest<&Key::pk>),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY, verify_whole),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_UPDATE, add_piece),
    entry(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_FINAL, verify_pieces),
    OSSL_DISPATCH{}};

}  // namespace

const OSSL_DISPATCH* signature_functions() { return signature_table.data(); }

}  // namespace jali::openssl
