/* Key encapsulation and signatures, which run wholly on the core. */
#include "internal.h"

static jali_status make_keys(jali_core* core, const jali_image* image, uint8_t* pk, uint8_t* sk,
                             jali_input randomness) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  jali_job job = {.inputs = &randomness, .input_count = 1};
  jali_want_output(core, &job, "pk", pk);
  jali_want_output(core, &job, "sk", sk);
  return jali_perform(core, image, &job);
}

jali_status jali_kem_keygen(jali_core* core, const jali_image* image, uint8_t* pk, uint8_t* sk,
                            const uint8_t* coins) {
  return make_keys(core, image, pk, sk, jali_whole_input("coins", coins));
}

jali_status jali_kem_encaps(jali_core* core, const jali_image* image, uint8_t* ct, uint8_t* ss,
                            const uint8_t* pk, const uint8_t* coins) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const jali_input inputs[] = {jali_whole_input("pk", pk), jali_whole_input("coins", coins)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, "ct", ct);
  jali_want_output(core, &job, "ss", ss);
  return jali_perform(core, image, &job);
}

jali_status jali_kem_decaps(jali_core* core, const jali_image* image, uint8_t* ss,
                            const uint8_t* ct, const uint8_t* sk) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const jali_input inputs[] = {jali_whole_input("sk", sk), jali_whole_input("ct", ct)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, "ss", ss);
  return jali_perform(core, image, &job);
}

jali_status jali_signature_keygen(jali_core* core, const jali_image* image, uint8_t* pk,
                                  uint8_t* sk, const uint8_t* seed) {
  return make_keys(core, image, pk, sk, jali_whole_input("seed", seed));
}

enum { MESSAGE_INPUTS = 3 };

static size_t list_message(const jali_message* message, jali_input inputs[MESSAGE_INPUTS]) {
  static const char* const names[] = {"msg", "digest", "mprime", "mu"};
  const bool known = (unsigned)message->form <= JALI_FORM_MU;
  size_t count = 0;
  inputs[count++] = (jali_input){known ? names[message->form] : "(unknown form)", message->source};
  if (message->ctx_size > 0) {
    inputs[count++] = (jali_input){"ctx", jali_bytes(message->ctx, message->ctx_size)};
  }
  if (message->oid_size > 0) {
    inputs[count++] = (jali_input){"oid", jali_bytes(message->oid, message->oid_size)};
  }
  return count;
}

/* `sk` is NULL under a resident key. */
static jali_status sign(jali_core* core, const jali_image* image, uint8_t* sig,
                        const jali_message* message, const jali_input* sk, const uint8_t* rnd) {
  jali_input inputs[MESSAGE_INPUTS + 2];
  jali_job job = {.inputs = inputs, .input_count = list_message(message, inputs)};
  if (sk) inputs[job.input_count++] = *sk;
  if (rnd) inputs[job.input_count++] = jali_whole_input("rnd", rnd);
  jali_want_output(core, &job, "sig", sig);
  return jali_perform(core, image, &job);
}

static jali_status verify(jali_core* core, const jali_image* image, jali_source sig,
                          const jali_message* message, const jali_input* pk) {
  jali_input inputs[MESSAGE_INPUTS + 2];
  jali_job job = {
      .inputs = inputs, .input_count = list_message(message, inputs), .flags = JALI_NO_SECRETS};
  if (pk) inputs[job.input_count++] = *pk;
  inputs[job.input_count++] = (jali_input){"sig", sig};
  return jali_perform(core, image, &job);
}

jali_status jali_sign(jali_core* core, const jali_image* image, uint8_t* sig, jali_message message,
                      const uint8_t* sk, const uint8_t* rnd) {
  const jali_input key = jali_whole_input("sk", sk);
  const jali_status status = jali_enter(core);
  return status == JALI_OK ? sign(core, image, sig, &message, &key, rnd) : status;
}

jali_status jali_verify(jali_core* core, const jali_image* image, const uint8_t* sig,
                        size_t sig_size, jali_message message, const uint8_t* pk) {
  const jali_input key = jali_whole_input("pk", pk);
  const jali_status status = jali_enter(core);
  return status == JALI_OK ? verify(core, image, jali_bytes(sig, sig_size), &message, &key)
                           : status;
}

jali_status jali_sign_resident(jali_core* core, jali_key* sk, uint8_t* sig, jali_message message,
                               const uint8_t* rnd) {
  const jali_status status = jali_enter_resident(core, sk);
  return status == JALI_OK ? sign(core, sk->image, sig, &message, NULL, rnd) : status;
}

jali_status jali_verify_resident(jali_core* core, jali_key* pk, const uint8_t* sig, size_t sig_size,
                                 jali_message message) {
  const jali_status status = jali_enter_resident(core, pk);
  if (status != JALI_OK) return status;
  return verify(core, pk->image, jali_bytes(sig, sig_size), &message, NULL);
}
