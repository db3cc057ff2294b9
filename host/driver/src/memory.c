/* Moves inputs and outputs, by DMA or through the byte window. */
#include "internal.h"

/* The assembler starts each buffer on a line. Filling the rest of one joins two transfers. */
enum { LINE_BYTES = 32 };

/* Gathers neighbouring inputs, to write them together. */
typedef struct jali_stage {
  jali_core* core;
  uint8_t* bytes;
  size_t capacity;
  size_t filled;
  uint32_t address;
} jali_stage;

static size_t transfer_capacity(const jali_dma* dma) {
  const size_t lines = dma->buffer_size / JALI_DMA_ALIGNMENT * JALI_DMA_ALIGNMENT;
  return jali_min(lines, dma->max_transfer) / JALI_BEAT_BYTES * JALI_BEAT_BYTES;
}

static void command_transfer(const jali_core* core, uint32_t command, uint32_t address,
                             size_t size) {
  jali_write(core, JALI_REG_TRANSFER_ADDRESS, address);
  jali_write(core, JALI_REG_TRANSFER_LENGTH, (uint32_t)size);
  jali_write(core, JALI_REG_COMMAND, command);
}

static jali_status await_transfer(const jali_core* core, jali_direction direction) {
  const jali_platform* platform = core->platform;
  const uint64_t deadline = jali_deadline(core, core->settings.bus_timeout);
  for (bool late = false; !late;) {
    late = jali_is_late(core, deadline);
    const jali_dma_status status = platform->dma->status(platform->context, direction);
    if (status == JALI_DMA_FAILED) return JALI_ERROR_DMA;
    if (status == JALI_DMA_IDLE && jali_read(core, JALI_REG_TRANSFERRING) == 0) return JALI_OK;
  }
  return JALI_ERROR_TRANSFER;
}

static jali_status flush_stage(jali_stage* stage) {
  jali_core* core = stage->core;
  const size_t size = stage->filled;
  const uint32_t address = stage->address;
  stage->address += (uint32_t)size;
  stage->filled = 0;
  if (size == 0) return JALI_OK;

  if (core->platform->dma) {
    command_transfer(core, JALI_COMMAND_LOAD, address, size);
    jali_send_buffer(core, 0, size);
    return await_transfer(core, JALI_TO_CORE);
  }
  for (size_t i = size; i % 4 != 0; ++i) stage->bytes[i] = 0;
  for (uint32_t i = 0; i < size; i += 4) {
    jali_write(core, JALI_WINDOW_BYTES + address + i, jali_get32(stage->bytes + i));
  }
  return JALI_OK;
}

/* Adds `size` bytes: what the source has, and then zeros. */
static jali_status append(jali_stage* stage, jali_source source, size_t size) {
  jali_status status = JALI_OK;
  while (size > 0 && status == JALI_OK) {
    const size_t count = jali_min(size, stage->capacity - stage->filled);
    const size_t given = jali_min(count, (size_t)source.size);
    uint8_t* to = stage->bytes + stage->filled;
    stage->filled += count;
    size -= count;
    if (stage->core->platform->dma) jali_use_buffer(stage->core, stage->filled);
    memset(to + given, 0, count - given);
    status = jali_take(&source, to, given);
    if (status == JALI_OK && stage->filled == stage->capacity) status = flush_stage(stage);
  }
  return status;
}

static jali_status move_to(jali_stage* stage, uint32_t address) {
  const size_t gap = address - stage->address - stage->filled;
  if (stage->core->platform->dma && stage->filled > 0 && gap < LINE_BYTES) {
    return append(stage, jali_bytes(NULL, 0), gap);
  }
  const jali_status status = flush_stage(stage);
  stage->address = address;
  return status;
}

static jali_status write_region(jali_stage* stage, const jali_region* region,
                                const jali_input* input) {
  jali_source source = input ? input->source : jali_bytes(NULL, 0);
  uint8_t note[4];
  if (region->kind != 0) {
    jali_put32(note, region->kind == JALI_PORT_LENGTH ? (uint32_t)source.size : input != NULL);
    source = jali_bytes(note, region->size);
  }
  const jali_status status = move_to(stage, region->address);
  return status == JALI_OK ? append(stage, source, region->size) : status;
}

/* Memory keeps its contents between runs, so an input is written even if it was left out. */
jali_status jali_write_inputs(jali_core* core, const jali_image* image, const jali_job* job,
                              const jali_oid* oid) {
  const jali_dma* dma = core->platform->dma;
  uint8_t chunk[JALI_STACK_CHUNK];
  jali_stage stage = {core, dma ? dma->buffer : chunk, dma ? transfer_capacity(dma) : sizeof chunk,
                      0, 0};
  jali_status status = JALI_OK;
  jali_region region = {0};
  while (status == JALI_OK && jali_next_region(image, region.address + region.size, &region)) {
    const jali_input* input = jali_input_for(core, job, &region.port);
    if (input == &core->operation.key_input && jali_is_warm(core)) continue;
    if (jali_is_named(&region.port, oid->input.name)) input = &oid->input;
    status = write_region(&stage, &region, input);
  }
  if (status == JALI_OK) status = flush_stage(&stage);
  jali_erase(chunk, sizeof chunk);
  return status;
}

/* Each part is a transfer of its own, as the engine ends one only at TLAST. */
static jali_status read_by_dma(jali_core* core, uint32_t address, uint8_t* to, size_t size) {
  const jali_platform* platform = core->platform;
  const jali_dma* dma = platform->dma;
  while (size > 0) {
    const uint32_t lead = address % JALI_BEAT_BYTES;
    const size_t count = jali_min(size, transfer_capacity(dma) - lead);
    const uint8_t* buffer = jali_use_buffer(core, lead + count);
    jali_invalidate_buffer(core, lead + count);
    dma->start(platform->context, JALI_FROM_CORE, 0, lead + count);
    command_transfer(core, JALI_COMMAND_STORE, address - lead, lead + count);
    const jali_status status = await_transfer(core, JALI_FROM_CORE);
    if (status != JALI_OK) return status;
    /* Again, for the lines that the processor has fetched by speculation meanwhile. */
    jali_invalidate_buffer(core, lead + count);
    memcpy(to, buffer + lead, count);
    address += (uint32_t)count;
    to += count;
    size -= count;
  }
  return JALI_OK;
}

jali_status jali_read_memory(jali_core* core, uint32_t address, uint8_t* to, size_t size) {
  if (core->platform->dma) return read_by_dma(core, address, to, size);
  uint32_t word = 0;
  for (size_t i = 0; i < size; ++i, ++address) {
    if (i == 0 || address % 4 == 0) word = jali_read(core, JALI_WINDOW_BYTES + address / 4 * 4);
    to[i] = (uint8_t)(word >> address % 4 * 8);
  }
  return JALI_OK;
}
