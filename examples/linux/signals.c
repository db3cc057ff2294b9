#define _DEFAULT_SOURCE
#include "signals.h"

#include <jali/driver.h>
#include <signal.h>
#include <unistd.h>

enum { WIPE_MICROSECONDS = 1000000 };

static const jali_platform* volatile guarded;

/* The context that was interrupted is never used again, so a new one takes over the core. */
static void wipe_and_end(int number) {
  static const char warning[] = "jali-sign: the wipe failed, so the core may still hold the key\n";
  static jali_core core;
  const jali_platform* platform = guarded;
  if (platform &&
      (jali_init(&core, platform, WIPE_MICROSECONDS) != JALI_OK || jali_wipe(&core) != JALI_OK)) {
    const ssize_t ignored = write(STDERR_FILENO, warning, sizeof warning - 1);
    (void)ignored;
  }
  signal(number, SIG_DFL);
  raise(number);
}

static bool is_harmless(int number) {
  return number == SIGCHLD || number == SIGCONT || number == SIGTSTP || number == SIGTTIN ||
         number == SIGTTOU || number == SIGURG || number == SIGWINCH;
}

void wipe_on_signal(const jali_platform* platform) {
  guarded = platform;
  struct sigaction action = {.sa_handler = wipe_and_end};
  sigfillset(&action.sa_mask);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction before;
    /* One that is ignored, as under nohup, stays so. */
    if (!is_harmless(number) && sigaction(number, NULL, &before) == 0 &&
        before.sa_handler == SIG_DFL) {
      sigaction(number, &action, NULL);
    }
  }
}
