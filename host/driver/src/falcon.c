/* The host's share of Falcon's Verify (round 3, algorithms 16 and 18). All of it is public. Where
 * the core does everything, the host looks at the inputs only to explain a refusal. */
#include "internal.h"

enum {
  Q = 12289,
  Q_BITS = 14,
  NONCE_BYTES = 40,
  BODY_AT = 1 + NONCE_BYTES,
  LARGEST_MAGNITUDE = 2047,
  FEWEST_BITS = 9,
  MOST_BITS = FEWEST_BITS + (LARGEST_MAGNITUDE >> 7),
  MOST_POLY_BYTES = 2 * 1024,
  PADDED_512_BYTES = 666,
  PADDED_1024_BYTES = 1280
};

static bool is_zero(const uint8_t* bytes, size_t size) {
  while (size > 0 && bytes[size - 1] == 0) --size;
  return size == 0;
}

/* Fills `s2` with 16-bit coefficients. Returns what is wrong with the code, or NULL. */
static const char* decompress(const uint8_t* code, size_t code_size, uint8_t* s2, size_t size) {
  static const char* const too_short = "the signature ends before its last coefficient";
  size_t next = 0;
  uint32_t held = 0; /* the unread bits are the low `count` */
  unsigned count = 0;
  for (size_t i = 0; i < size; i += 2) {
    for (; count < MOST_BITS && next < code_size; count += 8) held = held << 8 | code[next++];
    if (count < FEWEST_BITS) return too_short;
    count -= 8;
    const bool negative = held >> (count + 7) & 1;
    uint32_t magnitude = held >> count & 0x7F;
    for (; count > 0 && !(held >> (count - 1) & 1); --count) magnitude += 0x80;
    if (magnitude > LARGEST_MAGNITUDE) return "the signature has a coefficient above 2047";
    if (count == 0) return too_short;
    if (negative && magnitude == 0) return "the signature has a minus zero";
    --count;
    held &= (1U << count) - 1;
    const uint32_t value = negative ? 0 - magnitude : magnitude;
    s2[i] = (uint8_t)value;
    s2[i + 1] = (uint8_t)(value >> 8);
  }
  /* Zeros may fill a signature to one size, so that each has only two encodings. */
  const size_t padded = size == MOST_POLY_BYTES ? PADDED_1024_BYTES : PADDED_512_BYTES;
  const bool has_spare_byte = next < code_size || count >= 8;
  const bool goes_on = held != 0 || !is_zero(code + next, code_size - next) ||
                       (has_spare_byte && BODY_AT + code_size != padded);
  return goes_on ? "the signature goes on past its last coefficient" : NULL;
}

/* As `decompress`, for a whole signature. */
static const char* read_signature(const uint8_t* sig, size_t sig_size, uint8_t* s2, size_t size) {
  if (size == MOST_POLY_BYTES ? sig[0] != 0x3A : sig[0] != 0x39) {
    return size == MOST_POLY_BYTES ? "the signature does not start with 3a"
                                   : "the signature does not start with 39";
  }
  return decompress(sig + BODY_AT, sig_size - BODY_AT, s2, size);
}

static jali_status refuse_key(jali_core* core) {
  return jali_refuse(core, JALI_INVALID, "pk", "the public key is malformed");
}

static jali_status refuse_norm(jali_core* core) {
  return jali_refuse(core, JALI_INVALID, NULL,
                     "the signature is not short under this key and message");
}

static uint64_t squared_norm(const uint8_t* coefficients, size_t size) {
  uint64_t sum = 0;
  for (size_t i = 0; i < size; i += 2) {
    const uint32_t value = jali_get16(coefficients + i);
    const uint32_t magnitude = value < 0x8000 ? value : 0x10000 - value;
    sum += (uint64_t)magnitude * magnitude;
  }
  return sum;
}

static bool has_known_degree(size_t size) {
  return size == MOST_POLY_BYTES || size == MOST_POLY_BYTES / 2;
}

