/* What the driver's files share. */
#ifndef JALI_INTERNAL_H
#define JALI_INTERNAL_H

#include "jali/schemes.h"
#include "jali_registers.h"

#if __STDC_HOSTED__
#include <string.h>
#else
void* memcpy(void* to, const void* from, size_t size);
void* memset(void* to, int value, size_t size);
#endif

enum {
  JALI_BEAT_BYTES = 8,
  JALI_LINE_BYTES = 32, /* the assembler starts each buffer on a line */
  JALI_WORD_BYTES = 16, /* an instruction */
  JALI_CHECKSUM_BYTES = 4,
  JALI_DMA_ALIGNMENT = 64,
  JALI_STACK_CHUNK = 128 /* what moves at a time without DMA */
};

static inline size_t jali_min(size_t a, size_t b) { return a < b ? a : b; }

/* Some helpers for cache upkeep, such as u-dma-buf's, leave out a part of a line. */
static inline size_t jali_whole_lines(size_t size) {
  return (size + JALI_DMA_ALIGNMENT - 1) / JALI_DMA_ALIGNMENT * JALI_DMA_ALIGNMENT;
}

static inline uint32_t jali_get16(const uint8_t* at) { return at[0] | (uint32_t)at[1] << 8; }
static inline uint32_t jali_get32(const uint8_t* at) {
  return jali_get16(at) | jali_get16(at + 2) << 16;
}

static inline void jali_put32(uint8_t* at, uint32_t value) {
  for (unsigned i = 0; i < 4; ++i) at[i] = (uint8_t)(value >> 8 * i);
}

/* image.c: reads an image in place. */

enum {
  JALI_PORT_STREAM = 1,
  JALI_PORT_REJECT_LENGTH = 2,
  JALI_PORT_OPTIONAL = 4,
  JALI_PORT_LENGTH = 8,
  JALI_PORT_GIVEN = 16,
  JALI_PORT_PIECEWISE = 64,
  JALI_PORT_LOCKED = 128, /* in no image: the key of a locked core */
  JALI_MOST_PORTS = 64,
  JALI_MOST_WHOLE_INPUTS = 4,
  JALI_NO_PORT = 255,
  JALI_REGION_KINDS = 3
};

typedef struct jali_port {
  const uint8_t* name;
  size_t name_size;
  unsigned index;
  unsigned flags;
  bool is_input;
  uint32_t address;
  uint32_t size;
  uint32_t min_size;
  uint32_t length_at;
  uint32_t given_at;
} jali_port;

/* Never reads outside the image. After an overrun, it gives zeros. */
typedef struct jali_reader {
  const uint8_t* at;
  size_t left;
  bool overrun;
  unsigned inputs;
  unsigned ports;
  unsigned next;
  unsigned format;
} jali_reader;

bool jali_has_header(const jali_image* image);

/* These two need a header. */
uint32_t jali_image_features(const jali_image* image);
uint32_t jali_image_words(const jali_image* image);

jali_reader jali_ports(const jali_image* image);
bool jali_next_port(jali_reader* reader, jali_port* port);
bool jali_find_port(const jali_image* image, const char* name, jali_port* port);

/* After the last port come the number of combinations, and each as a bit for each input. */
unsigned jali_next_byte(jali_reader* reader);
uint64_t jali_next_combination(jali_reader* reader);

static inline bool jali_is_name(const char* name, const uint8_t* text, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    if (name[i] == '\0' || (uint8_t)name[i] != text[i]) return false;
  }
  return name[size] == '\0';
}

/* The first region at or after `from`. */
bool jali_next_region(const jali_image* image, uint32_t from, jali_region* region);

/* Sets `detail` to what is wrong. */
jali_status jali_check_image(const jali_image* image, const char** detail);

/* catalog.c */

/* Sets the operation's `image`, `program` and `ports`, without touching the core. `wholly` looks at
 * every byte even of an image that is known and loaded. */
jali_status jali_open_image(jali_core* core, const jali_image* image, bool wholly);

/* job.c: matches a job to the open image's ports, without touching the core. */

typedef struct jali_binding {
  const jali_source* sources[JALI_MOST_PORTS]; /* of each input; NULL if it was left out */
  uint64_t given;
  bool has_message;
  unsigned whole_count;
  jali_source whole[JALI_MOST_WHOLE_INPUTS];
  jali_source oid; /* a source can be read only once, so the OID that was checked is kept */
  uint8_t oid_bytes[2 + 127];
} jali_binding;

/* Also notes the message, the piecewise ports and the outputs in the operation. */
jali_status jali_check_job(jali_core* core, const jali_job* job, jali_binding* binding);

/* NULL if there is none. */
const jali_known_port* jali_output_port(const jali_core* core, const char* name);

/* These fill in the report, and return `status`. */
jali_status jali_refuse(jali_core* core, jali_status status, const char* port, const char* detail);
jali_status jali_refuse_port(jali_core* core, jali_status status, unsigned index,
                             const char* detail);

/* prehash.c */

/* For a program with the inputs `digest`, `oid` and `ctx`: checks that the first two agree. */
jali_status jali_check_prehash(jali_core* core, jali_binding* binding);

/* bus.c: the platform. */

static inline uint32_t jali_read(const jali_core* core, uint32_t offset) {
  return core->platform->read(core->platform->context, offset);
}

static inline void jali_write(const jali_core* core, uint32_t offset, uint32_t value) {
  core->platform->write(core->platform->context, offset, value);
}

static inline uint64_t jali_now(const jali_core* core) {
  return core->platform->now(core->platform->context);
}

static inline uint64_t jali_after(uint64_t time, uint64_t timeout) {
  return time + timeout < time ? UINT64_MAX : time + timeout;
}

