#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "assembler/ports.hpp"
#include "assembler/utf8.hpp"
#include "cli/programs.hpp"
#include "cli/workload.hpp"
#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"
#include "runtime/entropy.hpp"
#include "runtime/hex.hpp"
#include "runtime/host_share.hpp"
#include "runtime/lookalike.hpp"

namespace jali::cli {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

void warn(std::string_view message) {
  std::cerr << "jali: warning: " << printable(message) << '\n';
}

// A line may break anywhere, but a space within a byte suggests a list of numbers.
bool splits_a_byte(std::string_view hex) {
  bool odd = false;
  for (std::size_t at = 0; at < hex.size();) {
    const std::size_t end = std::min(hex.find_first_of(kSpace, at), hex.size());
    odd ^= (end - at) % 2 != 0;
    at = std::min(hex.find_first_not_of(kSpace, end), hex.size());
    if (odd && hex.substr(end, at - end).find_first_of("\r\n") == std::string_view::npos)
      return true;
  }
  return false;
}

std::string hint_for_bad_hex(const std::string& name, const std::string& value) {
  if (std::error_code ignored; std::filesystem::exists(value, ignored)) {
    return fmt::format("; to read that file, write {}=@{}", name, value);
  }
  const std::string_view form = encoding_of(std::vector<std::uint8_t>(value.begin(), value.end()));
  if (!form.empty() && form != "hex text") return fmt::format("; it looks like {}", form);
  return fmt::format("; give two hex digits for each byte, or {}=@FILE for a file's bytes", name);
}

// Each byte is 0, 1 or 2.
std::vector<std::uint8_t> random_trits(std::size_t size) {
  std::vector<std::uint8_t> trits;
  while (trits.size() < size) {
    for (const std::uint8_t byte : random_bytes(size - trits.size())) {
      if (byte < 255) trits.push_back(byte % 3);
    }
  }
  return trits;
}

Input draw_input(const Program& program, const std::string& name) {
  const std::vector<Port>& ports = face_of(program).inputs;
  require_port(ports, name, "input");
  const Port& port = *std::ranges::find(ports, name, &Port::name);
  if (port.stream || (port.length_at && port.min_size != port.size)) {
    throw UsageError(fmt::format("input '{}' has no fixed size, so it cannot be random", name));
  }
  const HostShare* share = share_of(program);
  const bool is_salt = share != nullptr && share->call == CallKind::NtruEncrypt && name == "salt";
  return is_salt ? random_trits(port.size) : random_bytes(port.size);
}

Input parse_input(const std::string& name, const std::string& value) {
  if (value.starts_with('@')) return Input::from_file(value.substr(1));
  try {
    const std::string_view hex = skip_invisible(value).value_or(value);
    std::vector<std::uint8_t> bytes = from_hex(hex);
    if (splits_a_byte(hex)) {
      warn(
          fmt::format("input '{}' looks like a list of numbers, but is read as hex, two digits to "
                      "a byte whatever the spaces: it has {} bytes",
                      name, bytes.size()));
    }
    return bytes;
  } catch (const UsageError& error) {
    throw UsageError(
        fmt::format("input '{}': {}{}", name, error.what(), hint_for_bad_hex(name, value)));
  }
}

}  // namespace

Assignments split_assignments(const std::vector<std::string>& arguments, std::string_view kind,
                              std::string_view usage) {
  constexpr std::size_t kLongestQuote = 40;
  Assignments assignments;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw UsageError(fmt::format("expected {}, not '{}{}'", usage,
                                   argument.substr(0, kLongestQuote),
                                   argument.size() > kLongestQuote ? "..." : ""));
    }
    const std::string name = argument.substr(0, equals);
    if (!assignments.emplace(name, argument.substr(equals + 1)).second) {
      throw UsageError(fmt::format("{} '{}' is given twice", kind, name));
    }
  }
  return assignments;
}

Inputs parse_inputs(const Program& program, const std::vector<std::string>& arguments) {
  Inputs inputs;
  for (const auto& [name, value] :
       split_assignments(arguments, "input", "--in NAME=HEX or --in NAME=@FILE")) {
    inputs[name] = value == "random" ? draw_input(program, name) : parse_input(name, value);
  }
  return inputs;
}

Inputs seeded_inputs(const Program& program, Dice& dice) {
  Inputs inputs;
  for (const Port& port : program.inputs) {
    const bool chosen = !assembler::is_alternative(program, port) ||
                        std::ranges::count(program.combinations.front(), port.name) != 0;
    if (chosen && !port.optional) {
      inputs[port.name] = dice.bytes(port.stream ? kMessageBytes : port.size);
    }
  }
  return inputs;
}

Inputs repeatable_inputs(const ProgramArguments& arguments, const Program& program, Inputs inputs) {
  constexpr std::size_t kLongestInput = 1 << 20;
  if (std::ranges::any_of(arguments.inputs,
                          [](const auto& in) { return in.ends_with("=random"); })) {
    throw UsageError("a run with a random input could not be repeated: --seed draws the inputs");
  }
  inputs = with_raw_keys(program, arguments.program, std::move(inputs));
  for (auto& [name, input] : inputs) {
    if (input.file() == nullptr) continue;
    auto bytes = read_file(*input.file(), kLongestInput);
    if (!bytes)
      throw UsageError(fmt::format("input '{}' has more than {} bytes", name, kLongestInput));
    input = std::move(*bytes);
  }
  return inputs;
}

Inputs given_or_seeded_inputs(const ProgramArguments& arguments, const Program& program) {
  return arguments.inputs.empty() && is_builtin(arguments.program)
             ? Workload(arguments.program).next_accepted_at(1)
             : parse_inputs(program, arguments.inputs);
}

std::vector<NamedFile> files_read(const ProgramArguments& arguments, const Program& program,
                                  const Inputs& inputs) {
  std::vector<NamedFile> files = files_of(inputs);
  if (is_builtin(arguments.program)) return files;
  std::ranges::move(source_files(arguments.program, program), std::back_inserter(files));
  refuse_shared_pipe(files);
  return files;
}

bool may_handle_secrets(const Program& program) {
  // An image of format 1 marks no input, and so tells nothing if it has no output.
  const bool unknown = program.origins.empty() && program.outputs.empty();
  return unknown || assembler::has_secret_input(program) ||
         std::ranges::any_of(program.outputs, &Port::secret);
}

Exit conclude(const RunResult& result, const Inputs& inputs) {
  // Hex on the command line says exactly which bytes are meant.
  for (const auto& [name, warning] : result.warnings) {
    if (inputs.at(name).file()) warn(warning);
  }
  if (!result.message.empty()) {
    std::cerr << fmt::format("jali: {}: {}\n", name_of(result.status), printable(result.message));
  }
  return exit_for(result.status);
}

}  // namespace jali::cli
