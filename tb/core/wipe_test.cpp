// The wipe: what the host sees of it, and that it leaves no trace anywhere in the RTL.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tb/core/test_host.hpp"

namespace jali::test {
namespace {

using Catch::Matchers::Equals;

constexpr unsigned kWipeBlocks = 16;

unsigned whole_wipe_cycles() { return std::max(1024U, 32 * tested_build().rows()); }

unsigned wipe_cycles(unsigned touched_blocks) {
  return (touched_blocks * whole_wipe_cycles() / kWipeBlocks) + kWipeBlocks - touched_blocks;
}

unsigned timed_wipe(Host& host) {
  host.write(reg::kIrqEnable, 1);
  host.command(Command::Wipe);
  unsigned cycles = 1;  // the command's response
  while (cycles < 2 * whole_wipe_cycles() && !host.pins().tick({}, nullptr).irq) ++cycles;
  return cycles;
}

// The first and last of each memory, and a sum of the slots for the host to read.
constexpr std::string_view kScribbleOrShow = R"(
    load r1, 0
    beq r1, 0, show
    shake128
    sample 0, 13
    sample 126, 13
    squeeze 16376, 8
    halt ok
show:
    add 1, 0, 126
    pack 8, 1, 24, count=4
    halt ok)";

TEST_CASE("a wipe clears the data, keeps the program, and ends with an interrupt") {
  Host host;
  host.load(kScribbleOrShow);
  const auto run = [&](std::uint32_t scribbles) {
    host.write(reg::kBytesWindow, scribbles);
    host.command(Command::Run);
    REQUIRE(host.finish() == State::Ok);
    return std::pair{host.read(reg::kBytesWindow + 8), host.read(reg::kBytesWindow + 16380)};
  };
  run(1);
  const auto [slots, last_word] = run(0);
  REQUIRE((slots != 0 && last_word != 0));

  host.write(reg::kMessageLength, 5);
  CHECK(timed_wipe(host) == (tested_build().lock ? wipe_cycles(2) : whole_wipe_cycles()));
  CHECK(host.state() == State::Wiped);
  CHECK(host.read(reg::kCycles) == 0);
  CHECK(host.read(reg::kMessageLength) == 0);
  CHECK(run(0) == std::pair{0U, 0U});
}

TEST_CASE("a wipe spends its time on what was written, and on everything after a reset") {
  // A core with the lock has made that one by itself.
  const unsigned after_reset = wipe_cycles(tested_build().lock ? 1 : kWipeBlocks);
  Host host;
  CHECK(timed_wipe(host) == after_reset);
  CHECK(timed_wipe(host) == wipe_cycles(1));

  host.read(reg::kBytesWindow + 5000);
  host.load("add 0, 50, 60\nshake128\nabsorb 9000, 100\nhalt ok");
  host.command(Command::Run);
  REQUIRE(host.finish() == State::Ok);
  CHECK(timed_wipe(host) == wipe_cycles(1));

  host.write(reg::kBytesWindow + 5000, 1);
  host.load("add 16, 0, 0\nadd 23, 0, 0\nfill 8191, 1, 2\nhalt ok");
  host.command(Command::Run);
  REQUIRE(host.finish() == State::Ok);
  CHECK(timed_wipe(host) == wipe_cycles(5));

  host.command(Command::Wipe);
  host.restart();
  CHECK(timed_wipe(host) == after_reset);
}

TEST_CASE("only a reset stops a wipe, which then does not read as done") {
  Host host;
  host.write(reg::kTransferLength, 8);
  host.command(Command::Wipe);
  host.command(Command::Abort);
  for (const Command command : {Command::Run, Command::Store, Command::Wipe}) {
    CHECK_THROWS_AS(host.command(command), BusError);
  }
  CHECK_THROWS_AS(host.read(reg::kBytesWindow), BusError);
  CHECK(host.state() == State::Wiping);
  CHECK(host.finish() == State::Wiped);

  host.command(Command::Wipe);
  host.restart();
  CHECK(host.state() == State::Idle);
}

// Uses every unit. Its time, its path and its last addresses all depend on byte memory.
constexpr std::string_view kEverything = R"(.input msg, stream
    load r15, 0
    shake256
    absorb 0, 200
    absorb_int r15, 1
    absorb_stream
    sample_ball 0, 39
    sample_small 1, 2
    sample_below 126, 24, 8380417
    squeeze 16000, 384
    unpack 2, r15, 20
    ntt 2, 2
    mac 3, 2, 126, 1
    makehint 4, 3, 2, 2099203, 0, 16
    pack_hints 1000, 4, 80, 0
    unpack_hints 5, 0, 9
    pack 2000, 3, 23
    compare 0, 2000, 40
    cmov 3000, 0, 40
    blt r15, 128, low
    halt invalid
low:
    halt ok)";

