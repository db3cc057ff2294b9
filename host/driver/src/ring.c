/* The ring as a platform. Its `send` and `receive` steps stand in for a DMA engine, which serves
 * the operations that queue.c cannot hand over whole. */
#include "barrier.h"
#include "slots.h"

enum {
  RESULT_OFFSET = JALI_RING_STEPS * JALI_RING_STEP_BYTES,
  LAST_LINE = JALI_RING_SLOT_BYTES - JALI_DMA_ALIGNMENT,
  LEAST_MEMORY = 16384,
  MOST_TRANSFER = 1 << 30
};

void jali_ring_flush(const jali_ring* ring, size_t offset, size_t size) {
  const jali_dma_buffer* memory = &ring->memory;
  if (memory->flush) memory->flush(memory->context, memory->data + offset, size);
}

void jali_ring_invalidate(const jali_ring* ring, size_t offset, size_t size) {
  const jali_dma_buffer* memory = &ring->memory;
  if (memory->invalidate) memory->invalidate(memory->context, memory->data + offset, size);
}

void jali_ring_submit(jali_ring* ring, const jali_step* steps, size_t count) {
  const size_t slot = (size_t)ring->tail * JALI_RING_SLOT_BYTES;
  uint8_t* at = ring->memory.data + slot;
  memset(at, 0, JALI_RING_SLOT_BYTES);
  for (const jali_step* step = steps; step < steps + count; ++step, at += JALI_RING_STEP_BYTES) {
    const uint64_t address = ring->memory.address + step->offset;
    jali_put32(at, (uint32_t)address);
    jali_put32(at + 4, (uint32_t)(address >> 32));
    jali_put32(at + 8, (uint32_t)step->length);
    jali_put32(at + 12, step->kind | step->flags << 8 | step->target << 16);
  }
  jali_ring_flush(ring, slot, JALI_RING_SLOT_BYTES);
  jali_barrier();
  ring->tail = jali_next_slot(ring->tail);
  jali_ring_write(ring, JALI_RING_REG_TAIL, ring->tail);
}

const uint8_t* jali_ring_result(const jali_ring* ring, unsigned slot) {
  const size_t offset = (size_t)slot * JALI_RING_SLOT_BYTES;
  jali_barrier();
  jali_ring_invalidate(ring, offset + LAST_LINE, JALI_DMA_ALIGNMENT);
  return ring->memory.data + offset + RESULT_OFFSET;
}

static uint64_t now(void* context) {
  const jali_ring* ring = context;
  return ring->bus.now(ring->bus.context);
}

static bool empties(jali_ring* ring) {
  jali_ring_write(ring, JALI_RING_REG_STOP_ALL, 1);
  const uint32_t tail = jali_ring_read(ring, JALI_RING_REG_TAIL);
  const uint64_t began = now(ring);
  for (bool late = false; !late;) {
    late = now(ring) - began >= ring->timeout;
    if (jali_ring_read(ring, JALI_RING_REG_HEAD) == tail) return true;
  }
  return false;
}

/* The registers are all written, as a reset may have cleared them. */
void jali_ring_restart(jali_ring* ring) {
  ring->oldest = ring->head = ring->tail = 0;
  ring->moving = false;
  ring->stuck = !empties(ring);
  if (ring->stuck) return;
  jali_ring_write(ring, JALI_RING_REG_ADDRESS_LOW, (uint32_t)ring->memory.address);
  jali_ring_write(ring, JALI_RING_REG_ADDRESS_HIGH, (uint32_t)(ring->memory.address >> 32));
  jali_ring_write(ring, JALI_RING_REG_LAST, JALI_RING_SLOTS - 1);
  jali_ring_write(ring, JALI_RING_REG_IRQ_PENDING, 1);
  jali_ring_write(ring, JALI_RING_REG_IRQ_ENABLE, ring->bus.wait_for_interrupt != NULL);
}

static void start(void* context, jali_direction direction, size_t offset, size_t length) {
  jali_ring* ring = context;
  if (ring->stuck) return;
  const jali_step step = {
      .kind = direction == JALI_TO_CORE ? JALI_RING_STEP_SEND : JALI_RING_STEP_RECEIVE,
      .offset = ring->data_offset + offset,
      .length = length};
  ring->moving = true;
  jali_ring_submit(ring, &step, 1);
}

