/* NTRUEncrypt (round 1): the padding and the hashing here, and the products on the core. The scheme
 * draws r and the mask by rejection, so the host's time and addresses depend on hashes of secrets.
 */
#include "internal.h"

enum {
  Q = 2048,
  Q_BITS = 11,
  SMALLER_DEGREE = 443,
  LARGER_DEGREE = 743,
  SALT_DIGITS = 167,
  LENGTH_BITS = 8,
  POSITION_BITS = 10,
  POSITIONS_IN_A_WORD = 6,
  FEWEST_ONES = 116 /* in r, which may have one fewer of -1 */
};

/* As the core takes it and the scheme hashes it: 16 bits a coefficient, low byte first. */
typedef uint8_t polynomial[2 * LARGER_DEGREE];

/* All that an operation computes, so that one call erases it. */
typedef struct workspace {
  size_t n;
  polynomial a, b, product, t, m;
  uint8_t seed[2 * JALI_SHA512_BYTES];
  uint8_t block[JALI_SHA512_BYTES]; /* of H(seed) || H(H(seed)) || ... */
  size_t bits_used;
} workspace;

static uint32_t get(const polynomial x, size_t i) { return jali_get16(x + 2 * i); }

static void put(polynomial x, size_t i, uint32_t value) {
  x[2 * i] = (uint8_t)value;
  x[2 * i + 1] = (uint8_t)(value >> 8);
}

/* 0, 1 or -1, for a number that is -3072 or more. Only the low 16 bits count. */
static uint32_t mod_3(uint32_t value) { return ((value + 3072 + 1) & 0xFFFF) % 3 - 1; }

static uint8_t id_of(const workspace* w) { return w->n == SMALLER_DEGREE ? 2 : 3; }
static size_t length_at(const workspace* w) { return w->n - SALT_DIGITS - LENGTH_BITS; }

/* Reads the coefficients after the id, most significant bit first. Returns the spare bits. */
static uint32_t unpack(const workspace* w, polynomial x, const uint8_t* bytes) {
  uint32_t held = 0;
  unsigned count = 0;
  for (size_t i = 0; i < w->n; ++i) {
    for (; count < Q_BITS; count += 8) held = held << 8 | *++bytes;
    count -= Q_BITS;
    put(x, i, held >> count);
    held &= (1U << count) - 1;
  }
  return held;
}

static void pack(const workspace* w, uint8_t* bytes, const polynomial x) {
  uint32_t held = 0;
  unsigned count = 0;
  *bytes = id_of(w);
  for (size_t i = 0; i < w->n; ++i) {
    held = held << Q_BITS | get(x, i) % Q;
    for (count += Q_BITS; count >= 8; count -= 8) *++bytes = (uint8_t)(held >> (count - 8));
  }
  *++bytes = (uint8_t)(held << (8 - count));
}

static void start_chain(workspace* w, size_t seed_size) {
  jali_sha512(w->block, w->seed, seed_size);
  w->bits_used = 0;
}

static uint32_t draw(workspace* w, unsigned width) {
  if (w->bits_used == 8 * sizeof w->block) {
    jali_sha512(w->block, w->block, sizeof w->block);
    w->bits_used = 0;
  }
  uint32_t field = 0; /* none crosses the end of a block */
  for (unsigned i = 0; i < width; ++i, ++w->bits_used) {
    field |= (uint32_t)(w->block[w->bits_used / 8] >> w->bits_used % 8 & 1) << i;
  }
  return field;
}

/* b = r, from m and from h in a. */
static void derive_r(workspace* w) {
  jali_sha512(w->seed, w->m, 2 * w->n);
  jali_sha512(w->seed + JALI_SHA512_BYTES, w->a, 2 * w->n);
  start_chain(w, sizeof w->seed);
  memset(w->b, 0, sizeof w->b);
  for (unsigned negative = 0; negative < 2; ++negative) {
    for (unsigned count = 0; count < FEWEST_ONES - negative;) {
      for (unsigned i = 0; i < POSITIONS_IN_A_WORD; ++i) {
        const uint32_t position = draw(w, POSITION_BITS);
        if (position >= w->n || get(w->b, position) != 0) continue;
        put(w->b, position, negative ? Q - 1 : 1);
        ++count;
      }
      draw(w, 64 - POSITIONS_IN_A_WORD * POSITION_BITS);
    }
  }
}

/* m = m + sign mask(t), modulo 3. */
static void apply_mask(workspace* w, int sign) {
  jali_sha512(w->seed, w->t, 2 * w->n);
  start_chain(w, JALI_SHA512_BYTES);
  for (size_t i = 0; i < w->n;) {
    const uint32_t field = draw(w, 2);
    if (field == 3) continue;
    put(w->m, i, mod_3(get(w->m, i) + (uint32_t)sign * (field - 1)));
    ++i;
  }
}

/* product = 3 r h, for the r that m gives. */
static jali_status blind(jali_core* core, const jali_image* image, workspace* w,
                         const uint8_t* pk) {
  unpack(w, w->a, pk);
  derive_r(w);
  const jali_status status = jali_ntru_mul(core, image, w->product, w->a, w->b);
  for (size_t i = 0; i < w->n; ++i) put(w->product, i, 3 * get(w->product, i) % Q);
  return status;
}

/* The host's work follows each run, so none is deferred. */
static jali_status begin(jali_core* core, const jali_image* image, workspace* w, bool has_null) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  memset(w, 0, sizeof *w);
  w->n = jali_port_size(image, "c") / 2;
  if (has_null) return jali_refuse(core, JALI_ERROR_ARGUMENT, NULL, "a buffer is a null pointer");
  if (w->n == SMALLER_DEGREE || w->n == LARGER_DEGREE) return JALI_OK;
  return jali_refuse(core, JALI_ERROR_ARGUMENT, "c", "the image is not NTRUEncrypt's");
}

