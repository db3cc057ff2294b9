/* Makes ML-DSA-65 keys, and signs and verifies files, through the driver: on a core that Linux has
 * as a UIO device or, if it is built WITH_MODEL, on the model where there is none. */
#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <fcntl.h>
#include <jali/builtins.h>
#include <jali/simulation.h>
#include <jali/uio.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "signals.h"

enum { DONE = 0, INVALID = 1, UNUSABLE = 2, FAILED = 3 }; /* exit codes, as `jali` has them */

static const char usage[] =
    "Usage: jali-sign [--device PATH|model] COMMAND\n"
    "\n"
    "  keygen NAME               writes NAME.sk and NAME.pk\n"
    "  sign NAME.sk FILE...      writes FILE.sig for each\n"
    "  verify NAME.pk FILE...    checks each against FILE.sig\n"
    "\n"
    "By default it takes the UIO device called jali, or else the model, if that is built in.\n"
    "It replaces no file.\n";

/* In microseconds on a device, and in cycles on the model. Each has time for a byte in one. */
static const uint64_t timeout = 100000000;

static int exit_code(const char* subject, jali_status status) {
  if (status == JALI_OK) return DONE;
  complain(subject, jali_status_text(status));
  if (status == JALI_INVALID) return INVALID;
  return status == JALI_ERROR_READ ? UNUSABLE : FAILED;
}

static bool add_suffix(char path[PATH_MAX], const char* stem, const char* suffix) {
  return snprintf(path, PATH_MAX, "%s%s", stem, suffix) < PATH_MAX ||
         complain(stem, strerror(ENAMETOOLONG));
}

static bool draw(uint8_t bytes[32]) {
  return getentropy(bytes, 32) == 0 || complain("randomness", strerror(errno));
}

/* `key` has room for one byte more, which shows a file that is too long. */
static bool read_key(const char* path, uint8_t* key, size_t expected, const char* kind) {
  char complaint[80];
  snprintf(complaint, sizeof complaint, "not an ML-DSA-65 %s key, which is %zu raw bytes", kind,
           expected);
  size_t size = expected + 1;
  return read_file(path, key, &size) && (size == expected || complain(path, complaint));
}

static bool read_piece(void* context, uint8_t* buffer, size_t size) {
  return fread(buffer, 1, size, context) == size;
}

/* The file is read a piece at a time. */
static bool open_message(jali_core* core, const char* path, jali_message* message) {
  const int descriptor = open(path, O_RDONLY | O_NONBLOCK); /* a FIFO would block */
  if (descriptor < 0) return complain(path, strerror(errno));
  struct stat about;
  FILE* file = NULL;
  if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode)) {
    complain(path, "not a regular file");
  } else if (about.st_size > UINT32_MAX) {
    complain(path, "too long: the core takes at most 4294967295 bytes");
  } else {
    file = fdopen(descriptor, "rb");
    if (!file) complain(path, strerror(errno));
  }
  if (!file) {
    close(descriptor);
    return false;
  }
  *message = (jali_message){
      .source = {.size = (uint64_t)about.st_size, .read = read_piece, .context = file}};
  core->settings.run_timeout = timeout + message->source.size;
  return true;
}

/* Returns false if the core has accepted only the start of the file: it has grown, or is one whose
 * size says nothing, as in /proc. */
static bool close_message(const char* path, const jali_message* message, jali_status status) {
  const bool whole = status != JALI_OK || fgetc(message->source.context) == EOF;
  fclose(message->source.context);
  return whole || complain(path, "it holds more bytes than its size said");
}

static int make_keys(jali_core* core, const char* name) {
  uint8_t seed[JALI_ML_DSA_65_SEED_BYTES];
  uint8_t pk[JALI_ML_DSA_65_PK_BYTES];
  uint8_t sk[JALI_ML_DSA_65_SK_BYTES];
  char pk_path[PATH_MAX];
  char sk_path[PATH_MAX];
  if (!add_suffix(pk_path, name, ".pk") || !add_suffix(sk_path, name, ".sk")) return UNUSABLE;
  if (!draw(seed)) return FAILED;

  int code = exit_code(name, jali_ml_dsa_65_keygen(core, pk, sk, seed));
  const new_file files[] = {{sk_path, sk, sizeof sk, 0600}, {pk_path, pk, sizeof pk, 0644}};
  if (code == DONE && !create_files(files, 2)) code = UNUSABLE;
  explicit_bzero(seed, sizeof seed);
  explicit_bzero(sk, sizeof sk);
  return code;
}

