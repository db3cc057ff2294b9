/* The shapes of the calls in jali/builtins.h: like PQClean's, with the caller's randomness. Each
 * macro defines the function `name`, which runs the image `name_image` on buffers of these sizes.
 */
#ifndef JALI_CALLS_H
#define JALI_CALLS_H

#include "jali/schemes.h"

#define JALI_DEFINE_KEM_KEYGEN(name, PK, SK, COINS)                               \
  static inline jali_status name(jali_core* core, uint8_t pk[PK], uint8_t sk[SK], \
                                 const uint8_t coins[COINS]) {                    \
    return jali_kem_keygen(core, &name##_image, pk, sk, coins);                   \
  }

#define JALI_DEFINE_KEM_ENCAPS(name, CT, SS, PK, COINS)                              \
  static inline jali_status name(jali_core* core, uint8_t ct[CT], uint8_t ss[SS],    \
                                 const uint8_t pk[PK], const uint8_t coins[COINS]) { \
    return jali_kem_encaps(core, &name##_image, ct, ss, pk, coins);                  \
  }

#define JALI_DEFINE_KEM_DECAPS(name, SS, CT, SK)                                        \
  static inline jali_status name(jali_core* core, uint8_t ss[SS], const uint8_t ct[CT], \
                                 const uint8_t sk[SK]) {                                \
    return jali_kem_decaps(core, &name##_image, ss, ct, sk);                            \
  }

#define JALI_DEFINE_KEM_DECAPS_MASKED(name, SS, CT, SK)                                 \
  static inline jali_status name(jali_core* core, uint8_t ss[SS], const uint8_t ct[CT], \
                                 const uint8_t shares[JALI_ML_KEM_SHARES_BYTES(SK)]) {  \
    return jali_kem_decaps_masked(core, &name##_image, ss, ct, shares);                 \
  }

#define JALI_DEFINE_SIGNATURE_KEYGEN(name, PK, SK, SEED)                          \
  static inline jali_status name(jali_core* core, uint8_t pk[PK], uint8_t sk[SK], \
                                 const uint8_t seed[SEED]) {                      \
    return jali_signature_keygen(core, &name##_image, pk, sk, seed);              \
  }

#define JALI_DEFINE_SIGN(name, SIG, SK)                                                  \
  static inline jali_status name(jali_core* core, uint8_t sig[SIG], const uint8_t* m,    \
                                 size_t m_size, const uint8_t sk[SK]) {                  \
    return jali_sign(core, &name##_image, sig, jali_pure(m, m_size, NULL, 0), sk, NULL); \
  }

#define JALI_DEFINE_SIGN_IN_CONTEXT(name, SIG, SK)                                            \
  static inline jali_status name(jali_core* core, uint8_t sig[SIG], const uint8_t* m,         \
                                 size_t m_size, const uint8_t* ctx, size_t ctx_size,          \
                                 const uint8_t sk[SK], const uint8_t* rnd) {                  \
    return jali_sign(core, &name##_image, sig, jali_pure(m, m_size, ctx, ctx_size), sk, rnd); \
  }

#define JALI_DEFINE_VERIFY(name, PK)                                                           \
  static inline jali_status name(jali_core* core, const uint8_t* sig, size_t sig_size,         \
                                 const uint8_t* m, size_t m_size, const uint8_t pk[PK]) {      \
    return jali_verify(core, &name##_image, sig, sig_size, jali_pure(m, m_size, NULL, 0), pk); \
  }

#define JALI_DEFINE_VERIFY_IN_CONTEXT(name, PK)                                                 \
  static inline jali_status name(jali_core* core, const uint8_t* sig, size_t sig_size,          \
                                 const uint8_t* m, size_t m_size, const uint8_t* ctx,           \
                                 size_t ctx_size, const uint8_t pk[PK]) {                       \
    return jali_verify(core, &name##_image, sig, sig_size, jali_pure(m, m_size, ctx, ctx_size), \
                       pk);                                                                     \
  }

#define JALI_DEFINE_FALCON_VERIFY(name, PK)                                                   \
  static inline jali_status name(jali_core* core, const uint8_t* sig, size_t sig_size,        \
                                 const uint8_t* m, size_t m_size, const uint8_t pk[PK]) {     \
    return jali_falcon_verify(core, &name##_image, sig, sig_size, jali_bytes(m, m_size), pk); \
  }

/* This runs `name_whole_image` where the core can. */
#define JALI_DEFINE_FALCON_VERIFY_WHOLE(name, PK)                                                \
  static inline jali_status name(jali_core* core, const uint8_t* sig, size_t sig_size,           \
                                 const uint8_t* m, size_t m_size, const uint8_t pk[PK]) {        \
    const jali_source message = jali_bytes(m, m_size);                                           \
    return jali_can_run(core, &name##_whole_image)                                               \
               ? jali_falcon_verify_whole(core, &name##_whole_image, sig, sig_size, message, pk) \
               : jali_falcon_verify(core, &name##_image, sig, sig_size, message, pk);            \
  }

#define JALI_DEFINE_NTRU_MUL(name, C, A, B)                                         \
  static inline jali_status name(jali_core* core, uint8_t c[C], const uint8_t a[A], \
                                 const uint8_t b[B]) {                              \
    return jali_ntru_mul(core, &name##_image, c, a, b);                             \
  }

#define JALI_DEFINE_NTRU_ENCRYPT(name, CT, PK, SALT)                                               \
  static inline jali_status name(jali_core* core, uint8_t ct[CT], const uint8_t* m, size_t m_size, \
                                 const uint8_t pk[PK], const uint8_t salt[SALT]) {                 \
    return jali_ntru_encrypt(core, &name##_image, ct, m, m_size, pk, salt);                        \
  }

#define JALI_DEFINE_NTRU_DECRYPT(name, LONGEST, CT, SK)                               \
  static inline jali_status name(jali_core* core, uint8_t m[LONGEST], size_t* m_size, \
                                 const uint8_t ct[CT], const uint8_t sk[SK]) {        \
    return jali_ntru_decrypt(core, &name##_image, m, m_size, ct, sk);                 \
  }

/* Each of these declares a whole set of your own, whose images you define. */
/* clang-format off */
#define JALI_KEM_SET(set, SET, PK, SK, CT, COINS)                                                  \
  enum { JALI_##SET##_PK_BYTES = (PK), JALI_##SET##_SK_BYTES = (SK),                               \
         JALI_##SET##_CT_BYTES = (CT), JALI_##SET##_SS_BYTES = 32,                                 \
         JALI_##SET##_KEYGEN_COINS_BYTES = (COINS), JALI_##SET##_ENCAPS_COINS_BYTES = 32 };        \
  extern const jali_image jali_##set##_keygen_image, jali_##set##_encaps_image,                    \
      jali_##set##_decaps_image;                                                                   \
  JALI_DEFINE_KEM_KEYGEN(jali_##set##_keygen, PK, SK, COINS)                                       \
  JALI_DEFINE_KEM_ENCAPS(jali_##set##_encaps, CT, 32, PK, 32)                                      \
  JALI_DEFINE_KEM_DECAPS(jali_##set##_decaps, 32, CT, SK)

#define JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                  \
  enum { JALI_##SET##_PK_BYTES = (PK), JALI_##SET##_SK_BYTES = (SK),                               \
         JALI_##SET##_SIG_BYTES = (SIG), JALI_##SET##_SEED_BYTES = 32 };                           \
  extern const jali_image jali_##set##_keygen_image, jali_##set##_sign_image,                      \
      jali_##set##_verify_image, jali_##set##_sign_resident_image,                                 \
      jali_##set##_verify_resident_image;                                                          \
  JALI_DEFINE_SIGNATURE_KEYGEN(jali_##set##_keygen, PK, SK, 32)

#define JALI_DILITHIUM_SET(set, SET, PK, SK, SIG)                                                  \
  JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                        \
  JALI_DEFINE_SIGN(jali_##set##_sign, SIG, SK)                                                     \
  JALI_DEFINE_VERIFY(jali_##set##_verify, PK)

#define JALI_ML_DSA_SET(set, SET, PK, SK, SIG)                                                     \
  JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                        \
  JALI_DEFINE_SIGN_IN_CONTEXT(jali_##set##_sign, SIG, SK)                                          \
  JALI_DEFINE_VERIFY_IN_CONTEXT(jali_##set##_verify, PK)

#define JALI_FALCON_SET(set, SET, PK)                                                              \
  enum { JALI_##SET##_PK_BYTES = (PK) };                                                           \
  extern const jali_image jali_##set##_verify_image;                                               \
  JALI_DEFINE_FALCON_VERIFY(jali_##set##_verify, PK)

#define JALI_NTRU_SET(set, SET, POLY)                                                              \
  enum { JALI_##SET##_POLY_BYTES = (POLY) };                                                       \
  extern const jali_image jali_##set##_mul_image;                                                  \
  JALI_DEFINE_NTRU_MUL(jali_##set##_mul, POLY, POLY, POLY)
/* clang-format on */

#endif