static inline uint64_t jali_deadline(const jali_core* core, uint64_t timeout) {
  return jali_after(jali_now(core), timeout);
}

static inline bool jali_is_late(const jali_core* core, uint64_t deadline) {
  return jali_now(core) >= deadline;
}

bool jali_are_equal(const uint8_t* a, const uint8_t* b, size_t size);

/* A memset that no compiler leaves out. */
void jali_erase(void* data, size_t size);

/* Takes the next bytes of a source. */
static inline jali_status jali_take(jali_source* source, uint8_t* to, size_t size) {
  if (size == 0) return JALI_OK;
  source->size -= size;
  if (source->read) return source->read(source->context, to, size) ? JALI_OK : JALI_ERROR_READ;
  memcpy(to, source->data, size);
  source->data += size;
  return JALI_OK;
}

/* The DMA buffer, of which jali_clear_buffer must later clear at least `size` bytes. */
static inline uint8_t* jali_use_buffer(jali_core* core, size_t size) {
  if (size > core->operation.buffer_used) core->operation.buffer_used = size;
  return core->platform->dma->buffer;
}

void jali_clear_buffer(jali_core* core);
void jali_send_buffer(jali_core* core, size_t offset, size_t size);
void jali_invalidate_buffer(const jali_core* core, size_t size);
void jali_reset_dma(const jali_core* core);

/* memory.c: byte memory. */

jali_status jali_write_inputs(jali_core* core, const jali_binding* binding);
jali_status jali_read_outputs(jali_core* core);
jali_status jali_read_memory(jali_core* core, uint32_t address, uint8_t* to, size_t size);

/* Writes what is left of the source, and then zeros. */
jali_status jali_write_memory(jali_core* core, uint32_t address, jali_source* source, size_t size);

/* By DMA, to program memory from its base on. */
jali_status jali_send_code(jali_core* core, const uint8_t* code, size_t size);

/* message.c */

/* Gives the command that starts or resumes the run, with the operation's message or an empty one.
 * Returns once the last of that is on its way, or the run has ended or paused. */
jali_status jali_launch(jali_core* core, uint32_t command, bool with_message);

/* pause.c */

/* Does what `state` asks for, and resumes the run. */
jali_status jali_serve_pause(jali_core* core, uint32_t state);

/* After `halt ok`: whether the piecewise output is whole. */
jali_status jali_check_sent(jali_core* core);

/* core.c: an operation is jali_enter, any settings in `core->operation`, and jali_perform. */

jali_hardware jali_discover(const jali_platform* platform);
void jali_stop(const jali_core* core);

/* Returns the state that follows `wiping`, or that one after the time-out. */
uint32_t jali_await_wipe(const jali_core* core);

jali_status jali_enter(jali_core* core);
jali_status jali_perform(jali_core* core, const jali_image* image, const jali_job* job);

/* program.c: program memory, and the open image's program in it. */

static inline bool jali_is_placed(const jali_core* core, const jali_program* program) {
  return program->placed && core->next_place - program->place <= core->hardware.program_words;
}

static inline bool jali_streams_code(const jali_core* core) {
  return core->hardware.has_program_base && core->platform->dma;
}

static inline uint32_t jali_address_of(const jali_core* core, const jali_program* program,
                                       uint32_t word) {
  return ((uint32_t)program->place + word) & (core->hardware.program_words - 1);
}

static inline const uint8_t* jali_instruction(const jali_core* core, uint32_t word) {
  const jali_operation* operation = &core->operation;
  return operation->image.bytes + operation->image.size - JALI_CHECKSUM_BYTES -
         (size_t)(operation->program->words - word) * JALI_WORD_BYTES;
}

/* Gives it a place, without touching the core. Returns true if its code is there already. */
bool jali_place_program(jali_core* core);

jali_status jali_load_code(jali_core* core);

/* Makes it the one that the next run starts, past any expansion of a key that is resident. */
void jali_select_program(jali_core* core);

/* For when something else may have written to program memory. */
void jali_forget_programs(jali_core* core);

/* lock.c */

/* Whether a locked core can run the open image, and the job if there is one. */
jali_status jali_check_locked(jali_core* core, const jali_binding* binding);

/* On a core with the lock: `status`, unless the verdict or an alert says otherwise. */
jali_status jali_confirm(const jali_core* core, jali_status status);

/* queue.c */

/* Runs the operation as one job of the platform's ring or, with no binding, loads its program so.
 * Returns false if there is no ring, or the operation needs the host as it goes. */
bool jali_queue(jali_core* core, const jali_binding* binding, jali_status* status);

/* resident.c */

/* Enters an operation under `key`. */
jali_status jali_enter_resident(jali_core* core, jali_key* key);

static inline bool jali_is_warm(const jali_core* core) {
  return core->operation.key && core->operation.key->core;
}

/* sha512.c */

enum { JALI_SHA512_BYTES = 64 };

/* The digest may overwrite the data. */
void jali_sha512(uint8_t digest[JALI_SHA512_BYTES], const uint8_t* data, size_t size);

/* For operations whose buffers have the sizes of their ports. jali_check_job fills those in. */

extern const char jali_whole_port; /* its address marks such an input */

static inline jali_input jali_whole_input(const char* name, const uint8_t* data) {
  return (jali_input){name, {.data = data, .context = (void*)&jali_whole_port}};
}

/* The list is kept in the context, as a deferred operation outlives its call. */
static inline void jali_want_output(jali_core* core, jali_job* job, const char* name,
                                    uint8_t* data) {
  jali_output* output = &core->operation.own_outputs[job->output_count++];
  output->name = name;
  output->data = data;
  job->outputs = core->operation.own_outputs;
}

#endif
