/* The host's driver for a Jali core: runs any image. jali/builtins.h has a call for each built-in
 * operation. One thread at a time may use a core, beside its interrupt handler. */
#ifndef JALI_DRIVER_H
#define JALI_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "jali/platform.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

/* Only JALI_OK, which is 0, means success. jali_status_text says what each one means. */
typedef enum jali_status {
  JALI_OK = 0,
  JALI_INVALID = 1,
  JALI_PENDING = 2,
  JALI_ERROR_PLATFORM = -1,
  JALI_ERROR_IDENTITY = -2,
  JALI_ERROR_VERSION = -3,
  JALI_ERROR_IMAGE = -4,
  JALI_ERROR_ARGUMENT = -5,
  JALI_ERROR_BUSY = -6,
  JALI_ERROR_IDLE = -7,
  JALI_ERROR_READ = -8,
  JALI_ERROR_FAULT = -9,
  JALI_ERROR_TIMEOUT = -10,
  JALI_ERROR_ABORTED = -11,
  JALI_ERROR_DMA = -12,
  JALI_ERROR_TRANSFER = -13,
  JALI_ERROR_STATE = -14,
  JALI_ERROR_WIPE = -15,
  JALI_ERROR_NOT_RESIDENT = -16,
  JALI_ERROR_UNSUPPORTED = -17,
  JALI_ERROR_STREAM = -18,
  JALI_ERROR_LOCKED = -19,
  JALI_ERROR_ALERT = -20
} jali_status;

const char* jali_status_text(jali_status status);

/* What `jali asm` writes. It needs no alignment. */
typedef struct jali_image {
  const uint8_t* bytes;
  size_t size;
} jali_image;

/* Bytes in memory or, if `read` is not NULL, from that function. It is called in order, must fill
 * the whole buffer, and returns false if it cannot. */
typedef struct jali_source {
  const uint8_t* data;
  uint64_t size;
  bool (*read)(void* context, uint8_t* buffer, size_t size);
  void* context;
} jali_source;

static inline jali_source jali_bytes(const uint8_t* data, size_t size) {
  const jali_source source = {data, size, NULL, NULL};
  return source;
}

typedef struct jali_input {
  const char* name;
  jali_source source;
} jali_input;

/* After any status but JALI_OK, it is untouched or all zeros. `size` must be the port's. */
typedef struct jali_output {
  const char* name;
  uint8_t* data;
  size_t size;
} jali_output;

enum { JALI_NO_SECRETS = 1 }; /* the job needs no wipe */

typedef struct jali_job {
  const jali_input* inputs;
  size_t input_count;
  const jali_output* outputs; /* those that are wanted */
  size_t output_count;
  unsigned flags;
} jali_job;

/* Time-outs are in the unit of the platform's clock. */
typedef struct jali_settings {
  uint64_t run_timeout; /* for a run, with the reading of its message */
  uint64_t bus_timeout; /* for one transfer, or a wipe */
  bool serial;          /* run one instruction at a time */
  bool keep_secrets;    /* do not wipe */
} jali_settings;

/* More about the last operation. What does not apply is zero or empty. */
typedef struct jali_report {
  uint32_t cycles;
  uint32_t fault_cause;
  uint32_t fault_pc;
  const char* detail; /* never NULL */
  char port[65];      /* the input or output that `detail` is about */
  size_t offset;      /* of the byte in it */
} jali_report;

/* What jali_init found. */
typedef struct jali_hardware {
  uint32_t features; /* the register of that name */
  uint32_t build;
  uint32_t program_words;
  bool has_program_base; /* false for a core of the first release, which holds one program */
  bool has_lock;
  bool locked; /* see jali/lock.h */
} jali_hardware;

struct jali_core;

/* A key that stays in a core, already expanded. Make one with jali_resident_key; its members are
 * private. It must not move once it has been used. */
typedef struct jali_key {
  const jali_image* image;
  const uint8_t* bytes;
  const struct jali_core* core; /* NULL until it is resident */
} jali_key;

/* `image` is a resident one. `bytes` are read until an operation with the key gives JALI_OK. */
static inline jali_key jali_resident_key(const jali_image* image, const uint8_t* bytes) {
  const jali_key key = {image, bytes, NULL};
  return key;
}

/* ---- Private, up to jali_core. Inputs and outputs are numbered as in their image. */

typedef struct jali_known_port {
  uint32_t size;
  uint32_t min_size;
  uint32_t name_start; /* its first four bytes, or zeros after its end */
  uint16_t address;
  uint16_t name_at; /* in the image */
  uint8_t name_size;
  uint8_t flags;
} jali_known_port;

/* Bytes that the host writes for an input. */
typedef struct jali_region {
  uint16_t address;
  uint16_t size;
  uint8_t port;
  uint8_t kind; /* the flag of `length=` or `given=`, or 0 for the input itself */
} jali_region;

/* An image that has been checked. */
typedef struct jali_program {
  const uint8_t* bytes; /* only compared: they may be gone */
  uint32_t size;
  uint32_t checksum;
  uint32_t fingerprint;
  uint32_t code_sum; /* what `program_sum` must read after its load */
  uint32_t sum;      /* the fingerprint so far, of the first `summed` bytes */
  uint32_t summed;
  uint64_t required;     /* a bit for each input that is not optional */
  uint64_t alternatives; /* and for each that is in a combination */
  uint64_t accepted;     /* the last set of inputs that was found complete, or 0 */
  uint64_t place;
  uint16_t words;
  uint16_t combinations_at;
  uint16_t first_port;
  uint16_t first_region;
  uint8_t input_count;
  uint8_t port_count;
  uint8_t region_count;
  uint8_t received; /* the piecewise ports */
  uint8_t sent;
  uint8_t oid; /* the inputs of a pre-hash */
  uint8_t digest;
  bool placed;
  bool skips_expansion;
} jali_program;

