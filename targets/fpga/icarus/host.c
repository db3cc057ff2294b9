/* Runs an ML-KEM-512 encapsulation through the driver, on the bus of bus.v. The arguments name that
 * simulation's input and output. It reads pk and coins, and writes ct and ss. */
#include <inttypes.h>
#include <jali/builtins.h>
#include <stdio.h>
#include <stdlib.h>

enum { TIMEOUT_READS = 10000 };

static FILE* requests;
static FILE* replies;
static uint64_t reads;

static void fail(const char* complaint) {
  fprintf(stderr, "%s\n", complaint);
  exit(1);
}

static uint32_t read_register(void* context, uint32_t offset) {
  (void)context;
  ++reads;
  fprintf(requests, "r %" PRIx32 " 0\n", offset);
  fflush(requests);
  char line[16];
  if (!fgets(line, sizeof line, replies)) fail("the simulation has ended");
  char* end = NULL;
  const uint32_t value = (uint32_t)strtoul(line, &end, 16);
  if (end != line + 8 || line[1] == 'x' || line[1] == 'X') fail("a read gave unknown bits");
  return value;
}

static void write_register(void* context, uint32_t offset, uint32_t value) {
  (void)context;
  fprintf(requests, "w %" PRIx32 " %" PRIx32 "\n", offset, value);
}

static uint64_t now(void* context) {
  (void)context;
  return reads;
}

int main(int argc, char** argv) {
  static const jali_platform platform = {
      .read = read_register, .write = write_register, .now = now};
  static jali_core core;
  uint8_t given[JALI_ML_KEM_512_PK_BYTES + JALI_ML_KEM_512_ENCAPS_COINS_BYTES];
  uint8_t made[JALI_ML_KEM_512_CT_BYTES + JALI_ML_KEM_512_SS_BYTES];
  if (argc != 3 || fread(given, sizeof given, 1, stdin) != 1) fail("wrong arguments or input");
  requests = fopen(argv[1], "w");
  replies = fopen(argv[2], "r");
  if (!requests || !replies) fail("there is no simulation");

  jali_status status = jali_init(&core, &platform, TIMEOUT_READS);
  if (status == JALI_OK) {
    status = jali_ml_kem_512_encaps(&core, made, made + JALI_ML_KEM_512_CT_BYTES, given,
                                    given + JALI_ML_KEM_512_PK_BYTES);
  }
  if (status != JALI_OK) fail(jali_status_text(status));
  fwrite(made, sizeof made, 1, stdout);
  return 0;
}
