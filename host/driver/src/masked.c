/* ML-KEM's masked decapsulation, and the shares that it takes: see ml-kem/decaps_masked.s. */
#include "internal.h"

enum { Q = 3329, N = 256, PACKED = 384, SHARE = 2 * N, SEED = 32, SELECTOR = 8 };

static uint32_t reduced(uint32_t below_twice_q) {
  const uint32_t less = below_twice_q - Q;
  return less + (Q & (0u - (less >> 31)));
}

static void put16(uint8_t* at, uint32_t value) {
  at[0] = (uint8_t)value;
  at[1] = (uint8_t)(value >> 8);
}

jali_status jali_ml_kem_split(uint8_t* shares, const uint8_t* sk, size_t sk_size,
                              const uint8_t* coins) {
  const size_t k = sk_size / (2 * PACKED);
  if (!shares || !sk || !coins || k < 2 || k > 4 || sk_size != 2 * PACKED * k + 3 * SEED) {
    return JALI_ERROR_ARGUMENT;
  }
  const size_t bank = 2 * (SHARE * k + SEED);
  const size_t public_part = PACKED * k + 2 * SEED;
  for (size_t i = 0; i < N * k; ++i, coins += 4) {
    const uint32_t coefficient = reduced((jali_get16(sk + 3 * i / 2) >> (i % 2 * 4)) & 0xFFFu);
    const uint32_t mask = (uint32_t)((uint64_t)jali_get32(coins) * Q >> 32);
    uint8_t* first = shares + 2 * SHARE * (i / N) + 2 * (i % N);
    put16(first, mask);
    put16(first + SHARE, reduced(coefficient + Q - mask));
  }
  uint8_t* z = shares + 2 * SHARE * k;
  for (size_t i = 0; i < SEED; ++i) {
    z[i] = coins[i];
    z[SEED + i] = coins[i] ^ sk[sk_size - SEED + i];
  }
  memset(shares + bank, 0, bank);
  memcpy(shares + 2 * bank, sk + PACKED * k, public_part);
  memset(shares + 2 * bank + public_part, 0, SELECTOR);
  return JALI_OK;
}

jali_status jali_kem_decaps_masked(jali_core* core, const jali_image* image, uint8_t* ss,
                                   const uint8_t* ct, const uint8_t* shares) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const jali_input inputs[] = {jali_whole_input("shares", shares), jali_whole_input("ct", ct)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, "ss", ss);
  return jali_perform(core, image, &job);
}
