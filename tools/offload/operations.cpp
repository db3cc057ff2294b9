#include "offload/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "offload/core_products.hpp"
#include "published/published.hpp"
#include "reference/hash.hpp"
#include "reference/ml_dsa.hpp"
#include "reference/ml_kem.hpp"
#include "reference/ntru_encrypt.hpp"
#include "reference/ntru_pke.hpp"
#include "runtime/builtins.hpp"
#include "sim/errors.hpp"

namespace jali::offload {
namespace {

namespace dilithium = reference::dilithium;
namespace ml_kem = reference::ml_kem;
namespace ntru = reference::ntru;
namespace ntru_pke = reference::ntru_pke;
namespace saber = reference::saber;
using published::cortex_a72_cycles;

constexpr std::size_t kMessageBytes = 32;

// The mean number of attempts at a signature, rounded, for each level.
constexpr std::array<std::size_t, 3> kAttempts{4, 5, 4};

// TLS 1.3 with ML-KEM-768 and ML-DSA-65. The client checks one certificate, and the server's proof.
const std::map<std::string, std::vector<std::string>>& mixes() {
  static const std::map<std::string, std::vector<std::string>> known{
      {"tls-server", {"ml-kem-768-encaps", "ml-dsa-65-sign"}},
      {"tls-client",
       {"ml-kem-768-keygen", "ml-kem-768-decaps", "ml-dsa-65-verify", "ml-dsa-65-verify"}}};
  return known;
}

class Noise {
 public:
  Bytes draw(std::size_t size) {
    return reference::shake128(reference::little_endian(draws_++, 8), size);
  }

  ntru::Polynomial ternary(std::size_t n) {
    ntru::Polynomial a;
    for (const std::uint8_t byte : draw(n)) a.push_back(byte % 3 - 1);
    return a;
  }

