/* The platform for a machine with no core: the cycle-accurate model, with a DMA engine and an
 * interrupt. Its clock counts core cycles, which pass only during calls to the driver. */
#ifndef JALI_SIMULATION_H
#define JALI_SIMULATION_H

#include "jali/platform.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NULL if memory has run out. Set its `dma` or `wait_for_interrupt` to NULL to do without. */
jali_platform* jali_simulation_open(void);

/* The same for another build than "standard". NULL also if there is no such build. */
jali_platform* jali_simulation_open_build(const char* build);

void jali_simulation_close(jali_platform* platform);

#ifdef __cplusplus
}
#endif

#endif
