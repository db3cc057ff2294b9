// Runs that pause: piecewise ports, a message that is read twice, and what a core cannot run.
#include <string>

#include "driver/tests/rig.hpp"

namespace jali::test {
namespace {

constexpr std::size_t kSignatureBytes = 3 * 333;

// Sends three pieces of SHAKE256 of its message, and then goes on with `ending`.
std::string signer(const std::string& ending) {
  return R"(
.input  msg, stream
.output sig, 3 * 333, piecewise
.output tag, 8
.buffer piece, 333
    shake256
    absorb_stream
    .loop r1, 3
        squeeze piece
        send piece
    .endloop
    squeeze tag
)" + ending;
}

struct Signing {
  jali_status run(Rig& rig, Image& image) { return jali_run(&rig.core, image.get(), &job); }

  [[nodiscard]] bool is_right() const {
    return reference::concat({sig, tag}) == reference::shake256(message, kSignatureBytes + 8);
  }

  Bytes message = noise(1, 70);
  Bytes sig = Bytes(kSignatureBytes);
  Bytes tag = Bytes(8);
  jali_input input{"msg", source_of(message)};
  std::array<jali_output, 2> outputs{{{"sig", sig.data(), sig.size()}, {"tag", tag.data(), 8}}};
  jali_job job{&input, 1, outputs.data(), 2, 0};
};

// Gives its bytes once, unless it is rewound.
struct Tape {
  Bytes bytes;
  std::size_t at = 0;
  unsigned rewinds = 0;

  jali_source source() {
    const auto read = [](void* context, std::uint8_t* buffer, std::size_t size) {
      Tape& tape = *static_cast<Tape*>(context);
      if (size > tape.bytes.size() - tape.at) return false;
      std::copy_n(&tape.bytes[std::exchange(tape.at, tape.at + size)], size, buffer);
      return true;
    };
    return {nullptr, bytes.size(), read, this};
  }

