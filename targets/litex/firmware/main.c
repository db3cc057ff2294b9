/* Runs an ML-KEM-768 exchange and an ML-DSA-44 signature, and prints every byte for transcript.py.
 * The seeds are fixed, so these keys protect nothing: real ones need a random source. */
#include <generated/csr.h>
#include <generated/soc.h>
#include <irq.h>
#include <jali/builtins.h>
#include <libbase/uart.h>
#include <stdio.h>

#include "jali_litex.h"

enum { TIMEOUT_CYCLES = 2000000 };

static jali_core core;
static unsigned calls;
static uint64_t began;
static unsigned interrupts_before;

static void make_up(uint8_t* bytes, size_t size) {
  static uint8_t next = 1;
  for (size_t i = 0; i < size; ++i) bytes[i] = next = (uint8_t)(5 * next + 3);
}

static void begin(void) {
  interrupts_before = jali_litex_interrupts();
  began = jali_litex_cycles();
}

static void show_call(const char* program, jali_status status) {
  const unsigned cycles = (unsigned)(jali_litex_cycles() - began);
  const char* word = status == JALI_OK ? "ok" : status == JALI_INVALID ? "invalid" : "failed";
  if (status < 0) printf("\n%s", jali_status_text(status));
  printf("\nrun %s %s cycles=%u interrupts=%u", program, word, cycles,
         jali_litex_interrupts() - interrupts_before);
  ++calls;
}

static void show_bytes(const char* name, const uint8_t* bytes, size_t size) {
  static const char digits[] = "0123456789abcdef";
  printf(" %s=", name);
  for (size_t i = 0; i < size; ++i) { /* printf would take most of the simulation's time */
    uart_write(digits[bytes[i] >> 4]);
    uart_write(digits[bytes[i] & 15]);
  }
}

#define SHOW(way, array) show_bytes(way "." #array, array, sizeof array)

static void exchange(void) {
  uint8_t pk[JALI_ML_KEM_768_PK_BYTES];
  uint8_t sk[JALI_ML_KEM_768_SK_BYTES];
  uint8_t ct[JALI_ML_KEM_768_CT_BYTES];
  uint8_t ss[JALI_ML_KEM_768_SS_BYTES];
  uint8_t coins[JALI_ML_KEM_768_KEYGEN_COINS_BYTES];

  make_up(coins, sizeof coins);
  begin();
  show_call("ml-kem-768-keygen", jali_ml_kem_768_keygen(&core, pk, sk, coins));
  SHOW("in", coins), SHOW("out", pk), SHOW("out", sk);

  make_up(coins, sizeof coins);
  begin();
  show_call("ml-kem-768-encaps", jali_ml_kem_768_encaps(&core, ct, ss, pk, coins));
  show_bytes("in.coins", coins, JALI_ML_KEM_768_ENCAPS_COINS_BYTES);
  SHOW("out", ct), SHOW("out", ss);

  make_up(ss, sizeof ss);
  begin();
  show_call("ml-kem-768-decaps", jali_ml_kem_768_decaps(&core, ss, ct, sk));
  SHOW("out", ss);
}

static void sign(void) {
  uint8_t pk[JALI_ML_DSA_44_PK_BYTES];
  uint8_t sk[JALI_ML_DSA_44_SK_BYTES];
  uint8_t sig[JALI_ML_DSA_44_SIG_BYTES];
  uint8_t seed[JALI_ML_DSA_44_SEED_BYTES];
  uint8_t rnd[32];
  uint8_t ctx[5];
  uint8_t msg[203];
  make_up(seed, sizeof seed), make_up(rnd, sizeof rnd);
  make_up(ctx, sizeof ctx), make_up(msg, sizeof msg);

  begin();
  show_call("ml-dsa-44-keygen", jali_ml_dsa_44_keygen(&core, pk, sk, seed));
  SHOW("in", seed), SHOW("out", pk), SHOW("out", sk);

  begin();
  show_call("ml-dsa-44-sign",
            jali_ml_dsa_44_sign(&core, sig, msg, sizeof msg, ctx, sizeof ctx, sk, rnd));
  SHOW("in", msg), SHOW("in", ctx), SHOW("in", rnd), SHOW("out", sig);

  for (unsigned round = 0; round < 2; ++round) {
    begin();
    show_call("ml-dsa-44-verify",
              jali_ml_dsa_44_verify(&core, sig, sizeof sig, msg, sizeof msg, ctx, sizeof ctx, pk));
    SHOW("in", msg), SHOW("in", ctx);
    msg[0] ^= 1; /* which the second round must refuse */
  }
}

int main(void) {
  irq_setmask(0);
  irq_setie(1);
  uart_init();
  const jali_status status = jali_litex_init(&core, TIMEOUT_CYCLES);
  if (status == JALI_OK) {
    exchange();
    if (DEMO_SIGNS) sign();
    printf("\nend %u\n", calls);
  } else {
    puts(jali_status_text(status));
  }
#ifdef CSR_SIM_FINISH_BASE
  while (!uart_txempty_read()) continue;
  sim_finish_finish_write(1);
#endif
  return 0;
}
