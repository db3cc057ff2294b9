// Jobs for the driver's queue, each with the result that it must give.
#pragma once

#include <jali/ring.h>

#include <deque>

#include "assembler/image.hpp"
#include "tb/programs/support.hpp"

namespace jali::test::ring {

inline constexpr std::uint64_t kPatience = 400'000;

// A job, and the result of running it by itself on a plain core.
struct Single {
  Bytes image;
  Outputs inputs;
  RunResult result;
};

inline Single single(const Program& program, const Outputs& inputs = {}) {
  static Runner runner(Backend::Model);
  runner.wipe();
  return {write_image(program), inputs, runner.run(program, {inputs.begin(), inputs.end()})};
}

inline bool suits_standard(const std::string& name) {
  return (builtin(name).features & ~isa::standard_build().features) == 0;
}

// The operations of a set, each on the outputs of those before it.
inline std::vector<Single> singles_of(const std::string& set) {
  std::vector<Single> singles;
  Outputs known{{"msg", noise(1, 32)}};
  for (const std::string& name : builtin_names()) {
    if (set_of(name) != set || !suits_standard(name)) continue;
    Outputs inputs;
    for (const Port& port : builtin(name).inputs) {
      if (known.contains(port.name)) inputs[port.name] = known[port.name];
      if (port.name == "coins" || port.name == "seed") inputs[port.name] = noise(2, port.size);
    }
    singles.push_back(single(builtin(name), inputs));
    REQUIRE(singles.back().result.status == Status::Ok);
    known.merge(Outputs(singles.back().result.outputs));
  }
  return singles;
}

// Shows the first bytes of byte memory, and the sum of the first slots.
inline Single probe(unsigned bytes, unsigned slots) {
  const std::string source =
      ".const BYTES = " + std::to_string(bytes) + "\n.const SLOTS = " + std::to_string(slots) + R"(
.output all, BYTES, at=0
.for I, SLOTS
    check I, 1
.endfor
    bfail found
    halt ok
found:
    halt invalid)";
  Single job = single(assemble(source, "probe.s"));
  expect_ok(job.result, {{"all", Bytes(bytes)}});
  return job;
}

class Batch {
 public:
  void add(const Single& job, unsigned flags = 0) {
    Entry& entry = entries_.emplace_back(Entry{.job = job});
    entry.image = {entry.job.image.data(), entry.job.image.size()};
    for (const auto& [name, bytes] : entry.job.inputs) {
      entry.inputs.push_back({name.c_str(), jali_bytes(bytes.data(), bytes.size())});
    }
    for (const Port& port : read_image(job.image).outputs) entry.got[port.name].resize(port.size);
    for (auto& [name, bytes] : entry.got) {
      entry.outputs.push_back({name.c_str(), bytes.data(), bytes.size()});
    }
    const jali_job wanted{entry.inputs.data(), entry.inputs.size(), entry.outputs.data(),
                          entry.outputs.size(), flags};
    requests.push_back({&entry.image, wanted, JALI_PENDING, {}});
  }

  jali_status run(jali_core& core) {
    return jali_run_many(&core, requests.data(), requests.size());
  }

  void expect_no_output(std::size_t index) const {
    for (const auto& [name, bytes] : entries_[index].got) REQUIRE((bytes == Bytes(bytes.size())));
  }

  void expect_single_result(std::size_t index) const {
    const RunResult& expected = entries_[index].job.result;
    const jali_request& request = requests[index];
    CAPTURE(index, request.report.detail);
    constexpr std::array kStatuses{JALI_OK, JALI_INVALID, JALI_ERROR_FAULT};
    REQUIRE(request.status == kStatuses.at(static_cast<std::size_t>(expected.status)));
    REQUIRE(request.report.fault_cause == static_cast<unsigned>(expected.fault));
    REQUIRE(request.report.fault_pc == expected.fault_pc);
    if (request.status == JALI_OK) {
      REQUIRE((entries_[index].got == expected.outputs));
    } else {
      expect_no_output(index);
    }
  }

  void expect_single_results() const {
    for (std::size_t i = 0; i < requests.size(); ++i) expect_single_result(i);
  }

  std::vector<jali_request> requests;

 private:
  struct Entry {
    Single job;
    jali_image image{};
    Outputs got{};
    std::vector<jali_input> inputs{};
    std::vector<jali_output> outputs{};
  };
  std::deque<Entry> entries_;
};

}  // namespace jali::test::ring
