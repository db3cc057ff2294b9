/* The platform for bare metal: a memory-mapped core and, if there is one, a Xilinx AXI DMA in
 * direct register mode. */
#ifndef JALI_MMIO_H
#define JALI_MMIO_H

#include "jali/driver.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

typedef struct jali_dma_buffer {
  uint8_t* data;    /* ordinary memory, not device memory; a multiple of 64 */
  uint64_t address; /* where the engine sees it; a multiple of 64 */
  size_t size;      /* a multiple of 64, and at least 256 */

  /* The engine's "Width of Buffer Length Register", from 8 to 26. 0 means 14, its default. */
  unsigned length_bits;

  /* Cache upkeep, always of whole 64-byte lines. Both are NULL if coherent or uncached. */
  void (*flush)(void* context, void* data, size_t size);
  void (*invalidate)(void* context, void* data, size_t size);
  void* context;
} jali_dma_buffer;

typedef struct jali_mmio_config {
  volatile uint32_t* core;
  volatile uint32_t* dma; /* the engine's registers, or NULL */
  jali_dma_buffer buffer; /* only with `dma` */

  /* As in jali_platform. Only `now` is required. */
  void* context;
  uint64_t (*now)(void* context);
  void (*wait_for_interrupt)(void* context, uint64_t deadline);

  /* For registers that plain loads and stores do not reach. Otherwise NULL. */
  uint32_t (*read)(void* context, const volatile uint32_t* address);
  void (*write)(void* context, volatile uint32_t* address, uint32_t value);
} jali_mmio_config;

/* It must not move while it is in use. */
typedef struct jali_mmio {
  jali_platform platform; /* for jali_init */

  /* Private from here on. */
  jali_mmio_config config;
  jali_dma dma;
  uint32_t in_flight[2];
  bool started[2];
  bool stuck;
  bool high_addresses;
} jali_mmio;

/* Returns JALI_ERROR_PLATFORM if `config` breaks a rule above, or the engine has scatter-gather. */
jali_status jali_mmio_init(jali_mmio* mmio, const jali_mmio_config* config);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
