/* Operations that take their parameter set as an image, which gives every buffer's size. An image
 * of your own will do if its ports have the same names. */
#ifndef JALI_SCHEMES_H
#define JALI_SCHEMES_H

#include "jali/driver.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

jali_status jali_kem_keygen(jali_core* core, const jali_image* image, uint8_t* pk, uint8_t* sk,
                            const uint8_t* coins);
jali_status jali_kem_encaps(jali_core* core, const jali_image* image, uint8_t* ct, uint8_t* ss,
                            const uint8_t* pk, const uint8_t* coins);
jali_status jali_kem_decaps(jali_core* core, const jali_image* image, uint8_t* ss,
                            const uint8_t* ct, const uint8_t* sk);

/* ML-KEM's masked decapsulation takes its key as shares, which are NULL on a locked core. */
jali_status jali_kem_decaps_masked(jali_core* core, const jali_image* image, uint8_t* ss,
                                   const uint8_t* ct, const uint8_t* shares);

/* For a key of `SK` bytes: the size of its shares, and of the random bytes that splitting it takes.
 */
#define JALI_ML_KEM_SHARES_BYTES(SK) ((SK) / 768 * 2432 + 200)
#define JALI_ML_KEM_SPLIT_COINS_BYTES(SK) ((SK) / 768 * 1024 + 32)

/* Runs on the host, and is not masked itself. `sk_size` must be that of one of the three sets. */
jali_status jali_ml_kem_split(uint8_t* shares, const uint8_t* sk, size_t sk_size,
                              const uint8_t* coins);

/* ML-DSA has all four, SLH-DSA the first three, and Dilithium only the first. */
typedef enum jali_form {
  JALI_FORM_PURE,     /* the message itself, with any `ctx` */
  JALI_FORM_PREHASH,  /* its digest, with the hash's `oid` and any `ctx` */
  JALI_FORM_INTERNAL, /* M' of FIPS 204's algorithms 7 and 8 */
  JALI_FORM_MU        /* the 64 bytes of mu */
} jali_form;

typedef struct jali_message {
  jali_source source;
  jali_form form;
  const uint8_t* ctx;
  size_t ctx_size;
  const uint8_t* oid; /* in DER; the digest must have the size of the hash that it names */
  size_t oid_size;
} jali_message;

static inline jali_message jali_pure(const uint8_t* m, size_t m_size, const uint8_t* ctx,
                                     size_t ctx_size) {
  const jali_message message = {jali_bytes(m, m_size), JALI_FORM_PURE, ctx, ctx_size, NULL, 0};
  return message;
}

jali_status jali_signature_keygen(jali_core* core, const jali_image* image, uint8_t* pk,
                                  uint8_t* sk, const uint8_t* seed);

/* `rnd` is ML-DSA's 32 bytes of randomness or SLH-DSA's n, or NULL for a deterministic signature.
 */
jali_status jali_sign(jali_core* core, const jali_image* image, uint8_t* sig, jali_message message,
                      const uint8_t* sk, const uint8_t* rnd);
jali_status jali_verify(jali_core* core, const jali_image* image, const uint8_t* sig,
                        size_t sig_size, jali_message message, const uint8_t* pk);

/* The same under a key that stays in the core: see jali_run_resident. */
jali_status jali_sign_resident(jali_core* core, jali_key* sk, uint8_t* sig, jali_message message,
                               const uint8_t* rnd);
jali_status jali_verify_resident(jali_core* core, jali_key* pk, const uint8_t* sig, size_t sig_size,
                                 jali_message message);

/* The signature is detached and compressed, and may be padded to 666 or 1,280 bytes. */
jali_status jali_falcon_verify(jali_core* core, const jali_image* image, const uint8_t* sig,
                               size_t sig_size, jali_source message, const uint8_t* pk);

/* The same verdict from an image of falcon/verify_whole.s, which leaves the host nothing to do. */
jali_status jali_falcon_verify_whole(jali_core* core, const jali_image* image, const uint8_t* sig,
                                     size_t sig_size, jali_source message, const uint8_t* pk);

/* Coefficients have 16 bits, low byte first. One out of range is JALI_ERROR_ARGUMENT, and the
 * report says where it is. */
jali_status jali_ntru_mul(jali_core* core, const jali_image* image, uint8_t* c, const uint8_t* a,
                          const uint8_t* b);

/* NTRUEncrypt, by the image of a product for n = 443 or 743. These run to their end even after
 * jali_defer. `salt` has 167 random bytes of 0, 1 or 2. For decryption, `m` has room for the
 * longest message, and is written only with JALI_OK. */
jali_status jali_ntru_encrypt(jali_core* core, const jali_image* image, uint8_t* ct,
                              const uint8_t* m, size_t m_size, const uint8_t* pk,
                              const uint8_t* salt);
jali_status jali_ntru_decrypt(jali_core* core, const jali_image* image, uint8_t* m, size_t* m_size,
                              const uint8_t* ct, const uint8_t* sk);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
