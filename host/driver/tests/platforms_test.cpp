// The platforms, against stand-ins for their hardware, and the examples in the manual.
#include <fcntl.h>
#include <jali/simulation.h>
#include <jali/uio.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "driver/tests/manual.h"
#include "driver/tests/rig.hpp"

namespace jali::test {
namespace {

namespace fs = std::filesystem;

// An AXI DMA's registers as its guide describes them, behind a cache that is never coherent. Its
// upkeep drops a size's low four bits, as u-dma-buf's does.
class Zynq {
 public:
  static constexpr std::uint32_t kHalted = 1;
  static constexpr std::uint32_t kIdle = 2;
  static constexpr std::uint32_t kSlaveError = 0x20;

  struct Channel {
    std::uint32_t status = kHalted;
    std::uint64_t address = 0;
    std::uint32_t length = 0;
    unsigned starting = 0;  // reads until the halted bit clears
    bool busy = false;
  };

  explicit Zynq(std::uint64_t address) {
    config = {.core = core_.data(),
              .dma = engine_.data(),
              .buffer = {cache_.data(), address, cache_.size(), 8, flush, invalidate, this},
              .context = this,
              .now = [](void* context) { return self(context).rig.cycles(); },
              .wait_for_interrupt = nullptr,
              .read = read,
              .write = write};
  }

  Rig rig;
  jali_mmio_config config{};
  std::array<Channel, 2> channels{};
  std::function<void(unsigned channel, Channel&)> on_completion;
  unsigned reset_reads = 3;

 private:
  static Zynq& self(void* context) { return *static_cast<Zynq*>(context); }

  static void flush(void* context, void* data, std::size_t size) {
    std::memcpy(self(context).memory_behind(data), data, size / 16 * 16);
  }
  static void invalidate(void* context, void* data, std::size_t size) {
    std::memcpy(data, self(context).memory_behind(data), size / 16 * 16);
  }
  std::uint8_t* memory_behind(void* data) {
    return rig.dma.buffer + (static_cast<std::uint8_t*>(data) - cache_.data());
  }

  bool is_engine(const volatile std::uint32_t* address) const {
    return address >= engine_.data() && address < engine_.data() + engine_.size();
  }

  std::uint32_t read_status(unsigned index) {
    Channel& channel = channels.at(index);
    if (channel.starting == 1) channel.status &= ~kHalted;
    if (channel.starting > 0) --channel.starting;
    (void)rig.await_irq(0);
    if (channel.busy && rig.inner.dma->status(rig.inner.context, static_cast<jali_direction>(
                                                                     index)) == JALI_DMA_IDLE) {
      channel.busy = false;
      channel.status |= kIdle;
      if (on_completion) on_completion(index, channel);
    }
    return channel.status;
  }

  void write_engine(unsigned offset, std::uint32_t value) {
    Channel& channel = channels.at(offset / 0x30);
    if (resetting_ > 0) return;
    if (offset % 0x30 == 0 && (value & 4) != 0) {
      channels = {};
      resetting_ = reset_reads;
      rig.inner.dma->reset(rig.inner.context);
    } else if (offset % 0x30 == 0 && value == 1) {
      channel.starting = 2;
    } else if (offset % 0x30 == 0x18) {
      channel.address = (channel.address >> 32 << 32) | value;
    } else if (offset % 0x30 == 0x1C) {
      channel.address = (std::uint64_t{value} << 32) | static_cast<std::uint32_t>(channel.address);
    } else if (offset % 0x30 == 0x28 && (channel.status & kHalted) == 0) {
      const std::uint64_t start = channel.address - config.buffer.address;
      channel.length = value % 256;
      if (channel.busy || start + channel.length > cache_.size()) FAIL("a bad transfer");
      channel.busy = true;
      channel.status &= ~kIdle;
      rig.inner.dma->start(rig.inner.context, static_cast<jali_direction>(offset / 0x30), start,
                           channel.length);
    }
  }

