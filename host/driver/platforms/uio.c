#define _DEFAULT_SOURCE
#include "jali/uio.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "jali_registers.h"

enum { CORE_BYTES = JALI_WINDOW_BYTES + JALI_WINDOW_BYTES_SIZE, DMA_BYTES = 0x60 };
enum { WIPE_MICROSECONDS = 1000000, NAME_BYTES = 128 };

/* A device tree's node may come with its address, which is left out. */
static bool read_attribute(const char* folder, const char* device, const char* attribute,
                           char text[NAME_BYTES]) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s/%s", folder, device, attribute) >= PATH_MAX) return false;
  FILE* file = fopen(path, "re");
  if (!file) return false;
  if (!fgets(text, NAME_BYTES, file)) text[0] = '\0';
  fclose(file);
  text[strcspn(text, "@\n")] = '\0';
  return true;
}

static bool is_called(const char* folder, const char* device, const char* name) {
  char text[NAME_BYTES];
  return read_attribute(folder, device, "name", text) && strcmp(text, name) == 0;
}

int jali_uio_find(const char* folder, const char* name, char* path, size_t path_size) {
  if (!folder) folder = "/sys/class/uio";
  struct dirent** entries = NULL;
  const int count = scandir(folder, &entries, NULL, alphasort);
  if (count < 0) return errno == ENOENT ? ENODEV : errno;
  int error = ENODEV;
  for (int i = 0; i < count; ++i) {
    if (error == ENODEV && is_called(folder, entries[i]->d_name, name)) {
      const int size = snprintf(path, path_size, "/dev/%s", entries[i]->d_name);
      error = (size_t)size < path_size ? 0 : ENAMETOOLONG;
    }
    free(entries[i]);
  }
  free((void*)entries);
  return error;
}

