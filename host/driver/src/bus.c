/* Comparing and erasing bytes, and the DMA buffer. */
#include "internal.h"

bool jali_are_equal(const uint8_t* a, const uint8_t* b, size_t size) {
  uint32_t difference = 0;
  size_t i = 0;
  for (; i + 4 <= size; i += 4) difference |= jali_get32(a + i) ^ jali_get32(b + i);
  for (; i < size; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

void jali_erase(void* data, size_t size) {
  static void* (*const volatile opaque_memset)(void*, int, size_t) = memset;
  opaque_memset(data, 0, size);
}

static void flush(const jali_platform* platform, size_t offset, size_t size) {
  if (platform->dma->flush) platform->dma->flush(platform->context, offset, jali_whole_lines(size));
}

void jali_invalidate_buffer(const jali_core* core, size_t size) {
  const jali_platform* platform = core->platform;
  const jali_dma* dma = platform->dma;
  if (dma->invalidate) dma->invalidate(platform->context, 0, jali_whole_lines(size));
}

/* The flush also leaves no dirty line that could later land on what the engine has written. */
void jali_clear_buffer(jali_core* core) {
  const size_t used = core->operation.buffer_used;
  if (used == 0) return;
  jali_erase(core->platform->dma->buffer, used);
  flush(core->platform, 0, used);
  core->operation.buffer_used = 0;
}

void jali_send_buffer(jali_core* core, size_t offset, size_t size) {
  const jali_platform* platform = core->platform;
  flush(platform, offset, size);
  platform->dma->start(platform->context, JALI_TO_CORE, offset, size);
}

void jali_reset_dma(const jali_core* core) {
  if (core->platform->dma) core->platform->dma->reset(core->platform->context);
}
