#define _GNU_SOURCE
#include "files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool complain(const char* subject, const char* cause) {
  fputs("jali-sign: ", stderr);
  for (const unsigned char* at = (const unsigned char*)subject; *at != '\0'; ++at) {
    fprintf(stderr, iscntrl(*at) ? "\\x%02x" : "%c", *at);
  }
  fprintf(stderr, ": %s\n", cause);
  return false;
}

/* Without stdio, whose buffers would keep a copy of a secret key. */
bool read_file(const char* path, uint8_t* bytes, size_t* size) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return complain(path, strerror(errno));
  size_t done = 0;
  ssize_t count = 0;
  while (done < *size && (count = read(file, bytes + done, *size - done)) > 0) {
    done += (size_t)count;
  }
  if (count < 0) complain(path, strerror(errno));
  close(file);
  *size = done;
  return count >= 0;
}

static bool fill(int descriptor, const new_file* file) {
  for (size_t done = 0; done < file->size;) {
    const ssize_t count = write(descriptor, file->bytes + done, file->size - done);
    if (count < 0) return false;
    done += (size_t)count;
  }
  const mode_t mask = umask(0);
  umask(mask);
  return fchmod(descriptor, file->mode & ~(mask & 077)) == 0 && fsync(descriptor) == 0;
}

/* Some file systems have only the first way, and some only the second. */
static bool publish(const char* draft, const char* path) {
  if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0) return true;
  if ((errno != EINVAL && errno != ENOSYS) || link(draft, path) != 0) return false;
  unlink(draft);
  return true;
}

static bool create_file(const new_file* file) {
  char draft[PATH_MAX];
  if (snprintf(draft, sizeof draft, "%s.XXXXXX", file->path) >= (int)sizeof draft) {
    return complain(file->path, strerror(ENAMETOOLONG));
  }
  const int descriptor = mkstemp(draft); /* with mode 0600 */
  if (descriptor < 0) return complain(file->path, strerror(errno));
  const bool done = fill(descriptor, file) && publish(draft, file->path);
  if (!done) {
    complain(file->path, strerror(errno));
    unlink(draft);
  }
  close(descriptor);
  return done;
}

bool create_files(const new_file* files, size_t count) {
  /* A signal waits until there is nothing to leave behind. */
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  signal(SIGXFSZ, SIG_IGN);
  sigprocmask(SIG_BLOCK, &all, &before);
  size_t made = 0;
  while (made < count && create_file(&files[made])) ++made;
  const bool complete = made == count;
  while (!complete && made > 0) unlink(files[--made].path);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return complete;
}
