// Seeded inputs for the built-in programs, drawn as their manifests say.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/manifest.hpp"
#include "runtime/runner.hpp"
#include "stress/dice.hpp"

namespace jali::cli {

inline constexpr std::size_t kMessageBytes = 32;

// A program did not end `ok` on inputs that are good.
class WorkloadFailure : public std::runtime_error {
 public:
  WorkloadFailure(const std::string& program, const RunResult& result)
      : std::runtime_error(program + ": " + result.message), status_(result.status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

RunResult run_builtin(Runner& runner, std::string_view name, const Inputs& inputs,
                      const RunOptions& options = {});

// The same program and seed always get the same series of inputs.
class Workload {
 public:
  // `program` must be built in.
  explicit Workload(std::string_view program, std::uint64_t seed = std::mt19937_64::default_seed);

  Inputs next();

  // For a program that retries, a case that the reference accepts at this attempt. For any
  // other, and for a set that the reference lacks, next().
  Inputs next_accepted_at(std::size_t attempt);

 private:
  using Outputs = std::map<std::string, std::vector<std::uint8_t>>;

  // What the operations of one set share, on the way to one case.
  struct Case {
    std::vector<std::uint8_t> message;
    std::map<std::string_view, Outputs> outputs{};  // by program
  };

  Inputs inputs_of(const Manifest& program, Case& made);
  const Outputs& outputs_of(const Manifest& program, Case& made);

  const Manifest& manifest_;
  Dice dice_;
  Runner model_{Backend::Model};
};

}  // namespace jali::cli
