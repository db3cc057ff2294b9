/* What ring.c offers queue.c. Offsets are into the ring's memory. */
#ifndef JALI_SLOTS_H
#define JALI_SLOTS_H

#include "internal.h"
#include "jali/ring.h"
#include "jali_ring.h"

enum { JALI_CODE_OFFSET = JALI_RING_SLOTS * JALI_RING_SLOT_BYTES };

/* NULL for any other platform. */
jali_ring* jali_ring_of(const jali_platform* platform);

static inline unsigned jali_next_slot(unsigned slot) { return (slot + 1) % JALI_RING_SLOTS; }

static inline uint32_t jali_ring_read(const jali_ring* ring, uint32_t offset) {
  return ring->bus.read(ring->bus.context, offset);
}

static inline void jali_ring_write(const jali_ring* ring, uint32_t offset, uint32_t value) {
  ring->bus.write(ring->bus.context, offset, value);
}

/* Of whole lines. */
void jali_ring_flush(const jali_ring* ring, size_t offset, size_t size);
void jali_ring_invalidate(const jali_ring* ring, size_t offset, size_t size);

typedef struct jali_step {
  unsigned kind;
  unsigned flags;
  uint32_t target;
  size_t offset;
  size_t length;
} jali_step;

/* Fills the slot at `tail`, and hands it over. The steps' bytes must have been flushed. */
void jali_ring_submit(jali_ring* ring, const jali_step* steps, size_t count);

/* The eight bytes, once `head` has passed the slot. */
const uint8_t* jali_ring_result(const jali_ring* ring, unsigned slot);

/* Stops every job, and empties the ring. Sets `stuck` to whether that has failed. */
void jali_ring_restart(jali_ring* ring);

#endif