class Probe {
 public:
  explicit Probe(int power_up_seed) : Probe(make_bare_rtl(power_up_seed, tested_build())) {
    for (unsigned base = 0; base < tested_build().program_words; base += isa::kProgramWords) {
      host_.write(reg::kProgramBase, base);
      for (unsigned at = 0; at < reg::kProgramWindowSize; at += 4) {
        host_.write(reg::kProgramWindow + at, 0);
      }
    }
    host_.write(reg::kProgramBase, 0);
    host_.load(kEverything);
  }

  Host& host() { return host_; }

  // Aborts the run after `cycles`, if it lasts that long.
  void handle_secret(Dice& dice, unsigned cycles) {
    for (unsigned at = 0; at < 1000; at += 4) host_.write(reg::kBytesWindow + at, dice.word());
    host_.write(reg::kMessageLength, dice.below(40));
    host_.command(Command::Run);
    host_.write(reg::kMessageLow, dice.word());
    for (unsigned cycle = 0; cycle < cycles; ++cycle) {
      host_.pins().tick({.in_tvalid = true,
                         .in_tdata = dice.word(),
                         .entropy_tvalid = true,
                         .entropy_tdata = dice.word()},
                        nullptr);
    }
    host_.command(Command::Abort);
    host_.write(reg::kTransferLength, dice.edgy(1, 8));
    host_.command(Command::Store);
    host_.pins().tick({.out_tready = true}, nullptr);
    host_.read(reg::kBytesWindow + 4 * dice.below(250));
  }

  bool halted() { return host_.read(reg::kIrqPending) != 0; }
  BareRtl::State state() { return rtl_->whole_state(); }

  BareRtl::State state_after_wipe() {
    host_.command(Command::Wipe);
    for (unsigned cycle = 0; cycle < whole_wipe_cycles(); ++cycle) host_.pins().tick({}, nullptr);
    REQUIRE(host_.state() == State::Wiped);
    return state();
  }

 private:
  explicit Probe(std::unique_ptr<BareRtl> rtl) : rtl_(rtl.get()), host_(std::move(rtl)) {}

  BareRtl* rtl_;
  Host host_;
};

std::string differences(const BareRtl::State& one, const BareRtl::State& other) {
  std::string names;
  for (const auto& [name, value] : one) names += value == other.at(name) ? "" : name + "\n";
  return names;
}

TEST_CASE("after a wipe, the RTL's whole state is the same whatever came before") {
  Probe unused(0);
  const BareRtl::State blank = unused.state_after_wipe();
  std::size_t size = 0;
  for (const auto& [name, value] : blank) size += value.size();
  REQUIRE(size > isa::kByteMemory + (isa::kSlots + 1) * 768);

  // Random bits at power-up stand for a secret in every register at once.
  for (int seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    CHECK_THAT(differences(Probe(seed).state_after_wipe(), blank), Equals(""));
  }

  Dice dice(1);
  Probe probe(0);
  // The aborts span a whole run.
  const unsigned stride = 40 * std::max(1U, 4 / tested_build().butterflies);
  unsigned aborts = 0;
  for (bool halted = false; !halted; ++aborts) {
    const unsigned cycles = (aborts * stride / 2) + dice.below(stride / 2);
    CAPTURE(cycles);
    REQUIRE(aborts < 1000);
    probe.handle_secret(dice, cycles);
    halted = probe.halted();
    REQUIRE_FALSE(differences(probe.state(), blank).empty());
    REQUIRE_THAT(differences(probe.state_after_wipe(), blank), Equals(""));
  }
  CHECK(aborts > 30);
}

TEST_CASE("a run that is dropped in a pause leaves no trace after a wipe") {
  Probe probe(0);
  Host& host = probe.host();
  host.load(
      ".input pieces, 8, piecewise\nload r1, 0\nshake128\nabsorb 0, 8\nreceive 8192, 8\nhalt ok");
  const BareRtl::State blank = probe.state_after_wipe();
  host.write(reg::kBytesWindow, 0x12345678);
  host.command(Command::Run);
  REQUIRE(host.finish() == State::WantsInput);
  host.write(reg::kBytesWindow + 8192, 1);
  host.command(Command::Abort);
  CHECK_THAT(differences(probe.state_after_wipe(), blank), Equals(""));
}

