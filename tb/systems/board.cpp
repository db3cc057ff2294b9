// The model and an AXI DMA, as a PCI device in a process of its own. Its one BAR has the core in
// its first 64 KiB and the engine in its second. It ends at an access that the core refuses.
//
//   stand_in_board SOCKET MEMORY [QTEST]
//
// Each is an open file's number. SOCKET speaks the protocol of QEMU's x-pci-proxy-dev, and MEMORY
// is the host's RAM. That proxy has interrupts only under KVM, so they go by QEMU's qtest socket.
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>

#include "model/model.hpp"
#include "tb/systems/axi_dma.hpp"

namespace jali::stand_in {
namespace {

constexpr std::uint32_t kBlockBytes = 0x10000;
constexpr std::uint32_t kBarBytes = 2 * kBlockBytes;
constexpr unsigned kCyclesBetweenLooks = 256;
constexpr unsigned kInterruptLine = 20;  // of slot 4 in the machine q35

enum class Request : std::uint8_t {
  ShareMemory,
  Reply,
  ConfigWrite,
  ConfigRead,
  Write,
  Read,
  ShareInterrupt,
  Reset,
};

struct Header {
  std::int32_t request = 0;
  std::uint64_t size = 0;
};

struct ConfigAccess {
  std::uint32_t offset, value, size;
};

struct BarAccess {
  std::uint64_t address, value;
  std::uint32_t size;
};

bool receive(int socket, void* data, std::size_t size) {
  return size == 0 || recv(socket, data, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

std::span<std::uint8_t> map_whole(int file) {
  struct stat about{};
  fstat(file, &about);
  void* data = mmap(nullptr, about.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (data == MAP_FAILED) throw std::runtime_error("the memory cannot be mapped");
  return {static_cast<std::uint8_t*>(data), static_cast<std::size_t>(about.st_size)};
}

class ConfigSpace {
 public:
  std::uint32_t read(const ConfigAccess& access) {
    return (words_[access.offset & ~3U].value & lanes(access)) >> shift(access);
  }

  void write(const ConfigAccess& access) {
    Word& word = words_[access.offset & ~3U];
    const std::uint32_t mask = lanes(access) & word.writable;
    word.value = (word.value & ~mask) | ((access.value << shift(access)) & mask);
  }

 private:
  struct Word {
    std::uint32_t value, writable;
  };

  static unsigned shift(const ConfigAccess& access) { return access.offset % 4 * 8; }
  static std::uint32_t lanes(const ConfigAccess& access) {
    return ((1ULL << (8 * access.size)) - 1) << shift(access);
  }

  std::map<std::uint32_t, Word> words_{
      {0x00, {0x4a41'1234, 0}},       // the identity that linux/board.c looks for
      {0x04, {0, 0x0407}},            // command
      {0x08, {0x1080'0000, 0}},       // the class of encryption devices
      {0x10, {0, ~(kBarBytes - 1)}},  // BAR 0
      {0x3c, {0x100, 0xff}},          // interrupt pin A, and its line
  };
};

class Board {
 public:
  Board(int socket, int memory, int qtest)
      : socket_(socket), qtest_(qtest), dma_(bus_, map_whole(memory)) {
    bus_.reset();
  }

  // The core runs on while the host does something else.
  void serve() {
    for (pollfd request{.fd = socket_, .events = POLLIN, .revents = 0};;) {
      if (poll(&request, 1, is_busy() ? 0 : -1) == 0) {
        for (unsigned cycle = 0; cycle < kCyclesBetweenLooks; ++cycle) bus_.idle();
        show_interrupt();
      } else if (!answer()) {
        return;
      }
    }
  }

 private:
  bool is_busy() {
    const auto state = static_cast<isa::State>(bus_.read(isa::reg::kState));
    show_interrupt();
    return state == isa::State::Running || state == isa::State::Wiping || bus_.sending() ||
           bus_.receiving();
  }

  void show_interrupt() {
    const bool level = bus_.idle();
    if (qtest_ < 0 || level == std::exchange(level_, level)) return;
    const std::string line = fmt::format("set_irq_in /machine/q35/ioapic unnamed-gpio-in {} {:d}\n",
                                         kInterruptLine, level);
    send(qtest_, line.data(), line.size(), MSG_NOSIGNAL);
    std::string reply(3, ' ');
    if (receive(qtest_, reply.data(), reply.size()) && reply != "OK\n") {
      throw std::runtime_error("QEMU did not take the interrupt");
    }
  }

  std::uint32_t access(const BarAccess& access, bool write) {
    if (access.size != 4) throw BusError(fmt::format("an access has {} bytes", access.size));
    const std::uint32_t offset = access.address % kBlockBytes;
    const bool to_core = access.address % kBarBytes < kBlockBytes;
    if (!write) return to_core ? bus_.read(offset) : dma_.read(offset);
    to_core ? bus_.write(offset, access.value) : dma_.write(offset, access.value);
    return 0;
  }

  // Returns false once the host has gone.
  bool answer() {
    Header header;
    union {
      ConfigAccess config;
      BarAccess bar;
      std::array<char, 256> other;
    } body{};
    if (!receive(socket_, &header, sizeof header) || header.size > sizeof body ||
        !receive(socket_, &body, header.size)) {
      return false;
    }
    struct {
      Header header{static_cast<std::int32_t>(Request::Reply), sizeof(std::uint64_t)};
      std::uint64_t value = 0;
    } reply;
    switch (static_cast<Request>(header.request)) {
      case Request::ConfigWrite:
        config_.write(body.config);
        break;
      case Request::ConfigRead:
        reply.value = config_.read(body.config);
        break;
      case Request::Write:
        access(body.bar, true);
        break;
      case Request::Read:
        reply.value = access(body.bar, false);
        break;
      case Request::Reset:
        bus_.reset();
        break;
      default:
        return true;  // the others take no reply
    }
    show_interrupt();  // a write that clears it must have done so when it returns
    return send(socket_, &reply, sizeof reply, MSG_NOSIGNAL) > 0;
  }

  int socket_;
  int qtest_;
  bool level_ = false;
  ConfigSpace config_;
  BusMaster bus_{make_model()};
  AxiDma dma_;
};

}  // namespace
}  // namespace jali::stand_in

int main(int argc, char** argv) try {
  if (argc < 3) throw std::runtime_error("it takes SOCKET MEMORY [QTEST]");
  const auto number = [&](int index) { return index < argc ? std::stoi(argv[index]) : -1; };
  jali::stand_in::Board(number(1), number(2), number(3)).serve();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "stand_in_board: %s\n", error.what());
  return 1;
}
