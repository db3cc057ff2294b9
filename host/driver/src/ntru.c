/* NTRU's product. The core checks the operands, in constant time; the host looks at them only after
 * a refusal. */
#include "internal.h"

enum { Q = 2048 };

static jali_status name_bad_coefficient(jali_core* core, jali_status status) {
  if (status != JALI_INVALID) return status;
  for (unsigned ternary = 0; ternary < 2; ++ternary) {
    const char* name = ternary ? "b" : "a";
    const size_t size = jali_port_size(&core->operation.image, name);
    for (size_t i = 0; i + 1 < size; i += 2) {
      const uint32_t value = jali_get16(core->operation.operands[ternary] + i);
      if (ternary ? value <= 1 || value == Q - 1 : value < Q) continue;
      core->report.offset = i;
      return jali_refuse(core, JALI_ERROR_ARGUMENT, name,
                         ternary ? "must be 0, 1, or 2047 for -1" : "must be below 2048");
    }
  }
  return status;
}

jali_status jali_ntru_mul(jali_core* core, const jali_image* image, uint8_t* c, const uint8_t* a,
                          const uint8_t* b) {
  const jali_status status = jali_enter(core);
  if (status != JALI_OK) return status;
  core->operation.operands[0] = a;
  core->operation.operands[1] = b;
  core->operation.conclude = name_bad_coefficient;
  const jali_input inputs[] = {jali_whole_input("a", a), jali_whole_input("b", b)};
  jali_job job = {.inputs = inputs, .input_count = 2};
  jali_want_output(core, &job, "c", c);
  return jali_perform(core, image, &job);
}
