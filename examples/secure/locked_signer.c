/* Boot code makes an ML-DSA-65 key and locks it into the core. An application, which never has the
 * key, then signs with it. Both run here on the model of `secure`.
 *
 *   locked-signer MESSAGE     prints the public key and the signature, in hex */
#include <jali/builtins.h>
#include <jali/lock.h>
#include <jali/simulation.h>
#include <stdio.h>
#include <string.h>

enum { TIMEOUT = 10000000 /* cycles */ };

static const jali_image* const signer = &jali_ml_dsa_65_sign_hardened_image;

/* A product has a generator of its own, as Jali has none. */
static bool draw(uint8_t* bytes, size_t size) {
  FILE* source = fopen("/dev/urandom", "rb");
  if (!source) return false;
  const bool drawn = setvbuf(source, NULL, _IONBF, 0) == 0 && fread(bytes, 1, size, source) == size;
  return fclose(source) == 0 && drawn;
}

static void erase(volatile uint8_t* bytes, size_t size) {
  while (size > 0) bytes[--size] = 0;
}

static jali_status boot(const jali_platform* platform, uint8_t* pk) {
  static jali_core core;
  uint8_t seed[JALI_ML_DSA_65_SEED_BYTES];
  uint8_t sk[JALI_ML_DSA_65_SK_BYTES];
  const jali_input key = {"sk", jali_bytes(sk, sizeof sk)};
  jali_status status =
      draw(seed, sizeof seed) ? jali_init(&core, platform, TIMEOUT) : JALI_ERROR_READ;
  if (status == JALI_OK) status = jali_ml_dsa_65_keygen(&core, pk, sk, seed);
  if (status == JALI_OK) status = jali_lock(&core, &signer, 1, &key);
  erase(seed, sizeof seed);
  erase(sk, sizeof sk);
  return status;
}

static jali_status application(const jali_platform* platform, const char* text, uint8_t* sig) {
  static jali_core core;
  uint8_t rnd[JALI_ML_DSA_65_RND_BYTES];
  const jali_message message = jali_pure((const uint8_t*)text, strlen(text), NULL, 0);
  jali_status status =
      draw(rnd, sizeof rnd) ? jali_init(&core, platform, TIMEOUT) : JALI_ERROR_READ;
  if (status == JALI_OK) status = jali_attach(&core, &signer, 1, "sk");
  return status == JALI_OK ? jali_sign(&core, signer, sig, message, NULL, rnd) : status;
}

static void print(const char* name, const uint8_t* bytes, size_t size) {
  printf("%s: ", name);
  for (size_t i = 0; i < size; ++i) printf("%02x", bytes[i]);
  printf("\n");
}

int main(int argc, char** argv) {
  static uint8_t pk[JALI_ML_DSA_65_PK_BYTES];
  static uint8_t sig[JALI_ML_DSA_65_SIG_BYTES];
  if (argc != 2) {
    fprintf(stderr, "usage: locked-signer MESSAGE\n");
    return 2;
  }
  jali_platform* platform = jali_simulation_open_build("secure");
  jali_status status = boot(platform, pk);
  if (status == JALI_OK) status = application(platform, argv[1], sig);
  jali_simulation_close(platform);
  if (status != JALI_OK) {
    fprintf(stderr, "locked-signer: %s\n", jali_status_text(status));
    return 1;
  }
  print("pk", pk, sizeof pk);
  print("sig", sig, sizeof sig);
  return 0;
}
