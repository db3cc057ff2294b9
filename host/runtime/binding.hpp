// Matches the values that a user gave to the inputs that a program declares.
#pragma once

#include <jali/driver.h>

#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "assembler/program.hpp"
#include "runtime/file.hpp"
#include "runtime/input.hpp"

namespace jali {

// What a stream input was given.
class Message {
 public:
  // The bytes must outlive this object.
  Message(std::string name, std::span<const std::uint8_t> bytes)
      : name_(std::move(name)), bytes_(bytes), size_(bytes.size()) {}

  Message(std::string name, InputFile file, std::uint64_t size)
      : name_(std::move(name)), file_(std::move(file)), size_(size) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  jali_source source();

  // For jali_allow_rewind. It gets the source's context.
  static bool rewind(void* context);

  // Throws what made the source fail.
  [[noreturn]] void throw_failure() const { std::rethrow_exception(failure_); }

 private:
  std::string name_;
  std::span<const std::uint8_t> bytes_;
  std::optional<InputFile> file_;
  std::uint64_t size_;
  std::exception_ptr failure_;
};

struct Binding {
  std::map<std::string, std::vector<std::uint8_t>> buffers;  // those that were given
  std::optional<Message> message;                            // may point into the Inputs
  std::string rejection;  // if not empty, why the result is `invalid` without a run
  std::map<std::string, std::string> warnings;  // as in RunResult
};

// Throws UsageError for an input that is unknown, missing, unreadable or of the wrong size, and
// for inputs that do not go together.
Binding bind_inputs(const Program& program, const Inputs& inputs);

// Makes the same checks, and replaces each file by its bytes, but leaves the message unread.
// Returns why the result is `invalid` without a run, or nothing.
std::string read_buffers(const Program& program, Inputs& inputs);

// Throws UsageError, with the nearest name, if no port has this one. `kind` is "input" or "output".
void require_port(const std::vector<Port>& ports, const std::string& name, std::string_view kind);

}  // namespace jali