static jali_status pad(jali_core* core, workspace* w, const uint8_t* m, size_t m_size,
                       const uint8_t* salt) {
  if (m_size > length_at(w) / 8) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "msg", "the message is too long");
  }
  for (size_t i = 0; i < 8 * m_size; ++i) put(w->m, i, m[i / 8] >> i % 8 & 1);
  for (size_t i = 0; i < LENGTH_BITS; ++i) put(w->m, length_at(w) + i, m_size >> i & 1);
  for (size_t i = 0; i < SALT_DIGITS; ++i) {
    if (salt[i] > 2) {
      core->report.offset = i;
      return jali_refuse(core, JALI_ERROR_ARGUMENT, "salt", "each byte must be 0, 1 or 2");
    }
    put(w->m, w->n - SALT_DIGITS + i, mod_3(salt[i]));
  }
  return JALI_OK;
}

jali_status jali_ntru_encrypt(jali_core* core, const jali_image* image, uint8_t* ct,
                              const uint8_t* m, size_t m_size, const uint8_t* pk,
                              const uint8_t* salt) {
  workspace w;
  jali_status status = begin(core, image, &w, !ct || (!m && m_size > 0) || !pk || !salt);
  if (status == JALI_OK) status = pad(core, &w, m, m_size, salt);
  if (status == JALI_OK && pk[0] != id_of(&w)) {
    status = jali_refuse(core, JALI_INVALID, "pk", "the key's first byte is not its set's");
  }
  if (status == JALI_OK) status = blind(core, image, &w, pk);
  if (status == JALI_OK) {
    memcpy(w.t, w.product, sizeof w.t);
    apply_mask(&w, 1);
    for (size_t i = 0; i < w.n; ++i) put(w.t, i, get(w.t, i) + get(w.m, i));
    pack(&w, ct, w.t);
  }
  jali_erase(&w, sizeof w);
  return status;
}

/* From the ciphertext in a, and F's digits. The wipe waits for the second product. */
static jali_status recover_m(jali_core* core, const jali_image* image, workspace* w,
                             const uint8_t* digits) {
  for (size_t i = 0; i < w->n; i += 5) {
    uint32_t rest = digits[i / 5];
    for (size_t j = i + 5; j-- > i; rest /= 3) {
      if (j < w->n) put(w->b, j, mod_3(rest) % Q);
    }
  }
  const bool keeps_secrets = core->settings.keep_secrets;
  core->settings.keep_secrets = true;
  const jali_status status = jali_ntru_mul(core, image, w->product, w->a, w->b);
  core->settings.keep_secrets = keeps_secrets;
  if (status != JALI_OK) {
    return keeps_secrets || jali_wipe(core) == JALI_OK ? status : JALI_ERROR_WIPE;
  }

  for (size_t i = 0; i < w->n; ++i) {
    const uint32_t centred = (get(w->a, i) + 3 * get(w->product, i) + Q / 2) % Q - Q / 2;
    put(w->m, i, mod_3(centred));
    put(w->t, i, (get(w->a, i) - mod_3(centred)) % Q);
  }
  apply_mask(w, -1);
  return JALI_OK;
}

static uint8_t byte_at(const workspace* w, size_t first) {
  uint32_t byte = 0;
  for (unsigned i = 0; i < 8; ++i) byte |= (get(w->m, first + i) & 1) << i;
  return (uint8_t)byte;
}

/* Whether encryption can have given m and t. Which test fails does not show. */
static bool is_genuine(const workspace* w) {
  const uint32_t length = byte_at(w, length_at(w));
  uint32_t flaws = length > length_at(w) / 8;
  for (size_t i = 0; i < w->n; ++i) flaws |= get(w->t, i) ^ get(w->product, i);
  for (size_t i = 0; i < w->n - SALT_DIGITS; ++i) {
    const uint32_t may_be_one = (i / 8 < length) | (i >= length_at(w));
    flaws |= get(w->m, i) >> may_be_one;
  }
  return flaws == 0;
}

static jali_status decrypt(jali_core* core, const jali_image* image, workspace* w,
                           const uint8_t* ct, const uint8_t* sk) {
  const uint8_t* pk = sk + 1 + (w->n + 4) / 5;
  if (sk[0] != id_of(w) || pk[0] != id_of(w)) {
    return jali_refuse(core, JALI_INVALID, "sk", "the key's first byte is not its set's");
  }
  if (unpack(w, w->a, ct) != 0 || ct[0] != id_of(w)) {
    return jali_refuse(core, JALI_INVALID, "ct", "the ciphertext is malformed");
  }
  jali_status status = recover_m(core, image, w, sk + 1);
  if (status != JALI_OK) return status;
  const uint32_t first_cycles = core->report.cycles;
  status = blind(core, image, w, pk);
  core->report.cycles += first_cycles;
  if (status != JALI_OK || is_genuine(w)) return status;
  return jali_refuse(core, JALI_INVALID, "ct", "the ciphertext does not decrypt under this key");
}

jali_status jali_ntru_decrypt(jali_core* core, const jali_image* image, uint8_t* m, size_t* m_size,
                              const uint8_t* ct, const uint8_t* sk) {
  workspace w;
  jali_status status = begin(core, image, &w, !m || !m_size || !ct || !sk);
  if (status == JALI_OK) status = decrypt(core, image, &w, ct, sk);
  if (status == JALI_OK) {
    *m_size = byte_at(&w, length_at(&w));
    for (size_t i = 0; i < *m_size; ++i) m[i] = byte_at(&w, 8 * i);
  }
  jali_erase(&w, sizeof w);
  return status;
}
