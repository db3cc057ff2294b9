/* The context has a copy of the loaded image, so a change shows even if that has not moved. */
#include "internal.h"

typedef char code_fits[sizeof((jali_core*)0)->code == JALI_WINDOW_PROGRAM_SIZE ? 1 : -1];

/* Comparing is several times quicker than a checksum, which can take longer than the run. */
static bool is_loaded(const jali_core* core, const jali_image* image) {
  const size_t covered = core->head_size + core->code_size;
  return core->head_size > 0 && core->code_size > 0 && image && image->bytes &&
         image->size == covered + JALI_CHECKSUM_BYTES &&
         jali_get32(image->bytes + covered) == core->checksum &&
         jali_are_equal(image->bytes, core->head, core->head_size) &&
         jali_are_equal(image->bytes + core->head_size, core->code, core->code_size);
}

jali_status jali_open_image(jali_core* core, const jali_image* image, jali_image* code) {
  if (!is_loaded(core, image)) return jali_check_image(image, code, &core->report.detail);
  *code = (jali_image){core->code, core->code_size};
  return JALI_OK;
}

static void write_from_start(const jali_core* core, const uint8_t* words, size_t size) {
  for (uint32_t i = 0; i < size; i += 4) {
    jali_write(core, JALI_WINDOW_PROGRAM + i, jali_get32(words + i));
  }
}

/* `ret` can reach any instruction, so none of an earlier program may stay. Opcode 0 is illegal, and
 * an opcode is in the first of its instruction's four writes. */
static void revoke_old_code(const jali_core* core, size_t from) {
  const bool known = core->code_size > 0;
  const size_t end = known ? core->code_size : sizeof core->code;
  for (size_t at = from; at < end; at += JALI_WORD_BYTES) {
    jali_write(core, JALI_WINDOW_PROGRAM + (uint32_t)at, 0);
  }
}

void jali_load_code(jali_core* core, const jali_image* image, const jali_image* code) {
  if (code->bytes == core->code) return;
  const size_t head_size = (size_t)(code->bytes - image->bytes);
  core->head_size = head_size <= sizeof core->head ? head_size : 0;
  memcpy(core->head, image->bytes, core->head_size);
  core->checksum = jali_get32(code->bytes + code->size);
  if (code->size == core->code_size && jali_are_equal(code->bytes, core->code, code->size)) return;

  core->resident = NULL;
  core->skips_expansion = false;
  memcpy(core->code, code->bytes, code->size);
  /* A word of zeros is illegal, so a program that runs off its end traps there. */
  const size_t end = jali_min(code->size + JALI_WORD_BYTES, sizeof core->code);
  memset(core->code + code->size, 0, end - code->size);
  write_from_start(core, core->code, end);
  revoke_old_code(core, end);
  core->code_size = code->size;
}

/* A resident image's first instruction jumps to the key's expansion, and its last one jumps back.
 * Putting the last in the place of the first thus skips it. */
void jali_skip_expansion(jali_core* core, bool skip) {
  if (skip == core->skips_expansion) return;
  core->skips_expansion = skip;
  write_from_start(core, core->code + (skip ? core->code_size - JALI_WORD_BYTES : 0),
                   JALI_WORD_BYTES);
}