/* The driver has one transfer under way at a time. */
static jali_dma_status status(void* context, jali_direction direction) {
  jali_ring* ring = context;
  (void)direction;
  if (ring->stuck) return JALI_DMA_FAILED;
  if (!ring->moving) return JALI_DMA_IDLE;
  ring->head = jali_ring_read(ring, JALI_RING_REG_HEAD);
  if (ring->head != ring->tail) return JALI_DMA_BUSY;
  if (*jali_ring_result(ring, ring->oldest) != JALI_RING_STATUS_DONE) return JALI_DMA_FAILED;
  ring->oldest = ring->tail;
  ring->moving = false;
  return JALI_DMA_IDLE;
}

static void reset(void* context) {
  jali_ring* ring = context;
  if (ring->moving || ring->stuck) jali_ring_restart(ring);
}

static void flush(void* context, size_t offset, size_t length) {
  const jali_ring* ring = context;
  jali_ring_flush(ring, ring->data_offset + offset, length);
}

static void invalidate(void* context, size_t offset, size_t length) {
  const jali_ring* ring = context;
  jali_ring_invalidate(ring, ring->data_offset + offset, length);
}

/* While jobs are queued, the interrupt that jali_handle_interrupt must lower is the ring's. */
static uint32_t redirect(const jali_ring* ring, uint32_t offset) {
  return offset == JALI_REG_IRQ_PENDING && ring->has_jobs ? JALI_RING_REG_IRQ_PENDING : offset;
}

static uint32_t read_core(void* context, uint32_t offset) {
  return jali_ring_read(context, redirect(context, offset));
}

static void write_core(void* context, uint32_t offset, uint32_t value) {
  jali_ring_write(context, redirect(context, offset), value);
}

static void wait_for_interrupt(void* context, uint64_t deadline) {
  const jali_ring* ring = context;
  ring->bus.wait_for_interrupt(ring->bus.context, deadline);
}

jali_ring* jali_ring_of(const jali_platform* platform) {
  return platform && platform->dma && platform->dma->start == start ? platform->context : NULL;
}

static bool is_usable(const jali_platform* bus, const jali_dma_buffer* memory) {
  return bus && bus->read && bus->write && bus->now && memory && memory->data &&
         memory->size >= LEAST_MEMORY && memory->address % JALI_CODE_OFFSET == 0 &&
         ((uintptr_t)memory->data | memory->size) % JALI_DMA_ALIGNMENT == 0 &&
         !memory->flush == !memory->invalidate;
}

jali_status jali_ring_init(jali_ring* ring, const jali_platform* bus, const jali_dma_buffer* memory,
                           uint64_t timeout) {
  memset(ring, 0, sizeof *ring);
  if (!is_usable(bus, memory)) return JALI_ERROR_PLATFORM;
  if (bus->read(bus->context, JALI_REG_IDENTITY) != JALI_IDENTITY) return JALI_ERROR_IDENTITY;
  if (!(jali_discover(bus).features & JALI_RING_FEATURE)) return JALI_ERROR_UNSUPPORTED;
  ring->bus = *bus;
  ring->memory = *memory;
  ring->timeout = timeout;
  jali_ring_restart(ring);
  if (ring->stuck) return JALI_ERROR_DMA;
  jali_ring_invalidate(ring, 0, memory->size);
  jali_erase(memory->data, memory->size);
  jali_ring_flush(ring, 0, memory->size);

  ring->code_end = JALI_CODE_OFFSET;
  ring->data_offset = JALI_CODE_OFFSET + memory->size / 3 / JALI_DMA_ALIGNMENT * JALI_DMA_ALIGNMENT;
  ring->dma = (jali_dma){.buffer = memory->data + ring->data_offset,
                         .buffer_size = memory->size - ring->data_offset,
                         .max_transfer = MOST_TRANSFER,
                         .start = start,
                         .status = status,
                         .reset = reset,
                         .flush = flush,
                         .invalidate = invalidate};
  ring->platform =
      (jali_platform){.context = ring,
                      .read = read_core,
                      .write = write_core,
                      .now = now,
                      .wait_for_interrupt = bus->wait_for_interrupt ? wait_for_interrupt : NULL,
                      .dma = &ring->dma};
  return JALI_OK;
}
