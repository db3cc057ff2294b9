/* Starts or resumes a run and feeds it its message, of which the program need not take all. */
#include "internal.h"

static void go(jali_core* core, uint32_t command) {
  core->interrupted = false;
  core->running = true;
  jali_write(core, JALI_REG_COMMAND, command);
  if (command != JALI_COMMAND_RESUME) {
    core->operation.deadline = jali_deadline(core, core->settings.run_timeout);
  }
}

/* Or paused, which also ends the message. */
static bool has_ended(const jali_core* core) {
  return jali_read(core, JALI_REG_STATE) != JALI_STATE_RUNNING;
}

static size_t next_count(const jali_source* message, size_t most) {
  return message->size < most ? (size_t)message->size : most;
}

/* One half of the buffer is filled while the other is sent. */
static jali_status feed_by_dma(jali_core* core, uint32_t command, jali_source message) {
  const jali_platform* platform = core->platform;
  const jali_dma* dma = platform->dma;
  const size_t half =
      jali_min(dma->buffer_size / 2, dma->max_transfer) / JALI_DMA_ALIGNMENT * JALI_DMA_ALIGNMENT;
  for (size_t offset = 0; message.size > 0; offset = half - offset) {
    const size_t count = next_count(&message, half);
    const jali_status status =
        jali_take(&message, jali_use_buffer(core, offset + count) + offset, count);
    if (status != JALI_OK) return status;

    while (core->operation.streaming) {
      const jali_dma_status sending = dma->status(platform->context, JALI_TO_CORE);
      if (sending == JALI_DMA_FAILED) return JALI_ERROR_DMA;
      const bool late = jali_is_late(core, core->operation.deadline);
      if (sending == JALI_DMA_IDLE && !late) break;
      if (has_ended(core)) return JALI_OK;
      if (late) return JALI_ERROR_TIMEOUT;
    }
    /* The first part goes ahead of the run, which hides the engine's latency. */
    jali_send_buffer(core, offset, count);
    if (!core->operation.streaming) go(core, command);
    core->operation.streaming = true;
  }
  return JALI_OK;
}

static jali_status offer_beat(const jali_core* core, const uint8_t* beat) {
  while (jali_read(core, JALI_REG_MESSAGE_WAITING) != 0) {
    if (!jali_is_late(core, core->operation.deadline)) continue;
    return has_ended(core) ? JALI_OK : JALI_ERROR_TIMEOUT;
  }
  jali_write(core, JALI_REG_MESSAGE_LOW, jali_get32(beat));
  jali_write(core, JALI_REG_MESSAGE_HIGH, jali_get32(beat + 4));
  return JALI_OK;
}

static jali_status feed_by_registers(jali_core* core, uint32_t command, jali_source message) {
  uint8_t chunk[JALI_STACK_CHUNK] = {0};
  jali_status status = JALI_OK;
  go(core, command);
  while (message.size > 0 && status == JALI_OK) {
    const size_t count = next_count(&message, sizeof chunk);
    status = jali_take(&message, chunk, count);
    for (size_t i = 0; i < count && status == JALI_OK; i += JALI_BEAT_BYTES) {
      status = offer_beat(core, chunk + i);
    }
    if (status != JALI_OK || message.size == 0) break;
    const bool late = jali_is_late(core, core->operation.deadline);
    if (has_ended(core)) break;
    if (late) status = JALI_ERROR_TIMEOUT;
  }
  jali_erase(chunk, sizeof chunk);
  return status;
}

jali_status jali_launch(jali_core* core, uint32_t command, bool with_message) {
  const jali_source* message = &core->operation.message;
  const uint32_t size = with_message ? (uint32_t)message->size : 0;
  jali_write(core, JALI_REG_MESSAGE_LENGTH, size);
  if (size == 0) {
    go(core, command);
    return JALI_OK;
  }
  core->operation.message_begun = true;
  return core->platform->dma ? feed_by_dma(core, command, *message)
                             : feed_by_registers(core, command, *message);
}
