#include <algorithm>

#include "assembler/assembler.hpp"
#include "inject/campaign.hpp"
#include "stress/dice.hpp"
#include "tb/tested_build.hpp"

namespace jali::inject {
namespace {

// Accepts a guess only if it is the hash of the key.
constexpr std::string_view kPassword = R"(.input key, 32, secret
    .input guess, 32
    .buffer hash, 32
    shake128
    absorb key
    squeeze hash
    compare hash, guess
    compare hash, guess
    bfail refuse
    halt ok
refuse:
    halt invalid)";

struct Fixture {
  Program program = assemble(kPassword, "password.s");
  Recording recording{{.program = program,
                       .inputs = {{"key", Dice(1).bytes(32)}, {"guess", Dice(2).bytes(32)}},
                       .build = test::tested_build()}};
  Targets targets{*make_bare_rtl(0, test::tested_build()), recording.states()};

  [[nodiscard]] bool has(std::string_view name, const std::vector<Bit>& bits) const {
    const auto bit = targets.find(name);
    return bit && std::ranges::count(bits, *bit) == 1 && targets.name_of(*bit) == name;
  }
};

TEST_CASE_METHOD(Fixture, "registers and used words are targets, and wires are not") {
  CHECK(has("u_core.u_controller.flag_q:0", targets.control));
  CHECK(has("u_core.u_codec.u_mover.held_q:63", targets.registers));
  CHECK_FALSE(has("u_core.u_codec.u_mover.held_q:63", targets.control));
  CHECK_FALSE(targets.find("u_core.u_codec.u_mover.held_q:64"));
  CHECK_FALSE(targets.find("u_core.u_controller.advances:0"));
  CHECK(has("u_core.u_byte_memory.u_ram.g_column.0.words:0", targets.used_ram));
  CHECK_FALSE(has("u_core.u_byte_memory.u_ram.g_column.0.words:30000", targets.used_ram));
}

TEST_CASE_METHOD(Fixture, "the sweep gives each flip the verdict of a run of its own") {
  // Many flips of few bits, so that sleepers meet and are copied into one another.
  Dice dice(3);
  std::vector<Flip> flips;
  const std::size_t cycles = recording.end() - recording.start();
  for (const auto* bits : {&targets.control, &targets.registers, &targets.used_ram}) {
    for (int i = 0; i < 400; ++i) {
      const Bit bit = (*bits)[dice.below(bits->size())];
      for (int again = 0; again < 2; ++again) flips.push_back({bit, dice.below(cycles)});
    }
  }
  std::ranges::sort(flips, {}, &Flip::cycle);
  const std::vector<Verdict> verdicts = sweep(recording, targets, flips);
  CHECK(std::ranges::count(verdicts, Outcome::Masked, &Verdict::outcome) < std::ssize(flips));
  for (std::size_t i = 0; i < flips.size(); ++i) {
    CAPTURE(targets.name_of(flips[i].bit), flips[i].cycle);
    REQUIRE(verdicts[i].outcome == run_alone(recording, targets, {&flips[i], 1}).outcome);
  }
}

TEST_CASE_METHOD(Fixture,
                 "on every build, a flip in the last cycles does harm unless it has detection") {
  const Report report = run(recording, {.window = 3});
  CHECK(report.runs == 3 * targets.control.size());
  REQUIRE(report.harmful.empty() == test::tested_build().detection);
  for (const HarmfulRun& harmful : report.harmful) {
    CHECK(run(recording, {.flips = harmful.flips}).harmful.at(0).harm == "accepts what is invalid");
    break;
  }
}

TEST_CASE_METHOD(Fixture, "on every build, parity and the watchdog come with detection") {
  const bool detects = test::tested_build().detection;
  const auto outcome = [&](std::string_view name, std::uint32_t cycle) {
    const Flip one{targets.find(name).value_or(0), cycle};
    REQUIRE(targets.name_of(one.bit) == name);
    return run_alone(recording, targets, {&one, 1}).outcome;
  };
  CHECK(outcome("u_core.u_byte_memory.u_ram.g_column.0.words:0", 0) ==
        (detects ? Outcome::Alert : Outcome::Masked));
  // The sponge, reset in mid-hash, never finishes.
  const std::string reset = "u_core.rst_q:" + std::to_string(test::tested_build().hash_lanes - 1);
  CHECK(outcome(reset, 14) == (detects ? Outcome::Alert : Outcome::Hung));
}

}  // namespace
}  // namespace jali::inject
