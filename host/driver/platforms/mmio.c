/* The engine's registers and sequences are those of AMD's guide PG021, for AXI DMA 7.1. */
#include "jali/mmio.h"

#include "../src/barrier.h"

enum {
  CHANNEL_WORDS = 0x30 / 4, /* MM2S comes first, and then S2MM */
  CONTROL = 0x00 / 4,
  STATUS = 0x04 / 4, /* NOLINT(misc-redundant-expression) */
  ADDRESS_LOW = 0x18 / 4,
  ADDRESS_HIGH = 0x1C / 4,
  LENGTH = 0x28 / 4,

  CONTROL_RUN = 1 << 0,
  CONTROL_RESET = 1 << 2,
  STATUS_HALTED = 1 << 0,
  STATUS_IDLE = 1 << 1,
  STATUS_SCATTER_GATHER = 1 << 3,
  STATUS_ERRORS = 7 << 4,

  ALIGNMENT = 64,
  DEFAULT_LENGTH_BITS = 14,
  MOST_POLLS = 100000 /* for a reset or a start, which take the engine a few cycles */
};

static uint32_t load(const jali_mmio* mmio, const volatile uint32_t* address) {
  return mmio->config.read ? mmio->config.read(mmio->config.context, address) : *address;
}

static void store(const jali_mmio* mmio, volatile uint32_t* address, uint32_t value) {
  if (mmio->config.write) {
    mmio->config.write(mmio->config.context, address, value);
  } else {
    *address = value;
  }
}

static uint32_t read_core(void* context, uint32_t offset) {
  return ((const jali_mmio*)context)->config.core[offset / 4];
}

static void write_core(void* context, uint32_t offset, uint32_t value) {
  ((const jali_mmio*)context)->config.core[offset / 4] = value;
}

static uint32_t read_core_by_call(void* context, uint32_t offset) {
  const jali_mmio* mmio = context;
  return load(mmio, mmio->config.core + offset / 4);
}

static void write_core_by_call(void* context, uint32_t offset, uint32_t value) {
  const jali_mmio* mmio = context;
  store(mmio, mmio->config.core + offset / 4, value);
}

static uint64_t now(void* context) {
  const jali_mmio* mmio = context;
  return mmio->config.now(mmio->config.context);
}

static void wait_for_interrupt(void* context, uint64_t deadline) {
  const jali_mmio* mmio = context;
  mmio->config.wait_for_interrupt(mmio->config.context, deadline);
}

static volatile uint32_t* channel_of(const jali_mmio* mmio, jali_direction direction) {
  return mmio->config.dma + (direction == JALI_TO_CORE ? 0 : CHANNEL_WORDS);
}

static bool clears(const jali_mmio* mmio, const volatile uint32_t* address, uint32_t bit) {
  for (unsigned poll = 0; poll < MOST_POLLS; ++poll) {
    if (!(load(mmio, address) & bit)) return true;
  }
  return false;
}

static void start(void* context, jali_direction direction, size_t offset, size_t length) {
  jali_mmio* mmio = context;
  const jali_dma_buffer* buffer = &mmio->config.buffer;
  volatile uint32_t* channel = channel_of(mmio, direction);
  if (!mmio->stuck && !mmio->started[direction]) {
    /* A halted channel ignores its length register. */
    store(mmio, channel + CONTROL, CONTROL_RUN);
    mmio->stuck = !clears(mmio, channel + STATUS, STATUS_HALTED);
    mmio->started[direction] = true;
  }
  if (mmio->stuck) return;

  const uint64_t address = buffer->address + offset;
  jali_barrier();
  store(mmio, channel + ADDRESS_LOW, (uint32_t)address);
  if (mmio->high_addresses) {
    store(mmio, channel + ADDRESS_HIGH, (uint32_t)(address >> 32));
  }
  mmio->in_flight[direction] = (uint32_t)length;
  store(mmio, channel + LENGTH, (uint32_t)length);
}

static jali_dma_status status(void* context, jali_direction direction) {
  jali_mmio* mmio = context;
  const uint32_t length = mmio->in_flight[direction];
  if (mmio->stuck) return JALI_DMA_FAILED;
  if (length == 0) return JALI_DMA_IDLE; /* the idle bit is clear until a first transfer ends */

  const volatile uint32_t* channel = channel_of(mmio, direction);
  const uint32_t flags = load(mmio, channel + STATUS);
  if (flags & (STATUS_ERRORS | STATUS_HALTED)) return JALI_DMA_FAILED;
  if (!(flags & STATUS_IDLE)) return JALI_DMA_BUSY;
  /* A packet that ends early is no error to the engine, which notes how much came. */
  if (direction == JALI_FROM_CORE && load(mmio, channel + LENGTH) != length) {
    return JALI_DMA_FAILED;
  }
  jali_barrier();
  mmio->in_flight[direction] = 0;
  return JALI_DMA_IDLE;
}

/* Either channel's reset bit resets both. */
static void reset(void* context) {
  jali_mmio* mmio = context;
  volatile uint32_t* control = mmio->config.dma + CONTROL;
  store(mmio, control, CONTROL_RESET);
  mmio->stuck = !clears(mmio, control, CONTROL_RESET);
  for (unsigned channel = 0; channel < 2; ++channel) {
    mmio->in_flight[channel] = 0;
    mmio->started[channel] = false;
  }
}

static void flush(void* context, size_t offset, size_t length) {
  const jali_dma_buffer* buffer = &((const jali_mmio*)context)->config.buffer;
  buffer->flush(buffer->context, buffer->data + offset, length);
}

static void invalidate(void* context, size_t offset, size_t length) {
  const jali_dma_buffer* buffer = &((const jali_mmio*)context)->config.buffer;
  buffer->invalidate(buffer->context, buffer->data + offset, length);
}

static bool add_engine(jali_mmio* mmio) {
  const jali_dma_buffer* buffer = &mmio->config.buffer;
  const unsigned bits = buffer->length_bits != 0 ? buffer->length_bits : DEFAULT_LENGTH_BITS;
  if (!buffer->data || buffer->size < 256 || bits < 8 || bits > 26) return false;
  if (((uintptr_t)buffer->data | buffer->address | buffer->size) % ALIGNMENT != 0) return false;
  if (!buffer->flush != !buffer->invalidate) return false;
  if (load(mmio, mmio->config.dma + STATUS) & STATUS_SCATTER_GATHER) return false;
  mmio->high_addresses = buffer->address + buffer->size - 1 > UINT32_MAX;
  mmio->dma = (jali_dma){.buffer = buffer->data,
                         .buffer_size = buffer->size,
                         .max_transfer = ((size_t)1 << bits) - 1,
                         .start = start,
                         .status = status,
                         .reset = reset,
                         .flush = buffer->flush ? flush : NULL,
                         .invalidate = buffer->invalidate ? invalidate : NULL};
  return true;
}

jali_status jali_mmio_init(jali_mmio* mmio, const jali_mmio_config* config) {
  *mmio = (jali_mmio){.config = *config};
  if (!config->core || !config->now || (config->dma && !add_engine(mmio))) {
    return JALI_ERROR_PLATFORM;
  }
  mmio->platform =
      (jali_platform){.context = mmio,
                      .read = config->read ? read_core_by_call : read_core,
                      .write = config->write ? write_core_by_call : write_core,
                      .now = now,
                      .wait_for_interrupt = config->wait_for_interrupt ? wait_for_interrupt : NULL,
                      .dma = config->dma ? &mmio->dma : NULL};
  return JALI_OK;
}
