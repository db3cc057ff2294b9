#include "offload/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "offload/core_products.hpp"
#include "offload/published.hpp"
#include "reference/hash.hpp"
#include "reference/ntru_encrypt.hpp"
#include "runtime/builtins.hpp"
#include "sim/errors.hpp"

namespace jali::offload {
namespace {

namespace dilithium = reference::dilithium;
namespace ntru = reference::ntru;
namespace saber = reference::saber;

constexpr std::size_t kMessageBytes = 32;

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

template <typename Parameters, typename Products>
Parameters using_products(Parameters set, Products& products) {
  set.products = &products;
  return set;
}

// Counts the polynomials that are multiplied by a challenge, which a rejection cuts short.
struct ChallengeCounter : dilithium::Products {
  std::size_t polynomials = 0;

  using Products::times;
  PolyVector times(const Poly& c, PolyVector v) override {
    polynomials += v.size();
    return Products::times(c, std::move(v));
  }
};

void fill_dilithium(Operation& operation, const dilithium::Parameters& set) {
  using namespace published;
  const Dilithium& figures = kDilithium.at(&set - dilithium::kSets.data());
  Noise noise;
  const Bytes seed = noise.draw(dilithium::kSeedBytes);
  const reference::KeyPair keys = dilithium::keygen(set, seed);
  Bytes message;
  dilithium::Signed made;
  ChallengeCounter counter;
  while (made.attempts != figures.attempts) {
    message = noise.draw(kMessageBytes);
    counter.polynomials = 0;
    made = dilithium::sign(using_products(set, counter), keys.sk, message);
  }

  // Good software transforms each operand once, and subtracts c·t1 before the inverse transform.
  const std::uint64_t matrix_product = set.l * kNtt + set.k * (figures.inner_product + kInverseNtt);
  DilithiumUse use = DilithiumUse::Keygen;
  std::function<Values(const dilithium::Parameters&)> scheme;
  if (operation.name.ends_with("keygen")) {
    operation.inputs = {{"seed", seed}};
    operation.software_cycles = figures.keygen;
    operation.product_cycles = matrix_product;
    scheme = [=](const dilithium::Parameters& with) -> Values {
      const auto [pk, sk] = dilithium::keygen(with, seed);
      return {{"pk", pk}, {"sk", sk}};
    };
  } else if (operation.name.ends_with("sign")) {
    use = DilithiumUse::Sign;
    operation.inputs = {{"sk", keys.sk}, {"msg", message}};
    operation.software_cycles = figures.sign;
    operation.product_cycles = (set.l + 2 * set.k) * kNtt +
                               made.attempts * (matrix_product + kNtt) +
                               counter.polynomials * (kPointwise + kInverseNtt);
    scheme = [=](const dilithium::Parameters& with) -> Values {
      return {{"sig", dilithium::sign(with, keys.sk, message).sig}};
    };
  } else {
    use = DilithiumUse::Verify;
    operation.secret = false;
    operation.inputs = {{"pk", keys.pk}, {"msg", message}, {"sig", made.sig}};
    operation.software_cycles = figures.verify;
    operation.product_cycles = matrix_product + kNtt + set.k * (kNtt + kPointwise);
    scheme = [=](const dilithium::Parameters& with) -> Values {
      if (dilithium::verify(with, keys.pk, message, made.sig)) return {};
      throw std::runtime_error("a good signature was refused");
    };
  }
  operation.whole = &builtin(operation.name);
  operation.products = dilithium_products(set, use);
  operation.compute = [=, &set](Host* host, const Program& program) {
    if (host == nullptr) return scheme(set);
    DilithiumOnCore products(*host, program, set, use);
    return scheme(using_products(set, products));
  };
}

void fill_saber(Operation& operation, const saber::Parameters& set) {
  const published::Saber& figures = published::kSaber.at(&set - saber::kSets.data());
  Noise noise;
  const Bytes key_coins = noise.draw(3 * saber::kSeedBytes);
  const Bytes coins = noise.draw(saber::kSeedBytes);
  const reference::KeyPair keys = saber::keygen(set, key_coins);

  std::function<Values(const saber::Parameters&)> scheme;
  operation.product_cycles = figures.matrix_product;
  if (operation.name.ends_with("keygen")) {
    operation.inputs = {{"coins", key_coins}};
    operation.software_cycles = figures.keygen;
    scheme = [=](const saber::Parameters& with) -> Values {
      const auto [pk, sk] = saber::keygen(with, key_coins);
      return {{"pk", pk}, {"sk", sk}};
    };
  } else if (operation.name.ends_with("encaps")) {
    operation.inputs = {{"pk", keys.pk}, {"coins", coins}};
    operation.software_cycles = figures.encaps;
    operation.product_cycles += figures.encryption_product;
    scheme = [=](const saber::Parameters& with) -> Values {
      const auto [ct, ss] = saber::encaps(with, keys.pk, coins);
      return {{"ct", ct}, {"ss", ss}};
    };
  } else {
    const Bytes ct = saber::encaps(set, keys.pk, coins).ct;
    operation.inputs = {{"sk", keys.sk}, {"ct", ct}};
    operation.software_cycles = figures.decaps;
    operation.product_cycles += figures.encryption_product + figures.decryption_product;
    scheme = [=](const saber::Parameters& with) -> Values {
      return {{"ss", saber::decaps(with, keys.sk, ct)}};
    };
  }
  operation.whole = &builtin(operation.name);
  operation.products = saber_products(set);
  operation.compute = [scheme, &set](Host* host, const Program& program) {
    if (host == nullptr) return scheme(set);
    SaberOnCore products(*host, program);
    return scheme(using_products(set, products));
  };
}

void fill_ntru(Operation& operation, const std::string& set) {
  operation.products = builtin(set + "-mul");
  const std::size_t n = operation.products.outputs.front().size / 2;
  Noise noise;
  ntru::Polynomial big_f;
  std::optional<ntru::Polynomial> h;
  while (!h) {
    big_f = noise.ternary(n);
    h = ntru::public_key(big_f, noise.ternary(n));
  }
  const ntru::Polynomial r = noise.ternary(n);
  const ntru::Polynomial m = noise.ternary(n);
  const ntru::Polynomial e = ntru::encrypt(*h, r, m);

  // Toom-Cook's cost grows about as n^1.5. The rest is taken as a cycle for each coefficient.
  const double growth = std::pow(static_cast<double>(n) / published::kNtruDegree, 1.5);
  operation.product_cycles = std::llround(published::kNtruProduct * growth);
  operation.software_cycles = operation.product_cycles + n;
  operation.extrapolated = true;

  const bool encrypts = operation.name.ends_with("encrypt");
  operation.compute = [=](Host* host, const Program& program) -> Values {
    ntru::Multiply times = ntru::multiply;
    if (host != nullptr) times = std::bind_front(ntru_on_core, std::ref(*host), std::cref(program));
    if (encrypts) return {{"e", ntru::encode(ntru::encrypt(*h, r, m, times))}};
    return {{"m", ntru::encode(ntru::decrypt(big_f, e, times))}};
  };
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
  return names;
}

Operation make_operation(const std::string& name) {
  if (const auto names = operation_names(); std::ranges::count(names, name) == 0) {
    throw UsageError(fmt::format(
        "unknown operation '{}' (there are those of Dilithium and Saber, and ntru-443-encrypt to "
        "ntru-743-decrypt){}",
        name, suggestion(name, names)));
  }
  Operation operation{.name = name};
  const std::string set(set_of(name));
  if (const auto* signature = dilithium::find(set)) {
    fill_dilithium(operation, *signature);
  } else if (const auto* exchange = saber::find(set)) {
    fill_saber(operation, *exchange);
  } else {
    fill_ntru(operation, set);
  }
  operation.outputs = operation.compute(nullptr, operation.products);
  return operation;
}

Measurement measure(Host& host, const Operation& operation, Split split,
                    const BoardSettings& settings) {
  const Program& program = split == Split::Whole ? *operation.whole : operation.products;
  Values outputs;
  const Measurement measurement = host.measure(program, settings, [&] {
    if (split == Split::Whole) {
      outputs = host.call(program, operation.inputs, operation.secret);
    } else {
      outputs = operation.compute(&host, program);
      if (operation.secret) host.wipe();
    }
  });
  if (outputs == operation.outputs) return measurement;
  throw std::runtime_error(operation.name + ": the core's bytes differ from the software's");
}

}  // namespace jali::offload
