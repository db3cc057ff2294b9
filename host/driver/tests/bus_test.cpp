// Running an image, and all that can go wrong on the way.
#include <zlib.h>

#include <set>
#include <string>
#include <utility>

#include "driver/tests/rig.hpp"

namespace jali::test {
namespace {

// Zeros, until `good` bytes have been read.
struct Zeros {
  std::uint64_t good = 0;
  std::uint64_t taken = 0;

  jali_source source(std::uint64_t size) {
    const auto read = [](void* context, std::uint8_t* buffer, std::size_t count) {
      Zeros& zeros = *static_cast<Zeros*>(context);
      std::fill_n(buffer, count, 0);
      return (zeros.taken += count) <= zeros.good;
    };
    return {nullptr, size, read, this};
  }
};

void reseal(Bytes& image) {
  const std::size_t covered = image.size() - 4;
  const Bytes crc = reference::little_endian(crc32_z(0, image.data(), covered), 4);
  std::ranges::copy(crc, image.data() + covered);
}

bool is_command(std::uint32_t offset, std::uint32_t value, std::uint32_t command) {
  return offset == JALI_REG_COMMAND && value == command;
}

TEST_CASE("messages of any length and alignment get through, from memory or a callback") {
  Rig rig(each_mode());
  const Bytes bytes = noise(2, 1100);
  for (const std::size_t size : {0, 1, 7, 8, 9, 63, 64, 65, 101, 127, 128, 129, 256, 257, 1091}) {
    CAPTURE(size);
    const auto message = std::span(bytes).subspan(1 + size % 7, size);
    REQUIRE(rig.hash(jali_bytes(message.data(), size)) == JALI_OK);
    CHECK(rig.has_tag_of(message));
    Zeros zeros{.good = size};
    REQUIRE(rig.hash(zeros.source(size)) == JALI_OK);
    CHECK(rig.has_tag_of(Bytes(size)));
    CHECK(zeros.taken == size);
  }
  CHECK((rig.transfers > 0) == (rig.platform.dma != nullptr));
}

TEST_CASE("a program may halt without taking the longest message") {
  Rig rig(each_mode());
  Image deaf(".input msg, stream\nhalt ok\nabsorb_stream\n");
  Zeros zeros{.good = 1000};
  jali_input input{"msg", zeros.source(UINT32_MAX)};
  const jali_job job{&input, 1, nullptr, 0, JALI_NO_SECRETS};
  CHECK(jali_run(&rig.core, deaf.get(), &job) == JALI_OK);
  CHECK(rig.peek(JALI_REG_MESSAGE_LENGTH) == UINT32_MAX);
  rig.expect_working();
  input.source.size = std::uint64_t{1} << 32;
  CHECK(jali_run(&rig.core, deaf.get(), &job) == JALI_ERROR_ARGUMENT);
}

TEST_CASE("every ending wipes the core and the buffer, and spoils no later operation") {
  Rig rig(each_mode());
  const auto expect = [&](jali_status status, jali_status expected) {
    CHECK(status == expected);
    CHECK(rig.is_clean());
    CHECK_FALSE(rig.await_irq(1));
    rig.expect_working();
    CHECK(rig.is_clean());
  };
  const auto run = [&](const std::string& body) {
    const jali_input input{"key", source_of(rig.key)};
    const jali_job job{&input, 1, nullptr, 0, 0};
    return jali_run(&rig.core, Image(".input key, 301\n" + body).get(), &job);
  };
  expect(run("halt invalid"), JALI_INVALID);

  const jali_status trapped = run("clear\nclear");
  CHECK(rig.core.report.fault_cause == JALI_FAULT_ILLEGAL_INSTRUCTION);
  CHECK(rig.core.report.fault_pc == 2);
  expect(trapped, JALI_ERROR_FAULT);

  rig.core.settings.run_timeout = 500;
  expect(run("again: jump again"), JALI_ERROR_TIMEOUT);

  Zeros zeros{.good = 1'000'000};
  rig.core.settings.run_timeout = 500;
  expect(rig.hash(zeros.source(UINT32_MAX)), JALI_ERROR_TIMEOUT);

  for (const std::uint64_t good : {0, 500}) {
    zeros = {.good = good};
    expect(rig.hash(zeros.source(1000)), JALI_ERROR_READ);
  }

  for (const unsigned wait : {0, 30, 1000}) {
    jali_defer(&rig.core);
    REQUIRE(rig.hash(source_of(rig.key)) == JALI_PENDING);
    (void)rig.await_irq(wait);
    expect(jali_abort(&rig.core), JALI_ERROR_ABORTED);
    CHECK(jali_finish(&rig.core) == JALI_ERROR_IDLE);
  }
}

TEST_CASE("the core keeps its data when told to, or when it has no secret") {
  Rig rig(each_mode());
  const bool told = GENERATE(true, false);
  rig.core.settings.keep_secrets = told;
  REQUIRE(rig.hash({}, told ? 0 : JALI_NO_SECRETS) == JALI_OK);
  CHECK(reference::little_endian(rig.peek(JALI_WINDOW_BYTES), 4) == noise(1, 4));
  CHECK(is_zero({rig.dma.buffer, rig.dma.buffer_size}));
  CHECK(jali_wipe(&rig.core) == JALI_OK);
  CHECK(rig.is_clean());
}

TEST_CASE("a DMA engine that fails or hangs at any point gives an error, and no output") {
  Rig rig({.interrupt = GENERATE(true, false)});
  rig.core.settings.bus_timeout = 2000;
  const Bytes message = noise(2, 150);
  REQUIRE(jali_load(&rig.core, rig.image.get()) == JALI_OK);
  unsigned polls = 0;
  rig.on_status = [&](jali_dma_status&) { ++polls; };
  REQUIRE(rig.hash(source_of(message)) == JALI_OK);
  REQUIRE(polls >= 10);
  for (unsigned good = 0; good < polls; ++good) {
    CAPTURE(good);
    std::ranges::fill(rig.tag, 0);
    rig.on_status = [seen = 0U, good](jali_dma_status& status) mutable {
      if (seen++ >= good) status = JALI_DMA_FAILED;
    };
    CHECK(rig.hash(source_of(message)) == JALI_ERROR_DMA);
    CHECK(is_zero(rig.tag));
    CHECK(rig.is_clean());
    rig.expect_working();
  }
  rig.on_status = [](jali_dma_status& status) { status = JALI_DMA_BUSY; };
  CHECK(rig.hash(source_of(message)) == JALI_ERROR_TRANSFER);
  CHECK(rig.is_clean());
  rig.expect_working();
}

TEST_CASE("an engine that fails on a message's last transfer is reported at once") {
  Rig rig({.interrupt = GENERATE(true, false)});
  const unsigned delay = GENERATE(0, 3000);
  const bool deferred = GENERATE(true, false);
  std::uint64_t fails_at = 0;
  rig.on_write = [&](auto offset, auto value) {
    if (!is_command(offset, value, JALI_COMMAND_RUN)) return true;
    rig.inner.dma->reset(rig.inner.context);  // so the message never comes
    fails_at = rig.cycles() + delay;
    rig.on_status = [&](jali_dma_status& status) {
      status = rig.cycles() < fails_at ? JALI_DMA_BUSY : JALI_DMA_FAILED;
    };
    return true;
  };
  if (deferred) jali_defer(&rig.core);
  jali_status status = rig.hash(source_of(noise(2, 41)), JALI_NO_SECRETS);
  if (deferred) {
    while (!jali_ready(&rig.core)) continue;
    status = jali_finish(&rig.core);
  }
  CHECK(status == JALI_ERROR_DMA);
  CHECK(rig.cycles() <= fails_at + delay + 100);
  rig.expect_working();
}

TEST_CASE("the host sleeps while a program puts off reading its message") {
  Rig rig;
  Image late(
      ".input msg, stream\n.loop r1, 5000\nclear\n.endloop\nshake128\nabsorb_stream\nhalt ok");
  REQUIRE(jali_load(&rig.core, late.get()) == JALI_OK);
  const jali_input input{"msg", jali_bytes(rig.key.data(), 41)};
  const jali_job job{&input, 1, nullptr, 0, JALI_NO_SECRETS};
  rig.accesses = 0;
  REQUIRE(jali_run(&rig.core, late.get(), &job) == JALI_OK);
  CHECK(rig.core.report.cycles > 30'000);
  CHECK(rig.accesses < 30);
}

TEST_CASE("cache upkeep covers whole lines, and stays inside a buffer of any size") {
  Rig rig;
  rig.dma.buffer_size = GENERATE(256, 300, 383);
  rig.dma.max_transfer = GENERATE(100, 1000);
  rig.dma.flush = rig.dma.invalidate = [](void* context, std::size_t offset, std::size_t size) {
    REQUIRE(offset % 64 == 0);
    REQUIRE(size % 64 == 0);
    REQUIRE(offset + size <= static_cast<Rig*>(context)->dma.buffer_size);
  };
  for (const std::size_t size : {1, 41, 64, 333}) {
    const Bytes message = noise(2, size);
    REQUIRE(rig.hash(source_of(message)) == JALI_OK);
    CHECK(rig.has_tag_of(message));
  }
}

TEST_CASE("a run that never began, or was stopped from outside, is not ok") {
  Rig rig(each_mode());
  rig.core.settings.run_timeout = 2000;
  REQUIRE(rig.hash({}, JALI_NO_SECRETS) == JALI_OK);  // so `state` is still ok
  rig.on_write = [](auto offset, auto value) {
    return !is_command(offset, value, JALI_COMMAND_RUN);
  };
  CHECK(rig.hash({}) == JALI_ERROR_STATE);
  rig.expect_working();

  rig.core.settings.run_timeout = 2000;
  for (const bool reset : {true, false}) {
    jali_defer(&rig.core);
    REQUIRE(rig.hash({}, JALI_NO_SECRETS) == JALI_PENDING);
    if (reset) rig.reset_core();
    if (!reset) rig.poke(JALI_REG_COMMAND, JALI_COMMAND_ABORT);
    CHECK(jali_finish(&rig.core) == JALI_ERROR_STATE);
  }
  rig.expect_working();
}

TEST_CASE("a wipe that does not happen is an error, and takes back the output") {
  Rig rig(each_mode());
  rig.core.settings.bus_timeout = 2000;
  REQUIRE(jali_wipe(&rig.core) == JALI_OK);
  rig.on_write = [](auto offset, auto value) {
    return !is_command(offset, value, JALI_COMMAND_WIPE);
  };
  CHECK(jali_wipe(&rig.core) == JALI_ERROR_WIPE);  // though `state` is still wiped
  CHECK(rig.hash({}) == JALI_ERROR_WIPE);
  CHECK(is_zero(rig.tag));
}

TEST_CASE("a deferred operation interrupts once, and its handler never waits") {
  Rig rig(each_mode());
  const Bytes message = noise(2, 300);
  CHECK_FALSE(jali_handle_interrupt(&rig.core));
  jali_defer(&rig.core);
  REQUIRE(rig.hash(source_of(message)) == JALI_PENDING);
  CHECK_FALSE(jali_ready(&rig.core));
  CHECK_FALSE(jali_handle_interrupt(&rig.core));
  CHECK(jali_start(&rig.core, rig.image.get(), nullptr) == JALI_ERROR_BUSY);
  CHECK(jali_wipe(&rig.core) == JALI_ERROR_BUSY);

  REQUIRE(rig.await_irq(1000));
  rig.accesses = 0;
  CHECK(jali_handle_interrupt(&rig.core));
  CHECK(rig.accesses == 3);
  CHECK_FALSE(rig.await_irq(10));
  CHECK(jali_ready(&rig.core));

  const std::uint64_t start = rig.cycles();
  REQUIRE(jali_finish(&rig.core) == JALI_OK);
  CHECK(rig.cycles() - start < 2000);
  CHECK(rig.has_tag_of(message));
  CHECK(rig.is_clean());
  rig.expect_working();
}

TEST_CASE("a jump past a program's end traps, whatever ran before") {
  Rig rig({.first_release = GENERATE(false, true)});
  const auto load_halts = [&](unsigned count) {
    const std::string source = ".for I, " + std::to_string(count) + "\nhalt ok\n.endfor\n";
    REQUIRE(jali_load(&rig.core, Image(source).get()) == JALI_OK);
  };
  const auto behind_its_back = [&] {
    const Image halt("halt ok");
    const std::uint8_t* word = &halt.bytes[halt.bytes.size() - 4 - 16];
    for (std::uint32_t at = 0; at < JALI_WINDOW_PROGRAM_SIZE; at += 16) {
      rig.poke(JALI_WINDOW_PROGRAM + at, word[0]);
    }
  };
  SECTION("a longer program") { load_halts(512); }
  SECTION("a longer one, and then one between the two") {
    load_halts(512);
    load_halts(100);
  }
  SECTION("another context's program") {
    load_halts(512);
    REQUIRE(jali_init(&rig.core, &rig.platform, kTimeout) == JALI_OK);
  }
  SECTION("whatever was loaded when something else stopped a run") {
    rig.core.settings.run_timeout = 2000;
    jali_defer(&rig.core);
    REQUIRE(rig.hash({}) == JALI_PENDING);
    rig.reset_core();
    behind_its_back();
    REQUIRE(jali_finish(&rig.core) == JALI_ERROR_STATE);
  }

  Image jumper(
      ".input to, 2\nload r1, to\nload r2, to + 1\n"
      "beq r2, 0, go\ninc r1, 256\ngo: ret r1\n");
  for (unsigned pc = 5; pc < 512; ++pc) {
    CAPTURE(pc);
    const Bytes to = reference::little_endian(pc, 2);
    const jali_input input{"to", source_of(to)};
    const jali_job job{&input, 1, nullptr, 0, JALI_NO_SECRETS};
    REQUIRE(jali_run(&rig.core, jumper.get(), &job) == JALI_ERROR_FAULT);
    REQUIRE(rig.core.report.fault_cause == JALI_FAULT_ILLEGAL_INSTRUCTION);
    REQUIRE(rig.core.report.fault_pc == pc);
  }
}

TEST_CASE("an image with the most ports runs, and is loaded once") {
  Rig rig(each_mode());
  std::string source = ".output all, 32 * 63, at=0\nhalt ok\n";
  std::vector<std::string> names;
  for (unsigned i = 0; i < 63; ++i) {
    names.push_back("input_" + std::to_string(i));
    source += ".input " + names.back() + ", 32, at=" + std::to_string(32 * (62 - i)) + "\n";
  }
  const Bytes bytes = noise(1, 32 * 63);
  std::vector<jali_input> inputs(63);
  for (unsigned i = 0; i < 63; ++i)
    inputs[i] = {names[i].c_str(), jali_bytes(&bytes[32 * (62 - i)], 32)};
  Image image(source);
  for (int round = 0; round < 2; ++round) {
    Bytes all(bytes.size());
    const jali_output output{"all", all.data(), all.size()};
    const jali_job job{inputs.data(), inputs.size(), &output, 1, 0};
    CHECK(jali_run(&rig.core, image.get(), &job) == JALI_OK);
    CHECK((all == bytes));
    CHECK(rig.has_loaded() == (round == 0));
  }
}

TEST_CASE("init refuses another device, another instruction set and half a platform") {
  Rig rig;
  const auto init = [&] { return jali_init(&rig.core, &rig.platform, kTimeout); };
  for (const std::uint32_t wrong : {JALI_REG_IDENTITY, JALI_REG_ISA_VERSION}) {
    rig.on_read = [=](std::uint32_t offset, std::uint32_t& value) { value += offset == wrong; };
    rig.on_write = [](auto, auto) -> bool { throw std::logic_error("a write to a stranger"); };
    CHECK(init() == (wrong == JALI_REG_IDENTITY ? JALI_ERROR_IDENTITY : JALI_ERROR_VERSION));
    CHECK(rig.hash({}) == JALI_ERROR_PLATFORM);
    CHECK_FALSE(jali_handle_interrupt(&rig.core));
  }
  rig.dma.max_transfer = 63;
  CHECK(init() == JALI_ERROR_PLATFORM);
  CHECK(jali_init(&rig.core, nullptr, kTimeout) == JALI_ERROR_PLATFORM);
}

TEST_CASE("init takes over a core that is running or wiping") {
  Rig rig(each_mode());
  REQUIRE(jali_load(&rig.core, Image("again: jump again").get()) == JALI_OK);
  rig.poke(JALI_REG_COMMAND, GENERATE(JALI_COMMAND_RUN, JALI_COMMAND_WIPE));
  REQUIRE(jali_init(&rig.core, &rig.platform, UINT64_MAX) == JALI_OK);
  rig.expect_working();
}

TEST_CASE("a damaged image never reaches the core") {
  Rig rig;
  if (GENERATE(true, false)) rig.expect_working();
  const Bytes good = rig.image.bytes;
  rig.accesses = 0;
  for (std::size_t i = 0; i < good.size(); ++i) {
    CAPTURE(i);
    rig.image.bytes = good;
    rig.image.bytes[i] ^= 1U << i % 8;
    CHECK(rig.hash({}) == JALI_ERROR_IMAGE);
    rig.image.bytes = Bytes(good.data(), good.data() + i);
    CHECK(rig.hash({}) == JALI_ERROR_IMAGE);
  }
  rig.image.bytes = good;
  ++rig.image.bytes[14];
  reseal(rig.image.bytes);
  CHECK(rig.hash({}) == JALI_ERROR_VERSION);
  CHECK(jali_load(&rig.core, nullptr) == JALI_ERROR_IMAGE);
  CHECK(rig.accesses == 0);
}

TEST_CASE("under a good checksum, the driver loads what the assembler reads, and little else") {
  Rig rig;
  const jali_image& original = jali_ml_dsa_44_verify_image;
  std::set<std::string> complaints;
  for (std::size_t i = 12; i < 240; ++i) {
    for (const std::uint8_t change : {0x01, 0x08, 0x20, 0x40, 0xFF}) {
      Bytes bytes(original.bytes, original.bytes + original.size);
      bytes[i] ^= change;
      reseal(bytes);
      std::string complaint;
      try {
        read_image(bytes);
      } catch (const ImageError& error) {
        complaint = error.what();
      }
      const jali_image image{bytes.data(), bytes.size()};
      const bool loads = jali_load(&rig.core, &image) == JALI_OK;
      complaints.insert(rig.core.report.detail);
      CAPTURE(i, change, complaint);
      // Names, streams and combinations that make no sense can only fail to match a job.
      const bool harmless = std::ranges::any_of(
          std::array{"named", "stream"}, [&](auto word) { return complaint.find(word) + 1 != 0; });
      if (!harmless) CHECK(loads == complaint.empty());
    }
  }
  CHECK(complaints.size() == 6);
}

TEST_CASE("a job that does not suit its program is refused, with the port's name") {
  Rig rig;
  const Bytes bytes(5000);
  const auto sized = [&](const char* name, std::size_t size) {
    return jali_input{name, jali_bytes(bytes.data(), size)};
  };
  const jali_input sk = sized("sk", JALI_ML_DSA_44_SK_BYTES);
  const jali_input msg = sized("msg", 3);
  const auto refusal = [&](const std::vector<jali_input>& inputs,
                           const std::vector<jali_output>& outputs = {}) {
    const jali_job job{inputs.data(), inputs.size(), outputs.data(), outputs.size(), 0};
    CHECK(jali_run(&rig.core, &jali_ml_dsa_44_sign_image, &job) == JALI_ERROR_ARGUMENT);
    return std::string(rig.core.report.port) + ": " + rig.core.report.detail;
  };
  rig.accesses = 0;
  CHECK(refusal({msg}) == "sk: the input is missing");
  CHECK(refusal({sized("s", 1)}) == "s: the program has no such input");
  CHECK(refusal({sized("sig", 2420)}) == "sig: the program has no such input");
  CHECK(refusal({sized("sk", 2559), msg}) == "sk: the input has the wrong size");
  CHECK(refusal({sk, msg, sized("ctx", 256)}) == "ctx: the input has the wrong size");
  CHECK(refusal({sk, sk, msg}) == "sk: the input is given twice");
  CHECK(refusal({sk, {"msg", jali_bytes(nullptr, 1)}}) == "msg: the input is a null pointer");
  CHECK(refusal({sk, msg, sized("mprime", 1)}) == "mprime: a run takes one message");
  CHECK(refusal({sk}) == ": these inputs do not go together");
  CHECK(refusal({sk, msg, sized("mu", 64)}) == ": these inputs do not go together");
  CHECK(refusal({sk, sized("digest", 32)}) == ": these inputs do not go together");
  CHECK(refusal({sk, msg}, {{"sig", rig.tag.data(), 203}}) == "sig: the output has the wrong size");
  CHECK(refusal({sk, msg}, {{"sk", rig.tag.data(), 203}}) == "sk: the program has no such output");
  CHECK(refusal({sk, msg}, {{"sig", nullptr, 2420}}) == "sig: the output is a null pointer");
  CHECK(rig.accesses == 0);
}

TEST_CASE("each status has a text of its own") {
  std::set<std::string> texts;
  for (int status = JALI_ERROR_STREAM; status <= JALI_PENDING + 1; ++status) {
    CHECK(texts.insert(jali_status_text(static_cast<jali_status>(status))).second);
  }
}

}  // namespace
}  // namespace jali::test
