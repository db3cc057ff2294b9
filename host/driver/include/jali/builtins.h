/* A call for each built-in program, shaped like PQClean's, with the caller's randomness. The images
 * are in jali_images.c, which the build generates; a linker drops those that no call uses. */
#ifndef JALI_BUILTINS_H
#define JALI_BUILTINS_H

#include "jali/schemes.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

/* clang-format off */
#define JALI_KEM_SET(set, SET, PK, SK, CT, COINS)                                                  \
  enum {                                                                                           \
    JALI_##SET##_PK_BYTES = (PK),                                                                  \
    JALI_##SET##_SK_BYTES = (SK),                                                                  \
    JALI_##SET##_CT_BYTES = (CT),                                                                  \
    JALI_##SET##_SS_BYTES = 32,                                                                    \
    JALI_##SET##_KEYGEN_COINS_BYTES = (COINS),                                                     \
    JALI_##SET##_ENCAPS_COINS_BYTES = 32                                                           \
  };                                                                                               \
  extern const jali_image jali_##set##_keygen_image, jali_##set##_encaps_image,                    \
      jali_##set##_decaps_image;                                                                   \
  static inline jali_status jali_##set##_keygen(jali_core* core, uint8_t pk[PK], uint8_t sk[SK],   \
                                                const uint8_t coins[COINS]) {                      \
    return jali_kem_keygen(core, &jali_##set##_keygen_image, pk, sk, coins);                       \
  }                                                                                                \
  static inline jali_status jali_##set##_encaps(jali_core* core, uint8_t ct[CT], uint8_t ss[32],   \
                                                const uint8_t pk[PK], const uint8_t coins[32]) {   \
    return jali_kem_encaps(core, &jali_##set##_encaps_image, ct, ss, pk, coins);                   \
  }                                                                                                \
  static inline jali_status jali_##set##_decaps(jali_core* core, uint8_t ss[32],                   \
                                                const uint8_t ct[CT], const uint8_t sk[SK]) {      \
    return jali_kem_decaps(core, &jali_##set##_decaps_image, ss, ct, sk);                          \
  }

#define JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                  \
  enum {                                                                                           \
    JALI_##SET##_PK_BYTES = (PK),                                                                  \
    JALI_##SET##_SK_BYTES = (SK),                                                                  \
    JALI_##SET##_SIG_BYTES = (SIG),                                                                \
    JALI_##SET##_SEED_BYTES = 32                                                                   \
  };                                                                                               \
  extern const jali_image jali_##set##_keygen_image, jali_##set##_sign_image,                      \
      jali_##set##_verify_image, jali_##set##_sign_resident_image,                                 \
      jali_##set##_verify_resident_image;                                                          \
  static inline jali_status jali_##set##_keygen(jali_core* core, uint8_t pk[PK], uint8_t sk[SK],   \
                                                const uint8_t seed[32]) {                          \
    return jali_signature_keygen(core, &jali_##set##_keygen_image, pk, sk, seed);                  \
  }

#define JALI_DILITHIUM_SET(set, SET, PK, SK, SIG)                                                  \
  JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                        \
  static inline jali_status jali_##set##_sign(jali_core* core, uint8_t sig[SIG], const uint8_t* m, \
                                              size_t m_size, const uint8_t sk[SK]) {               \
    return jali_sign(core, &jali_##set##_sign_image, sig, jali_pure(m, m_size, NULL, 0), sk, NULL);\
  }                                                                                                \
  static inline jali_status jali_##set##_verify(jali_core* core, const uint8_t* sig,               \
                                                size_t sig_size, const uint8_t* m, size_t m_size,  \
                                                const uint8_t pk[PK]) {                            \
    return jali_verify(core, &jali_##set##_verify_image, sig, sig_size,                            \
                       jali_pure(m, m_size, NULL, 0), pk);                                         \
  }

