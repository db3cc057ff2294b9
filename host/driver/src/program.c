/* Program memory. Programs follow one another around it, so a new one overwrites the oldest. A
 * place is counted without wrapping, which shows at a glance whether it has been overwritten. */
#include "internal.h"

enum {
  WINDOW_WORDS = JALI_WINDOW_PROGRAM_SIZE / JALI_WORD_BYTES,
  TRANSFER_WORDS =
      JALI_WINDOW_BYTES_SIZE / JALI_WORD_BYTES /* as far as `transfer_address` counts */
};

bool jali_place_program(jali_core* core) {
  jali_program* program = core->operation.program;
  const unsigned index = (unsigned)(program - core->catalog.programs);
  const unsigned previous = core->latest;
  if (index != previous) core->resident = NULL;
  core->latest = index;
  if (jali_is_placed(core, program)) return true;

  /* The program before is stepped over, so that two which alternate both stay. */
  const uint32_t room = core->hardware.program_words;
  jali_program* spared = previous < JALI_KNOWN_PROGRAMS ? &core->catalog.programs[previous] : NULL;
  if (spared && (uint32_t)(core->next_place - spared->place) + program->words > room &&
      core->hardware.has_program_base && jali_is_placed(core, spared) &&
      spared->words + program->words <= room) {
    spared->place += room;
    core->next_place = spared->place + spared->words;
  }
  program->place = core->next_place;
  program->placed = true;
  program->skips_expansion = false;
  core->next_place += core->hardware.has_program_base ? program->words : room;
  return false;
}

void jali_forget_programs(jali_core* core) {
  for (unsigned i = 0; i < core->catalog.program_count; ++i) {
    core->catalog.programs[i].placed = false;
  }
  core->legal_words = WINDOW_WORDS;
}

static void write_window(const jali_core* core, const uint8_t* code, size_t words) {
  for (uint32_t i = 0; i < words * JALI_WORD_BYTES; i += 4) {
    jali_write(core, JALI_WINDOW_PROGRAM + i, jali_get32(code + i));
  }
}

/* With no register for the length, `ret` can reach any instruction, so none of an earlier program
 * may stay. Opcode 0 is illegal, and an opcode is in the first of its instruction's four writes. */
static void load_without_base(jali_core* core, const uint8_t* code, uint32_t words) {
  write_window(core, code, words);
  for (uint32_t word = words; word < core->legal_words; ++word) {
    jali_write(core, JALI_WINDOW_PROGRAM + word * JALI_WORD_BYTES, 0);
  }
  core->legal_words = words;
}

static void write_base(const jali_core* core, uint32_t word) {
  jali_write(core, JALI_REG_PROGRAM_BASE, jali_address_of(core, core->operation.program, word));
}

static void load_by_window(const jali_core* core, uint32_t words) {
  for (uint32_t word = 0; word < words; word += WINDOW_WORDS) {
    write_base(core, word);
    write_window(core, jali_instruction(core, word), jali_min(words - word, WINDOW_WORDS));
  }
}

static jali_status load_by_stream(jali_core* core, const jali_program* program) {
  jali_write(core, JALI_REG_PROGRAM_LENGTH, program->words);
  for (uint32_t word = 0; word < program->words; word += TRANSFER_WORDS) {
    const size_t size = jali_min(program->words - word, TRANSFER_WORDS) * JALI_WORD_BYTES;
    write_base(core, word);
    const jali_status status = jali_send_code(core, jali_instruction(core, word), size);
    if (status != JALI_OK) return status;
  }
  core->operation.selected = program->words <= TRANSFER_WORDS;
  if (jali_read(core, JALI_REG_PROGRAM_SUM) == program->code_sum) return JALI_OK;
  const jali_status status = jali_check_image(&core->operation.image, &core->report.detail);
  if (status != JALI_OK) return status;
  return jali_refuse(core, JALI_ERROR_DMA, NULL, "the program was damaged on its way to the core");
}

jali_status jali_load_code(jali_core* core) {
  if (jali_place_program(core)) return JALI_OK;
  jali_program* program = core->operation.program;
  jali_status status = JALI_OK;
  if (jali_streams_code(core)) {
    status = load_by_stream(core, program);
  } else if (core->hardware.has_program_base) {
    load_by_window(core, program->words);
  } else {
    load_without_base(core, jali_instruction(core, 0), program->words);
  }
  program->placed = status == JALI_OK;
  return status;
}

/* The registers are written for every operation, as a reset or an abort from outside changes them
 * unseen.
 *
 * A resident image's first instruction jumps to the key's expansion, and its last one jumps back.
 * Putting the last in the place of the first thus skips it. */
void jali_select_program(jali_core* core) {
  jali_program* program = core->operation.program;
  if (core->hardware.has_program_base && !core->operation.selected) {
    write_base(core, 0);
    jali_write(core, JALI_REG_PROGRAM_LENGTH, program->words);
  }
  const bool skip = jali_is_warm(core);
  if (skip == program->skips_expansion) return;
  program->skips_expansion = skip;
  write_window(core, jali_instruction(core, skip ? program->words - 1U : 0), 1);
}
