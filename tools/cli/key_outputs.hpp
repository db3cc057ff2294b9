// What `--out pk=` and `--out sk=` write, by `--key-format` and `--key-form`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/inputs.hpp"

namespace jali::cli {

class KeyOutputs {
 public:
  // Throws UsageError if the program's keys have no such format. It needs the seed, and so replaces
  // the inputs' files by their bytes.
  KeyOutputs(const RunArguments& arguments, const Assignments& paths, Inputs& inputs);

  // Of the file of any output.
  [[nodiscard]] std::vector<std::uint8_t> contents(const std::string& name,
                                                   const std::vector<std::uint8_t>& raw) const;

 private:
  StandardKey secret_;  // without its `sk`; the set is null for raw keys
  bool with_sk_;
  KeyFormat format_;
};

}  // namespace jali::cli
