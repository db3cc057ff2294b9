/* The platform for a LiteX SoC to which add_jali has given a core. Its clock counts the SoC's
 * cycles. It uses the interrupt if the processor has one, once irq_setie(1) allows that. */
#ifndef JALI_LITEX_H
#define JALI_LITEX_H

#include <jali/driver.h>

/* As jali_init. The interrupt's handler keeps `core`. */
jali_status jali_litex_init(jali_core* core, uint64_t timeout);

uint64_t jali_litex_cycles(void);
unsigned jali_litex_interrupts(void);

#endif