static uint64_t now(void* context) {
  (void)context;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

/* The kernel masks the line each time it fires. Where anything fails, as for a device without an
 * interrupt, returning at once makes the driver poll. */
static void wait_for_interrupt(void* context, uint64_t deadline) {
  const jali_uio* uio = context;
  const uint64_t start = now(context);
  uint32_t word = 1;
  if (start >= deadline || write(uio->interrupt_file, &word, sizeof word) != sizeof word) return;
  const uint64_t milliseconds = (deadline - start) / 1000 + 1;
  struct pollfd request = {.fd = uio->interrupt_file, .events = POLLIN};
  if (poll(&request, 1, milliseconds < INT_MAX ? (int)milliseconds : INT_MAX) > 0) {
    const ssize_t ignored = read(uio->interrupt_file, &word, sizeof word);
    (void)ignored;
  }
}

static int map(int file, size_t size, void** mapped) {
  struct stat about;
  if (fstat(file, &about) != 0) return errno;
  /* A file that is too short can be mapped, and gives SIGBUS later. */
  const bool is_mappable =
      S_ISCHR(about.st_mode) || (S_ISREG(about.st_mode) && about.st_size >= (off_t)size);
  if (!is_mappable) return ENODEV;
  if (flock(file, LOCK_EX | LOCK_NB) != 0) return errno == EWOULDBLOCK ? EBUSY : errno;
  void* address = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (address == MAP_FAILED) return errno;
  *mapped = address;
  return 0;
}

static int make_platform(jali_uio* uio, const jali_dma_buffer* buffer) {
  if ((uio->dma_file >= 0) != (buffer != NULL)) return EINVAL;
  int error = map(uio->core_file, CORE_BYTES, &uio->core_map);
  if (error == 0 && buffer) error = map(uio->dma_file, DMA_BYTES, &uio->dma_map);
  if (error != 0) return error;
  jali_mmio_config config = {
      .core = uio->core_map, .dma = uio->dma_map, .context = uio, .now = now};
  if (buffer) config.buffer = *buffer;
  if (uio->interrupt_file >= 0) config.wait_for_interrupt = wait_for_interrupt;
  return jali_mmio_init(&uio->mmio, &config) == JALI_OK ? 0 : EINVAL;
}

/* A device that is no core, or does not wipe, still opens: the caller's own jali_init or first wipe
 * will say what is wrong. */
static void wipe_leftovers(const jali_uio* uio) {
  jali_platform registers = uio->mmio.platform;
  registers.wait_for_interrupt = NULL;
  registers.dma = NULL;
  jali_core core;
  if (jali_init(&core, &registers, WIPE_MICROSECONDS) == JALI_OK) jali_wipe(&core);

  const jali_dma* dma = uio->mmio.platform.dma;
  if (!dma) return;
  dma->reset(registers.context); /* it may still be filling the buffer */
  explicit_bzero(dma->buffer, dma->buffer_size);
  if (dma->flush) dma->flush(registers.context, 0, dma->buffer_size);
}

int jali_uio_attach(jali_uio* uio, int core, int interrupt, int dma,
                    const jali_dma_buffer* buffer) {
  *uio = (jali_uio){.core_file = core, .interrupt_file = interrupt, .dma_file = dma};
  const int error = make_platform(uio, buffer);
  if (error == 0) wipe_leftovers(uio);
  if (error != 0) jali_uio_close(uio);
  return error;
}

int jali_uio_open(jali_uio* uio, const char* core, const char* dma, const jali_dma_buffer* buffer) {
  *uio = (jali_uio){.core_file = -1, .interrupt_file = -1, .dma_file = -1};
  uio->core_file = open(core, O_RDWR | O_CLOEXEC);
  if (uio->core_file >= 0 && dma) uio->dma_file = open(dma, O_RDWR | O_CLOEXEC);
  struct stat about;
  if (uio->core_file < 0 || (dma && uio->dma_file < 0) || fstat(uio->core_file, &about) != 0) {
    const int error = errno;
    jali_uio_close(uio);
    return error;
  }
  /* A mappable file, such as a PCI resource, has no interrupt, and a write would land in it. */
  const int interrupt = S_ISCHR(about.st_mode) ? uio->core_file : -1;
  return jali_uio_attach(uio, uio->core_file, interrupt, uio->dma_file, buffer);
}

/* Gives the paths of the core's engine and buffer, and the buffer's address and size. */
static bool find_dma(const char* core, char engine[PATH_MAX], char memory[PATH_MAX],
                     jali_dma_buffer* buffer) {
  static const char buffers[] = "/sys/class/u-dma-buf";
  struct stat about;
  char name[NAME_BYTES];
  char text[NAME_BYTES];
  char device[NAME_BYTES + sizeof "-buffer"];
  if (stat(core, &about) != 0 || !S_ISCHR(about.st_mode)) return false;
  snprintf(device, sizeof device, "%u:%u", major(about.st_rdev), minor(about.st_rdev));
  if (!read_attribute("/sys/dev/char", device, "name", name)) return false;

  snprintf(device, sizeof device, "%s-dma", name);
  if (jali_uio_find(NULL, device, engine, PATH_MAX) != 0) return false;
  snprintf(device, sizeof device, "%s-buffer", name);
  snprintf(memory, PATH_MAX, "/dev/%s", device);
  if (!read_attribute(buffers, device, "phys_addr", text)) return false;
  buffer->address = strtoull(text, NULL, 0);
  if (!read_attribute(buffers, device, "size", text)) return false;
  buffer->size = (size_t)strtoul(text, NULL, 0);
  return true;
}

int jali_uio_open_with_dma(jali_uio* uio, const char* core) {
  char engine[PATH_MAX];
  char memory[PATH_MAX];
  jali_dma_buffer buffer = {0};
  if (!find_dma(core, engine, memory, &buffer)) return jali_uio_open(uio, core, NULL, NULL);

  *uio = (jali_uio){.core_file = -1, .interrupt_file = -1, .dma_file = -1};
  const int file = open(memory, O_RDWR | O_SYNC | O_CLOEXEC); /* O_SYNC: uncached */
  if (file < 0) return errno;
  buffer.data = mmap(NULL, buffer.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  int error = errno;
  close(file);
  if (buffer.data == MAP_FAILED) return error;
  error = jali_uio_open(uio, core, engine, &buffer);
  uio->own_buffer = buffer;
  if (error != 0) jali_uio_close(uio);
  return error;
}

void jali_uio_close(jali_uio* uio) {
  if (uio->own_buffer.data) munmap(uio->own_buffer.data, uio->own_buffer.size);
  if (uio->core_map) munmap(uio->core_map, CORE_BYTES);
  if (uio->dma_map) munmap(uio->dma_map, DMA_BYTES);
  if (uio->interrupt_file >= 0 && uio->interrupt_file != uio->core_file) close(uio->interrupt_file);
  if (uio->core_file >= 0) close(uio->core_file);
  if (uio->dma_file >= 0) close(uio->dma_file);
  *uio = (jali_uio){.core_file = -1, .interrupt_file = -1, .dma_file = -1};
}
