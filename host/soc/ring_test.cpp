// jali_master_top: its ring's RTL against the model, and the driver's queue on both.
#include <jali/ring.h>

#include <algorithm>
#include <set>

#include "assembler/image.hpp"
#include "isa/generated/jali_ring.h"
#include "model/model.hpp"
#include "runtime/resident_key.hpp"
#include "sim/bus_master.hpp"
#include "sim/direct_board.hpp"
#include "sim/lockstep.hpp"
#include "sim/master/top.hpp"
#include "sim/rtl_device.hpp"
#include "soc/soc.hpp"
#include "soc/tests/jobs.hpp"
#include "tb/programs/support.hpp"

namespace jali::test::ring {
namespace {

constexpr std::uint64_t kBase = 0xFEDC'BA97'FFFF'8000;
constexpr std::size_t kMemoryBytes = 1 << 16;

// Leaves its secrets in both memories and the sponge. The first byte of `key` picks its ending.
Program keyed(unsigned padding = 0) {
  return assemble(R"(
.input key, 45
.input salt, 20, optional
.input msg, stream
.output digest, 37
.output tail, 3, at=digest + 34
    shake128
    absorb key
    absorb salt
    absorb_stream
    sample 1, 13
    squeeze digest
    load r1, key
    blt r1, 16, bad
    blt r1, 32, trap
    halt ok
bad:
    halt invalid
trap:
    set r1, 4000
    ret r1
.for I, )" + std::to_string(padding) +
                      "\n    halt invalid\n.endfor\n",
                  "keyed.s");
}

Single keyed_job(const Program& program, Dice& dice, bool succeeds = false) {
  Outputs inputs{{"key", dice.bytes(45)}, {"msg", dice.bytes(dice.edgy(0, 400))}};
  if (succeeds) inputs["key"][0] = 255;
  if (dice.one_in(2)) inputs["salt"] = dice.bytes(20);
  return single(program, inputs);
}

// The ring in lockstep, on a memory that can refuse.
struct System {
  using Refuses = std::function<bool(std::size_t offset, bool write)>;

  explicit System(std::unique_ptr<Device> device = make_model()) : core(std::move(device)) {}

  std::unique_ptr<Device> top() { return std::make_unique<MasterTop>(*ring, *core, port); }

  alignas(64) std::array<std::uint8_t, kMemoryBytes> bytes{};
  Refuses refuses;
  std::function<void(std::size_t offset, const WriteBeat& beat)> on_write;
  std::unique_ptr<Device> core;
  std::unique_ptr<Ring> ring = make_ring_lockstep(make_ring_model(), make_ring_rtl());
  AxiMemory port{[this](std::uint64_t address) -> std::optional<std::uint64_t> {
                   const std::uint64_t offset = address - kBase;
                   if (offset >= kMemoryBytes || (refuses && refuses(offset, false))) return {};
                   return load_word(&bytes[offset]);
                 },
                 [this](std::uint64_t address, const WriteBeat& beat) {
                   const std::uint64_t offset = address - kBase;
                   if (on_write) on_write(offset, beat);
                   if (offset >= kMemoryBytes || (refuses && refuses(offset, true))) return false;
                   store_beat(&bytes[offset], beat);
                   return true;
                 }};
};

struct Driven : System {
  explicit Driven(std::unique_ptr<Device> device = make_model(), bool interrupt = true)
      : System(std::move(device)) {
    (*board).reset();
    board->run({.dma = false, .interrupt = interrupt}, {},
               [this](const jali_platform& platform) { bus = platform; });
    REQUIRE(jali_ring_init(&queue, &bus, &memory, kPatience) == JALI_OK);
    REQUIRE(jali_init(&driver, &queue.platform, kPatience) == JALI_OK);
  }

  void expect_no_bytes_left() const {
    const jali_dma& dma = *queue.platform.dma;
    REQUIRE(std::all_of(dma.buffer, dma.buffer + dma.buffer_size, std::logical_not()));
  }

