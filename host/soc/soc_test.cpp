// The platform's parts, through the table that the driver gets.
#include "soc/soc.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <thread>
#include <vector>

#include "isa/isa.hpp"
#include "model/model.hpp"
#include "sim/errors.hpp"
#include "tb/catch.hpp"

namespace jali {
namespace {

namespace reg = isa::reg;
using Bytes = std::vector<std::uint8_t>;

constexpr std::uint64_t kNever = std::numeric_limits<std::uint64_t>::max();

struct Host {
  const jali_platform& table;

  std::uint32_t read(std::uint32_t offset) const { return table.read(table.context, offset); }
  void write(std::uint32_t offset, std::uint32_t value) const {
    table.write(table.context, offset, value);
  }
  std::uint64_t now() const { return table.now(table.context); }
  void sleep(std::uint64_t deadline) const { table.wait_for_interrupt(table.context, deadline); }
  void command(isa::Command code) const { write(reg::kCommand, static_cast<std::uint32_t>(code)); }

  std::uint8_t* buffer() const { return table.dma->buffer; }
  void flush(std::size_t at, std::size_t size) const { table.dma->flush(table.context, at, size); }
  void invalidate(std::size_t at, std::size_t size) const {
    table.dma->invalidate(table.context, at, size);
  }
  void start(jali_direction direction, std::size_t at, std::size_t size) const {
    table.dma->start(table.context, direction, at, size);
  }
  void reset_dma() const { table.dma->reset(table.context); }
  jali_dma_status status(jali_direction direction) const {
    return table.dma->status(table.context, direction);
  }
  jali_dma_status finish(jali_direction direction) const {
    jali_dma_status result = JALI_DMA_BUSY;
    for (unsigned poll = 0; poll < 10'000 && result == JALI_DMA_BUSY; ++poll) {
      result = status(direction);
    }
    return result;
  }

  void ask(jali_direction direction, std::size_t size) const {
    write(reg::kTransferAddress, 0);
    write(reg::kTransferLength, static_cast<std::uint32_t>(size));
    command(direction == JALI_TO_CORE ? isa::Command::Load : isa::Command::Store);
  }

  // Between the start of the buffer and the start of byte memory, with no cache upkeep.
  jali_dma_status transfer(jali_direction direction, std::size_t size) const {
    ask(direction, size);
    start(direction, 0, size);
    return finish(direction);
  }

  Bytes round_trip(const Bytes& bytes) const {
    std::ranges::copy(bytes, buffer());
    flush(0, bytes.size());
    transfer(JALI_TO_CORE, bytes.size());
    std::fill_n(buffer(), bytes.size(), 0);
    flush(0, bytes.size());
    transfer(JALI_FROM_CORE, bytes.size());
    invalidate(0, bytes.size());
    return {buffer(), buffer() + bytes.size()};
  }
};

using Script = std::function<void(const Host&)>;

std::unique_ptr<Soc> fresh(std::unique_ptr<Device> core = make_model()) {
  auto board = make_soc(std::move(core));
  (*board).reset();
  return board;
}

void run(Board& board, const Script& script, const BoardSettings& settings = {},
         const Board::Observer& observer = {}) {
  board.run(settings, observer, [&](const jali_platform& table) { script(Host{table}); });
}

void run(const Script& script, const BoardSettings& settings = {}) {
  run(*fresh(), script, settings);
}

Bytes counting(std::size_t size, std::uint8_t first = 1) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), first);
  return bytes;
}

void identify(const Host& host) { CHECK(host.read(reg::kIdentity) == reg::kIdentityValue); }

TEST_CASE("the clock counts the cycles that the core is given") {
  const auto board = fresh();
  std::uint64_t ticks = 0;
  const Script script = [&](const Host& host) {
    const std::uint64_t began = host.now();
    identify(host);
    host.write(reg::kMessageLength, 5);
    CHECK(host.now() == began + 2 * 25);
    host.start(JALI_TO_CORE, 0, 8);
    host.reset_dma();
    CHECK(host.now() == began + 3 * 25 + 70);
    host.sleep(began + 3'000'000);
    host.sleep(0);
    CHECK(host.now() == began + 3'000'000);
    CHECK(ticks == host.now());
  };
  for (unsigned turn = 0; turn < 2; ++turn) {
    run(*board, script, {.timing = {.register_access = 25, .dma_start = 70}},
        [&ticks](const CycleTrace&) { ++ticks; });
  }
  CHECK(board->time_spent() == TimeSpent{.registers = 100, .dma = 190, .waiting = 5'999'710});
}

TEST_CASE("with no latency an access takes as long as its handshake") {
  run(
      [](const Host& host) {
        host.write(reg::kMessageLength, 5);
        CHECK(host.now() == 3);
        identify(host);
        CHECK(host.now() == 3 + 4);
        CHECK(host.round_trip(counting(100)) == counting(100));
      },
      {.timing = {.register_access = 0, .dma_start = 0}});
}

