// The lock and the alert, at the ports. They run in lockstep where the build has been Verilated.
#include <set>

#include "tb/core/test_host.hpp"

namespace jali::test {
namespace {

constexpr std::uint32_t kKeyBytes = 64;
constexpr std::uint32_t kResults = 96;
constexpr std::uint32_t kMailboxEnd = 128;

// Spreads the key over the results and working memory, and then ends as its input says. Only the
// way to `halt ok` replaces the results.
constexpr std::string_view kCareless = R"(.output piece, 32, piecewise
    copy 96, 0, 32
    copy 128, 0, 64
    copy 16320, 0, 64
    load r1, 64
    mask r1, 7
    beq r1, 1, refuse
    beq r1, 2, trap
    beq r1, 3, spin
    bne r1, 4, hash
    send 96, 32
hash:
    shake128
    absorb 0, 96
    squeeze 96, 32
    halt ok
spin:
    copy 200, 0, 64
    jump spin
trap:
    set r2, 4000
    ret r2
refuse:
    halt invalid)";

class Vault : public Host {
 public:
  Vault() : Host(secure_core()) { load(kCareless); }

  void provision(Dice& dice, bool locks = true) {
    key.clear();
    for (std::uint32_t at = 0; at < kKeyBytes; at += 4) {
      // No register reads as much as this, but for the two with a fixed pattern.
      const std::uint32_t word = dice.word() | 0x80000000U;
      write(reg::kBytesWindow + at, *key.insert(word).first);
    }
    write(reg::kMailboxStart, kKeyBytes);
    write(reg::kResultsStart, kResults);
    write(reg::kMailboxEnd, kMailboxEnd);
    command(Command::Mark);
    if (locks) command(Command::Lock);
    finish();
  }

  State run(std::uint32_t how) {
    write(reg::kBytesWindow + kKeyBytes, how);
    command(Command::Run);
    return finish();
  }

  void transfer(Command which, std::uint32_t address, std::uint32_t length) {
    write(reg::kTransferAddress, address);
    write(reg::kTransferLength, length);
    command(which);
  }

