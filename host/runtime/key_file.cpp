#include "runtime/key_file.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "assembler/utf8.hpp"
#include "runtime/builtins.hpp"
#include "runtime/file.hpp"
#include "runtime/host_share.hpp"
#include "runtime/lookalike.hpp"
#include "runtime/runner.hpp"

namespace jali {
namespace {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;

constexpr std::size_t kLongestKeyFile = 64 << 10;

// What a file holds in the place of a usable key, as in "an encrypted key".
class Unusable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

constexpr const char* kEncrypted = "an encrypted key, which `openssl pkey` can decrypt";

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};
template <typename Type, auto Free>
using Owned = std::unique_ptr<Type, Freeing<Free>>;

// Null unless all of `der` is one such object.
template <typename Type, auto Free>
auto parse(Type* (*from_der)(Type**, const unsigned char**, long), View der) {
  const unsigned char* next = der.data();
  Owned<Type, Free> object(from_der(nullptr, &next, static_cast<long>(der.size())));
  ERR_clear_error();
  if (next != der.data() + der.size()) object.reset();
  return object;
}

template <typename Type>
Bytes serialise(int (*to_der)(const Type*, unsigned char**), const Type& object) {
  Bytes der(to_der(&object, nullptr));
  unsigned char* next = der.data();
  to_der(&object, &next);
  return der;
}

// ---- Inside PKCS#8 is a choice of the seed, the expanded key, or a sequence of both.

struct Tag {
  int space;
  int number;
  bool constructed;
};
constexpr Tag kSeedAlone{V_ASN1_CONTEXT_SPECIFIC, 0, false};
constexpr Tag kOctets{V_ASN1_UNIVERSAL, V_ASN1_OCTET_STRING, false};
constexpr Tag kSequence{V_ASN1_UNIVERSAL, V_ASN1_SEQUENCE, true};

// The contents of the first value, which leaves `der`, if it has this tag. Otherwise empty.
Bytes take(View& der, Tag tag) {
  const unsigned char* contents = der.data();
  long size = 0;
  Tag found{};
  const int form =
      ASN1_get_object(&contents, &size, &found.number, &found.space, static_cast<long>(der.size()));
  ERR_clear_error();
  if (form != (tag.constructed ? V_ASN1_CONSTRUCTED : 0)) return {};
  if (found.number != tag.number || found.space != tag.space) return {};
  der = der.subspan(contents + size - der.data());
  return {contents, contents + size};
}

Bytes wrap(const Bytes& contents, Tag tag) {
  const int size = static_cast<int>(contents.size());
  Bytes der(ASN1_object_size(tag.constructed, size, tag.number));
  unsigned char* next = der.data();
  ASN1_put_object(&next, tag.constructed, size, tag.number, tag.space);
  std::ranges::copy(contents, next);
  return der;
}

StandardKey unwrap_secret(const StandardSet& set, View der) {
  StandardKey key{&set};
  if (!set.keeps_seed()) return {.set = &set, .sk = {der.begin(), der.end()}};
  if (const Bytes sequence = take(der, kSequence); !sequence.empty()) {
    View both = sequence;
    key.seed = take(both, kOctets);
    key.sk = take(both, kOctets);
    if (der.empty() && both.empty() && !key.seed.empty() && !key.sk.empty()) return key;
  } else {
    key.seed = take(der, kSeedAlone);
    if (key.seed.empty()) key.sk = take(der, kOctets);
    if (der.empty()) return key;
  }
  throw Unusable(fmt::format("a key of {} in none of PKCS#8's three forms", set.name));
}

Bytes wrap_secret(const StandardKey& key) {
  if (!key.set->keeps_seed()) return key.sk;
  if (key.sk.empty()) return wrap(key.seed, kSeedAlone);
  if (key.seed.empty()) return wrap(key.sk, kOctets);
  Bytes both = wrap(key.seed, kOctets);
  std::ranges::copy(wrap(key.sk, kOctets), std::back_inserter(both));
  return wrap(both, kSequence);
}

// ---- Whole keys

// Checks the sizes, and that any `sk` is the seed's. Gives the key with its `sk`.
StandardKey completed(StandardKey key) {
  const StandardSet& set = *key.set;
  const auto require_size = [&](const Bytes& part, std::string_view what, std::size_t size) {
    if (part.empty() || part.size() == size) return;
    throw Unusable(
        fmt::format("a {} of {} bytes, where {} has {}", what, part.size(), set.name, size));
  };
  if (key.pk.empty() && key.seed.empty() && key.sk.empty()) throw Unusable("an empty key");
  require_size(key.pk, "public key", set.key_size("pk"));
  require_size(key.seed, "seed", set.seed().size);
  require_size(key.sk, "secret key", set.key_size("sk"));
  if (key.seed.empty()) return key;

  const Inputs seed{{std::string(set.seed().name), key.seed}};
  Bytes sk =
      Runner(Backend::Model).run(builtin(set.operation("keygen").name), seed).outputs.at("sk");
  if (!key.sk.empty() && CRYPTO_memcmp(key.sk.data(), sk.data(), sk.size()) != 0) {
    throw Unusable("a key whose seed and expanded part disagree");
  }
  key.sk = std::move(sk);
  return key;
}

const StandardSet& set_named_by(const X509_ALGOR& algorithm) {
  const ASN1_OBJECT* object = nullptr;
  int parameters = V_ASN1_UNDEF;
  X509_ALGOR_get0(&object, &parameters, nullptr, &algorithm);
  const auto text = [object](bool as_numbers) {
    std::array<char, 80> buffer{};
    OBJ_obj2txt(buffer.data(), buffer.size(), object, as_numbers);
    return std::string(buffer.data());
  };
  const auto* set = std::ranges::find(kStandardSets, text(true), &StandardSet::oid);
  if (set == kStandardSets.end()) {
    throw Unusable(fmt::format("a key of another algorithm, {}", text(false)));
  }
  if (parameters != V_ASN1_UNDEF) {
    throw Unusable(fmt::format("a key of {} with parameters, which must be absent", set->name));
  }
  return *set;
}

StandardKey from_der(View der) {
  const unsigned char* bytes = nullptr;
  int size = 0;
  if (const auto info = parse<X509_PUBKEY, X509_PUBKEY_free>(d2i_X509_PUBKEY, der)) {
    X509_ALGOR* algorithm = nullptr;
    X509_PUBKEY_get0_param(nullptr, &bytes, &size, &algorithm, info.get());
    return {.set = &set_named_by(*algorithm), .pk = {bytes, bytes + size}};
  }
  if (const auto info =
          parse<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free>(d2i_PKCS8_PRIV_KEY_INFO, der)) {
    const X509_ALGOR* algorithm = nullptr;
    PKCS8_pkey_get0(nullptr, &bytes, &size, &algorithm, info.get());
    return unwrap_secret(set_named_by(*algorithm), {bytes, bytes + size});
  }
  if (parse<X509_SIG, X509_SIG_free>(d2i_X509_SIG, der)) throw Unusable(kEncrypted);
  throw Unusable("DER that is neither SubjectPublicKeyInfo nor PKCS#8");
}

Bytes to_der(const StandardKey& key) {
  // Each structure takes over the OID and the copy.
  ASN1_OBJECT* oid = OBJ_txt2obj(key.set->oid, 1);
  const Bytes contents = key.pk.empty() ? wrap_secret(key) : key.pk;
  auto* copy = static_cast<unsigned char*>(OPENSSL_memdup(contents.data(), contents.size()));
  const int size = static_cast<int>(contents.size());
  if (key.pk.empty()) {
    const Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> info(PKCS8_PRIV_KEY_INFO_new());
    PKCS8_pkey_set0(info.get(), oid, 0, V_ASN1_UNDEF, nullptr, copy, size);
    return serialise(i2d_PKCS8_PRIV_KEY_INFO, *info);
  }
  const Owned<X509_PUBKEY, X509_PUBKEY_free> info(X509_PUBKEY_new());
  X509_PUBKEY_set0_param(info.get(), oid, V_ASN1_UNDEF, nullptr, copy, size);
  return serialise(i2d_X509_PUBKEY, *info);
}

struct PemBlock {
  std::string label;
  Bytes der;
};

std::vector<PemBlock> pem_blocks(View file) {
  auto text = decode({reinterpret_cast<const char*>(file.data()), file.size()});
  if (!text) throw Unusable(fmt::format("PEM, but {}", kNotUtf8));
  if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');
  const Owned<BIO, BIO_free> source(BIO_new_mem_buf(text->data(), static_cast<int>(text->size())));
  std::vector<PemBlock> blocks;
  char* label = nullptr;
  char* header = nullptr;
  unsigned char* der = nullptr;
  for (long size = 0; PEM_read_bio(source.get(), &label, &header, &der, &size) == 1;) {
    blocks.push_back({label, {der, der + size}});
    for (void* part : std::array<void*, 3>{label, header, der}) OPENSSL_free(part);
  }
  const bool ended = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  ERR_clear_error();
  if (!ended) throw Unusable("PEM that is damaged or cut short");
  if (blocks.empty()) throw Unusable("PEM whose BEGIN does not have a line to itself");
  return blocks;
}

// Of several blocks, such as a certificate and its key, the one whose label has this ending.
Bytes from_pem(View file, std::string_view ending) {
  const std::vector<PemBlock> blocks = pem_blocks(file);
  const auto is_wanted = [&](const PemBlock& block) { return block.label.ends_with(ending); };
  const auto wanted = std::ranges::count_if(blocks, is_wanted);
  if (wanted > 1) throw Unusable(fmt::format("{} keys, where one belongs", wanted));
  const PemBlock& block = wanted == 1 ? *std::ranges::find_if(blocks, is_wanted) : blocks.front();
  if (block.label == PEM_STRING_PKCS8) throw Unusable(kEncrypted);
  if (block.label == PEM_STRING_PUBLIC || block.label == PEM_STRING_PKCS8INF) return block.der;
  throw Unusable(fmt::format("PEM of the kind '{}', not '{}' or '{}'", block.label,
                             PEM_STRING_PUBLIC, PEM_STRING_PKCS8INF));
}

Bytes to_pem(const char* label, const Bytes& der) {
  const Owned<BIO, BIO_free> sink(BIO_new(BIO_s_mem()));
  PEM_write_bio(sink.get(), label, "", der.data(), static_cast<long>(der.size()));
  char* text = nullptr;
  const long size = BIO_get_mem_data(sink.get(), &text);
  return {text, text + size};
}

bool is_pem(View file) {
  constexpr std::string_view kBegin = "-----BEGIN ";
  return !std::ranges::search(file, kBegin).empty() || encoding_of(file) == "PEM text";
}

StandardKey read_any(View file, std::string_view ending) {
  if (is_der(file)) return completed(from_der(file));
  if (is_pem(file)) return completed(from_der(from_pem(file, ending)));
  throw Unusable("neither PEM nor DER");
}

Bytes raw_key(View file, const Port& port, std::string_view program) {
  const bool wants_public = port.name == "pk";
  const StandardKey key = read_any(file, wants_public ? PEM_STRING_PUBLIC : PEM_STRING_PKCS8INF);
  const Bytes& raw = wants_public ? key.pk : key.sk;
  const std::string held =
      fmt::format("a {} key of {}", key.pk.empty() ? "secret" : "public", key.set->name);
  if (raw.empty()) {
    throw Unusable(
        fmt::format("{}, where a {} key belongs", held, wants_public ? "public" : "secret"));
  }
  if (is_builtin(program) && set_of(program) != key.set->name) {
    throw Unusable(fmt::format("{}, not of {}", held, set_of(program)));
  }
  if (raw.size() != port.size) {
    throw Unusable(fmt::format("{}, which has {} bytes and not {}", held, raw.size(), port.size));
  }
  return raw;
}

}  // namespace

