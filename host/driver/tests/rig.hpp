// The driver on the model, with a platform that a test can watch and break.
#pragma once

#include <jali/builtins.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "assembler/assembler.hpp"
#include "assembler/image.hpp"
#include "isa/generated/jali_registers.h"
#include "model/model.hpp"
#include "reference/bytes.hpp"
#include "reference/hash.hpp"
#include "sim/direct_board.hpp"
#include "tb/catch.hpp"
#include "tb/samples.hpp"

namespace jali::test {

using reference::Bytes;

inline constexpr std::uint64_t kTimeout = 1'000'000;

inline jali_source source_of(const Bytes& bytes) { return jali_bytes(bytes.data(), bytes.size()); }

inline bool is_zero(std::span<const std::uint8_t> bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

struct Image {
  explicit Image(std::string_view source) : bytes(write_image(assemble(source, "test.s"))) {}

  const jali_image* get() {
    view = {bytes.data(), bytes.size()};
    return &view;
  }

  Bytes bytes;
  jali_image view{};
};

// SHAKE256 of the key and the message, into an output that is not aligned.
inline constexpr std::string_view kKeyedHash = R"(
.input key, 301
.input msg, stream
.output tag, 203, at=1027
    shake256
    absorb key
    absorb_stream
    squeeze tag
    halt ok
)";

struct Mode {
  bool dma = true;
  bool interrupt = true;
  bool first_release = false;  // hides the registers that came later
  std::string_view build = "standard";
};

inline Mode each_mode() {
  const bool dma = GENERATE(true, false);
  const bool interrupt = GENERATE(true, false);
  UNSCOPED_INFO("dma " << dma << ", interrupt " << interrupt);
  return {dma, interrupt};
}

// An access that the core refuses throws. The DMA engine has the least limits that the driver
// takes, and checks them.
class Rig {
 public:
  explicit Rig(Mode mode = {}) : first_release_(mode.first_release) {
    std::unique_ptr<Device> model = make_model(nullptr, *isa::find_build(mode.build));
    pins_ = model.get();
    board_ = make_direct_board(std::move(model));
    (*board_).reset();
    board_->run({}, {}, [&](const jali_platform& given) { inner = given; });
    dma = {inner.dma->buffer, 256, 100, start, status, reset, nullptr, nullptr};
    platform = {this, read, write, now, mode.interrupt ? wait : nullptr, mode.dma ? &dma : nullptr};
    REQUIRE(jali_init(&core, &platform, kTimeout) == JALI_OK);
  }

  // Behind the driver's back.
  std::uint32_t peek(std::uint32_t offset) const { return inner.read(inner.context, offset); }
  void poke(std::uint32_t offset, std::uint32_t value) const {
    inner.write(inner.context, offset, value);
  }
  void zeroize() { pins_->tick({.zeroize = true}, nullptr); }
  void reset_core() { (*board_).reset(); }
  [[nodiscard]] std::uint64_t cycles() const { return inner.now(inner.context); }

  // Lets time pass, and returns whether `irq` is high.
  [[nodiscard]] bool await_irq(std::uint64_t limit) const {
    const std::uint64_t deadline = cycles() + limit + 1;
    inner.wait_for_interrupt(inner.context, deadline);
    return cycles() < deadline;
  }

  [[nodiscard]] bool is_clean() const {
    for (std::uint32_t offset = 0; offset < 1280; offset += 4) {
      if (peek(JALI_WINDOW_BYTES + offset) != 0) return false;
    }
    return peek(JALI_REG_STATE) == JALI_STATE_WIPED && is_zero({dma.buffer, dma.buffer_size});
  }

  // Whether any code has gone to the core since the last call.
  bool has_loaded() {
    return std::exchange(program_writes, 0) + std::exchange(program_transfers, 0) > 0;
  }

  jali_status hash(jali_source message, unsigned flags = 0) {
    inputs = {{"key", source_of(key)}, {"msg", message}};
    output = {"tag", tag.data(), tag.size()};
    const jali_job job{inputs.data(), inputs.size(), &output, 1, flags};
    return jali_run(&core, image.get(), &job);
  }

  [[nodiscard]] bool has_tag_of(reference::ByteView message) const {
    return tag == reference::shake256(reference::concat({key, message}), tag.size());
  }

  void expect_working() {
    on_read = nullptr;
    on_write = nullptr;
    on_status = nullptr;
    core.settings.run_timeout = kTimeout;
    const Bytes message = noise(9, 150);
    REQUIRE(hash(source_of(message)) == JALI_OK);
    CHECK(has_tag_of(message));
  }

  jali_platform inner{};
  jali_platform platform{};
  jali_dma dma{};
  jali_core core{};

  Image image{kKeyedHash};
  Bytes key = noise(1, 301);
  Bytes tag = Bytes(203);
  std::vector<jali_input> inputs;
  jali_output output{};

  std::function<void(std::uint32_t offset, std::uint32_t& value)> on_read;
  std::function<bool(std::uint32_t offset, std::uint32_t value)> on_write;  // false loses it
  std::function<void(jali_dma_status&)> on_status;
  unsigned accesses = 0;
  unsigned program_writes = 0;
  unsigned program_transfers = 0;
  unsigned transfers = 0;

 private:
  static Rig& self(void* context) { return *static_cast<Rig*>(context); }

  static std::uint32_t read(void* context, std::uint32_t offset) {
    Rig& rig = self(context);
    rig.note_access(offset);
    std::uint32_t value = rig.peek(offset);
    if (rig.first_release_ && offset == JALI_REG_IRQ_ENABLE) value &= 1U;
    if (rig.on_read) rig.on_read(offset, value);
    return value;
  }

  static void write(void* context, std::uint32_t offset, std::uint32_t value) {
    Rig& rig = self(context);
    rig.note_access(offset);
    if (offset >= JALI_WINDOW_PROGRAM && offset < JALI_WINDOW_BYTES) ++rig.program_writes;
    if (offset == JALI_REG_COMMAND && value == JALI_COMMAND_LOAD_PROGRAM) ++rig.program_transfers;
    if (!rig.on_write || rig.on_write(offset, value)) rig.poke(offset, value);
  }

  static std::uint64_t now(void* context) { return self(context).cycles(); }

  static void wait(void* context, std::uint64_t deadline) {
    self(context).inner.wait_for_interrupt(self(context).inner.context, deadline);
  }

  static void start(void* context, jali_direction direction, std::size_t offset, std::size_t size) {
    Rig& rig = self(context);
    ++rig.transfers;
    if (offset % 64 != 0 || size == 0 || size > rig.dma.max_transfer ||
        offset + size > rig.dma.buffer_size) {
      FAIL("a transfer of " << size << " bytes at " << offset);
    }
    rig.inner.dma->start(rig.inner.context, direction, offset, size);
  }

  static jali_dma_status status(void* context, jali_direction direction) {
    Rig& rig = self(context);
    jali_dma_status result = rig.inner.dma->status(rig.inner.context, direction);
    if (!rig.on_status) return result;
    (void)rig.await_irq(0);  // so that time passes even if the hook hides an idle engine
    rig.on_status(result);
    return result;
  }

  static void reset(void* context) { self(context).inner.dma->reset(self(context).inner.context); }

  void note_access(std::uint32_t offset) {
    ++accesses;
    if (first_release_ && offset >= JALI_REG_FEATURES && offset < JALI_WINDOW_PROGRAM) {
      FAIL("the first release has no register at " << offset);
    }
  }

  bool first_release_;
  Device* pins_;
  std::unique_ptr<Board> board_;
};

}  // namespace jali::test