  static std::uint32_t read(void* context, const volatile std::uint32_t* address) {
    Zynq& zynq = self(context);
    if (!zynq.is_engine(address)) return zynq.rig.peek(4 * (address - zynq.core_.data()));
    const unsigned offset = 4 * (address - zynq.engine_.data());
    if (offset % 0x30 == 0x04) return zynq.read_status(offset / 0x30);
    if (offset % 0x30 == 0x28) return zynq.channels.at(offset / 0x30).length;
    if (zynq.resetting_ > 0) --zynq.resetting_;
    return zynq.resetting_ > 0 ? 4 : 0;
  }

  static void write(void* context, volatile std::uint32_t* address, std::uint32_t value) {
    Zynq& zynq = self(context);
    if (zynq.is_engine(address)) {
      zynq.write_engine(4 * (address - zynq.engine_.data()), value);
    } else {
      zynq.rig.poke(4 * (address - zynq.core_.data()), value);
    }
  }

  std::array<std::uint32_t, 0x2000> core_{};
  std::array<std::uint32_t, 0x18> engine_{};
  alignas(64) std::array<std::uint8_t, 1024> cache_{};
  unsigned resetting_ = 0;
};

TEST_CASE("bare metal drives an AXI DMA through a cache, and recovers from its errors") {
  Zynq zynq(GENERATE(std::uint64_t{0x1000'0000}, std::uint64_t{0x8'FFFF'FF80}));
  Rig& rig = zynq.rig;
  jali_mmio mmio;
  REQUIRE(jali_mmio_init(&mmio, &zynq.config) == JALI_OK);
  REQUIRE(jali_init(&rig.core, &mmio.platform, kTimeout) == JALI_OK);
  const Bytes message = noise(2, 1000);
  REQUIRE(rig.hash(source_of(message)) == JALI_OK);
  CHECK(rig.has_tag_of(message));
  REQUIRE(rig.hash(jali_bytes(message.data(), 41)) == JALI_OK);
  CHECK(rig.has_tag_of({message.data(), 41}));
  CHECK(rig.is_clean());

  SECTION("a bus error") {
    zynq.on_completion = [](unsigned, auto& channel) { channel.status |= Zynq::kSlaveError; };
  }
  SECTION("a short packet") {
    zynq.on_completion = [](unsigned index, auto& channel) { channel.length -= index; };
  }
  SECTION("a reset that takes too long") { zynq.reset_reads = 150'000; }
  CHECK(rig.hash(source_of(message)) == JALI_ERROR_DMA);
  CHECK(rig.is_clean());
  zynq.on_completion = nullptr;
  zynq.reset_reads = 3;
  rig.expect_working();
}

TEST_CASE("bare metal refuses what its engine cannot do") {
  Zynq zynq(0x1000);
  SECTION("an unaligned address") { zynq.config.buffer.address += 8; }
  SECTION("an unaligned buffer") { zynq.config.buffer.data += 8; }
  SECTION("a small buffer") { zynq.config.buffer.size = 192; }
  SECTION("a long length") { zynq.config.buffer.length_bits = 27; }
  SECTION("half of the cache's upkeep") { zynq.config.buffer.flush = nullptr; }
  SECTION("scatter-gather") { zynq.channels[0].status |= 8; }
  SECTION("no clock") { zynq.config.now = nullptr; }
  jali_mmio mmio;
  CHECK(jali_mmio_init(&mmio, &zynq.config) == JALI_ERROR_PLATFORM);
}

// Files that stand in for the core's registers and the engine's.
class Devices {
 public:
  Devices() {
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    core = folder + "/core";
    dma = folder + "/dma";
    std::ofstream(core) << "ILAJ" << static_cast<char>(JALI_ISA_VERSION);
    std::ofstream(dma) << "";
    fs::resize_file(core, 0x8000);
    fs::resize_file(dma, 0x1000);
  }
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  static std::uint32_t word(const std::string& path, std::uint32_t offset) {
    std::uint32_t value = 0;
    std::ifstream(path).seekg(offset).read(reinterpret_cast<char*>(&value), 4);
    return value;
  }

  std::string folder = fs::temp_directory_path() / "jali-uio-XXXXXX";
  std::string core;
  std::string dma;
};

TEST_CASE("UIO maps the core and the engine, for one user at a time") {
  const Devices devices;
  alignas(64) std::array<std::uint8_t, 256> memory{};
  const jali_dma_buffer buffer{memory.data(), 0x4000, memory.size(), 0, nullptr, nullptr, nullptr};
  jali_uio uio;
  jali_uio second;
  REQUIRE(jali_uio_open(&uio, devices.core.c_str(), devices.dma.c_str(), &buffer) == 0);
  CHECK(jali_uio_open(&second, devices.core.c_str(), nullptr, nullptr) == EBUSY);

  const jali_platform& platform = uio.mmio.platform;
  CHECK(platform.dma->max_transfer == 16383);
  CHECK(Devices::word(devices.dma, 0) == 4);  // opening resets the engine
  uio.mmio.stuck = false;                     // but a file never clears that bit
  platform.dma->start(platform.context, JALI_FROM_CORE, 64, 9);
  CHECK(Devices::word(devices.dma, 0x48) == 0x4040);
  CHECK(Devices::word(devices.dma, 0x58) == 9);
  jali_core core;
  REQUIRE(jali_init(&core, &platform, 1000) == JALI_OK);
  CHECK(Devices::word(devices.core, JALI_REG_COMMAND) == JALI_COMMAND_ABORT);
  jali_uio_close(&uio);

  CHECK(jali_uio_open(&uio, devices.core.c_str(), nullptr, &buffer) == EINVAL);
  CHECK(jali_uio_open(&uio, devices.dma.c_str(), nullptr, nullptr) == ENODEV);  // too short
  CHECK(jali_uio_open(&uio, devices.core.c_str(), (devices.dma + "2").c_str(), &buffer) == ENOENT);
  jali_uio_close(&uio);
  CHECK(::on_linux(devices.core.c_str()) == JALI_ERROR_WIPE);  // a file cannot wipe itself
}

TEST_CASE("UIO wipes a core and its buffer when it opens them, and writes to no other device") {
  const Devices devices;
  const bool is_core = GENERATE(true, false);
  if (!is_core) std::fstream(devices.core) << "UART";
  alignas(64) std::array<std::uint8_t, 256> cache{};
  cache.fill(0x5A);
  Bytes memory(cache.begin(), cache.end());
  const auto flush = [](void* context, void* data, std::size_t size) {
    std::memcpy(context, data, size);
  };
  const auto invalidate = [](void*, void*, std::size_t) {};
  const jali_dma_buffer buffer{cache.data(), 0, cache.size(), 0, flush, invalidate, memory.data()};
  jali_uio uio;
  REQUIRE(jali_uio_open(&uio, devices.core.c_str(), devices.dma.c_str(), &buffer) == 0);
  CHECK(Devices::word(devices.core, JALI_REG_COMMAND) == (is_core ? JALI_COMMAND_WIPE : 0));
  CHECK(is_zero(memory));
  jali_uio_close(&uio);
}

TEST_CASE("the manual's recipe gives UIO a mapped buffer") {
  const Devices devices;
  const std::string memory = devices.folder + "/buffer";
  std::ofstream(memory) << std::string(16384, 'x');
  jali_uio uio;
  REQUIRE(::open_with_dma(&uio, devices.core.c_str(), devices.dma.c_str(), memory.c_str(), 0x4000));
  uio.mmio.platform.dma->buffer[16380] = 7;
  CHECK(Devices::word(memory, 16380) == 7);
  jali_uio_close(&uio);
}

TEST_CASE("UIO unmasks the interrupt, and waits for it or for the deadline") {
  const Devices devices;
  std::array<int, 2> ends{};
  REQUIRE(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends.data()) == 0);
  jali_uio uio;
  REQUIRE(jali_uio_attach(&uio, open(devices.core.c_str(), O_RDWR), ends[0], -1, nullptr) == 0);
  const jali_platform& platform = uio.mmio.platform;
  CHECK(platform.dma == nullptr);
  std::uint32_t word = 7;
  REQUIRE(write(ends[1], &word, 4) == 4);
  platform.wait_for_interrupt(platform.context, UINT64_MAX);
  CHECK(recv(ends[1], &word, 4, MSG_DONTWAIT) == 4);
  CHECK(word == 1);

  const std::uint64_t deadline = platform.now(platform.context) + 3000;
  platform.wait_for_interrupt(platform.context, deadline);
  CHECK(platform.now(platform.context) >= deadline);  // so the first event was taken
  jali_uio_close(&uio);
  close(ends[1]);
}

TEST_CASE("UIO finds a device by its name") {
  const Devices devices;
  for (const auto& [device, name] :
       {std::pair{"uio0", "jali-dma\n"}, {"uio1", "jali@43c00000\n"}, {"uio2", "jali\n"}}) {
    fs::create_directory(fs::path(devices.folder) / device);
    std::ofstream(fs::path(devices.folder) / device / "name") << name;
  }
  std::array<char, 10> path{};
  CHECK(jali_uio_find(devices.folder.c_str(), "jali", path.data(), 10) == 0);
  CHECK(std::string(path.data()) == "/dev/uio1");
  CHECK(jali_uio_find(devices.folder.c_str(), "jali", path.data(), 9) == ENAMETOOLONG);
  CHECK(jali_uio_find(devices.folder.c_str(), "jal", path.data(), 10) == ENODEV);
  CHECK(jali_uio_find((devices.folder + "/none").c_str(), "jali", path.data(), 10) == ENODEV);
}

TEST_CASE("the simulation loses what the core refuses, and can do without DMA") {
  jali_platform* platform = jali_simulation_open();
  platform->write(platform->context, 0x100, 1);
  CHECK(platform->read(platform->context, 0x100) == 0);
  platform->dma = nullptr;
  Rig rig;
  REQUIRE(jali_init(&rig.core, platform, kTimeout) == JALI_OK);
  rig.expect_working();
  jali_simulation_close(platform);
}

TEST_CASE("the manual's examples work") {
  CHECK(::exchange(noise(1, 64).data(), noise(2, 32).data()) == 0);

  Rig rig;
  Bytes pk(JALI_ML_DSA_65_PK_BYTES);
  Bytes sk(JALI_ML_DSA_65_SK_BYTES);
  Bytes sigs(2 * JALI_ML_DSA_65_SIG_BYTES);
  Bytes text = noise(3, 600);
  const auto verify = [&](std::size_t sig, std::size_t start, std::size_t size) {
    return jali_ml_dsa_65_verify(&rig.core, &sigs[sig * JALI_ML_DSA_65_SIG_BYTES],
                                 JALI_ML_DSA_65_SIG_BYTES, &text[start], size, nullptr, 0,
                                 pk.data());
  };
  REQUIRE(jali_ml_dsa_65_keygen(&rig.core, pk.data(), sk.data(), text.data()) == JALI_OK);

  std::FILE* file = fmemopen(text.data(), text.size(), "r");
  CHECK(::sign_file(&rig.core, sigs.data(), file, text.size(), sk.data()) == JALI_OK);
  std::fclose(file);
  CHECK(verify(0, 0, 600) == JALI_OK);

  CHECK(::sign_records(&rig.core, sigs.data(), text.data(), 2, sk.data()) == JALI_OK);
  CHECK(rig.is_clean());
  CHECK(verify(1, 64, 64) == JALI_OK);

  // An interrupt comes between two pieces of other work.
  const auto work = [](void* context) {
    Rig& host = *static_cast<Rig*>(context);
    if (host.await_irq(500)) ::on_interrupt(&host.core);
  };
  CHECK(::sign_meanwhile(&rig.core, sigs.data(), text.data(), 5, sk.data(), work, &rig) == JALI_OK);
  CHECK(verify(0, 0, 5) == JALI_OK);

  std::ifstream source(JALI_SOURCE "/examples/hash.s");
  Image image(std::string(std::istreambuf_iterator<char>(source), {}));
  Bytes digest(32);
  CHECK(::hash(&rig.core, image.get(), digest.data(), text.data(), 600) == JALI_OK);
  CHECK(digest == reference::sha3_256(text));

  std::vector<std::uint32_t> registers(0x2000);
  std::vector<std::uint32_t> engine(0x18);
  registers[0] = JALI_IDENTITY;
  registers[1] = JALI_ISA_VERSION;
  const auto clock = [](void*) -> std::uint64_t { return 0; };
  const auto upkeep = [](void*, void*, std::size_t) {};
  CHECK(::on_bare_metal(&rig.core, registers.data(), engine.data(), clock, upkeep, upkeep) ==
        JALI_OK);
  CHECK(engine[0] == 4);
}

}  // namespace
}  // namespace jali::test
