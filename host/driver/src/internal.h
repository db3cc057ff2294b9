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
  JALI_WORD_BYTES = 16, /* an instruction */
  JALI_CHECKSUM_BYTES = 4,
  JALI_DMA_ALIGNMENT = 64,
  JALI_STACK_CHUNK = 128 /* what moves at a time without DMA */
};

static inline size_t jali_min(size_t a, size_t b) { return a < b ? a : b; }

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
  JALI_PORT_GIVEN = 16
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
  unsigned ignored_flags;
} jali_reader;

/* Bytes that the host writes for an input. */
typedef struct jali_region {
  jali_port port;
  unsigned kind; /* JALI_PORT_LENGTH, JALI_PORT_GIVEN, or 0 for the input itself */
  uint32_t address;
  uint32_t size;
} jali_region;

jali_reader jali_ports(const jali_image* image);
bool jali_next_port(jali_reader* reader, jali_port* port);
unsigned jali_next_byte(jali_reader* reader); /* the combinations follow the last port */
bool jali_is_named(const jali_port* port, const char* name);
bool jali_find_port(const jali_image* image, const char* name, jali_port* port);

/* The first region at or after `from`. */
bool jali_next_region(const jali_image* image, uint32_t from, jali_region* region);

/* Sets `code` to the instructions, or `detail` to what is wrong. */
jali_status jali_check_image(const jali_image* image, jali_image* code, const char** detail);

/* job.c: matches a job to an image's ports. */

/* NULL if the input was left out. */
const jali_input* jali_input_for(const jali_core* core, const jali_job* job, const jali_port* port);

/* Sets `message` to the stream that was given, if any. */
jali_status jali_check_job(jali_core* core, const jali_image* image, const jali_job* job,
                           jali_source* message);

/* Fills in the report, and returns `status`. */
jali_status jali_refuse(jali_core* core, jali_status status, const char* port, const char* detail);

/* prehash.c */

/* A source can be read only once, so the OID that was checked is kept for the run. */
typedef struct jali_oid {
  jali_input input; /* stands in for the job's; its name is NULL if there is none */
  uint8_t bytes[2 + 127];
} jali_oid;

/* For a program with the inputs `digest`, `oid` and `ctx`: checks that the first two agree. */
jali_status jali_check_prehash(jali_core* core, const jali_image* image, const jali_job* job,
                               jali_oid* oid);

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

uint64_t jali_deadline(const jali_core* core, uint64_t timeout);
bool jali_is_late(const jali_core* core, uint64_t deadline);

bool jali_are_equal(const uint8_t* a, const uint8_t* b, size_t size);

/* A memset that no compiler leaves out. */
void jali_erase(void* data, size_t size);

/* Takes the next bytes of a source. */
jali_status jali_take(jali_source* source, uint8_t* to, size_t size);

/* The DMA buffer, of which jali_clear_buffer must later clear at least `size` bytes. */
uint8_t* jali_use_buffer(jali_core* core, size_t size);
void jali_clear_buffer(jali_core* core);
void jali_send_buffer(jali_core* core, size_t offset, size_t size);
void jali_invalidate_buffer(const jali_core* core, size_t size);
void jali_reset_dma(const jali_core* core);

/* memory.c: byte memory. */

jali_status jali_write_inputs(jali_core* core, const jali_image* image, const jali_job* job,
                              const jali_oid* oid);
jali_status jali_read_memory(jali_core* core, uint32_t address, uint8_t* to, size_t size);

/* message.c */

/* Starts the run, and returns once the last of the message is on its way or the run has ended. */
jali_status jali_launch(jali_core* core, jali_source message);

/* core.c: an operation is jali_enter, any settings in `core->operation`, and jali_perform. */

jali_status jali_enter(jali_core* core);
jali_status jali_perform(jali_core* core, const jali_image* image, const jali_job* job);

/* program.c: program memory. */

/* As jali_check_image, and quick for the image that is loaded. */
jali_status jali_open_image(jali_core* core, const jali_image* image, jali_image* code);
void jali_load_code(jali_core* core, const jali_image* image, const jali_image* code);
void jali_skip_expansion(jali_core* core, bool skip);

/* resident.c */

/* Enters an operation under `key`. */
jali_status jali_enter_resident(jali_core* core, jali_key* key);

static inline bool jali_is_warm(const jali_core* core) {
  return core->operation.key && core->operation.key->core;
}

/* schemes.c: for operations whose buffers have the sizes of their ports. */

jali_input jali_whole_input(const jali_image* image, const char* name, const uint8_t* data);
void jali_want_output(jali_core* core, jali_job* job, const jali_image* image, const char* name,
                      uint8_t* data);

#endif
