/* A device outlives the process, and so would a key in it. */
#ifndef SIGNALS_H
#define SIGNALS_H

#include <jali/platform.h>

/* Makes any signal that would end the process wipe this core first, until a call with NULL. The
 * platform's functions must be safe in a handler, as UIO's are. */
void wipe_on_signal(const jali_platform* platform);

#endif
