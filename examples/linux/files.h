/* Whole files. Each function that fails says why on standard error. */
#ifndef FILES_H
#define FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct new_file {
  const char* path;
  const uint8_t* bytes;
  size_t size;
  mode_t mode;
} new_file;

/* Prints "jali-sign: SUBJECT: CAUSE", with control characters escaped, and returns false. */
bool complain(const char* subject, const char* cause);

/* Reads up to `*size` bytes, and sets `*size` to how many there were. */
bool read_file(const char* path, uint8_t* bytes, size_t* size);

/* Creates all of the files or none. It replaces nothing, and no file ever shows in part. */
bool create_files(const new_file* files, size_t count);

#endif