TEST_CASE("the settings leave DMA and the interrupt out of the table") {
  const auto board = fresh();
  for (const bool dma : {false, true}) {
    run(*board,
        [dma](const Host& host) {
          CHECK((host.table.dma != nullptr) == dma);
          CHECK((host.table.wait_for_interrupt != nullptr) == !dma);
        },
        {.dma = dma, .interrupt = !dma});
  }
  for (const double bandwidth : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_AS(run(*board, identify, {.timing = {.dma_bytes_per_cycle = bandwidth}}),
                    UsageError);
  }
}

TEST_CASE("the interrupt wakes the host, and is a level") {
  std::uint64_t ticks = 0;
  std::uint64_t end_of_run = 0;
  const Script script = [&](const Host& host) {
    host.write(reg::kIrqEnable, 1);
    host.command(isa::Command::Run);  // traps at once: program memory is zeros
    host.sleep(kNever);
    CHECK(host.now() == end_of_run + 1);
    host.sleep(kNever);
    CHECK(host.now() == end_of_run + 1);
    host.write(reg::kIrqPending, 1);
    const std::uint64_t deadline = host.now() + 500;
    host.sleep(deadline);
    CHECK(host.now() == deadline);
  };
  run(*fresh(), script, {.timing = {.register_access = 0}}, [&](const CycleTrace& trace) {
    ++ticks;
    if (trace.cycle) end_of_run = ticks;
  });
}

TEST_CASE("DMA moves any length there and back, with and without stalls") {
  const std::optional<std::uint64_t> seed = GENERATE(std::optional<std::uint64_t>(), 7);
  run(
      [](const Host& host) {
        for (const std::size_t size : {1, 7, 8, 9, 127, 128, 129, 256, 1001, 16383}) {
          const Bytes bytes = counting(size, static_cast<std::uint8_t>(size));
          CHECK(host.round_trip(bytes) == bytes);
        }
      },
      {.stall_seed = seed});
}

TEST_CASE("a transfer takes as long as the slower of memory and stream") {
  const auto [bandwidth, cycles] =
      GENERATE(table<double, std::uint64_t>({{100, 500}, {8, 500}, {3, 1334}, {0.5, 8000}}));
  run(
      [cycles = cycles](const Host& host) {
        host.ask(JALI_TO_CORE, 4000);
        const std::uint64_t began = host.now();
        host.start(JALI_TO_CORE, 0, 4000);
        CHECK(host.finish(JALI_TO_CORE) == JALI_DMA_IDLE);
        CHECK(host.now() - began == 100 + cycles + 1);  // and the last poll
      },
      {.timing = {.register_access = 1, .dma_bytes_per_cycle = bandwidth}});
}

TEST_CASE("DMA refuses what the real engine would fail on, until it is reset") {
  const jali_direction direction = GENERATE(JALI_TO_CORE, JALI_FROM_CORE);
  run([direction](const Host& host) {
    const jali_dma& dma = *host.table.dma;
    const std::array<std::pair<std::size_t, std::size_t>, 4> transfers{
        {{0, 0}, {4, 8}, {0, dma.max_transfer + 1}, {dma.buffer_size, 8}}};
    for (const auto& [offset, length] : transfers) {
      CAPTURE(offset, length);
      host.ask(direction, 8);
      host.start(direction, offset, length);
      CHECK(host.finish(direction) == JALI_DMA_FAILED);
      host.start(direction, 0, 8);
      CHECK(host.finish(direction) == JALI_DMA_FAILED);
      host.reset_dma();
      host.command(isa::Command::Abort);
      CHECK(host.transfer(direction, 8) == JALI_DMA_IDLE);
    }
    host.start(direction, 0, 8);
    host.start(direction, 0, 8);
    CHECK(host.status(direction) == JALI_DMA_FAILED);
  });
}

TEST_CASE("a packet from the core may be shorter than its transfer, but not longer") {
  const auto [packet, status] = GENERATE(table<std::size_t, jali_dma_status>(
      {{3, JALI_DMA_IDLE}, {20, JALI_DMA_IDLE}, {21, JALI_DMA_FAILED}, {25, JALI_DMA_FAILED}}));
  run([packet = packet, status = status](const Host& host) {
    host.ask(JALI_FROM_CORE, packet);
    host.start(JALI_FROM_CORE, 0, 20);
    CHECK(host.finish(JALI_FROM_CORE) == status);
  });
}

TEST_CASE("a reset drops the beats that the core has not taken") {
  run([](const Host& host) {
    host.ask(JALI_TO_CORE, 16);
    host.start(JALI_TO_CORE, 0, 64);
    CHECK(host.finish(JALI_TO_CORE) == JALI_DMA_BUSY);
    host.reset_dma();
    CHECK(host.status(JALI_TO_CORE) == JALI_DMA_IDLE);
    CHECK(host.round_trip(counting(64)) == counting(64));
  });
}

