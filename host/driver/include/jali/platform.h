/* All that the driver needs from the system around the core. */
#ifndef JALI_PLATFORM_H
#define JALI_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

typedef enum jali_direction { JALI_TO_CORE, JALI_FROM_CORE } jali_direction;

typedef enum jali_dma_status { JALI_DMA_IDLE, JALI_DMA_BUSY, JALI_DMA_FAILED } jali_dma_status;

/* A DMA engine on the core's two streams. Every transfer goes through `buffer`, so the caller's
 * bytes need no alignment and no physical address. Offsets are into `buffer`. */
typedef struct jali_dma {
  uint8_t* buffer;     /* starts a cache line, and shares none with other data */
  size_t buffer_size;  /* at least 256 bytes; the driver uses its whole lines of 64 */
  size_t max_transfer; /* the most that the engine moves at once: at least 64 bytes */

  /* `offset` is a multiple of 64, and `length` is from 1 to `max_transfer`. */
  void (*start)(void* context, jali_direction direction, size_t offset, size_t length);
  jali_dma_status (*status)(void* context, jali_direction direction);

  /* Ends any transfer, and drops the beats that the core has not taken. */
  void (*reset)(void* context);

  /* Cache upkeep: `offset` and `length` are multiples of 64. NULL if coherent or uncached. */
  void (*flush)(void* context, size_t offset, size_t length);
  void (*invalidate)(void* context, size_t offset, size_t length);
} jali_dma;

typedef struct jali_platform {
  void* context; /* the first argument of every function here and in `dma` */

  /* The core's AXI4-Lite port, by byte offset. */
  uint32_t (*read)(void* context, uint32_t offset);
  void (*write)(void* context, uint32_t offset, uint32_t value);

  /* A clock that never runs backwards. Time-outs are in its unit. */
  uint64_t (*now)(void* context);

  /* Returns once `irq` is high or now() has reached `deadline`, or sooner. NULL to poll. */
  void (*wait_for_interrupt)(void* context, uint64_t deadline);

  const jali_dma* dma; /* NULL to move everything through registers and windows */
} jali_platform;

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
