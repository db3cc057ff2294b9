#include "kat/rsp_writer.hpp"

#include <fmt/format.h>

#include <numeric>

#include "reference/dilithium.hpp"
#include "reference/saber.hpp"
#include "sim/errors.hpp"

namespace jali::kat {
namespace {

namespace dilithium = reference::dilithium;
namespace saber = reference::saber;

constexpr std::size_t kMessageStep = 33;  // each case's message is this much longer than the last

// The source of every case's seed and message.
Drbg file_generator() {
  Bytes entropy(Drbg::kSeedBytes);
  std::iota(entropy.begin(), entropy.end(), 0);
  return Drbg(entropy);
}

std::string line(std::string_view name, std::size_t number) {
  return fmt::format("{} = {}\n", name, number);
}

std::string line(std::string_view name, const Bytes& bytes) {
  return fmt::format("{} = {:02X}\n", name, fmt::join(bytes, ""));
}

}  // namespace

std::string write_rsp(const SaberScheme& scheme, std::size_t cases) {
  Drbg generator = file_generator();
  std::string text = fmt::format("# {}\n\n", scheme.title);
  for (std::size_t count = 0; count < cases; ++count) {
    const Bytes seed = generator.draw(Drbg::kSeedBytes);
    const SaberCoins coins = saber_coins(seed);
    const auto [pk, sk] = scheme.keygen(coins.keygen);
    const auto [ct, ss] = scheme.encaps(pk, coins.encaps);
    text += line("count", count) + line("seed", seed) + line("pk", pk) + line("sk", sk) +
            line("ct", ct) + line("ss", ss) + "\n";
  }
  return text;
}

std::string write_rsp(const DilithiumScheme& scheme, std::size_t cases) {
  Drbg generator = file_generator();
  std::string text = fmt::format("# {}\n\n", scheme.title);
  for (std::size_t count = 0; count < cases; ++count) {
    const Bytes seed = generator.draw(Drbg::kSeedBytes);
    const Bytes msg = generator.draw(kMessageStep * (count + 1));
    const auto [pk, sk] = scheme.keygen(dilithium_seed(seed));
    const Bytes sm = reference::concat({scheme.sign(sk, msg), msg});
    text += line("count", count) + line("seed", seed) + line("mlen", msg.size()) +
            line("msg", msg) + line("pk", pk) + line("sk", sk) + line("smlen", sm.size()) +
            line("sm", sm) + "\n";
  }
  return text;
}

std::string reference_rsp(std::string_view set, std::size_t cases) {
  if (const auto* kem = saber::find(set)) {
    const auto keygen = [kem](ByteView coins) { return saber::keygen(*kem, coins); };
    const auto encaps = [kem](ByteView pk, ByteView coins) {
      return saber::encaps(*kem, pk, coins);
    };
    return write_rsp(SaberScheme{.title = kem->title, .keygen = keygen, .encaps = encaps}, cases);
  }
  if (const auto* signer = dilithium::find(set)) {
    const auto sign = [signer](ByteView sk, ByteView message) {
      return dilithium::sign(*signer, sk, message).sig;
    };
    const auto keygen = [signer](ByteView seed) { return dilithium::keygen(*signer, seed); };
    return write_rsp(DilithiumScheme{.title = signer->title, .keygen = keygen, .sign = sign},
                     cases);
  }
  throw UsageError(fmt::format("no parameter set is called '{}'", set));
}

}  // namespace jali::kat
