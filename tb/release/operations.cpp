// Runs every operation of the first release, by the calls that it had, and prints a hash of each
// set's results. An access that the core refuses ends the program.
#include <fmt/ranges.h>
#include <jali/builtins.h>

#include <stdexcept>

#include "reference/falcon.hpp"
#include "reference/hash.hpp"
#include "sim/direct_board.hpp"
#include "tb/release/core.hpp"
#include "tb/samples.hpp"

namespace jali::test {
namespace {

using reference::Bytes;

void expect(jali_status found, jali_status wanted = JALI_OK) {
  if (found != wanted) throw std::runtime_error(jali_status_text(found));
}

void expect_equal(const Bytes& one, const Bytes& other) {
  if (one != other) throw std::runtime_error("two results that must agree do not");
}

Bytes room_for(const jali_image& image, const char* port) {
  return Bytes(jali_port_size(&image, port));
}

Bytes exchange(jali_core* core, const jali_image& keygen, const jali_image& encaps,
               const jali_image& decaps) {
  const Bytes coins = noise(1, 96);
  Bytes pk = room_for(keygen, "pk");
  Bytes sk = room_for(keygen, "sk");
  Bytes ct = room_for(encaps, "ct");
  Bytes sent(32);
  Bytes received(32);
  expect(jali_kem_keygen(core, &keygen, pk.data(), sk.data(), coins.data()));
  expect(jali_kem_encaps(core, &encaps, ct.data(), sent.data(), pk.data(), coins.data()));
  expect(jali_kem_decaps(core, &decaps, received.data(), ct.data(), sk.data()));
  expect_equal(sent, received);
  return reference::concat({pk, sk, ct, sent});
}

struct Signer {
  const jali_image &keygen, &sign, &verify, &sign_resident, &verify_resident;
};

Bytes sign_and_verify(jali_core* core, const Signer& images) {
  const Bytes text = noise(2, 301);
  const jali_message message = jali_pure(text.data(), text.size(), nullptr, 0);
  Bytes pk = room_for(images.keygen, "pk");
  Bytes sk = room_for(images.keygen, "sk");
  Bytes sig = room_for(images.sign, "sig");
  expect(jali_signature_keygen(core, &images.keygen, pk.data(), sk.data(), text.data()));
  jali_defer(core);
  expect(jali_sign(core, &images.sign, sig.data(), message, sk.data(), nullptr), JALI_PENDING);
  expect(jali_finish(core));
  expect(jali_verify(core, &images.verify, sig.data(), sig.size(), message, pk.data()));

  jali_key secret = jali_resident_key(&images.sign_resident, sk.data());
  for (int round = 0; round < 2; ++round) {
    Bytes again(sig.size());
    expect(jali_sign_resident(core, &secret, again.data(), message, nullptr));
    expect_equal(again, sig);
  }
  jali_key known = jali_resident_key(&images.verify_resident, pk.data());
  expect(jali_verify_resident(core, &known, sig.data(), sig.size(), message));
  expect(jali_verify_resident(core, &known, sig.data(), sig.size(),
                              jali_pure(text.data(), 300, nullptr, 0)),
         JALI_INVALID);
  return reference::concat({pk, sk, sig});
}

void verify_falcon(jali_core* core) {
  namespace falcon = reference::falcon;
  for (const auto& set : falcon::kSets) {
    const auto verify = set.log_n == 9 ? jali_falcon_512_verify : jali_falcon_1024_verify;
    falcon::Polynomial s2(set.n());
    s2[0] = -300;
    const Bytes text = noise(3, 40);
    const auto made = falcon::solve(set, text, text, falcon::Polynomial(set.n(), 5), s2).value();
    for (const std::size_t size : {40, 39}) {
      expect(verify(core, made.sig.data(), made.sig.size(), text.data(), size, made.pk.data()),
             size == 40 ? JALI_OK : JALI_INVALID);
    }
  }
}

Bytes multiply(jali_core* core, const jali_image& image) {
  Bytes product = room_for(image, "c");
  Bytes a = noise(4, product.size());
  Bytes b = noise(5, product.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] &= i % 2 == 0 ? 0xFFU : 7U;
    b[i] &= i % 2 == 0 ? 1U : 0U;
  }
  expect(jali_ntru_mul(core, &image, product.data(), a.data(), b.data()));
  return product;
}

void show(std::string_view set, const Bytes& results) {
  fmt::print("{} {:02x}\n", set, fmt::join(reference::shake256(results, 16), ""));
}

#define IMAGE(set, operation) jali_##set##_##operation##_image
#define KEM(set) \
  show(#set, exchange(core, IMAGE(set, keygen), IMAGE(set, encaps), IMAGE(set, decaps)))
#define NTRU(set) show(#set, multiply(core, IMAGE(set, mul)))
#define SIGNER(set)                                                                           \
  show(#set, sign_and_verify(core, {IMAGE(set, keygen), IMAGE(set, sign), IMAGE(set, verify), \
                                    IMAGE(set, sign_resident), IMAGE(set, verify_resident)}))

void run_every_set(jali_core* core) {
  KEM(lightsaber);
  KEM(saber);
  KEM(firesaber);
  KEM(ml_kem_512);
  KEM(ml_kem_768);
  KEM(ml_kem_1024);
  SIGNER(dilithium2);
  SIGNER(dilithium3);
  SIGNER(dilithium5);
  SIGNER(ml_dsa_44);
  SIGNER(ml_dsa_65);
  SIGNER(ml_dsa_87);
  verify_falcon(core);
  NTRU(ntru_443);
  NTRU(ntru_743);
}

}  // namespace
}  // namespace jali::test

int main() try {
  const auto board = jali::make_direct_board(jali::test::make_core_under_test());
  (*board).reset();
  for (const bool dma_and_interrupt : {true, false}) {
    board->run({.dma = dma_and_interrupt, .interrupt = dma_and_interrupt}, {},
               [](const jali_platform& platform) {
                 jali_core core;
                 jali::test::expect(jali_init(&core, &platform, 10'000'000));
                 jali::test::run_every_set(&core);
               });
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