static jali_status check_norm(jali_core* core, jali_status status) {
  if (status == JALI_INVALID) return refuse_key(core);
  if (status != JALI_OK) return status;
  jali_port port;
  if (!jali_find_port(&core->operation.image, "s1", &port) || !has_known_degree(port.size)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "s1", "the image is not Falcon's");
  }
  uint8_t s1[MOST_POLY_BYTES];
  status = jali_read_memory(core, port.address, s1, port.size);
  if (status != JALI_OK) return status;
  const uint64_t bound = port.size == MOST_POLY_BYTES ? 70265242 : 34034726;
  return core->operation.norm + squared_norm(s1, port.size) <= bound ? JALI_OK : refuse_norm(core);
}

jali_status jali_falcon_verify(jali_core* core, const jali_image* image, const uint8_t* sig,
                               size_t sig_size, jali_source message, const uint8_t* pk) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const size_t size = jali_port_size(image, "s2");
  if (!has_known_degree(size)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "s2", "the image is not Falcon's");
  }
  if (sig_size < BODY_AT)
    return jali_refuse(core, JALI_INVALID, "sig", "the signature has no body");
  if (!sig) return jali_refuse(core, JALI_ERROR_ARGUMENT, "sig", "the input is a null pointer");
  uint8_t s2[MOST_POLY_BYTES];
  const char* flaw = read_signature(sig, sig_size, s2, size);
  if (flaw) return jali_refuse(core, JALI_INVALID, "sig", flaw);

  core->operation.norm = squared_norm(s2, size);
  core->operation.conclude = check_norm;
  const jali_input inputs[] = {jali_whole_input("pk", pk),
                               {"nonce", jali_bytes(sig + 1, NONCE_BYTES)},
                               {"msg", message},
                               {"s2", jali_bytes(s2, size)}};
  const jali_job job = {.inputs = inputs, .input_count = 4, .flags = JALI_NO_SECRETS};
  return jali_perform(core, image, &job);
}

/* The bytes of a polynomial of 16-bit coefficients, in the set whose key this image takes. */
static size_t poly_bytes(const jali_image* image) {
  return (jali_port_size(image, "pk") - 1) * 16 / Q_BITS;
}

static bool is_key(const uint8_t* pk, size_t size) {
  for (size_t bit = 0; bit < size / 2 * Q_BITS;) {
    uint32_t coefficient = 0;
    for (const size_t end = bit + Q_BITS; bit < end; ++bit) {
      coefficient = coefficient << 1 | (pk[1 + bit / 8] >> (7 - bit % 8) & 1);
    }
    if (coefficient >= Q) return false;
  }
  return pk[0] == (size == MOST_POLY_BYTES ? 10 : 9);
}

static jali_status explain_refusal(jali_core* core, jali_status status) {
  if (status != JALI_INVALID) return status;
  const jali_operation* operation = &core->operation;
  const size_t size = poly_bytes(&operation->image);
  uint8_t s2[MOST_POLY_BYTES];
  const char* flaw = read_signature(operation->operands[0], operation->operand_size, s2, size);
  if (flaw) return jali_refuse(core, status, "sig", flaw);
  return is_key(operation->operands[1], size) ? refuse_norm(core) : refuse_key(core);
}

jali_status jali_falcon_verify_whole(jali_core* core, const jali_image* image, const uint8_t* sig,
                                     size_t sig_size, jali_source message, const uint8_t* pk) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  if (!has_known_degree(poly_bytes(image))) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, "pk", "the image is not Falcon's");
  }
  if (sig_size < BODY_AT)
    return jali_refuse(core, JALI_INVALID, "sig", "the signature has no body");
  core->operation.operands[0] = sig;
  core->operation.operands[1] = pk;
  core->operation.operand_size = sig_size;
  core->operation.conclude = explain_refusal;
  const jali_input inputs[] = {
      jali_whole_input("pk", pk), {"msg", message}, {"sig", jali_bytes(sig, sig_size)}};
  const jali_job job = {.inputs = inputs, .input_count = 3, .flags = JALI_NO_SECRETS};
  return jali_perform(core, image, &job);
}
