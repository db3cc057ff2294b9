/* The platform for jali_master_top, which takes its jobs from a ring in memory, and the call that
 * keeps that ring full. */
#ifndef JALI_RING_H
#define JALI_RING_H

#include "jali/mmio.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

typedef struct jali_request {
  const jali_image* image;
  jali_job job;

  /* As jali_run would give them. */
  jali_status status;
  jali_report report;
} jali_request;

/* Runs every request, in order, and returns the first status that is not JALI_OK. On a ring they
 * overlap, so none may read another's outputs. On any other platform, it calls jali_run for each.
 */
jali_status jali_run_many(jali_core* core, jali_request* requests, size_t count);

/* ---- Private, up to jali_ring. */

enum { JALI_RING_SLOTS = 16, JALI_RING_CODES = 8 };

/* A program's instructions, where the master can fetch them. */
typedef struct jali_code {
  uint32_t checksum;
  uint32_t fingerprint;
  size_t offset;
} jali_code;

typedef struct jali_queued {
  jali_status* status;
  jali_report* report;
  const jali_output* outputs;
  size_t output_count;
  size_t offset; /* of its bytes */
  size_t size;
} jali_queued;

/* It must not move while it is in use. */
typedef struct jali_ring {
  jali_platform platform; /* for jali_init */

  /* Private from here on. Offsets are into `memory`: the slots, then code, then the jobs' bytes. */
  jali_platform bus;
  jali_dma_buffer memory;
  jali_dma dma;
  uint64_t timeout;
  size_t code_end;
  size_t data_offset;
  unsigned code_count;
  jali_code codes[JALI_RING_CODES];
  jali_queued jobs[JALI_RING_SLOTS];
  unsigned oldest; /* the first slot whose result has not been taken */
  unsigned head;   /* as it was last read */
  unsigned tail;
  jali_request* request; /* the one that jali_run_many is at */
  volatile bool has_jobs;
  bool moving; /* a transfer's result has not been seen to be good */
  bool stuck;
} jali_ring;

/* Stops whatever the ring was doing, for which it waits up to `timeout`, and clears `memory`. That
 * must have at least 16 KiB, and its address must be a multiple of 4,096. `bus` is any platform
 * that reaches the registers, such as jali_mmio's or jali_uio's with no DMA engine.
 *
 * Gives JALI_ERROR_UNSUPPORTED for a core with no ring. */
jali_status jali_ring_init(jali_ring* ring, const jali_platform* bus, const jali_dma_buffer* memory,
                           uint64_t timeout);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