  std::unique_ptr<Board> board = make_direct_board(top());
  jali_platform bus{};
  jali_dma_buffer memory{bytes.data(), kBase, kMemoryBytes, 0, nullptr, nullptr, nullptr};
  jali_ring queue{};
  jali_core driver{};
};

void run_mixed_jobs(std::size_t count) {
  const auto system = std::make_unique<Driven>(make_lockstep(make_model(), make_rtl()));
  std::vector<Single> rare{probe(isa::kByteMemory, isa::kSlots)};
  for (const char* set : {"ml-kem-512", "lightsaber", "ml-dsa-44"}) {
    std::ranges::copy(singles_of(set), std::back_inserter(rare));
  }
  std::array<Program, 10> programs;
  for (unsigned i = 0; i < programs.size(); ++i) programs[i] = keyed(i * i);
  const Single glance = probe(256, 2);

  Dice dice(count);
  for (std::size_t done = 0; done < count;) {
    CAPTURE(done);
    Batch batch;
    for (std::size_t left = dice.edgy(1, 40); left > 0 && done < count; --left, ++done) {
      if (dice.one_in(25)) {
        batch.add(rare[dice.below(rare.size())]);
        if (dice.one_in(4)) batch.add(rare.front());
      } else {
        batch.add(dice.one_in(4) ? glance : keyed_job(programs[dice.below(10)], dice));
      }
    }
    system->port.set_stalls(dice.one_in(3) ? std::optional(dice.word()) : std::nullopt);
    batch.run(system->driver);
    batch.expect_single_results();
    system->expect_no_bytes_left();
  }
}

TEST_CASE("ring: mixed jobs give the results of single runs, and see no secrets") {
  run_mixed_jobs(80);
}

TEST_CASE("10000 mixed jobs on the ring", "[.campaign]") { run_mixed_jobs(10'000); }

TEST_CASE("ring: a probe does see what a job without a wipe has left") {
  const auto system = std::make_unique<Driven>();
  Dice dice(1);
  Batch batch;
  batch.add(keyed_job(keyed(), dice, true), JALI_NO_SECRETS);
  batch.add(probe(256, 0), JALI_NO_SECRETS);
  batch.add(probe(256, 2));
  CHECK(batch.run(system->driver) == JALI_INVALID);
  const jali_output& seen = batch.requests[1].job.outputs[0];
  CHECK(std::any_of(seen.data, seen.data + seen.size, std::identity()));
  CHECK(batch.requests[2].status == JALI_INVALID);
}

TEST_CASE("ring: a bus error fails one job, even if the next needs its program") {
  const auto system = std::make_unique<Driven>(make_model(), GENERATE(true, false));
  std::array<Program, 5> programs;
  for (unsigned i = 0; i < programs.size(); ++i) programs[i] = keyed(250 + i);
  std::set<std::string> details;
  Dice dice(2);
  for (unsigned round = 0; round < 40; ++round) {
    Batch batch;
    const Program& program = programs[round % programs.size()];
    for (unsigned i = 0; i < 3; ++i) batch.add(keyed_job(program, dice, true));
    batch.add(probe(256, 2));

    // One access of the first job: its slot, its program, an output or its result.
    const bool writes = round % 2 == 1;
    const bool in_slot = round % 4 < 2;
    unsigned countdown = writes && in_slot ? 0 : dice.below(writes ? 5 : 30);
    system->refuses = [&](std::size_t offset, bool write) {
      return write == writes && (offset < 4096) == in_slot && countdown-- == 0;
    };
    CHECK(batch.run(system->driver) == JALI_ERROR_DMA);
    details.insert(batch.requests[0].report.detail);
    batch.expect_no_output(0);
    for (std::size_t i = 1; i < batch.requests.size(); ++i) batch.expect_single_result(i);
    system->expect_no_bytes_left();
  }
  CHECK(details.size() == 4);
}

TEST_CASE("ring: jobs that time out, are refused or are too large keep their places") {
  const auto system = std::make_unique<Driven>();
  system->driver.settings.run_timeout = 30'000;
  system->driver.settings.bus_timeout = 5000;
  Dice dice(3);
  const Single good = keyed_job(keyed(), dice, true);
  Single nameless = good;
  nameless.inputs["other"] = {};
  Outputs large = good.inputs;
  large["msg"] = dice.bytes(kMemoryBytes + 3);
  const Single spin{write_image(assemble("again: jump again", "spin.s")), {}, {}};

  Batch batch;
  for (const Single& job : {good, spin, good, nameless, good, single(keyed(), large), good, good}) {
    batch.add(job);
  }
  const auto fails = [](void*, std::uint8_t*, std::size_t) { return false; };
  const std::array unreadable{jali_input{"key", {nullptr, 45, fails, nullptr}},
                              jali_input{"msg", jali_bytes(nullptr, 0)}};
  batch.requests[6].job.inputs = unreadable.data();
  batch.requests[6].job.input_count = 2;
  CHECK(batch.run(system->driver) == JALI_ERROR_TIMEOUT);
  for (const std::size_t i : {0, 2, 4, 5, 7}) batch.expect_single_result(i);
  CHECK(batch.requests[3].status == JALI_ERROR_ARGUMENT);
  CHECK(std::string(batch.requests[3].report.port) == "other");
  CHECK(batch.requests[6].status == JALI_ERROR_READ);
  system->expect_no_bytes_left();
}

TEST_CASE("ring: an interrupt handler lowers the ring's interrupt") {
  const auto system = std::make_unique<Driven>();
  static Driven* current = nullptr;
  current = system.get();
  jali_platform bus = system->bus;
  bus.wait_for_interrupt = [](void* context, std::uint64_t deadline) {
    current->bus.wait_for_interrupt(context, deadline);
    REQUIRE(current->bus.read(context, JALI_RING_REG_IRQ_PENDING) == 1);
    jali_handle_interrupt(&current->driver);
    REQUIRE(current->bus.read(context, JALI_RING_REG_IRQ_PENDING) == 0);
  };
  REQUIRE(jali_ring_init(&system->queue, &bus, &system->memory, kPatience) == JALI_OK);
  Dice dice(4);
  Batch batch;
  for (unsigned i = 0; i < 3; ++i) batch.add(keyed_job(keyed(), dice));
  batch.run(system->driver);
  batch.expect_single_results();
}

TEST_CASE("ring: a core without one is refused, and runs many jobs all the same") {
  const auto system = std::make_unique<Driven>();
  const auto board = make_direct_board(make_model());
  (*board).reset();
  board->run({}, {}, [&](const jali_platform& bus) {
    jali_dma_buffer memory = system->memory;
    CHECK(jali_ring_init(&system->queue, &bus, &memory, kPatience) == JALI_ERROR_UNSUPPORTED);
    memory.address += 64;
    CHECK(jali_ring_init(&system->queue, &bus, &memory, kPatience) == JALI_ERROR_PLATFORM);
    REQUIRE(jali_init(&system->driver, &bus, kPatience) == JALI_OK);
    Batch batch;
    for (const Single& job : singles_of("ml-kem-512")) batch.add(job);
    CHECK(batch.run(system->driver) == JALI_OK);
    batch.expect_single_results();
  });
}

// Mostly sound steps, of which some have a field changed. Returns the bytes that they may write.
std::vector<bool> write_random_job(Dice& dice, std::uint8_t* slot, std::size_t code_size) {
  std::vector<bool> writable(kMemoryBytes);
  std::vector<unsigned> kinds{JALI_RING_STEP_PROGRAM, JALI_RING_STEP_INPUT,  JALI_RING_STEP_RUN,
                              JALI_RING_STEP_OUTPUT,  JALI_RING_STEP_OUTPUT, JALI_RING_STEP_END};
  if (dice.one_in(10)) kinds.insert(kinds.begin() + 1, dice.edgy(8, 9), JALI_RING_STEP_INPUT);
  if (dice.one_in(10)) kinds = {dice.edgy(JALI_RING_STEP_SEND, JALI_RING_STEP_RECEIVE)};
  std::fill_n(slot, JALI_RING_SLOT_BYTES, 0);
  for (unsigned kind : kinds) {
    const bool is_program = kind == JALI_RING_STEP_PROGRAM;
    std::uint64_t offset = is_program ? 4096 : dice.edgy(8192, kMemoryBytes - 1);
    std::uint64_t length = is_program ? code_size : dice.edgy(0, dice.one_in(4) ? 900 : 30);
    std::uint64_t target = dice.one_in(40) ? dice.below(1 << 16) : 8 * dice.below(100);
    if (kind == JALI_RING_STEP_INPUT && !dice.one_in(5)) target = 0;  // the key
    const std::uint64_t flags = dice.below(256) & (dice.one_in(40) ? 0xFF : 0x77);
    if (dice.one_in(40)) kind = dice.below(9);
    const bool writes = kind == JALI_RING_STEP_OUTPUT || kind == JALI_RING_STEP_RECEIVE;
    if (is_program && writes) offset = 8192;
    length += dice.one_in(40) ? 1 : 0;
    store_beat(slot, {.data = kBase + offset, .strobe = 0xFF});
    store_beat(slot + 8,
               {length | (std::uint64_t{kind} << 32) | (flags << 40) | (target << 48), 0xFF});
    slot += JALI_RING_STEP_BYTES;
    for (std::size_t i = offset; writes && i < std::min(offset + length, kMemoryBytes); ++i) {
      writable[i] = true;
    }
  }
  return writable;
}

// Reads and writes that a host may make at any time, though the master refuses some.
void meddle(BusMaster& bus, Dice& dice) try {
  const std::uint32_t address = dice.one_in(2) ? 0x1000 + (4 * dice.below(11)) : 4 * dice.below(24);
  if (dice.one_in(60)) {
    bus.write(dice.one_in(2) ? JALI_RING_REG_STOP : JALI_RING_REG_STOP_ALL, dice.below(2));
  } else if (dice.one_in(4)) {
    constexpr std::array<std::uint32_t, 6> kHarmless{
        JALI_RING_REG_IRQ_ENABLE, JALI_RING_REG_IRQ_PENDING, JALI_RING_REG_LOST,
        JALI_RING_REG_HEAD,       isa::reg::kIrqEnable,      isa::reg::kBytesWindow};
    bus.write(kHarmless[dice.below(kHarmless.size())], dice.below(2));
  } else {
    bus.read(dice.one_in(8) ? isa::reg::kBytesWindow : address);
  }
} catch (const BusError& error) {
  if (std::string_view(error.what()).find("refused") == std::string_view::npos) throw;
}

TEST_CASE("ring: random jobs, stalls, errors and stops write only to their own buffers") {
  const auto system = std::make_unique<System>();
  Dice dice(5);
  std::ranges::copy(dice.bytes(kMemoryBytes), system->bytes.begin());
  const Program program = keyed();
  const Bytes image = write_image(program);
  const std::size_t code_size = 16 * program.code.size();
  std::copy_n(image.end() - 4 - static_cast<std::ptrdiff_t>(code_size), code_size,
              &system->bytes[4096]);
  std::vector<bool> writable;
  system->refuses = [&](std::size_t, bool write) { return dice.one_in(write ? 100 : 700); };
  system->on_write = [&](std::size_t offset, const WriteBeat& beat) {
    for (std::size_t at = offset; at < std::min(offset + 8, kMemoryBytes); ++at) {
      if (((beat.strobe >> (at - offset)) & 1U) != 0 && !writable[at]) FAIL("a write to " << at);
    }
    if ((beat.data & ~strobe_mask(beat.strobe)) != 0) FAIL("data in a lane that is not written");
  };

  BusMaster bus(system->top());
  bus.reset();
  bus.write(JALI_RING_REG_ADDRESS_LOW, kBase & 0xFFFF'FFFF);
  bus.write(JALI_RING_REG_ADDRESS_HIGH, kBase >> 32);
  bus.write(JALI_RING_REG_LAST, 1);
  std::set<unsigned> statuses;
  for (unsigned job = 0; job < 600; ++job) {
    CAPTURE(job);
    const std::size_t slot = std::size_t{job % 2} * JALI_RING_SLOT_BYTES;
    const std::size_t result = slot + (std::size_t{JALI_RING_STEPS} * JALI_RING_STEP_BYTES);
    writable = write_random_job(dice, &system->bytes[slot], code_size);
    for (std::size_t i = 0; i < 8; ++i) writable[result + i] = true;
    system->port.set_stalls(dice.one_in(2) ? std::optional(dice.word()) : std::nullopt);
    bus.set_stalls(dice.one_in(4) ? std::optional(dice.word()) : std::nullopt);
    bus.write(JALI_RING_REG_TAIL, 1 - (job % 2));
    for (const std::uint64_t began = bus.cycles(); bus.read(JALI_RING_REG_HEAD) == job % 2;) {
      if (bus.cycles() - began > 20'000) FAIL("the job does not end");
      if (bus.cycles() - began > 5000) bus.write(JALI_RING_REG_STOP, job % 2);
      for (unsigned wait = dice.below(60); wait > 0; --wait) bus.idle();
      meddle(bus, dice);
    }
    statuses.insert(system->bytes[result]);
  }
  CHECK(statuses.size() == JALI_RING_STATUS_STOPPED + 1);
}

TEST_CASE("ring: a resident key and whole jobs take turns") {
  Runner runner(make_soc(make_model(), MasterKind::Lockstep));
  const RunOptions options{.board = {.interrupt = GENERATE(true, false), .master = true}};
  const std::vector<Single> jobs = singles_of("ml-dsa-44");
  const Outputs& signing = jobs[1].inputs;
  ResidentKey key("ml-dsa-44-sign", signing.at("sk"));
  for (unsigned i = 0; i < 2; ++i) {
    expect_ok(runner.run(key, {{"msg", signing.at("msg")}}, options), jobs[1].result.outputs);
  }
  const Single all = probe(isa::kByteMemory, isa::kSlots);
  expect_ok(runner.run(read_image(all.image), {}, options), all.result.outputs);
  CHECK_THROWS_AS(runner.run(key, {{"msg", signing.at("msg")}}, options), NotResident);
}

}  // namespace
}  // namespace jali::test::ring
