// How a program is run, and what ran before it, must not change what it does.
#include <cstdint>
#include <string>
#include <vector>

#include "isa/isa.hpp"
#include "kat/cases.hpp"
#include "kat/rsp_writer.hpp"
#include "tb/programs/each_set.hpp"
#include "tb/programs/support.hpp"

using namespace jali;
using namespace jali::test;
using kat::Step;

namespace {

// A set's three programs, with the inputs and outputs of its first known answer.
std::vector<Step> steps_of(const std::string& set) {
  return kat::read_cases(kat::reference_rsp(set, 1), set).front().steps;
}

std::uint32_t cycles_of(Runner& runner, const Step& step, const RunOptions& options = {}) {
  INFO(step.program);
  return expect_ok(runner.run(builtin(step.program), step.inputs, options), step.outputs);
}

std::uint32_t cycles_from_reset(const Step& step, Backend backend = Backend::Cosim) {
  Runner runner(backend);
  return cycles_of(runner, step);
}

// Runs each program of the set straight after `disturb`, on one core.
template <typename Disturb>
void check_undisturbed(const std::string& set, const Disturb& disturb) {
  Runner runner(Backend::Cosim);
  for (const Step& step : steps_of(set)) {
    CAPTURE(step.program);
    disturb(runner);
    CHECK(cycles_of(runner, step) == cycles_from_reset(step, Backend::Model));
  }
}

TEST_EACH_SET(serial_mode, "serial mode gives the same outputs in more cycles") {
  Runner runner(Backend::Cosim);
  for (const Step& step : steps_of(name)) {
    CAPTURE(step.program);
    CHECK(cycles_of(runner, step, {.serial = true}) > cycles_from_reset(step, Backend::Model));
  }
}

TEST_EACH_SET(bus_stalls, "stalls on the bus change no output") {
  Runner runner(Backend::Cosim);
  std::uint64_t seed = 1;
  for (const Step& step : steps_of(name)) cycles_of(runner, step, {.stall_seed = seed++});
}

TEST_EACH_SET(same_cycles, "the RTL and the model count the same cycles") {
  for (const Step& step : steps_of(name)) {
    CAPTURE(step.program);
    CHECK(cycles_from_reset(step, Backend::Rtl) == cycles_from_reset(step, Backend::Model));
  }
}

TEST_CASE("nothing leaks from one set into the next") {
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"dilithium5", "dilithium2"},
      {"firesaber", "lightsaber"},
      {"dilithium5", "lightsaber"},
      {"firesaber", "dilithium2"},
  }));
  CAPTURE(before);
  const std::vector<Step> earlier = steps_of(before);
  std::size_t next = 1;  // so that each operation follows a different one
  check_undisturbed(after, [&](Runner& runner) { cycles_of(runner, earlier[next++ % 3]); });
}

TEST_CASE("nothing leaks from a run that ended with invalid") {
  Step verify = steps_of("dilithium5")[2];
  verify.inputs["msg"] = Bytes{1, 2, 3};
  check_undisturbed(GENERATE("dilithium2", "lightsaber"), [&](Runner& runner) {
    expect_invalid(runner.run(builtin(verify.program), verify.inputs));
  });
}

TEST_CASE("nothing leaks from a run that trapped") {
  const Step sign = steps_of("dilithium5")[1];
  Program broken = builtin(sign.program);
  for (isa::Word& word : broken.code) {
    if (isa::decode(word)->opcode == isa::Opcode::Intt) word = {};  // traps amid busy engines
  }
  check_undisturbed(GENERATE("dilithium2", "lightsaber"), [&](Runner& runner) {
    const RunResult result = runner.run(broken, sign.inputs);
    INFO(result.message);
    REQUIRE(result.status == Status::Fault);
    REQUIRE(result.fault == isa::Fault::IllegalInstruction);
  });
}

TEST_CASE("nothing leaks from a run that ran out of cycles") {
  const Step sign = steps_of("dilithium5")[1];
  const std::uint32_t whole = cycles_from_reset(sign, Backend::Model);
  const std::vector<std::uint32_t> limits{10, 1000, whole - 1};
  std::size_t next = 0;
  check_undisturbed(GENERATE("dilithium2", "lightsaber"), [&](Runner& runner) {
    const RunResult result =
        runner.run(builtin(sign.program), sign.inputs, {.max_cycles = limits.at(next++)});
    INFO(result.message);
    REQUIRE(result.status == Status::Fault);
    REQUIRE(result.message.find("ran out of cycles") != std::string::npos);
  });
}

}  // namespace
