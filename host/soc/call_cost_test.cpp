// What a call costs on the platform, beyond the core's own cycles.
#include "model/model.hpp"
#include "soc/soc.hpp"
#include "soc/tests/jobs.hpp"

namespace jali::test::ring {
namespace {

TEST_CASE("ring: a full one keeps the core running programs for 70% of its cycles") {
  const auto board = make_soc(make_model());
  (*board).reset();
  Batch batch;
  const std::vector<Single> exchange = singles_of("ml-kem-768");
  for (unsigned i = 0; i < 30; ++i) batch.add(exchange[i % 3]);
  board->run({.master = true}, {}, [&](const jali_platform& platform) {
    const auto core = std::make_unique<jali_core>();
    REQUIRE(jali_init(core.get(), &platform, kPatience) == JALI_OK);
    const std::uint64_t began = platform.now(platform.context);
    batch.run(*core);
    const std::uint64_t cycles = platform.now(platform.context) - began;
    batch.expect_single_results();
    std::uint64_t running = 0;
    for (const jali_request& request : batch.requests) running += request.report.cycles;
    CHECK(100 * running / cycles >= 70);
  });
}

// The cycles beyond the core's own: when it holds another program, and then this one.
std::pair<std::uint64_t, std::uint64_t> call_costs(const Single& job, const BoardSettings& settings,
                                                   bool wipes) {
  const auto board = make_soc(make_model());
  (*board).reset();
  std::vector<std::uint64_t> costs;
  board->run(settings, {}, [&](const jali_platform& platform) {
    const auto core = std::make_unique<jali_core>();
    REQUIRE(jali_init(core.get(), &platform, kPatience) == JALI_OK);
    for (const Single& each : {probe(8, 0), job, job}) {
      Batch batch;
      batch.add(each, wipes || costs.empty() ? 0 : JALI_NO_SECRETS);
      const std::uint64_t began = platform.now(platform.context);
      batch.run(*core);
      costs.push_back(platform.now(platform.context) - began - batch.requests[0].report.cycles);
      batch.expect_single_results();
    }
  });
  return {costs[1], costs[2]};
}

TEST_CASE("a call costs little beyond the core's own cycles, also with a change of program") {
  for (const std::string set : {"ml-kem-768", "saber", "ml-dsa-65", "dilithium3"}) {
    const bool exchange = set == "ml-kem-768" || set == "saber";
    for (const Single& job : singles_of(set)) {
      CAPTURE(set, job.result.cycles);
      const bool wipes = !job.result.outputs.empty();
      const auto [by_dma, loaded] = call_costs(job, {}, wipes);
      CHECK(by_dma <= (exchange ? 3700 : 4300));
      if (set == "ml-kem-768") CHECK(loaded <= 2100);
      CHECK(call_costs(job, {.master = true}, wipes).first <= (exchange ? 2000 : 2800));
    }
  }
}

TEST_CASE("a run reports the cost of loading its program as a call would pay it") {
  BoardSettings settings;
  settings.use(GENERATE(Transport::Registers, Transport::Dma, Transport::Master));
  const Single job = singles_of("ml-kem-768").back();
  const auto [switched, loaded] = call_costs(job, settings, true);
  const RunResult result = Runner(Backend::Soc)
                               .run(builtin("ml-kem-768-decaps"),
                                    {job.inputs.begin(), job.inputs.end()}, {.board = settings});
  CHECK(result.end_to_end_cycles - result.cycles == loaded);
  // By DMA, a call that loads need not write the program's base and length again.
  const unsigned spared =
      settings.dma && !settings.master ? 2 * settings.timing.register_access : 0;
  CHECK(result.load_cycles == switched - loaded + spared);
}

}  // namespace
}  // namespace jali::test::ring
