// The values given to a program's inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace jali {

// Bytes, or a file that holds them. A file given to a stream input is never held in memory whole.
class Input {
 public:
  Input() = default;
  Input(std::vector<std::uint8_t> bytes) : value_(std::move(bytes)) {}  // implicit on purpose

  // The file is opened by the run. It may be a pipe.
  static Input from_file(std::filesystem::path path) {
    Input input;
    input.value_ = std::move(path);
    return input;
  }

  // One of the two is null.
  [[nodiscard]] const std::vector<std::uint8_t>* bytes() const { return std::get_if<0>(&value_); }
  [[nodiscard]] const std::filesystem::path* file() const { return std::get_if<1>(&value_); }

 private:
  std::variant<std::vector<std::uint8_t>, std::filesystem::path> value_;
};

using Inputs = std::map<std::string, Input>;

}  // namespace jali