const StandardSet& standard_set_named(std::string_view name) {
  if (const StandardSet* set = find_standard_set(name)) return *set;
  std::vector<std::string_view> names(kStandardSets.size());
  std::ranges::transform(kStandardSets, names.begin(), &StandardSet::name);
  throw UsageError(fmt::format("'{}' has no standard form for its keys; these sets do: {}", name,
                               fmt::join(names, ", ")));
}

StandardKey read_key(View file, std::string_view holder) try {
  return read_any(file, "KEY");
} catch (const Unusable& held) {
  throw UsageError(fmt::format("{} holds {}", holder, held.what()));
}

Bytes write_key(const StandardKey& key, KeyFormat format) try {
  const StandardKey whole = completed(key);
  Bytes der = to_der(key.set->keeps_seed() ? key : whole);
  if (format == KeyFormat::Der) return der;
  return to_pem(key.pk.empty() ? PEM_STRING_PKCS8INF : PEM_STRING_PUBLIC, der);
} catch (const Unusable& held) {
  throw UsageError(fmt::format("cannot write {}", held.what()));
}

Inputs with_raw_keys(const Program& program, std::string_view name, Inputs inputs) {
  refuse_shared_pipe(files_of(inputs));
  for (const Port& port : face_of(program).inputs) {
    const auto found = inputs.find(port.name);
    const bool is_key = (port.name == "pk" || port.name == "sk") && !port.stream && !port.length_at;
    if (!is_key || found == inputs.end()) continue;
    Input& input = found->second;
    const std::string holder = input.file() ? fmt::format("'{}'", input.file()->string()) : "it";
    const auto bytes = input.file() ? read_file(*input.file(), kLongestKeyFile) : *input.bytes();
    if (!bytes) {
      throw UsageError(fmt::format("input '{}' must have {} bytes, but {} has more than {}",
                                   port.name, port.size, holder, kLongestKeyFile));
    }
    if (bytes->size() != port.size && (is_der(*bytes) || is_pem(*bytes))) {
      try {
        input = raw_key(*bytes, port, name);
      } catch (const Unusable& held) {
        throw UsageError(fmt::format("input '{}': {} holds {}", port.name, holder, held.what()));
      }
    } else if (input.file() && !is_regular_file(*input.file())) {
      input = *bytes;  // a pipe cannot be read again
    }
  }
  return inputs;
}

}  // namespace jali