TEST_CASE("a wipe misses no writer, in any block") {
  const std::array<std::string_view, 6> writers{
      "shake128\nsample r1, 13", "shake128\nsqueeze r2, 1", "shake128\nshake256\nsqueeze r2, 1",
      "fill r2, 1, 1",           "unpack r1, 0, 8",         "unpack 0, 0, 8\nadd r1, 0, 0"};
  Probe probe(0);
  Host& host = probe.host();
  for (unsigned block = 1; block < kWipeBlocks; ++block) {
    const unsigned address = (1024 * block) + (block % 2 == 0 ? 0 : 1016);
    const auto expect_no_trace = [&](std::string_view writer, const auto& write) {
      CAPTURE(block, writer);
      host.load(fmt::format("set r1, {}\nset r2, {}\n{}\nhalt ok", (8 * block) + (block % 7),
                            address, writer));
      const BareRtl::State blank = probe.state_after_wipe();
      host.write(reg::kBytesWindow, 0x01010101);
      write();
      REQUIRE_THAT(differences(probe.state_after_wipe(), blank), Equals(""));
    };
    for (const std::string_view writer : writers) {
      expect_no_trace(writer, [&] {
        host.command(Command::Run);
        REQUIRE(host.finish() == State::Ok);
      });
    }
    expect_no_trace("; the window", [&] { host.write(reg::kBytesWindow + address, 1); });
    expect_no_trace("; a transfer", [&] {
      host.write(reg::kTransferAddress, address);
      host.write(reg::kTransferLength, 1);
      host.command(Command::Load);
      host.pins().tick({.in_tvalid = true, .in_tdata = 1}, nullptr);
    });
  }
}

TEST_CASE("after a wipe, the output register of every RAM is zero") {
  unsigned registers = 0;
  for (const auto& [name, value] : Probe(1).state_after_wipe()) {
    const bool of_ram =
        name.find("u_ram") != std::string::npos || name.find("u_bank") != std::string::npos;
    if (!of_ram || !(name.ends_with("data_q") || name.ends_with("read_data_o"))) continue;
    CAPTURE(name);
    CHECK(value == Bytes(value.size()));
    ++registers;
  }
  // The program's, the banks', and byte memory's columns and ports. A deep bank is in pieces.
  CHECK(registers == 1 + (4 * (tested_build().butterflies == 2 ? 3 : 1)) + 8);
}

TEST_CASE("a wipe leaves nothing in the masker, wherever a run ends", "[.masking]") {
  const auto loaded = [] {
    auto probe = std::make_unique<Probe>(0);
    probe->host().load(R"(
      masked_seed
      masked_sponge 136
      masked_absorb 0, 32
      masked_squeeze 1000, 144
      masked_binomial 2048, 0, 3329, 3
      masked_within 4096, 0
      masked_check 0
      masked_cmov 0, 512, 32
      halt ok)");
    return probe;
  };
  const BareRtl::State blank = loaded()->state_after_wipe();
  const auto probe = loaded();
  Dice dice(1);
  for (unsigned cycles = 0; cycles < 2200; cycles += 37) {
    CAPTURE(cycles);
    probe->handle_secret(dice, cycles);
    REQUIRE_THAT(differences(probe->state_after_wipe(), blank), Equals(""));
  }
}

TEST_CASE("zeroize and a reset each wipe a key without a trace", "[.lock]") {
  const bool zeroizes = GENERATE(true, false);
  const auto state_after = [&](int seed) {
    Dice dice(seed);
    Probe probe(0);
    Host& host = probe.host();
    probe.handle_secret(dice, 150 * seed);
    for (const auto bound : {reg::kMailboxStart, reg::kResultsStart, reg::kMailboxEnd}) {
      host.write(bound, 512);
    }
    host.command(Command::Mark);
    host.command(Command::Lock);
    host.finish();
    host.command(Command::Run);
    for (int cycle = 0; cycle < 100 * seed; ++cycle) host.pins().tick({}, nullptr);
    for (int cycle = 0; cycle < 2; ++cycle)
      host.pins().tick({.reset = !zeroizes, .zeroize = zeroizes}, nullptr);
    for (unsigned cycle = 0; cycle < whole_wipe_cycles() + 5; ++cycle)
      host.pins().tick({}, nullptr);
    REQUIRE(host.state() == (zeroizes ? State::Alert : State::Idle));
    return probe.state();
  };
  const BareRtl::State first = state_after(1);
  for (int seed = 2; seed <= 5; ++seed)
    CHECK_THAT(differences(state_after(seed), first), Equals(""));
}

}  // namespace
}  // namespace jali::test
