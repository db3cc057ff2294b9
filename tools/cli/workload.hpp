// Seeded inputs for the built-in programs, made by running the operations that come before them.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/runner.hpp"

namespace jali::cli {

// A built-in program did not end `ok` on inputs that are good.
class WorkloadFailure : public std::runtime_error {
 public:
  WorkloadFailure(const std::string& program, const RunResult& result)
      : std::runtime_error(program + ": " + result.message), status_(result.status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

RunResult run_builtin(Runner& runner, const std::string& name, const Inputs& inputs,
                      const RunOptions& options = {});

// The same program always gets the same series of inputs. Messages have 32 bytes.
class Workload {
 public:
  explicit Workload(std::string program);

  Inputs next();

  // For a signing program, a case that is accepted at the first attempt. For any other, next().
  Inputs next_best_case();

 private:
  std::vector<std::uint8_t> draw(std::size_t size);
  std::vector<std::int64_t> draw_numbers(std::size_t count, std::int64_t low, std::int64_t high);

  // No program makes these inputs.
  Inputs next_falcon_case();
  Inputs next_ntru_case();

  std::string program_;
  std::string set_;
  std::mt19937_64 random_;
  Runner model_{Backend::Model};
};

}  // namespace jali::cli