  static bool rewind(void* context) {
    Tape& tape = *static_cast<Tape*>(context);
    tape.at = 0;
    ++tape.rewinds;
    return true;
  }
};

TEST_CASE("a streamed signature reaches the caller only from a run that ends well") {
  Rig rig(each_mode());
  rig.core.settings.run_timeout = 20'000;
  const auto [ending, expected] = GENERATE(table<const char*, jali_status>({
      {"halt ok", JALI_OK},
      {"clear", JALI_ERROR_FAULT},
      {"halt invalid", JALI_INVALID},
      {"again: jump again", JALI_ERROR_TIMEOUT},
      {"again: rewind\njump again", JALI_ERROR_TIMEOUT},
      {"send piece, 1\nhalt ok", JALI_ERROR_STREAM},
  }));
  CAPTURE(ending);
  Image image(signer(ending));
  Signing signing;
  if (GENERATE(false, true)) {
    jali_defer(&rig.core);
    REQUIRE(signing.run(rig, image) == JALI_PENDING);
    REQUIRE(rig.await_irq(1000));
    CHECK(jali_handle_interrupt(&rig.core));
    CHECK(jali_ready(&rig.core));
    CHECK(is_zero(signing.sig));
    CHECK(jali_finish(&rig.core) == expected);
  } else {
    CHECK(signing.run(rig, image) == expected);
  }
  CHECK((expected == JALI_OK ? signing.is_right() : is_zero(signing.sig) && is_zero(signing.tag)));
  CHECK(rig.is_clean());
  rig.expect_working();
}

TEST_CASE("a lost command, an abort or a failed engine at any pause takes the pieces back") {
  Rig rig({.interrupt = GENERATE(true, false)});
  rig.core.settings.bus_timeout = 3000;
  Image image(signer("halt ok"));
  const auto expect_nothing = [&] {
    rig.core.settings.run_timeout = 20'000;
    Signing signing;
    const jali_status status = signing.run(rig, image);
    CHECK((status == JALI_OK ? signing.is_right() : is_zero(signing.sig)));
    CHECK(rig.is_clean());
    rig.expect_working();
    return status;
  };
  for (unsigned pause = 0; pause < 3; ++pause) {
    for (const bool aborts : {false, true}) {
      CAPTURE(pause, aborts);
      rig.on_write = [&, seen = 0U](auto offset, auto value) mutable {
        if (offset != JALI_REG_COMMAND || value != JALI_COMMAND_RESUME || seen++ != pause)
          return true;
        if (aborts) rig.poke(JALI_REG_COMMAND, JALI_COMMAND_ABORT);
        return false;
      };
      CHECK(expect_nothing() != JALI_OK);
    }
  }
  unsigned good = 0;
  for (jali_status status = JALI_ERROR_DMA; status != JALI_OK; ++good) {
    CAPTURE(good);
    REQUIRE(status == JALI_ERROR_DMA);
    rig.on_status = [seen = 0U, good](jali_dma_status& engine) mutable {
      if (seen++ >= good) engine = JALI_DMA_FAILED;
    };
    status = expect_nothing();
  }
  CHECK(good > 12);

  Signing signing;
  jali_defer(&rig.core);
  REQUIRE(signing.run(rig, image) == JALI_PENDING);
  REQUIRE(rig.await_irq(1000));
  CHECK(jali_abort(&rig.core) == JALI_ERROR_ABORTED);
  CHECK(is_zero(signing.sig));
  CHECK(rig.is_clean());
}

TEST_CASE("pieces must add up to their port, whether or not the output is wanted") {
  Rig rig(each_mode());
  const Bytes text = noise(1, 20);
  const auto run = [&](const std::string& body) {
    const jali_input input{"text", source_of(text)};
    const jali_job job{&input, 1, nullptr, 0, 0};
    Image image(".input text, 20, piecewise\n.output same, 20, piecewise\n" + body + "\nhalt ok");
    const jali_status status = jali_run(&rig.core, image.get(), &job);
    CHECK((status == JALI_OK || status == JALI_ERROR_STREAM));
    return std::string(rig.core.report.port) + ": " + rig.core.report.detail;
  };
  CHECK(run("receive 0, 13\nsend 0, 20") == ": ");
  CHECK(run("receive 0, 13\nreceive 0, 8") == "text: the program receives more than the input has");
  CHECK(run("send 0, 21") == "same: the program sends more than the output has");
  CHECK(run("send 0, 19") == "same: the program has sent less than the output has");
}

TEST_CASE("a piece changes no byte beside it, and a short input reads as zeros") {
  Rig rig(each_mode());
  Image image(R"(
.buffer size, 4
.input  text, 600, piecewise, length=size
.output seen, 608
    fill seen, 0xEE, 608
    receive seen, 301
    receive seen + 304, 299
    halt ok)");
  Tape text{.bytes = noise(1, 310)};
  Bytes seen(608);
  const jali_input input{"text", text.source()};
  const jali_output output{"seen", seen.data(), seen.size()};
  const jali_job job{&input, 1, &output, 1, 0};
  REQUIRE(jali_run(&rig.core, image.get(), &job) == JALI_OK);
  const auto given = std::span(text.bytes);
  CHECK(seen == reference::concat({given.first(301), Bytes(3, 0xEE), given.subspan(301), Bytes(290),
                                   Bytes(5, 0xEE)}));
}

TEST_CASE("a message is read again from memory, or from a source that may be rewound") {
  Rig rig(each_mode());
  std::string source(kKeyedHash);
  const bool reads_first = GENERATE(true, false);
  rig.image = Image(source.replace(source.find("absorb_stream"), 0,
                                   reads_first ? "absorb_stream\nrewind\n" : "rewind\n"));
  Tape tape{.bytes = noise(2, GENERATE(5, 700))};
  const Bytes hashed = reads_first ? reference::concat({tape.bytes, tape.bytes}) : tape.bytes;
  REQUIRE(rig.hash(source_of(tape.bytes)) == JALI_OK);
  CHECK(rig.has_tag_of(hashed));

  jali_allow_rewind(&rig.core, Tape::rewind);
  REQUIRE(rig.hash(tape.source()) == JALI_OK);
  CHECK(rig.has_tag_of(hashed));
  CHECK(tape.rewinds == 1);

  tape.at = 0;
  CHECK(rig.hash(tape.source()) == JALI_ERROR_READ);
  CHECK_THAT(rig.core.report.detail, Catch::Matchers::EndsWith("cannot be read again"));

  tape.at = 0;
  jali_allow_rewind(&rig.core, [](void*) { return false; });
  CHECK(rig.hash(tape.source()) == JALI_ERROR_READ);
  CHECK(rig.is_clean());
}

TEST_CASE("an image that needs more than the core has is refused, and the core is left alone") {
  const auto of_length = [](unsigned words) {
    return "jump last\n.for I, " + std::to_string(words - 2) +
           "\nhalt invalid\n.endfor\nlast: halt ok";
  };
  const auto refusal = [](Mode mode, const std::string& source) {
    Rig rig(mode);
    Image image(source);
    const jali_job job{};
    rig.accesses = 0;
    const bool can_run = jali_can_run(&rig.core, image.get());
    CHECK(jali_run(&rig.core, image.get(), &job) == (can_run ? JALI_OK : JALI_ERROR_UNSUPPORTED));
    CHECK((rig.accesses > 0) == can_run);
    return std::string(rig.core.report.detail);
  };
  const std::string too_long = "it has more instructions than this core's program memory holds";
  const std::string lacking = "it uses an instruction that this core lacks";
  const bool dma = GENERATE(true, false);
  for (const isa::Build& build : isa::builds()) {
    CAPTURE(build.name);
    const Mode mode{.dma = dma, .build = build.name};
    CHECK(refusal(mode, of_length(build.program_words)).empty());
    CHECK(refusal(mode, of_length(build.program_words + 1)) == too_long);
    CHECK(refusal(mode, "xor r1, 1\nhalt ok").empty());
    CHECK(refusal(mode, "unpack_rice 0, 0, 400, 7, 2048\nhalt ok") ==
          (build.name == "compact" ? lacking : ""));
  }
  CHECK(refusal({.first_release = true}, of_length(512)).empty());
  CHECK(refusal({.first_release = true}, of_length(513)) == too_long);
  CHECK(refusal({.first_release = true}, "xor r1, 1\nhalt ok") == lacking);
}

}  // namespace
}  // namespace jali::test
