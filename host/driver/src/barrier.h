#ifndef JALI_BARRIER_H
#define JALI_BARRIER_H

/* Orders accesses to memory against those to a device. */
static inline void jali_barrier(void) {
#if defined(__aarch64__) || (defined(__arm__) && __ARM_ARCH >= 7)
  __asm__ volatile("dsb sy" ::: "memory");
#else
  __sync_synchronize();
#endif
}

#endif
