#include "jali_litex.h"

#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>
#include <jali/mmio.h>

static volatile unsigned interrupts;

unsigned jali_litex_interrupts(void) { return interrupts; }

uint64_t jali_litex_cycles(void) {
  timer0_uptime_latch_write(1);
  return timer0_uptime_cycles_read();
}

static uint64_t now(void* context) {
  (void)context;
  return jali_litex_cycles();
}

#ifdef JALI_INTERRUPT
static jali_core* served;

static void handle_interrupt(void) {
  jali_handle_interrupt(served);
  ++interrupts;
}

/* An operating system would sleep here. */
static void wait_for_interrupt(void* context, uint64_t deadline) {
  static unsigned seen;
  while (interrupts == seen && now(context) < deadline) continue;
  seen = interrupts;
}
#endif

jali_status jali_litex_init(jali_core* core, uint64_t timeout) {
  static jali_mmio mmio;
  jali_mmio_config config = {.core = (volatile uint32_t*)JALI_BASE, .now = now};
#ifdef JALI_INTERRUPT
  jali_ev_enable_write(0);
  config.wait_for_interrupt = wait_for_interrupt;
#endif
  jali_status status = jali_mmio_init(&mmio, &config);
  if (status == JALI_OK) status = jali_init(core, &mmio.platform, timeout);
#ifdef JALI_INTERRUPT
  if (status == JALI_OK) {
    served = core;
    irq_attach(JALI_INTERRUPT, handle_interrupt);
    irq_setmask(irq_getmask() | 1U << JALI_INTERRUPT);
    jali_ev_enable_write(1);
  }
#endif
  return status;
}