static int sign_file(jali_core* core, jali_key* key, const char* key_path, const char* path) {
  uint8_t rnd[32];
  uint8_t sig[JALI_ML_DSA_65_SIG_BYTES];
  char sig_path[PATH_MAX];
  jali_message message;
  if (!draw(rnd)) return FAILED;
  if (!add_suffix(sig_path, path, ".sig") || !open_message(core, path, &message)) return UNUSABLE;

  const jali_status status = jali_sign_resident(core, key, sig, message, rnd);
  explicit_bzero(rnd, sizeof rnd);
  if (!close_message(path, &message, status)) return UNUSABLE;
  if (status != JALI_OK) return exit_code(status == JALI_INVALID ? key_path : path, status);
  const new_file file = {sig_path, sig, sizeof sig, 0644};
  return create_files(&file, 1) ? DONE : UNUSABLE;
}

/* The key crosses the bus, and is expanded, only for the first file. */
static int sign_files(jali_core* core, const char* key_path, char** paths) {
  uint8_t sk[JALI_ML_DSA_65_SK_BYTES + 1];
  jali_key key = jali_resident_key(&jali_ml_dsa_65_sign_resident_image, sk);
  int code = read_key(key_path, sk, sizeof sk - 1, "secret") ? DONE : UNUSABLE;
  for (; *paths && code == DONE; ++paths) code = sign_file(core, &key, key_path, *paths);
  explicit_bzero(sk, sizeof sk);
  return exit_code(key_path, jali_wipe(core)) == DONE ? code : FAILED;
}

static int verify_file(jali_core* core, jali_key* key, const char* path) {
  uint8_t sig[JALI_ML_DSA_65_SIG_BYTES + 1];
  size_t size = sizeof sig;
  char sig_path[PATH_MAX];
  jali_message message;
  if (!add_suffix(sig_path, path, ".sig") || !read_file(sig_path, sig, &size) ||
      !open_message(core, path, &message)) {
    return UNUSABLE;
  }
  const jali_status status = jali_verify_resident(core, key, sig, size, message);
  if (!close_message(path, &message, status)) return UNUSABLE;
  if (status != JALI_INVALID) return exit_code(path, status);
  complain(path, "the signature is not valid");
  return INVALID;
}

static int verify_files(jali_core* core, const char* key_path, char** paths) {
  uint8_t pk[JALI_ML_DSA_65_PK_BYTES + 1];
  if (!read_key(key_path, pk, sizeof pk - 1, "public")) return UNUSABLE;
  jali_key key = jali_resident_key(&jali_ml_dsa_65_verify_resident_image, pk);
  int worst = DONE;
  for (; *paths && worst != FAILED; ++paths) {
    const int code = verify_file(core, &key, *paths);
    if (code > worst) worst = code;
  }
  return worst;
}

static int obey(const jali_platform* platform, const char* device, char** words) {
  static jali_core core;
  const int code = exit_code(device, jali_init(&core, platform, timeout));
  if (code != DONE) return code;
  if (strcmp(words[0], "keygen") == 0) return make_keys(&core, words[1]);
  return (strcmp(words[0], "sign") == 0 ? sign_files : verify_files)(&core, words[1], words + 2);
}

static int obey_on_model(bool asked, char** words) {
#ifdef WITH_MODEL
  if (!asked) fputs("jali-sign: there is no device, so the model stands in\n", stderr);
  jali_platform* platform = jali_simulation_open();
  const int code = obey(platform, "model", words);
  jali_simulation_close(platform);
  return code;
#else
  complain(words[0], asked ? "this build has no model" : "there is no UIO device called jali");
  return UNUSABLE;
#endif
}

static int obey_on_device(const char* device, char** words) {
  jali_uio uio;
  const int error = jali_uio_open_with_dma(&uio, device);
  if (error != 0) {
    complain(device, strerror(error));
    return UNUSABLE;
  }
  wipe_on_signal(&uio.mmio.platform);
  const int code = obey(&uio.mmio.platform, device, words);
  wipe_on_signal(NULL);
  jali_uio_close(&uio);
  return code;
}

static bool is_command(char** words, int count) {
  if (count == 2) return strcmp(words[0], "keygen") == 0;
  return count > 2 && (strcmp(words[0], "sign") == 0 || strcmp(words[0], "verify") == 0);
}

int main(int argc, char** argv) {
  const char* device = argc > 2 && strcmp(argv[1], "--device") == 0 ? argv[2] : NULL;
  const int first = device ? 3 : 1;
  if (!is_command(argv + first, argc - first)) {
    const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
    fputs(usage, asked ? stdout : stderr);
    return asked ? DONE : UNUSABLE;
  }
  char found[PATH_MAX];
  if (!device && jali_uio_find(NULL, "jali", found, sizeof found) == 0) device = found;
  const bool on_model = !device || strcmp(device, "model") == 0;
  return on_model ? obey_on_model(device != NULL, argv + first)
                  : obey_on_device(device, argv + first);
}
