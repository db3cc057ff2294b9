// The register map and the AXI ports, in lockstep.
#include <array>
#include <bit>
#include <set>

#include "reference/hash.hpp"
#include "tb/core/test_host.hpp"

namespace jali::test {
namespace {

TEST_CASE("after a reset the core names itself, and nothing reads as done") {
  Host host;
  CHECK(host.read(0) == 0x4A414C49);
  CHECK(host.read(reg::kIsaVersion) == isa::kVersion);
  CHECK(host.read(reg::kFeatures) == tested_build().features);
  CHECK(host.read(reg::kBuild) == tested_build().id);
  CHECK(host.read(reg::kProgramWords) == tested_build().program_words);
  CHECK(host.state() == State::Idle);
  CHECK(host.read(reg::kIrqPending) == 0);
}

TEST_CASE("each window ends where the map says") {
  Host host;
  for (const std::uint32_t address : {0x2000, 0x3FFC, 0x4000, 0x7FFC})
    host.write(address, ~address);
  for (const std::uint32_t address : {0x2000, 0x3FFC, 0x4000, 0x7FFC})
    CHECK(host.read(address) == ~address);
  for (const std::uint32_t address :
       {tested_build().lock ? 0x6C : 0x58, 0x1FFC, 0x8000, 0xA000, 0xFFFC}) {
    CHECK_THROWS_AS(host.read(address), BusError);
    CHECK_THROWS_AS(host.write(address, 0), BusError);
  }
  CHECK_THROWS_AS(host.write(reg::kState, 2), BusError);
  CHECK_THROWS_AS(host.write(reg::kCommand, 0x101), BusError);
}

TEST_CASE("a transfer must lie within byte memory") {
  Host host;
  CHECK_THROWS_AS(host.command(Command::Store), BusError);
  CHECK_THROWS_AS(host.write(reg::kTransferAddress, 4), BusError);
  host.write(reg::kBytesWindow + isa::kByteMemory - 4, 0x04030201);
  host.write(reg::kTransferAddress, isa::kByteMemory - 8);
  host.write(reg::kTransferLength, 9);
  CHECK_THROWS_AS(host.command(Command::Load), BusError);
  host.write(reg::kTransferLength, 8);
  host.command(Command::Store);
  CHECK(host.receive(8) == Bytes{0, 0, 0, 0, 1, 2, 3, 4});
}

TEST_CASE(
    "a program runs from any base, also around the end, and reaches nothing past its length") {
  Host host;
  const std::uint32_t words = tested_build().program_words;
  const auto run = [&](std::uint32_t base, std::uint32_t length) {
    host.write(reg::kProgramBase, base);
    host.write(reg::kProgramLength, length);
    host.command(Command::Run);
    return host.finish();
  };
  for (const std::uint32_t base : {0U, 511U, words - 2, words - 1}) {
    CAPTURE(base);
    host.write(reg::kProgramBase, base);
    host.load("jump on\nhalt invalid\non: clear\nhalt ok");
    CHECK(run(base, 4) == State::Ok);
    CHECK(run((base + 1) % words, 1) == State::Invalid);
    for (const std::uint32_t length : {2, 3}) {
      CHECK(run(base, length) == State::Fault);
      CHECK(static_cast<isa::Fault>(host.read(reg::kFaultCause)) == isa::Fault::IllegalInstruction);
      CHECK(host.read(reg::kFaultPc) == length);
    }
  }
  CHECK_THROWS_AS(host.write(reg::kProgramBase, words), BusError);
  CHECK_THROWS_AS(host.write(reg::kProgramLength, 0), BusError);
  CHECK_THROWS_AS(host.write(reg::kProgramLength, words + 1), BusError);
  host.write(reg::kProgramLength, words);
  host.command(Command::Abort);
  CHECK(host.read(reg::kProgramBase) == 0);
  CHECK(host.read(reg::kProgramLength) == 512);
}

TEST_CASE("the stream loads program memory, sums it, and leaves byte memory alone") {
  Host host;
  const Bytes code = Dice(3).bytes(48);
  host.write(reg::kBytesWindow + 8, 7);
  host.write(reg::kProgramBase, tested_build().program_words - 1);
  host.write(reg::kProgramLength, 3);
  for (const std::uint32_t at : {0, 24}) {
    host.write(reg::kTransferAddress, at);
    host.write(reg::kTransferLength, 24);
    host.command(Command::LoadProgram);
    CHECK_THROWS_AS(host.command(Command::Run), BusError);
    Beats beats{std::span(code).subspan(at, 24)};
    host.send(beats);
  }
  std::uint32_t sum = 0;
  for (std::uint32_t at = 0; at < code.size(); at += 4) {
    const std::uint32_t word = Beats(std::span(code).subspan(at, 4)).next();
    CHECK(host.read(reg::kProgramWindow + at) == word);
    sum = std::rotr(sum, 5) ^ word;
  }
  CHECK(host.read(reg::kProgramSum) == sum);
  CHECK(host.read(reg::kBytesWindow + 8) == 7);
  host.write(reg::kProgramLength, 3);
  CHECK(host.read(reg::kProgramSum) == 0);
}

TEST_CASE("a run shuts the host out, and is unharmed by its tries") {
  const auto result = [](bool meddle) {
    Host host;
    host.load(kBusyProgram);
    host.write(reg::kTransferLength, 8);
    host.command(Command::Run);
    if (meddle) {
      CHECK_THROWS_AS(host.command(Command::Run), BusError);
      CHECK_THROWS_AS(host.command(Command::Store), BusError);
      CHECK_THROWS_AS(host.command(Command::Wipe), BusError);
      CHECK_THROWS_AS(host.command(Command::LoadProgram), BusError);
      CHECK_THROWS_AS(host.command(Command::Resume), BusError);
      for (const auto setting : {reg::kMessageLength, reg::kProgramBase, reg::kProgramLength}) {
        CHECK_THROWS_AS(host.write(setting, 1), BusError);
      }
      for (const std::uint32_t window : {reg::kProgramWindow, reg::kBytesWindow}) {
        CHECK_THROWS_AS(host.write(window + 32, 1), BusError);
        CHECK_THROWS_AS(host.read(window), BusError);
      }
    }
    CHECK(host.finish() == State::Ok);
    return std::pair{host.read(reg::kCycles), host.read(reg::kBytesWindow)};
  };
  CHECK(result(true) == result(false));
}

constexpr std::string_view kPausingProgram = R"(.input msg, stream
.input pieces, 12, piecewise
.output echo, 20, piecewise
    receive 16, 12
    shake128
    rewind
    absorb_stream
    absorb 16, 12
    squeeze 28, 8
    send 16, 20
    halt ok)";

TEST_CASE("a pause opens byte memory and its transfers, and nothing else") {
  Host host;
  host.load(kPausingProgram);
  const auto expect_pause = [&](State state) {
    REQUIRE(host.finish() == state);
    CHECK(host.read(reg::kIrqPending) == 1);
    for (const Command command : {Command::Run, Command::Wipe, Command::LoadProgram}) {
      CHECK_THROWS_AS(host.command(command), BusError);
    }
    CHECK_THROWS_AS(host.read(reg::kProgramWindow), BusError);
    for (const auto address : {reg::kProgramWindow, reg::kProgramBase, reg::kProgramLength}) {
      CHECK_THROWS_AS(host.write(address, 1), BusError);
    }
  };
  const Bytes piece = Dice(1).bytes(12);
  const Bytes message = Dice(2).bytes(8);
  host.command(Command::Run);

  expect_pause(State::WantsInput);
  CHECK(host.read(reg::kTransferAddress) == 16);
  CHECK(host.read(reg::kTransferLength) == 12);
  host.command(Command::Load);
  CHECK_THROWS_AS(host.command(Command::Resume), BusError);
  Beats beats(piece);
  host.send(beats);
  host.command(Command::Resume);

  expect_pause(State::WantsMessage);
  host.write(reg::kMessageLength, 8);
  host.command(Command::Resume);
  beats = Beats(message);
  host.send(beats);

  expect_pause(State::HasOutput);
  host.command(Command::Store);
  const Bytes digest = reference::shake128(reference::concat({message, piece}), 8);
  CHECK(host.receive(20) == reference::concat({piece, digest}));
  const bool aborts = GENERATE(false, true);
  host.command(aborts ? Command::Abort : Command::Resume);
  CHECK(host.finish() == (aborts ? State::Aborted : State::Ok));
  CHECK_THROWS_AS(host.command(Command::Resume), BusError);
}

TEST_CASE("an abort or a reset at any cycle never reads as ok, and spoils no later run") {
  Host host;
  host.load(kBusyProgram);
  const auto run_afresh = [&] {
    for (unsigned offset = 0; offset < 52; offset += 4)
      host.write(reg::kBytesWindow + offset, offset);
    host.command(Command::Run);
    REQUIRE(host.finish() == State::Ok);
    return std::pair{host.read(reg::kCycles), host.read(reg::kBytesWindow + 732)};
  };
  const auto expected = run_afresh();
  const bool aborts = GENERATE(true, false);
  // A command's response, and the next one's request, take the rest.
  for (unsigned wait = 0; wait + (aborts ? 3 : 2) <= expected.first; ++wait) {
    CAPTURE(aborts, wait);
    host.command(Command::Run);
    for (unsigned cycle = 0; cycle < wait; ++cycle) host.pins().tick({}, nullptr);
    if (aborts) {
      host.command(Command::Abort);
    } else {
      host.restart();
    }
    REQUIRE(host.state() == (aborts ? State::Aborted : State::Idle));
    REQUIRE(host.read(reg::kIrqPending) == 0);
    REQUIRE(run_afresh() == expected);
  }
}

TEST_CASE("the interrupt is a level, with an enable and an acknowledge") {
  Host host;
  const auto irq = [&] { return host.pins().tick({}, nullptr).irq; };
  host.load("halt invalid");
  host.command(Command::Run);
  CHECK(host.finish() == State::Invalid);
  CHECK_FALSE(irq());
  host.write(reg::kIrqEnable, 1);
  host.write(reg::kIrqPending, 0);
  CHECK(irq());
  host.write(reg::kIrqPending, 1);
  CHECK_FALSE(irq());
}

TEST_CASE("a message can come through registers, in place of the stream") {
  Host host;
  // The odd prefix makes every beat straddle two words of the block.
  host.load(
      ".input msg, stream\n shake256\n absorb_int 7, 3\n absorb_stream\n squeeze 0, 4\n halt ok");
  Dice dice(2);
  for (const std::size_t size : {1, 8, 133, 300}) {
    const Bytes message = dice.bytes(size);
    host.write(reg::kMessageHigh, 1);  // ignored, as nothing runs
    host.write(reg::kMessageLength, size);
    host.command(Command::Run);
    for (Beats beats(message); !beats.done();) {
      const std::uint64_t beat = beats.next();
      host.write(reg::kMessageLow, static_cast<std::uint32_t>(beat));
      host.write(reg::kMessageHigh, beat >> 32);
      for (int polls = 0; polls < 20 && host.read(reg::kMessageWaiting) != 0; ++polls) continue;
    }
    REQUIRE(host.finish() == State::Ok);
    Bytes absorbed{7, 0, 0};
    absorbed.insert(absorbed.end(), message.begin(), message.end());
    const Bytes digest = reference::shake256(absorbed, 4);
    CHECK(host.read(reg::kBytesWindow) == Beats(digest).next());
  }
}

TEST_CASE("a beat that waits cannot be overwritten, and goes with its run") {
  Host host;
  host.load("again: jump again");
  host.command(Command::Run);
  host.write(reg::kMessageHigh, 1);
  CHECK(host.read(reg::kMessageWaiting) == 1);
  CHECK_THROWS_AS(host.write(reg::kMessageLow, 1), BusError);
  CHECK_THROWS_AS(host.write(reg::kMessageHigh, 1), BusError);
  host.command(Command::Abort);
  CHECK(host.read(reg::kMessageWaiting) == 0);
}

TEST_CASE("results and cycles are the same from any power-up state") {
  Runner model(Backend::Model);
  std::vector<std::pair<const char*, Inputs>> runs{{"lightsaber-keygen", {{"coins", Bytes(96)}}},
                                                   {"dilithium2-keygen", {{"seed", Bytes(32)}}}};
  const auto outputs = [&](std::size_t i) {
    return model.run(builtin(runs[i].first), runs[i].second).outputs;
  };
  runs.push_back({"lightsaber-decaps", {{"sk", outputs(0).at("sk")}, {"ct", Bytes(736)}}});
  runs.push_back({"dilithium2-sign", {{"sk", outputs(1).at("sk")}, {"msg", Bytes(3)}}});
  runs.push_back({"dilithium2-verify",
                  {{"pk", outputs(1).at("pk")}, {"msg", Bytes(3)}, {"sig", outputs(3).at("sig")}}});

  std::set<std::uint32_t> first_words;
  for (int seed = 1; seed <= 40; ++seed) {
    const auto& [name, inputs] = runs[seed % runs.size()];
    const RunResult expected = model.run(builtin(name), inputs);
    const RunResult result =
        Runner(make_bare_rtl(seed)).run(builtin(name), inputs, {.max_cycles = expected.cycles});
    CAPTURE(seed, name, result.message);
    CHECK(result.status == Status::Ok);
    CHECK(result.cycles == expected.cycles);
    CHECK((result.outputs == expected.outputs));

    BusMaster bus(make_bare_rtl(seed));
    bus.reset();
    first_words.insert(bus.read(reg::kBytesWindow));
  }
  CHECK(first_words.size() == 40);
}

std::uint16_t likely_address(Dice& dice, bool spares_program) {
  if (dice.one_in(40)) return dice.below(0x10000) | 0x200U;  // past the program
  if (dice.one_in(3)) return reg::kBytesWindow + dice.below(200);
  return dice.one_in(4) ? reg::kCommand : dice.below(spares_program ? reg::kProgramBase : 0x5C);
}

std::uint32_t likely_data(Dice& dice, bool spares_program) {
  const std::uint32_t data = dice.one_in(2) ? dice.below(10) : dice.below(40) * 8;
  return spares_program && data == static_cast<std::uint32_t>(Command::LoadProgram) ? 8 : data;
}

TEST_CASE("the model and the RTL agree on random traffic at the pins") {
  Host host;
  Dice dice(1);
  std::array<unsigned, 3> seen{};  // interrupts, beats in and beats out
  for (unsigned round = 0; round < 16; ++round) {
    host.restart();
    host.load(round % 2 == 0 ? kBusyProgram : kPausingProgram);
    for (unsigned cycle = 0; cycle < 20'000; ++cycle) {
      const bool quiet = cycle % 2048 > 1400;  // so that some runs end before an abort
      const bool spares_program = cycle < 16'000;
      const PortInputs inputs{
          .reset = cycle / 2 == 5000,
          .awvalid = !quiet && dice.one_in(3),
          .awaddr = likely_address(dice, spares_program),
          .wvalid = dice.one_in(3),
          .wdata = likely_data(dice, spares_program),
          .wstrb = static_cast<std::uint8_t>(dice.one_in(8) ? dice.below(16) : 15),
          .bready = dice.one_in(2),
          .arvalid = dice.one_in(3),
          .araddr = likely_address(dice, false),
          .rready = dice.one_in(2),
          .in_tvalid = dice.one_in(2),
          .in_tdata = dice.word(),
          .out_tready = dice.one_in(2)};
      const PortOutputs outputs = host.pins().tick(inputs, nullptr);
      seen = {seen[0] + outputs.irq, seen[1] + outputs.in_tready, seen[2] + outputs.out_tvalid};
    }
  }
  for (const unsigned count : seen) CHECK(count > 100);
}

}  // namespace
}  // namespace jali::test