  std::set<std::uint32_t> key;
};

TEST_CASE("a locked core opens only its mailbox, and results after a good halt", "[lock]") {
  Dice dice(1);
  Vault host;
  host.provision(dice);
  CHECK(host.read(reg::kLocked) == 3);
  CHECK_THROWS_AS(host.read(reg::kBytesWindow + kResults), BusError);
  REQUIRE(host.run(0) == State::Ok);
  CHECK(host.read(reg::kVerdict) == reg::kGoodVerdict);
  const std::uint32_t result = host.read(reg::kBytesWindow + kMailboxEnd - 4);

  for (const std::uint32_t at : {0U, kKeyBytes, kResults - 4, kMailboxEnd}) {
    CHECK_THROWS_AS(host.read(reg::kBytesWindow + at), BusError);
  }
  for (const std::uint32_t at : {kKeyBytes - 4, kResults, kMailboxEnd}) {
    CHECK_THROWS_AS(host.write(reg::kBytesWindow + at, 0), BusError);
  }
  CHECK_THROWS_AS(host.transfer(Command::Store, kResults, 33), BusError);
  CHECK_THROWS_AS(host.transfer(Command::Store, kResults - 8, 16), BusError);
  CHECK_THROWS_AS(host.transfer(Command::Load, kKeyBytes, 33), BusError);
  CHECK_THROWS_AS(host.transfer(Command::LoadProgram, kKeyBytes, 16), BusError);
  for (const auto address : {reg::kProgramWindow, reg::kMailboxStart, reg::kMailboxEnd}) {
    CHECK_THROWS_AS(host.write(address, 0), BusError);
  }
  host.write(reg::kProgramBase, 1);
  for (const Command command : {Command::Run, Command::Mark})
    CHECK_THROWS_AS(host.command(command), BusError);
  host.write(reg::kProgramBase, 0);

  // No ending harms the key.
  for (const auto& [how, state] :
       {std::pair(1, State::Invalid), {2, State::Fault}, {4, State::HasOutput}}) {
    REQUIRE(host.run(how) == state);
    CHECK(host.read(reg::kVerdict) == 0);
    CHECK_THROWS_AS(host.read(reg::kBytesWindow + kResults), BusError);
  }
  host.command(Command::Abort);
  CHECK(host.state() == State::Wiping);
  CHECK(host.finish() == State::Aborted);
  host.command(Command::Wipe);
  CHECK(host.finish() == State::Wiped);
  REQUIRE(host.run(0) == State::Ok);
  CHECK(host.read(reg::kBytesWindow + kMailboxEnd - 4) == result);
}

TEST_CASE("the lock takes four marks, and bounds that are in order", "[lock]") {
  Vault host;
  for (int i = 0; i < 4; ++i) host.command(Command::Mark);
  CHECK_THROWS_AS(host.command(Command::Mark), BusError);
  CHECK_THROWS_AS(host.write(reg::kMailboxEnd, isa::kByteMemory + 8), BusError);
  host.write(reg::kMailboxStart, 8);
  host.write(reg::kMailboxEnd, isa::kByteMemory);
  CHECK_THROWS_AS(host.command(Command::Lock), BusError);
  CHECK(host.read(reg::kLocked) == 2);
}

TEST_CASE("an alert interrupts, and stops the core until a reset", "[lock]") {
  Dice dice(1);
  Vault host;
  host.provision(dice);
  REQUIRE(host.run(0) == State::Ok);
  host.write(reg::kIrqEnable, 1);
  host.write(reg::kIrqPending, 1);
  host.pins().tick({.zeroize = true}, nullptr);
  CHECK(host.pins().tick({}, nullptr).alert);
  CHECK(host.await_interrupt(2000));
  host.command(Command::Run);
  CHECK(host.state() == State::Alert);
  CHECK(host.read(reg::kVerdict) == 0);
  CHECK(host.read(reg::kCycles) == 0);
  CHECK(host.read(reg::kBytesWindow + kResults) == 0);
  host.restart();
  CHECK(host.state() == State::Idle);
  CHECK(host.read(reg::kBytesWindow) == 0);
}

// Mostly near a bound, and mostly what a register accepts.
PortInputs random_access(Dice& dice) {
  const auto place = [&] { return dice.one_in(8) ? isa::kByteMemory - 64 : 32 * dice.below(8); };
  const auto address = [&]() -> std::uint16_t {
    if (dice.one_in(2)) return reg::kBytesWindow + place() + (4 * dice.below(8));
    return dice.one_in(30) ? reg::kProgramWindow + 4096 : 4 * dice.below(28);
  };
  constexpr std::array kFavourites{reg::kCommand, reg::kTransferAddress, reg::kTransferLength};
  PortInputs pins{.awvalid = dice.one_in(2),
                  .bready = true,
                  .arvalid = true,
                  .araddr = address(),
                  .rready = true,
                  .in_tvalid = dice.one_in(2),
                  .in_tdata = dice.below(8),
                  .out_tready = dice.one_in(2)};
  pins.awaddr = dice.one_in(2) ? kFavourites[dice.below(3)] : address();
  pins.wvalid = pins.awvalid;
  pins.wstrb = dice.one_in(16) ? dice.below(16) : 15;
  pins.wdata = pins.awaddr == reg::kCommand || dice.one_in(3) ? dice.below(12) : place();
  if (pins.awaddr == reg::kTransferLength) pins.wdata = dice.edgy(1, 40);
  return pins;
}

struct Seen {
  unsigned key_words = 0;
  unsigned results = 0;  // words that are read after a good halt
};

// A sequence starts a run, and then makes random accesses, with aborts among them. Some have a
// reset or an alert too, and go on until the windows have opened again.
Seen try_sequences(unsigned count, bool locks) {
  Dice dice(count);
  Vault host;
  Seen seen;
  bool provisioned = false;
  for (unsigned sequence = 0; sequence < count; ++sequence) {
    if (!provisioned) {
      host.restart();
      host.load(kCareless);
      host.provision(dice, locks);
    }
    for (int cycle = 0; cycle < 8; ++cycle)
      host.pins().tick({.bready = true, .rready = true}, nullptr);
    host.command(Command::Abort);
    host.finish();
    host.write(reg::kBytesWindow + kKeyBytes, dice.below(8));
    host.command(Command::Run);
    provisioned = !dice.one_in(6);
    const unsigned blow = provisioned ? -2 : dice.below(250);
    const bool zeroizes = dice.one_in(4);
    const unsigned quiet = dice.below(200);
    for (unsigned cycle = 0; cycle < (provisioned ? 400 : 1400); ++cycle) {
      PortInputs pins = cycle < quiet ? PortInputs{} : random_access(dice);
      (zeroizes ? pins.zeroize : pins.reset) = cycle - blow < 2;
      const PortOutputs out = host.pins().tick(pins, nullptr);
      for (const std::uint64_t word :
           {std::uint64_t{out.rdata}, out.out_tdata, out.out_tdata >> 32}) {
        const bool is_key = host.key.contains(static_cast<std::uint32_t>(word));
        seen.key_words += is_key;
        seen.results += !is_key && (word >> 31 & 1) != 0;
      }
    }
    provisioned &= locks;
  }
  return seen;
}

void check_sequences(unsigned count) {
  const Seen seen = try_sequences(count, true);
  CHECK(seen.key_words == 0);
  CHECK(seen.results > count / 10);
}

TEST_CASE("random accesses, aborts and resets show no word of a locked key", "[lock]") {
  check_sequences(100);
  CHECK(try_sequences(5, false).key_words > 0);
}

TEST_CASE("thousands of such sequences show none either", "[.thousands]") {
  check_sequences(10'000);
}

}  // namespace
}  // namespace jali::test
