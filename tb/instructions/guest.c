/* What runs on the emulated Cortex-A9 beside the driver: its set-up, and one way into each of the
 * released calls. Each returns 0 if its result is right. */
#include <jali/builtins.h>
#include <jali/ring.h>

static jali_core core;
static uint8_t pk[2592], sk[4896], ct[1568], sig[4627], sent[32], received[32], coins[96],
    message[32];

static volatile uint32_t* timer; /* reading its second word sleeps until the interrupt */

static uint64_t now(void* context) {
  (void)context;
  return timer[0];
}

static void wait_for_interrupt(void* context, uint64_t deadline) {
  (void)context;
  (void)deadline;
  (void)timer[1];
}

/* With no engine, the core is behind the master. */
int start(volatile uint32_t* registers, volatile uint32_t* engine, volatile uint32_t* clock,
          uint8_t* buffer) {
  static jali_mmio mmio;
  static jali_ring ring;
  const jali_mmio_config config = {
      .core = registers,
      .dma = engine,
      .buffer = {.data = buffer, .address = (uintptr_t)buffer, .size = engine ? 16384 : 65536},
      .now = now,
      .wait_for_interrupt = wait_for_interrupt};
  timer = clock;
  return jali_mmio_init(&mmio, &config) ||
         (!engine && jali_ring_init(&ring, &mmio.platform, &config.buffer, 1000000)) ||
         jali_init(&core, engine ? &mmio.platform : &ring.platform, 1000000);
}

int load(const jali_image* image) { return jali_load(&core, image); }

int secrets_agree(void) {
  uint8_t differences = 0;
  uint8_t bits = 0;
  for (unsigned i = 0; i < sizeof sent; ++i) {
    differences |= sent[i] ^ received[i];
    bits |= sent[i];
  }
  return differences != 0 || bits == 0;
}

#define KEM(set)                                                                     \
  int set##_keygen(void) { return jali_##set##_keygen(&core, pk, sk, coins); }       \
  int set##_encaps(void) { return jali_##set##_encaps(&core, ct, sent, pk, coins); } \
  int set##_decaps(void) { return jali_##set##_decaps(&core, received, ct, sk); }

#define ML_DSA(set, SIG)                                                               \
  int set##_keygen(void) { return jali_##set##_keygen(&core, pk, sk, coins); }         \
  int set##_sign(void) {                                                               \
    return jali_##set##_sign(&core, sig, message, sizeof message, NULL, 0, sk, coins); \
  }                                                                                    \
  int set##_verify(void) {                                                             \
    return jali_##set##_verify(&core, sig, SIG, message, sizeof message, NULL, 0, pk); \
  }

KEM(ml_kem_512)
KEM(ml_kem_768)
KEM(ml_kem_1024)
KEM(saber)
ML_DSA(ml_dsa_44, JALI_ML_DSA_44_SIG_BYTES)
ML_DSA(ml_dsa_65, JALI_ML_DSA_65_SIG_BYTES)
ML_DSA(ml_dsa_87, JALI_ML_DSA_87_SIG_BYTES)

int dilithium3_keygen(void) { return jali_dilithium3_keygen(&core, pk, sk, coins); }
int dilithium3_sign(void) { return jali_dilithium3_sign(&core, sig, message, sizeof message, sk); }
int dilithium3_verify(void) {
  return jali_dilithium3_verify(&core, sig, JALI_DILITHIUM3_SIG_BYTES, message, sizeof message, pk);
}
