// Waits at the worst moments: on the streams, in the controller, and at a trap.
#include <algorithm>
#include <set>

#include "reference/hash.hpp"
#include "tb/core/test_host.hpp"

namespace jali::test {
namespace {

constexpr unsigned kLongPause = 30;  // outlasts a permutation
constexpr unsigned kPatience = 3000;

// Pins on which a beat is offered or taken, but for one pause before beat `late`.
class PausingStream {
 public:
  PausingStream(Host& host, std::size_t late, unsigned pause)
      : pins_(host.pins()), late_(late), pause_(pause) {}

  void send(const Bytes& message) {
    for (Beats beats(message); !beats.done();) {
      move({.in_tvalid = true, .in_tdata = beats.next()}, &PortOutputs::in_tready);
    }
  }

  Bytes receive() {
    Bytes bytes;
    for (PortOutputs beat; !beat.out_tlast && bytes.size() < kPatience;) {
      beat = move({.out_tready = true}, &PortOutputs::out_tvalid);
      for (unsigned i = 0; i < kBeatBytes; ++i) {
        if ((beat.out_tkeep >> i & 1) != 0) bytes.push_back(beat.out_tdata >> (8 * i));
      }
    }
    return bytes;
  }

 private:
  PortOutputs move(const PortInputs& offer, bool PortOutputs::* answer) {
    for (unsigned cycle = 0; moved_ == late_ && cycle < pause_; ++cycle) pins_.tick({}, nullptr);
    ++moved_;
    for (unsigned cycle = 0; cycle < kPatience; ++cycle) {
      const PortOutputs outputs = pins_.tick(offer, nullptr);
      if (outputs.*answer) return outputs;
    }
    throw std::runtime_error("the core has stopped the stream");
  }

  Device& pins_;
  std::size_t late_;
  unsigned pause_;
  std::size_t moved_ = 0;
};

TEST_CASE("a pause before any one beat loses none and doubles none") {
  constexpr std::size_t kDigestBytes = 21;
  Host host;
  host.load(".input msg, stream\n shake256\n absorb_stream\n squeeze 0, 21\n halt ok");
  host.write(reg::kTransferLength, kDigestBytes);
  for (const std::size_t size : {135, 136, 137, 272}) {
    const Bytes message = Dice(size).bytes(size);
    host.write(reg::kMessageLength, size);
    for (std::size_t late = 0; late * kBeatBytes < size; ++late) {
      for (const unsigned pause : {1U, kLongPause}) {
        CAPTURE(size, late, pause);
        host.command(Command::Run);
        PausingStream(host, late, pause).send(message);
        REQUIRE(host.finish() == State::Ok);
        host.command(Command::Store);
        REQUIRE(PausingStream(host, late % 3, pause).receive() ==
                reference::shake256(message, kDigestBytes));
        REQUIRE_FALSE(host.pins().tick({.out_tready = true}, nullptr).out_tvalid);
      }
    }
  }
}

TEST_CASE("an instruction that waits at a branch, a loop's end or the halt runs just once") {
  // The transforms hold up the queue, which the additions then fill.
  const Program program = assemble(R"(
      .output sums, 2
      .slot   sum
      .slot   one
      .slot   ballast
      fill sums, 1, 1
      unpack one, sums, 8, count=1
      muli sum, one, 0
      .loop r1, 5
          ntt ballast, one
          check ballast, 1
          bpass skipped
          inc r2, 1
  skipped:
          clear
      .endloop
      ntt ballast, one
      .loop r1, 40
          add sum, sum, one
      .endloop
      fill sums + 1, r2, 1
      ntt ballast, one
      add sum, sum, one
      pack sums, sum, 8, count=1
      halt ok)",
                                   "test.s");
  Runner runner(Backend::Cosim);
  for (const bool serial : {false, true}) {
    CHECK(runner.run(program, {}, {.serial = serial}).outputs.at("sums") == Bytes{41, 5});
  }
}

TEST_CASE("a trap is reported only after the last write of every busy engine") {
  Host host;
  host.load("shake128\n squeeze 0, 4000\n ntt 1, 0\n fill 8000, 1, 4000\n .word 0, 0");
  host.write(reg::kIrqEnable, 1);
  host.command(Command::Run);
  std::set<Unit> writers;
  unsigned reported_cycles = 0;
  for (unsigned cycle = 0; cycle < kPatience; ++cycle) {
    CycleTrace trace;
    if (host.pins().tick({}, &trace).irq) {
      ++reported_cycles;
      REQUIRE(trace.events.empty());
    }
    for (const Event& event : trace.events) {
      const bool writes =
          event.kind == Event::Kind::ByteWrite || event.kind == Event::Kind::RowWrite;
      if (writes && cycle > 50) writers.insert(event.unit);  // long after the trap is found
    }
  }
  CHECK(host.state() == State::Fault);
  CHECK(writers == std::set{Unit::Sampler, Unit::Codec, Unit::Arith});
  CHECK(reported_cycles > 500);
}

}  // namespace
}  // namespace jali::test
