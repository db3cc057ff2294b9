/* The functions that the C examples of docs/integrate/driver.md and docs/integrate/integration.md
 * define. */
#ifndef JALI_MANUAL_H
#define JALI_MANUAL_H

#include <jali/driver.h>
#include <jali/uio.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

int exchange(const uint8_t coins[64], const uint8_t m[32]);
jali_status sign_file(jali_core* core, uint8_t* sig, FILE* file, uint64_t size, const uint8_t* sk);
jali_status sign_records(jali_core* core, uint8_t* sigs, const uint8_t* records, size_t count,
                         const uint8_t* sk);
void on_interrupt(void* core);
jali_status sign_meanwhile(jali_core* core, uint8_t* sig, const uint8_t* m, size_t size,
                           const uint8_t* sk, void (*work)(void*), void* context);
jali_status hash(jali_core* core, const jali_image* image, uint8_t digest[32], const uint8_t* text,
                 size_t size);
jali_status on_bare_metal(jali_core* core, volatile uint32_t* registers, volatile uint32_t* engine,
                          uint64_t (*microseconds)(void*), void (*flush)(void*, void*, size_t),
                          void (*invalidate)(void*, void*, size_t));
jali_status on_linux(const char* device);
bool open_with_dma(jali_uio* uio, const char* core, const char* engine, const char* path,
                   uint64_t address);

#ifdef __cplusplus
}
#endif

#endif
