#include <algorithm>

#include "model/model.hpp"
#include "sim/lockstep.hpp"
#include "stress/campaign.hpp"
#include "stress/generator.hpp"
#include "tb/catch.hpp"

namespace jali::stress {
namespace {

// Reports a write to r5, which only calls and traps use, to the wrong register.
class Planted final : public Device {
 public:
  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    const PortOutputs outputs = model_->tick(inputs, trace);
    if (trace == nullptr) return outputs;
    for (Event& event : trace->events) {
      if (event.kind == Event::Kind::RegisterWrite && event.address == 5) event.address = 6;
    }
    return outputs;
  }

 private:
  std::unique_ptr<Device> model_ = make_model();
};

std::unique_ptr<Device> just_the_model() { return make_model(); }

TEST_CASE("random programs agree in lockstep and in serial mode, and reach everything",
          "[campaign]") {
  const Report report = run({.programs = 600});
  for (const Trial& trial : report.trials) {
    CAPTURE(trial.seed, trial.failure, trial.shrunk);
    REQUIRE(trial.failure.empty());
  }
  CHECK(std::ranges::count(report.trials, true, &Trial::completed) > 450);
  CHECK(report.retired.size() == isa::standard_build().instruction_count());
  CHECK(report.traps.size() == static_cast<std::size_t>(isa::Fault::HashOrder));
}

TEST_CASE("random programs mean the same on the model in serial mode") {
  CHECK(run({.first_seed = 1000, .programs = 150, .make_device = just_the_model}).failed() == 0);
}

TEST_CASE("a failing program is shrunk to the statement that matters") {
  const Report report = run({.programs = 2, .make_device = [] {
                               return make_lockstep(make_model(), std::make_unique<Planted>());
                             }});
  const auto failed = std::ranges::find_if(
      report.trials, [](const Trial& trial) { return !trial.failure.empty(); });
  REQUIRE(failed != report.trials.end());
  const RandomProgram whole = generate(failed->seed);
  std::vector<std::string> kept;
  std::ranges::copy_if(whole.body, std::back_inserter(kept), [&](const std::string& statement) {
    return failed->shrunk.ends_with(whole.prologue + statement + "\n" + whole.epilogue);
  });
  CAPTURE(failed->shrunk);
  REQUIRE(kept.size() == 1);
  CHECK(kept[0].find("r5") != std::string::npos);
}

TEST_CASE("shards share out a campaign, whatever the threads") {
  const Report whole = run({.first_seed = 9, .programs = 7, .make_device = just_the_model});
  std::map<std::uint64_t, std::uint64_t> cycles;
  for (std::uint32_t shard = 0; shard < 3; ++shard) {
    for (const Trial& trial : run({9, 7, shard, 3, 2, just_the_model}).trials) {
      cycles[trial.seed] += trial.cycles;
    }
  }
  REQUIRE(cycles.size() == 7);
  for (const Trial& trial : whole.trials) CHECK(cycles[trial.seed] == trial.cycles);
}

TEST_CASE("a failure's text stays text in JUnit") {
  Report report;
  report.trials = {{.seed = 1}, {.seed = 2, .failure = "\"<&", .shrunk = "</failure>"}};
  CHECK(to_junit(report).ends_with(R"(tests="2" failures="1">
  <testcase classname="stress" name="seed 1"/>
  <testcase classname="stress" name="seed 2">
    <failure message="&#34;&#60;&#38;">&#60;/failure&#62;</failure>
  </testcase>
</testsuite>
)"));
}

}  // namespace
}  // namespace jali::stress
