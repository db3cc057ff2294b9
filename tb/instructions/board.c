/* The simulated platform, as the devices that the emulated processor sees: a core, and those
 * registers of an AXI DMA that the driver uses. */
#include <jali/simulation.h>

enum { CHANNEL_BYTES = 0x30, STATUS = 0x04, ADDRESS = 0x18, LENGTH = 0x28 };
enum { CONTROL_RESET = 4, STATUS_IDLE = 2, BUFFER_ALIGNMENT = 0x10000, MOST_POLLS = 1000 };

static const jali_platform* plain;
static const jali_platform* platform;
static uint32_t engine[2][CHANNEL_BYTES / 4];

/* Returns the DMA buffer. */
uint8_t* open_board(void) {
  plain = jali_simulation_open();
  return plain->dma->buffer;
}

const jali_platform* open_master(uint8_t* memory);

void choose_top(int master) { platform = master ? open_master(plain->dma->buffer) : plain; }

uint32_t read_core(uint32_t offset) { return platform->read(platform->context, offset); }

void write_core(uint32_t offset, uint32_t value) {
  platform->write(platform->context, offset, value);
}

void await_interrupt(void) {
  platform->wait_for_interrupt(platform->context, platform->now(platform->context) + 1000000);
}

/* A transfer ends before its status is read, so that the count has no waiting in it. */
uint32_t read_engine(uint32_t offset) {
  const jali_direction direction = (jali_direction)(offset / CHANNEL_BYTES);
  if (offset % CHANNEL_BYTES != STATUS) return engine[direction][offset % CHANNEL_BYTES / 4];
  for (unsigned poll = 0; poll < MOST_POLLS; ++poll) {
    if (platform->dma->status(platform->context, direction) == JALI_DMA_IDLE) return STATUS_IDLE;
  }
  return 0;
}

void write_engine(uint32_t offset, uint32_t value) {
  const jali_direction direction = (jali_direction)(offset / CHANNEL_BYTES);
  uint32_t* channel = engine[direction];
  if (offset == 0 && value & CONTROL_RESET) {
    platform->dma->reset(platform->context);
    return;
  }
  channel[offset % CHANNEL_BYTES / 4] = value;
  if (offset % CHANNEL_BYTES == LENGTH) {
    platform->dma->start(platform->context, direction, channel[ADDRESS / 4] % BUFFER_ALIGNMENT,
                         value);
  }
}