#define JALI_ML_DSA_SET(set, SET, PK, SK, SIG)                                                     \
  JALI_SIGNATURE_SET(set, SET, PK, SK, SIG)                                                        \
  static inline jali_status jali_##set##_sign(jali_core* core, uint8_t sig[SIG], const uint8_t* m, \
                                              size_t m_size, const uint8_t* ctx, size_t ctx_size,  \
                                              const uint8_t sk[SK], const uint8_t* rnd) {          \
    return jali_sign(core, &jali_##set##_sign_image, sig, jali_pure(m, m_size, ctx, ctx_size), sk, \
                     rnd);                                                                         \
  }                                                                                                \
  static inline jali_status jali_##set##_verify(jali_core* core, const uint8_t* sig,               \
                                                size_t sig_size, const uint8_t* m, size_t m_size,  \
                                                const uint8_t* ctx, size_t ctx_size,               \
                                                const uint8_t pk[PK]) {                            \
    return jali_verify(core, &jali_##set##_verify_image, sig, sig_size,                            \
                       jali_pure(m, m_size, ctx, ctx_size), pk);                                   \
  }

#define JALI_FALCON_SET(set, SET, PK)                                                              \
  enum { JALI_##SET##_PK_BYTES = (PK) };                                                           \
  extern const jali_image jali_##set##_verify_image;                                               \
  static inline jali_status jali_##set##_verify(jali_core* core, const uint8_t* sig,               \
                                                size_t sig_size, const uint8_t* m, size_t m_size,  \
                                                const uint8_t pk[PK]) {                            \
    return jali_falcon_verify(core, &jali_##set##_verify_image, sig, sig_size,                     \
                              jali_bytes(m, m_size), pk);                                          \
  }

#define JALI_NTRU_SET(set, SET, POLY)                                                              \
  enum { JALI_##SET##_POLY_BYTES = (POLY) };                                                       \
  extern const jali_image jali_##set##_mul_image;                                                  \
  static inline jali_status jali_##set##_mul(jali_core* core, uint8_t c[POLY],                     \
                                             const uint8_t a[POLY], const uint8_t b[POLY]) {       \
    return jali_ntru_mul(core, &jali_##set##_mul_image, c, a, b);                                  \
  }

/* Each list applies a macro to every set of its kind. */
#define JALI_KEM_SETS(X)                             \
  X(lightsaber,  LIGHTSABER,   672, 1568,  736, 96)  \
  X(saber,       SABER,        992, 2304, 1088, 96)  \
  X(firesaber,   FIRESABER,   1312, 3040, 1472, 96)  \
  X(ml_kem_512,  ML_KEM_512,   800, 1632,  768, 64)  \
  X(ml_kem_768,  ML_KEM_768,  1184, 2400, 1088, 64)  \
  X(ml_kem_1024, ML_KEM_1024, 1568, 3168, 1568, 64)
#define JALI_DILITHIUM_SETS(X)                       \
  X(dilithium2,  DILITHIUM2,  1312, 2528, 2420)      \
  X(dilithium3,  DILITHIUM3,  1952, 4000, 3293)      \
  X(dilithium5,  DILITHIUM5,  2592, 4864, 4595)
#define JALI_ML_DSA_SETS(X)                          \
  X(ml_dsa_44,   ML_DSA_44,   1312, 2560, 2420)      \
  X(ml_dsa_65,   ML_DSA_65,   1952, 4032, 3309)      \
  X(ml_dsa_87,   ML_DSA_87,   2592, 4896, 4627)
#define JALI_FALCON_SETS(X)                          \
  X(falcon_512,  FALCON_512,   897)                  \
  X(falcon_1024, FALCON_1024, 1793)
#define JALI_NTRU_SETS(X)                            \
  X(ntru_443,    NTRU_443,     886)                  \
  X(ntru_743,    NTRU_743,    1486)

JALI_KEM_SETS(JALI_KEM_SET)
JALI_DILITHIUM_SETS(JALI_DILITHIUM_SET)
JALI_ML_DSA_SETS(JALI_ML_DSA_SET)
JALI_FALCON_SETS(JALI_FALCON_SET)
JALI_NTRU_SETS(JALI_NTRU_SET)
/* clang-format on */

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
