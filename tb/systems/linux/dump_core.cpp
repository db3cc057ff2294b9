// Prints the core's byte memory and then the DMA's buffer, as the next process finds them.
//
//   dump_core driver DEVICE   opens the device as the driver does
//   dump_core raw DEVICE      maps it by itself, and so skips the driver's wipe
#include <fcntl.h>
#include <jali/uio.h>
#include <sys/mman.h>

#include <cstdio>
#include <string_view>

#include "isa/generated/jali_registers.h"

namespace {

void* map(const char* path, std::size_t size) {
  return mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0);
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::size_t kBufferBytes = 0x4000;
  if (argc != 3) return 2;
  jali_uio uio;
  if (std::string_view(argv[1]) == "driver" && jali_uio_open_with_dma(&uio, argv[2]) != 0) return 1;
  auto* core = static_cast<volatile std::uint32_t*>(map(argv[2], 0x8000));
  const void* buffer = map("/dev/jali-buffer", kBufferBytes);
  if (core == MAP_FAILED || buffer == MAP_FAILED) return 1;

  core[JALI_REG_COMMAND / 4] = JALI_COMMAND_ABORT;  // the window is shut during a run
  while (core[JALI_REG_STATE / 4] == JALI_STATE_RUNNING) continue;
  for (unsigned offset = 0; offset < JALI_WINDOW_BYTES_SIZE; offset += 4) {
    const std::uint32_t word = core[(JALI_WINDOW_BYTES + offset) / 4];
    std::fwrite(&word, sizeof word, 1, stdout);
  }
  std::fwrite(buffer, kBufferBytes, 1, stdout);
  return 0;
}
