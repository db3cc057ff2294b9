/* Keys that stay inside a core with the lock. docs/integrate/secure.md tells how to use it. */
#ifndef JALI_LOCK_H
#define JALI_LOCK_H

#include "jali/driver.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C, also where C++ includes it */

enum { JALI_LOCKED_PROGRAMS = 4 };

/* For boot code: loads the images and the key, and locks the core until its next reset. From then
 * on only these images run. Their jobs leave the key out, and the calls of jali/schemes.h take NULL
 * for it.
 *
 * The key, unless it is NULL, must be an input at address 0 of every image. Their other inputs must
 * lie below their outputs, which must cover the same bytes in all of them, with nothing between. */
jali_status jali_lock(jali_core* core, const jali_image* const* images, size_t count,
                      const jali_input* key);

/* For whoever comes later, after jali_init: finds the same images, given in the same order, in a
 * locked core. `key_name` is that of jali_lock's key, or NULL. */
jali_status jali_attach(jali_core* core, const jali_image* const* images, size_t count,
                        const char* key_name);

/* NOLINTEND(modernize-*, performance-enum-size) */
#ifdef __cplusplus
}
#endif

#endif
