/* Moves inputs and outputs, by DMA or through the byte window. */
#include "internal.h"

/* Fetching this much more than the outputs is still quicker than a second transfer. */
enum { SPARE_BYTES = 512 };

/* Gathers neighbouring bytes, to write them together. */
typedef struct jali_stage {
  jali_core* core;
  const jali_dma* dma;
  uint32_t command; /* of a transfer */
  uint8_t* bytes;
  size_t capacity;
  size_t filled;
  uint32_t address;
  uint8_t chunk[JALI_STACK_CHUNK]; /* the bytes, without DMA */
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

static inline jali_status poll_transfer(const jali_core* core, jali_direction direction) {
  const jali_platform* platform = core->platform;
  const jali_dma_status status = platform->dma->status(platform->context, direction);
  if (status == JALI_DMA_FAILED) return JALI_ERROR_DMA;
  const bool ended = status == JALI_DMA_IDLE && jali_read(core, JALI_REG_TRANSFERRING) == 0;
  return ended ? JALI_OK : JALI_ERROR_TRANSFER;
}

/* The clock is read only once there is time to spare. */
static jali_status await_transfer(const jali_core* core, jali_direction direction) {
  jali_status status = poll_transfer(core, direction);
  if (status != JALI_ERROR_TRANSFER) return status;
  const uint64_t deadline = jali_deadline(core, core->settings.bus_timeout);
  for (bool late = false; status == JALI_ERROR_TRANSFER && !late;) {
    late = jali_is_late(core, deadline);
    status = poll_transfer(core, direction);
  }
  return status;
}

static void open_stage(jali_stage* stage, jali_core* core, uint32_t command, uint32_t address) {
  const jali_dma* dma = core->platform->dma;
  stage->core = core;
  stage->dma = dma;
  stage->command = command;
  stage->bytes = dma ? dma->buffer : stage->chunk;
  stage->capacity = dma ? transfer_capacity(dma) : sizeof stage->chunk;
  stage->filled = 0;
  stage->address = address;
}

/* The window takes whole words. In a paused run, the rest of the last one must stay as it is. */
static void write_window(jali_stage* stage, uint32_t address, size_t size) {
  const jali_core* core = stage->core;
  const uint32_t window = JALI_WINDOW_BYTES + address;
  const uint32_t rest =
      core->running && size % 4 != 0 ? jali_read(core, window + (uint32_t)size / 4 * 4) : 0;
  for (size_t i = size; i % 4 != 0; ++i) stage->bytes[i] = (uint8_t)(rest >> i % 4 * 8);
  for (uint32_t i = 0; i < size; i += 4) jali_write(core, window + i, jali_get32(stage->bytes + i));
}

static jali_status flush_stage(jali_stage* stage) {
  jali_core* core = stage->core;
  const size_t size = stage->filled;
  const uint32_t address = stage->address;
  stage->address += (uint32_t)size;
  stage->filled = 0;
  if (size == 0) return JALI_OK;
  if (!stage->dma) {
    write_window(stage, address, size);
    return JALI_OK;
  }
  jali_use_buffer(core, size);
  command_transfer(core, stage->command, address, size);
  jali_send_buffer(core, 0, size);
  return await_transfer(core, JALI_TO_CORE);
}

static jali_status close_stage(jali_stage* stage, jali_status status) {
  if (status == JALI_OK) status = flush_stage(stage);
  if (stage->dma) {
    jali_use_buffer(stage->core, stage->filled); /* what an error has left */
  } else {
    jali_erase(stage->chunk, sizeof stage->chunk);
  }
  return status;
}

/* Adds the source's next bytes or, with none, zeros. */
static jali_status append(jali_stage* stage, jali_source* source, size_t size) {
  jali_status status = JALI_OK;
  while (size > 0 && status == JALI_OK) {
    const size_t count = jali_min(size, stage->capacity - stage->filled);
    uint8_t* to = stage->bytes + stage->filled;
    stage->filled += count;
    size -= count;
    if (source) {
      status = jali_take(source, to, count);
    } else {
      memset(to, 0, count);
    }
    if (status == JALI_OK && stage->filled == stage->capacity) status = flush_stage(stage);
  }
  return status;
}

static jali_status zero_up_to(jali_stage* stage, uint32_t address) {
  const size_t size = address - stage->address - stage->filled;
  return size == 0 ? JALI_OK : append(stage, NULL, size);
}

static jali_status write_range(jali_core* core, uint32_t command, uint32_t address,
                               jali_source* source, size_t size) {
  jali_stage stage;
  open_stage(&stage, core, command, address);
  const jali_status status = append(&stage, source, jali_min(size, (size_t)source->size));
  return close_stage(&stage,
                     status == JALI_OK ? zero_up_to(&stage, address + (uint32_t)size) : status);
}

jali_status jali_write_memory(jali_core* core, uint32_t address, jali_source* source, size_t size) {
  return write_range(core, JALI_COMMAND_LOAD, address, source, size);
}

jali_status jali_send_code(jali_core* core, const uint8_t* code, size_t size) {
  jali_source source = jali_bytes(code, size);
  return write_range(core, JALI_COMMAND_LOAD_PROGRAM, 0, &source, size);
}

static jali_status write_region(jali_stage* stage, const jali_region* region,
                                const jali_source* given) {
  jali_source source = *given;
  uint8_t note[4];
  if (region->kind != 0) {
    jali_put32(note, region->kind == JALI_PORT_LENGTH ? (uint32_t)source.size : 1);
    source = jali_bytes(note, region->size);
  }
  const jali_status status = zero_up_to(stage, region->address);
  return status == JALI_OK ? append(stage, &source, (size_t)source.size) : status;
}

/* Writes the regions from `*next` on that are neighbours, and moves `*next` past them. Memory keeps
 * its contents between runs, so an input that was left out is written as zeros. */
static jali_status write_stretch(jali_stage* stage, const jali_binding* binding,
                                 const jali_region** next, const jali_region* after) {
  /* Filling the rest of a line joins two transfers. */
  const uint32_t most_gap = stage->dma ? JALI_LINE_BYTES - 1 : 0;
  const jali_region* region = *next;
  uint32_t end = stage->address = region->address;
  for (; region != after && region->address - end <= most_gap; ++region) {
    end = (uint32_t)region->address + region->size;
    const jali_source* source = binding->sources[region->port];
    if (!source) continue;
    const jali_status status = write_region(stage, region, source);
    if (status != JALI_OK) return status;
  }
  *next = region;
  const jali_status status = zero_up_to(stage, end);
  return status == JALI_OK ? flush_stage(stage) : status;
}

jali_status jali_write_inputs(jali_core* core, const jali_binding* binding) {
  const jali_program* program = core->operation.program;
  const jali_region* region = core->catalog.regions + program->first_region;
  const jali_region* const after = region + program->region_count;
  const jali_region* resident = jali_is_warm(core) ? region : after;
  while (resident != after &&
         binding->sources[resident->port] != &core->operation.key_input.source) {
    ++resident;
  }
  jali_stage stage;
  open_stage(&stage, core, JALI_COMMAND_LOAD, 0);
  jali_status status = JALI_OK;
  while (region != after && status == JALI_OK) {
    if (region == resident) {
      ++region;
    } else {
      status = write_stretch(&stage, binding, &region, region < resident ? resident : after);
    }
  }
  return close_stage(&stage, status);
}

/* To the start of the DMA buffer. Each fetch is a transfer of its own, as the engine ends one only
 * at TLAST. */
static jali_status fetch(jali_core* core, uint32_t address, size_t size) {
  const jali_platform* platform = core->platform;
  jali_use_buffer(core, size);
  jali_invalidate_buffer(core, size);
  platform->dma->start(platform->context, JALI_FROM_CORE, 0, size);
  command_transfer(core, JALI_COMMAND_STORE, address, size);
  const jali_status status = await_transfer(core, JALI_FROM_CORE);
  /* Again, for the lines that the processor has fetched by speculation meanwhile. */
  if (status == JALI_OK) jali_invalidate_buffer(core, size);
  return status;
}

static jali_status read_by_dma(jali_core* core, uint32_t address, uint8_t* to, size_t size) {
  const jali_dma* dma = core->platform->dma;
  while (size > 0) {
    const uint32_t lead = address % JALI_BEAT_BYTES;
    const size_t count = jali_min(size, transfer_capacity(dma) - lead);
    const jali_status status = fetch(core, address - lead, lead + count);
    if (status != JALI_OK) return status;
    memcpy(to, dma->buffer + lead, count);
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

jali_status jali_read_outputs(jali_core* core) {
  const jali_operation* operation = &core->operation;
  if (operation->output_bytes == 0) return JALI_OK;
  const jali_dma* dma = core->platform->dma;
  const uint32_t start = operation->outputs_start / JALI_BEAT_BYTES * JALI_BEAT_BYTES;
  const uint32_t span = operation->outputs_end - start;
  const bool together =
      dma && span <= jali_min(transfer_capacity(dma), operation->output_bytes + SPARE_BYTES);
  jali_status status = together ? fetch(core, start, span) : JALI_OK;
  for (size_t i = 0; i < operation->output_count && status == JALI_OK; ++i) {
    const jali_output* output = &operation->outputs[i];
    const jali_known_port* port =
        i < JALI_OWN_OUTPUTS ? operation->output_ports[i] : jali_output_port(core, output->name);
    if (port && port->flags & JALI_PORT_PIECEWISE) continue;
    if (!port || port->address < start || port->address + output->size > operation->outputs_end) {
      status = JALI_ERROR_IMAGE; /* its names have changed during the run */
    } else if (together) {
      memcpy(output->data, dma->buffer + (port->address - start), output->size);
    } else {
      status = jali_read_memory(core, port->address, output->data, output->size);
    }
  }
  return status;
}