 private:
  std::uint64_t draws_ = 0;
};

std::string_view step_of(const Operation& operation) {
  return std::string_view(operation.name).substr(set_of(operation.name).size() + 1);
}

void add_whole(Operation& operation, Inputs inputs, Values outputs) {
  operation.splits[Split::Whole] = {
      {builtin(operation.name), std::move(inputs), std::move(outputs), operation.name}};
}

// `scheme` takes the products to use, and gives the operation's outputs.
template <typename Scheme, typename Products>
void add_splits(Operation& operation, Inputs inputs, const Scheme& scheme, Products& plain,
                std::type_identity_t<Products>& on_core) {
  const Values outputs = scheme(plain);
  if (scheme(on_core) != outputs) {
    throw std::runtime_error(operation.name + ": a product does not fit its fields");
  }
  add_whole(operation, std::move(inputs), outputs);
}

void fill_dilithium(Operation& operation, const dilithium::Parameters& set) {
  using dilithium::Products;
  Noise noise;
  const Bytes seed = noise.draw(dilithium::kSeedBytes);
  const reference::KeyPair keys = dilithium::keygen(set, seed);
  const auto level = static_cast<std::size_t>(
      std::ranges::find(dilithium::kSets, set.k, &dilithium::Parameters::k) -
      dilithium::kSets.begin());
  const std::string_view published = dilithium::kSets.at(level).name;
  Bytes message;
  Bytes signed_bytes;
  dilithium::Signed made;
  while (made.attempts != kAttempts.at(level)) {
    message = noise.draw(kMessageBytes);
    signed_bytes = set.is_ml_dsa() ? reference::ml_dsa::pure_message(message, {}) : message;
    made = dilithium::sign(set, keys.sk, signed_bytes);
  }

  // Returns how many polynomials a challenge multiplies.
  const auto split = [&](DilithiumUse use, Inputs inputs, const auto& scheme) {
    DilithiumOnCore on_core(operation.splits[Split::Products], set, use);
    add_splits(operation, std::move(inputs), scheme, dilithium::plain_products(), on_core);
    return on_core.challenge_products();
  };

  // Good software transforms each operand once, and subtracts c·t1 before the inverse transform.
  const std::uint64_t ntt = cortex_a72_cycles("dilithium", "ntt");
  const std::uint64_t inverse_ntt = cortex_a72_cycles("dilithium", "inverse_ntt");
  const std::uint64_t pointwise = cortex_a72_cycles("dilithium", "pointwise");
  const std::uint64_t matrix_product =
      set.l * ntt + set.k * (cortex_a72_cycles(published, "inner_product") + inverse_ntt);
  operation.software_cycles = cortex_a72_cycles(published, step_of(operation));

  if (step_of(operation) == "keygen") {
    split(DilithiumUse::Keygen, {{"seed", seed}}, [&](Products& products) -> Values {
      const auto [pk, sk] = dilithium::keygen(set, seed, products);
      return {{"pk", pk}, {"sk", sk}};
    });
    operation.product_cycles = matrix_product;
  } else if (step_of(operation) == "sign") {
    const auto sign = [&](Products& products) -> Values {
      return {{"sig", dilithium::sign(set, keys.sk, signed_bytes, {}, products).sig}};
    };
    const std::size_t challenged =
        split(DilithiumUse::Sign, {{"sk", keys.sk}, {"msg", message}}, sign);
    operation.product_cycles = (set.l + 2 * set.k) * ntt + made.attempts * (matrix_product + ntt) +
                               challenged * (pointwise + inverse_ntt);
  } else {
    const auto verify = [&](Products& products) -> Values {
      if (dilithium::verify(set, keys.pk, signed_bytes, made.sig, products)) return {};
      throw std::runtime_error("a good signature was refused");
    };
    split(DilithiumUse::Verify, {{"pk", keys.pk}, {"msg", message}, {"sig", made.sig}}, verify);
    operation.product_cycles = matrix_product + ntt + set.k * (ntt + pointwise);
  }
}

void fill_saber(Operation& operation, const saber::Parameters& set) {
  using saber::Products;
  Noise noise;
  const Bytes key_coins = noise.draw(3 * saber::kSeedBytes);
  const Bytes coins = noise.draw(saber::kSeedBytes);
  const reference::KeyPair keys = saber::keygen(set, key_coins);

  SaberOnCore on_core(operation.splits[Split::Products], set);
  const auto split = [&](Inputs inputs, const auto& scheme) {
    add_splits(operation, std::move(inputs), scheme, saber::plain_products(), on_core);
  };
  const auto cycles = [&set](std::string_view work) { return cortex_a72_cycles(set.name, work); };
  operation.software_cycles = cycles(step_of(operation));
  operation.product_cycles = cycles("matrix_product");

  if (step_of(operation) == "keygen") {
    split({{"coins", key_coins}}, [&](Products& products) -> Values {
      const auto [pk, sk] = saber::keygen(set, key_coins, products);
      return {{"pk", pk}, {"sk", sk}};
    });
  } else if (step_of(operation) == "encaps") {
    split({{"pk", keys.pk}, {"coins", coins}}, [&](Products& products) -> Values {
      const auto [ct, ss] = saber::encaps(set, keys.pk, coins, products);
      return {{"ct", ct}, {"ss", ss}};
    });
    operation.product_cycles += cycles("encryption_product");
  } else {
    const Bytes ct = saber::encaps(set, keys.pk, coins).ct;
    split({{"sk", keys.sk}, {"ct", ct}}, [&](Products& products) -> Values {
      return {{"ss", saber::decaps(set, keys.sk, ct, products)}};
    });
    operation.product_cycles += cycles("encryption_product") + cycles("decryption_product");
  }
}

// The nearest published product is of another degree, and Toom-Cook's cost grows about as n^1.5.
std::uint64_t ntru_product_cycles(std::size_t n) {
  const double growth = std::pow(static_cast<double>(n) / 677, 1.5);
  return std::llround(static_cast<double>(cortex_a72_cycles("ntru-677", "product")) * growth);
}

// The built-in program is the split: its host part pads and hashes.
void fill_ntru_pke(Operation& operation, const ntru_pke::Parameters& set) {
  Noise noise;
  const auto [pk, sk] = ntru_pke::keygen(set, noise.draw(kMessageBytes));
  const Bytes message = noise.draw(kMessageBytes);
  Bytes salt = noise.draw(ntru_pke::kSaltBytes);
  for (std::uint8_t& digit : salt) digit %= 3;
  const ntru::Polynomial m = ntru_pke::pad(set, message, salt);
  const Bytes ct = ntru_pke::encrypt(set, pk, m);

  std::uint64_t blocks = 0;
  const ntru_pke::Means counted{.times =
                                    [&](const ntru::Polynomial& a, const ntru::Polynomial& b) {
                                      operation.product_cycles += ntru_product_cycles(set.n);
                                      return ntru::multiply(a, b);
                                    },
                                .hash =
                                    [&](reference::ByteView data) {
                                      blocks +=
                                          ((data.size() + 16) / 128) + 1;  // with SHA-512's padding
                                      return reference::sha512(data);
                                    }};
  Run run{builtin(operation.name), {}, {}};
  if (step_of(operation) == "encrypt") {
    run.inputs = {{"pk", pk}, {"msg", message}, {"salt", salt}};
    run.outputs = {{"ct", ntru_pke::encrypt(set, pk, m, counted)}};
  } else {
    run.inputs = {{"sk", sk}, {"ct", ct}};
    run.outputs = {{"msg", ntru_pke::decrypt(set, sk, ct, counted).value()}};
  }
  operation.splits[Split::Products] = {std::move(run)};

  // Encoding, padding and sampling are taken as this many cycles for each coefficient.
  constexpr std::uint64_t kRest = 8;
  operation.software_cycles =
      operation.product_cycles + (blocks * cortex_a72_cycles("sha512", "block")) + (kRest * set.n);
  operation.extrapolated = true;
}

void fill_ml_kem(Operation& operation, const ml_kem::Parameters& set) {
  Noise noise;
  const Bytes key_coins = noise.draw(2 * ml_kem::kSeedBytes);
  const Bytes coins = noise.draw(ml_kem::kSeedBytes);
  const auto [pk, sk] = ml_kem::keygen(set, key_coins);
  const auto [ct, ss] = ml_kem::encaps(set, pk, coins).value();
  operation.software_cycles = cortex_a72_cycles(set.name, step_of(operation));
  if (step_of(operation) == "keygen") {
    add_whole(operation, {{"coins", key_coins}}, {{"pk", pk}, {"sk", sk}});
  } else if (step_of(operation) == "encaps") {
    add_whole(operation, {{"pk", pk}, {"coins", coins}}, {{"ct", ct}, {"ss", ss}});
  } else {
    add_whole(operation, {{"sk", sk}, {"ct", ct}}, {{"ss", ss}});
  }
}

void fill_ntru(Operation& operation, const std::string& set) {
  const Program& program = builtin(set + "-mul");
  const std::size_t n = program.outputs.front().size / 2;
  Noise noise;
  ntru::Polynomial big_f;
  std::optional<ntru::Polynomial> h;
  while (!h) {
    big_f = noise.ternary(n);
    h = ntru::public_key(big_f, noise.ternary(n));
  }
  const ntru::Polynomial r = noise.ternary(n);
  const ntru::Polynomial m = noise.ternary(n);

  Runs& runs = operation.splits[Split::Products];
  const auto on_core = std::bind_front(ntru_on_core, std::ref(runs), std::cref(program));
  if (step_of(operation) == "encrypt") {
    ntru::encrypt(*h, r, m, on_core);
  } else {
    ntru::decrypt(big_f, ntru::encrypt(*h, r, m), on_core);
  }

  // The rest is taken as a cycle for each coefficient.
  operation.product_cycles = ntru_product_cycles(n);
  operation.software_cycles = operation.product_cycles + n;
  operation.extrapolated = true;
}

Operation make_single(const std::string& name) {
  Operation operation{.name = name};
  const std::string set(set_of(name));
  if (const auto* signature = dilithium::find(set)) {
    fill_dilithium(operation, *signature);
  } else if (const auto* exchange = saber::find(set)) {
    fill_saber(operation, *exchange);
  } else if (const auto* standard = ml_kem::find(set)) {
    fill_ml_kem(operation, *standard);
  } else if (const auto* encryption = ntru_pke::find(set)) {
    fill_ntru_pke(operation, *encryption);
  } else {
    fill_ntru(operation, set);
  }
  for (auto& [split, runs] : operation.splits) runs.back().wipes = step_of(operation) != "verify";
  return operation;
}

Operation make_mix(const std::string& name) {
  Operation mix{.name = name, .is_mix = true};
  for (const std::string& each : mixes().at(name)) {
    const Operation part = make_single(each);
    mix.splits[Split::Whole].push_back(part.splits.at(Split::Whole).front());
    mix.software_cycles += part.software_cycles;
  }
  return mix;
}

}  // namespace

std::vector<std::string> operation_names() {
  std::vector<std::string> names;
  const auto add = [&names](std::string_view set, std::initializer_list<const char*> operations) {
    for (const char* operation : operations) names.push_back(fmt::format("{}-{}", set, operation));
  };
  for (const auto& set : dilithium::kSets) add(set.name, {"keygen", "sign", "verify"});
  for (const auto& set : saber::kSets) add(set.name, {"keygen", "encaps", "decaps"});
  for (const char* set : {"ntru-443", "ntru-743"}) add(set, {"encrypt", "decrypt"});
  for (const auto& set : ntru_pke::kSets) add(set.name, {"encrypt", "decrypt"});
  for (const auto& set : ml_kem::kSets) add(set.name, {"keygen", "encaps", "decaps"});
  for (const auto& set : dilithium::kMlDsaSets) add(set.name, {"keygen", "sign", "verify"});
  for (const auto& [name, parts] : mixes()) names.push_back(name);
  return names;
}

Operation make_operation(const std::string& name) {
  if (const auto names = operation_names(); std::ranges::count(names, name) == 0) {
    throw UsageError(fmt::format(
        "unknown operation '{}' (there are those of ML-KEM, ML-DSA, Dilithium, Saber and "
        "NTRUEncrypt, such as ntru-pke-743-decrypt, and tls-client and tls-server){}",
        name, suggestion(name, names)));
  }
  return mixes().contains(name) ? make_mix(name) : make_single(name);
}

Measurement measure(const Operation& operation, Split split, const BoardSettings& settings) try {
  return measure(operation.splits.at(split),
                 operation.is_mix ? Before::TheSameRuns : Before::OtherPrograms, settings);
} catch (const std::runtime_error& error) {
  throw std::runtime_error(operation.name + ": " + error.what());
}

}  // namespace jali::offload
