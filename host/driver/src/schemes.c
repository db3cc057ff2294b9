/* Key encapsulation and signatures, which run wholly on the core. */
#include "internal.h"

jali_input jali_whole_input(const jali_image* image, const char* name, const uint8_t* data) {
  return (jali_input){name, jali_bytes(data, jali_port_size(image, name))};
}

/* The list is kept in the context, as a deferred operation outlives its call. */
void jali_want_output(jali_core* core, jali_job* job, const jali_image* image, const char* name,
                      uint8_t* data) {
  jali_output* output = &core->operation.own_outputs[job->output_count++];
  output->name = name;
  output->data = data;
  output->size = jali_port_size(image, name);
  job->outputs = core->operation.own_outputs;
}

static jali_status make_keys(jali_core* core, const jali_image* image, uint8_t* pk, uint8_t* sk,
                             jali_input randomness) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  jali_job job = {.inputs = &randomness, .input_count = 1};
  jali_want_output(core, &job, image, "pk", pk);
  jali_want_output(core, &job, image, "sk", sk);
  return jali_perform(core, image, &job);
}

jali_status jali_kem_keygen(jali_core* core, const jali_image* image, uint8_t* pk, uint8_t* sk,
                            const uint8_t* coins) {
  return make_keys(core, image, pk, sk, jali_whole_input(image, "coins", coins));
}

jali_status jali_kem_encaps(jali_core* core, const jali_image* image, uint8_t* ct, uint8_t* ss,
                            const uint8_t* pk, const uint8_t* coins) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const jali_input inputs[] = {jali_whole_input(image, "pk", pk),
                               jali_whole_input(image, "coins", coins)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, image, "ct", ct);
  jali_want_output(core, &job, image, "ss", ss);
  return jali_perform(core, image, &job);
}

jali_status jali_kem_decaps(jali_core* core, const jali_image* image, uint8_t* ss,
                            const uint8_t* ct, const uint8_t* sk) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  const jali_input inputs[] = {jali_whole_input(image, "sk", sk),
                               jali_whole_input(image, "ct", ct)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, image, "ss", ss);
  return jali_perform(core, image, &job);
}

jali_status jali_signature_keygen(jali_core* core, const jali_image* image, uint8_t* pk,
                                  uint8_t* sk, const uint8_t* seed) {
  return make_keys(core, image, pk, sk, jali_whole_input(image, "seed", seed));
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
  if (rnd) inputs[job.input_count++] = jali_whole_input(image, "rnd", rnd);
  jali_want_output(core, &job, image, "sig", sig);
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
  const jali_input key = jali_whole_input(image, "sk", sk);
  const jali_status status = jali_enter(core);
  return status == JALI_OK ? sign(core, image, sig, &message, &key, rnd) : status;
}

jali_status jali_verify(jali_core* core, const jali_image* image, const uint8_t* sig,
                        size_t sig_size, jali_message message, const uint8_t* pk) {
  const jali_input key = jali_whole_input(image, "pk", pk);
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