enum { JALI_KNOWN_PROGRAMS = 16, JALI_KNOWN_PORTS = 160, JALI_KNOWN_REGIONS = 384 };

typedef struct jali_catalog {
  unsigned program_count;
  unsigned port_count;
  unsigned region_count;
  jali_program programs[JALI_KNOWN_PROGRAMS];
  jali_known_port ports[JALI_KNOWN_PORTS];
  jali_region regions[JALI_KNOWN_REGIONS]; /* each program's in order of address */
} jali_catalog;

enum { JALI_OWN_OUTPUTS = 2 }; /* the most that a call of jali/schemes.h has */

/* What the driver remembers between an operation's start and its end. */
typedef struct jali_operation {
  jali_image image;
  jali_program* program;
  const jali_known_port* ports;
  const jali_output* outputs;
  size_t output_count;
  uint32_t outputs_start; /* of those in byte memory */
  uint32_t outputs_end;
  size_t output_bytes;
  jali_output own_outputs[JALI_OWN_OUTPUTS];
  const jali_known_port* output_ports[JALI_OWN_OUTPUTS]; /* of the first; the rest are looked up */
  jali_status (*conclude)(struct jali_core* core, jali_status status);
  const uint8_t* operands[2];
  size_t operand_size; /* of the first */
  uint64_t norm;
  jali_key* key;
  jali_input key_input;
  jali_source message;
  bool (*rewind)(void* context);
  jali_source to_receive; /* what is left of the piecewise input */
  uint8_t* send_to;       /* the piecewise output, if it is wanted */
  uint32_t received;
  uint32_t sent;
  uint64_t deadline;
  size_t buffer_used;
  bool deferred;
  bool secret;
  bool selected; /* its load has left `program_base` and `program_length` right */
  bool message_begun;
  bool streaming;
} jali_operation;

/* The caller owns it, and may change `settings` between operations. */
typedef struct jali_core {
  jali_settings settings;
  jali_report report;
  jali_hardware hardware;

  /* Private from here on. */
  const jali_platform* platform;
  jali_operation operation;
  bool defer_next;
  bool attaching; /* only then does a locked core's context learn an image */
  bool (*rewind_next)(void* context);
  volatile bool running;
  volatile bool interrupted;
  const jali_key* resident; /* only compared: it may be gone */
  bool resident_is_secret;
  jali_catalog catalog;
  unsigned latest;      /* the program that was last loaded or run, or JALI_KNOWN_PROGRAMS */
  uint64_t next_place;  /* in program memory */
  uint32_t legal_words; /* with no `program_base`: the instructions that may not be zeros */
} jali_core;

/* Checks the core's identity and instruction set, and stops whatever it was doing. The platform
 * must outlive `core`. `timeout` sets both time-outs. */
jali_status jali_init(jali_core* core, const jali_platform* platform, uint64_t timeout);

/* The size of an input or output, or its largest size. 0 for a stream, or if there is none. */
size_t jali_port_size(const jali_image* image, const char* name);

/* Whether the core has the features and the program memory that the image needs. */
bool jali_can_run(const jali_core* core, const jali_image* image);

/* Checks all of an image, and loads its code unless the core has it. An operation loads its own. */
jali_status jali_load(jali_core* core, const jali_image* image);

/* Runs a job to its end, and then wipes the core, whatever the result. */
jali_status jali_run(jali_core* core, const jali_image* image, const jali_job* job);

/* Loads the inputs, starts the run and hands over its message. If it returns JALI_PENDING, the core
 * interrupts when the run ends or pauses, and the image, the job's outputs and all bytes and
 * sources must stay in place until jali_finish or jali_abort. Any other status is final. */
jali_status jali_start(jali_core* core, const jali_image* image, const jali_job* job);

/* Runs the key's image, with the key as its input `resident`. Once that has given JALI_OK, the key
 * stays in the core, and later jobs skip its expansion. After a wipe, any other operation or an
 * error in a run, it gives JALI_ERROR_NOT_RESIDENT. */
jali_status jali_run_resident(jali_core* core, jali_key* key, const jali_job* job);

/* Makes the next operation, of any kind, return as jali_start does. */
void jali_defer(jali_core* core);

/* Lets the next operation read its message more than once, if that comes from a `read` function.
 * `rewind` gets the source's context, makes `read` start again, and returns false if it cannot. */
void jali_allow_rewind(jali_core* core, bool (*rewind)(void* context));

/* For the interrupt handler: lowers `irq`, with at most three register accesses. Returns true if a
 * pending operation's run has ended or paused. */
bool jali_handle_interrupt(jali_core* core);

/* Whether the run has ended, or has paused and goes on only in jali_finish. */
bool jali_ready(jali_core* core);

/* Waits for the pending operation, fetches its outputs, wipes, and returns its result. */
jali_status jali_finish(jali_core* core);

/* Drops the pending operation, wipes, and returns JALI_ERROR_ABORTED. */
jali_status jali_abort(jali_core* core);

/* Clears all data from the core. The programs stay. */
jali_status jali_wipe(jali_core* core);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
