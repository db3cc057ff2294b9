/* Keys that stay in the core. */
#include "internal.h"

/* The state shows a wipe or a reset that did not come through this context. */
static bool is_resident(jali_core* core, const jali_key* key) {
  if (key->core != core || core->resident != key) return false;
  const uint32_t state = jali_read(core, JALI_REG_STATE);
  if (state != JALI_STATE_OK && state != JALI_STATE_INVALID) core->resident = NULL;
  return core->resident != NULL;
}

jali_status jali_enter_resident(jali_core* core, jali_key* key) {
  static const char* const name = "resident";
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  if (!key || (!key->core && !key->bytes)) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, name, "the input is a null pointer");
  }
  jali_port port;
  if (!jali_find_port(key->image, name, &port) || !port.is_input || port.flags != 0) {
    return jali_refuse(core, JALI_ERROR_ARGUMENT, name, "the image keeps no key");
  }
  if (key->core && !is_resident(core, key)) return JALI_ERROR_NOT_RESIDENT;
  core->operation.key = key;
  core->operation.key_input = (jali_input){name, jali_bytes(key->bytes, port.size)};
  return JALI_OK;
}

jali_status jali_run_resident(jali_core* core, jali_key* key, const jali_job* job) {
  const jali_status status = jali_enter_resident(core, key);
  return status == JALI_OK ? jali_perform(core, key->image, job) : status;
}