TEST_CASE("a transfer fails if it outlasts its program, on that board alone") {
  const auto board = fresh();
  const auto expect = [](jali_dma_status status) {
    return [status](const Host& host) { CHECK(host.status(JALI_TO_CORE) == status); };
  };
  run(*board, [](const Host& host) { host.start(JALI_TO_CORE, 0, 8); });
  run(expect(JALI_DMA_IDLE));
  run(*board, expect(JALI_DMA_FAILED));
  (*board).reset();
  run(*board, expect(JALI_DMA_IDLE));
}

TEST_CASE("a driver that forgets the cache gets stale bytes") {
  run([](const Host& host) {
    host.buffer()[0] = 0x11;
    host.transfer(JALI_TO_CORE, 4);
    CHECK(host.read(reg::kBytesWindow) == 0);
    host.flush(63, 1);  // the same line
    host.transfer(JALI_TO_CORE, 4);
    CHECK(host.read(reg::kBytesWindow) == 0x11);

    host.write(reg::kBytesWindow, 0x22);
    host.transfer(JALI_FROM_CORE, 4);
    CHECK(host.buffer()[0] == 0x11);
    host.invalidate(0, 4);
    CHECK(host.buffer()[0] == 0x22);

    host.buffer()[40] = 1;  // dirty, and so written back over what arrives
    host.write(reg::kBytesWindow, 0x33);
    host.transfer(JALI_FROM_CORE, 4);
    host.invalidate(0, 4);
    CHECK(host.buffer()[0] == 0x22);

    CHECK_THROWS_AS(host.flush(host.table.dma->buffer_size - 1, 2), BusError);
  });
}

// Answers nothing, and throws in one cycle.
struct Broken : Device {
  explicit Broken(std::uint64_t cycle) : left(cycle) {}
  PortOutputs tick(const PortInputs& /*inputs*/, CycleTrace* /*trace*/) override {
    if (left-- == 0) throw std::domain_error("broken");
    return {};
  }
  std::uint64_t left;
};

TEST_CASE("exceptions reach the caller, and the platform stays usable") {
  const std::array<Script, 3> scripts{[](const Host& host) { host.read(reg::kState); },
                                      [](const Host& host) { host.sleep(kNever); },
                                      [](const Host& host) {
                                        host.start(JALI_FROM_CORE, 0, 8);
                                        host.finish(JALI_FROM_CORE);
                                      }};
  for (const Script& script : scripts) {
    CHECK_THROWS_AS(run(*fresh(std::make_unique<Broken>(500)), script), std::domain_error);
  }
  CHECK_THROWS_WITH(run(*fresh(std::make_unique<Broken>(kNever)), scripts[0]),
                    "the core did not answer a read of 0xc");

  const auto board = fresh();
  CHECK_THROWS_WITH(run(*board, [](const Host& host) { host.write(reg::kState, 1); }),
                    "the core refused a write of 0x1 to 0xc");
  CHECK_THROWS_AS(run(*board, [](const Host& host) { host.read(0x10000); }), BusError);
  CHECK_THROWS_AS(run(*board, [](const Host&) { run(identify); }), UsageError);
  CHECK_THROWS_AS(
      run(*board, scripts[0], {}, [](const CycleTrace&) { throw std::range_error(""); }),
      std::range_error);
  (*board).reset();
  run(*board, identify);
}

TEST_CASE("boards on several threads keep their own cores, and their own time") {
  struct Outcome {
    bool kept = true;
    TimeSpent spent;
  };
  const auto work = [](std::uint8_t mark, Outcome& outcome) {
    const auto board = fresh();
    for (std::uint32_t turn = 0; turn < 50; ++turn) {
      const Script script = [&](const Host& host) {
        outcome.kept &= host.read(reg::kMessageLength) == mark * turn;
        outcome.kept &= host.round_trip(counting(300, mark)) == counting(300, mark);
        host.write(reg::kMessageLength, mark * (turn + 1));
      };
      run(*board, script, {.timing = {.register_access = turn}, .stall_seed = turn});
      std::this_thread::yield();
    }
    outcome.spent = board->time_spent();
  };
  Outcome alone;
  work(9, alone);

  std::array<Outcome, 4> outcomes;
  std::vector<std::thread> threads;
  threads.reserve(outcomes.size());
  for (Outcome& outcome : outcomes)
    threads.emplace_back(work, threads.size() + 1, std::ref(outcome));
  for (std::thread& thread : threads) thread.join();
  for (const Outcome& outcome : outcomes) {
    CHECK(outcome.kept);
    CHECK(outcome.spent == alone.spent);
  }
}

}  // namespace
}  // namespace jali
