#include "runtime/binding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "isa/isa.hpp"
#include "runtime/combinations.hpp"
#include "runtime/file.hpp"
#include "runtime/hex.hpp"
#include "runtime/lookalike.hpp"
#include "runtime/manifest.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

constexpr std::uint64_t kLongestMessage = std::numeric_limits<std::uint32_t>::max();

// Enough to recognise the largest input written out as spaced hex.
constexpr std::size_t kLongestFixedFile = 4 * isa::kByteMemory;

// Seeds and secrets are no longer than this, and so alike that their size tells nothing.
constexpr std::size_t kLongestSeed = 96;

// What the built-in programs have of this size, such as "saber's pk".
std::vector<std::string> values_of_size(std::size_t size) {
  std::vector<std::string> values;
  for (const Manifest& manifest : manifests()) {
    for (const auto& ports : {manifest.inputs, manifest.outputs}) {
      for (const PortManifest& port : ports) {
        if (port.size != size || port.min_size != size) continue;
        std::string value = fmt::format("{}'s {}", manifest.set, port.name);
        if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
      }
    }
  }
  return values;
}

std::string size_hint(std::size_t size) {
  if (size <= kLongestSeed) return "";
  const std::vector<std::string> values = values_of_size(size);
  if (values.empty()) return "";
  return fmt::format("; that is the size of {}", fmt::join(values, " and of "));
}

// `bytes` is empty for a file that was too long to read.
std::string describe_wrong_size(const Port& port, const Input& input,
                                const std::optional<std::vector<std::uint8_t>>& bytes) {
  const std::string least = port.length_at ? fmt::format("{} to ", port.min_size) : "";
  const std::string needs =
      fmt::format("input '{}' must have {}{} bytes", port.name, least, port.size);
  const std::string file = input.file() ? input.file()->string() : "";
  if (!bytes) return fmt::format("{}, but '{}' has more than {}", needs, file, kLongestFixedFile);
  const std::string cause = explain_wrong_size(port, *bytes, input.file() ? "the file" : "it");
  const std::string hint = cause.empty() ? size_hint(bytes->size()) : "; " + cause;
  if (!input.file()) return fmt::format("{}, not {}{}", needs, bytes->size(), hint);
  return fmt::format("{}, but '{}' has {}{}", needs, file, bytes->size(), hint);
}

Message open_message(const Port& port, const Input& input) {
  if (const auto* bytes = input.bytes()) {
    if (bytes->size() <= kLongestMessage) return {port.name, *bytes};
  } else {
    InputFile file(*input.file());
    if (const auto size = file.measure(kLongestMessage)) return {port.name, std::move(file), *size};
  }
  throw UsageError(fmt::format("input '{}' is too long: the core takes at most {} bytes", port.name,
                               kLongestMessage));
}

bool suits(const Port& port, std::size_t size) {
  return port.length_at ? port.min_size <= size && size <= port.size : size == port.size;
}

// The input's bytes. If their length makes the run invalid, none, and `rejection` says why.
std::vector<std::uint8_t> read_buffer(const Port& port, const Input& input,
                                      std::string& rejection) {
  auto bytes = input.file() ? read_file(*input.file(), kLongestFixedFile) : *input.bytes();
  if (bytes && suits(port, bytes->size())) return std::move(*bytes);
  if (!port.reject_length) throw UsageError(describe_wrong_size(port, input, bytes));
  rejection = describe_wrong_size(port, input, bytes);
  return {};
}

void check_names(const Program& program, const Inputs& inputs) {
  for (const auto& [name, input] : inputs) require_port(program.inputs, name, "input");
  require_complete(program, inputs);
  refuse_shared_pipe(files_of(inputs));
}

}  // namespace

void require_port(const std::vector<Port>& ports, const std::string& name, std::string_view kind) {
  if (std::ranges::count(ports, name, &Port::name) != 0) return;
  std::vector<std::string> names(ports.size());
  std::ranges::transform(ports, names.begin(), &Port::name);
  const std::string known = names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
  throw UsageError(fmt::format("unknown {} '{}' (the program has {}){}", kind, name, known,
                               suggestion(name, names)));
}

std::string read_buffers(const Program& program, Inputs& inputs) {
  check_names(program, inputs);
  std::string rejection;
  for (const Port& port : program.inputs) {
    const auto found = inputs.find(port.name);
    if (port.stream || found == inputs.end()) continue;
    found->second = read_buffer(port, found->second, rejection);
  }
  return rejection;
}

Binding bind_inputs(const Program& program, const Inputs& inputs) {
  check_names(program, inputs);
  Binding binding;
  for (const Port& port : program.inputs) {
    const auto found = inputs.find(port.name);
    if (port.stream || found == inputs.end()) continue;
    binding.buffers[port.name] = read_buffer(port, found->second, binding.rejection);
    const std::string doubt = doubt_about(port, binding.buffers[port.name]);
    if (!doubt.empty()) binding.warnings[port.name] = doubt;
  }
  // The message comes last: a pipe is not drained for a run that cannot start.
  for (const Port& port : program.inputs) {
    const auto found = inputs.find(port.name);
    if (port.stream && found != inputs.end()) binding.message = open_message(port, found->second);
  }
  return binding;
}

bool Message::rewind(void* context) {
  Message& self = *static_cast<Message*>(context);
  try {
    self.file_->rewind();
    return true;
  } catch (const UsageError&) {
    self.failure_ = std::current_exception();
    return false;
  }
}

jali_source Message::source() {
  if (!file_) return jali_bytes(bytes_.data(), bytes_.size());
  // The exception waits, so that the driver can still stop the core and wipe it.
  const auto read = [](void* context, std::uint8_t* buffer, std::size_t size) {
    Message& self = *static_cast<Message*>(context);
    try {
      if (self.file_->read({buffer, size}) == size) return true;
      throw UsageError(
          fmt::format("'{}' became shorter while it was read", self.file_->path().string()));
    } catch (const UsageError&) {
      self.failure_ = std::current_exception();
      return false;
    }
  };
  return {.data = nullptr, .size = size_, .read = read, .context = this};
}

}  // namespace jali
