// No program in which the checker finds no leak may change its trace with the secret.
#include <fmt/format.h>

#include <thread>

#include "assembler/assembler.hpp"
#include "assembler/checker.hpp"
#include "assembler/checker/explorer.hpp"
#include "runtime/parallel.hpp"
#include "tb/catch.hpp"
#include "tb/checker/onlooker.hpp"
#include "tb/checker/random_source.hpp"

namespace jali::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t kQuickCount = 300;

// Tries two public inputs. Beside random secrets, one key equals the data and one is all zeros, so
// that comparisons and bounds go both ways.
bool trace_shows_secret(const RandomSource& source, const Program& program, Dice& dice) {
  for (const unsigned limit : {256, 4}) {
    Bytes data = dice.bytes(kDataBytes);
    for (std::uint8_t& byte : data) byte %= limit;
    Inputs inputs{{"data", data}, {"text", dice.bytes(dice.edgy(0, kTextBytes))}};
    std::optional<std::uint64_t> first;
    for (const Bytes& key : {dice.bytes(kKeyBytes), Bytes(data.begin(), data.begin() + kKeyBytes),
                             Bytes(kKeyBytes), dice.bytes(kKeyBytes)}) {
      inputs.insert_or_assign("key", key);
      if (source.has_stream) inputs.insert_or_assign("msg", source.stream_is_secret ? key : data);
      const std::uint64_t trace = trace_of(program, inputs);
      if (first.value_or(trace) != trace) return true;
      first = trace;
    }
  }
  return false;
}

// These programs are small, so most would never meet the later efforts unless made to.
bool any_effort_finds_no_leak(const Program& program) {
  return std::ranges::any_of(checker::kEfforts, [&](checker::Effort effort) {
    effort.budget = 100'000;  // or the few programs that an effort cannot finish take all the time
    const auto [finished, findings, handles_secret] = checker::explore(program, effort);
    return finished && std::ranges::none_of(findings, [](const checker::Finding& each) {
             return each.is_error && each.kind.starts_with("secret-");
           });
  });
}

// A fault may tamper with what the assembler tells the checker.
using Fault = void (*)(const RandomSource&, assembler::Notes&);

struct Trial {
  bool accepted = false;
  bool leaks = false;
  std::string missed{};  // the source, if it leaks though the checker finds no leak
};

Trial try_program(std::size_t seed, Fault fault = nullptr) {
  Dice dice(seed);
  const RandomSource source = random_source(dice);
  Program program = assemble(source.text, fmt::format("seed-{}.s", seed));
  Trial trial{.leaks = trace_shows_secret(source, program, dice)};
  const auto original = program.notes;  // which keeps the source's tokens alive
  if (fault != nullptr) {
    const auto notes = std::make_shared<assembler::Notes>(*original);
    fault(source, *notes);
    program.notes = notes;
  }
  trial.accepted = check_program(program).errors == 0;
  if (trial.leaks && (trial.accepted || any_effort_finds_no_leak(program))) {
    trial.missed = fmt::format("; seed {}\n{}", seed, source.text);
  }
  return trial;
}

void check_soundness(std::size_t count) {
  std::vector<Trial> trials(count);
  for_each_index(
      count, std::max(std::thread::hardware_concurrency(), 1U),
      [&](std::size_t seed, std::size_t /*thread*/) { trials[seed] = try_program(seed); });
  const std::size_t accepted = std::ranges::count(trials, true, &Trial::accepted);
  const std::size_t leaking = std::ranges::count(trials, true, &Trial::leaks);
  std::size_t missed = 0;
  for (const Trial& trial : trials) {
    if (!trial.missed.empty() && missed++ == 0) FAIL_CHECK(trial.missed);
  }
  fmt::print("{} accepted and {} refused; {} were seen to leak, and the checker missed {}\n",
             accepted, count - accepted, leaking, missed);
  CHECK(accepted > count / 4);
  CHECK(leaking > count / 5);
}

bool search_finds(Fault fault) {
  for (std::size_t seed = 0; seed < kQuickCount; ++seed) {
    if (!try_program(seed, fault).missed.empty()) return true;
  }
  return false;
}

TEST_CASE("no accepted program changes its trace with the secret") { check_soundness(kQuickCount); }

TEST_CASE("nor does any of 20,000", "[.soundness]") { check_soundness(20'000); }

TEST_CASE("the search finds a checker that loses a secret's mark through an alias") {
  const Fault forget_aliases = [](const RandomSource& source, assembler::Notes& notes) {
    if (source.key_is_alias) notes.secret_bytes.reset();
  };
  CHECK(search_finds(forget_aliases));
}

TEST_CASE("the search finds a checker that lets a secret steer a sampler or the hints") {
  const Fault ignore_traits = [](const RandomSource& /*source*/, assembler::Notes& notes) {
    for (std::size_t pc = 0; pc < notes.instructions.size(); ++pc) {
      notes.declassifications.push_back(
          {.what = assembler::Declassification::What::Timing, .pc = pc});
    }
  };
  CHECK(search_finds(ignore_traits));
}

}  // namespace
}  // namespace jali::test
