/* The platform for Linux: the core, and any AXI DMA, as UIO devices. Its clock counts microseconds.
 * The functions that return int give 0 or an errno value. */
#ifndef JALI_UIO_H
#define JALI_UIO_H

#include "jali/mmio.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

/* It must not move while it is open. */
typedef struct jali_uio {
  jali_mmio mmio; /* `mmio.platform` is for jali_init */

  /* Private from here on. */
  int core_file;
  int interrupt_file;
  int dma_file;
  void* core_map;
  void* dma_map;
  jali_dma_buffer own_buffer;
} jali_uio;

/* Writes the path of the first device called `name`, as in "/dev/uio0", or gives ENODEV. `folder`
 * is NULL for /sys/class/uio. */
int jali_uio_find(const char* folder, const char* name, char* path, size_t path_size);

/* `dma` and `buffer` are NULL for no DMA. Gives EBUSY while the core is open elsewhere. It wipes
 * the core and the buffer, where a process that was killed may have left a key. */
int jali_uio_open(jali_uio* uio, const char* core, const char* dma, const jali_dma_buffer* buffer);

/* The same, with DMA if the system has both its parts: for a core called NAME, a UIO device called
 * NAME-dma, and a buffer of the u-dma-buf module called NAME-buffer. */
int jali_uio_open_with_dma(jali_uio* uio, const char* core);

/* As jali_uio_open for open files, which it takes over even if it fails. `interrupt` is normally
 * `core`. It and `dma` are -1 for none. */
int jali_uio_attach(jali_uio* uio, int core, int interrupt, int dma, const jali_dma_buffer* buffer);

void jali_uio_close(jali_uio* uio);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
