#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <map>
#include <utility>

#include "assembler/utf8.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/key_outputs.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"
#include "runtime/binding.hpp"
#include "runtime/hex.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

Json to_json(const RunResult& result, bool end_to_end) {
  Json json{
      {"status", name_of(result.status)}, {"cycles", result.cycles}, {"outputs", Json::object()}};
  if (end_to_end) {
    json["end_to_end_cycles"] = result.end_to_end_cycles;
    json["switched_end_to_end_cycles"] = result.end_to_end_cycles + result.load_cycles;
  }
  for (const auto& [name, bytes] : result.outputs) json["outputs"][name] = to_hex(bytes);
  if (!result.message.empty()) json["message"] = result.message;
  if (result.fault != isa::Fault::None) {
    json["fault"] = {
        {"cause", isa::describe(result.fault)}, {"code", result.fault}, {"pc", result.fault_pc}};
  }
  return json;
}

void print_text(const RunResult& result, bool end_to_end, const Assignments& paths,
                const std::vector<Port>& ports) {
  std::cout << fmt::format("status: {}\ncycles: {}\n", name_of(result.status), result.cycles);
  if (end_to_end) std::cout << fmt::format("end-to-end cycles: {}\n", result.end_to_end_cycles);
  for (const auto& [name, bytes] : result.outputs) {
    std::cout << name << ": ";
    if (paths.contains(name)) {
      std::cout << fmt::format("{} bytes in {}\n", bytes.size(), printable(paths.at(name)));
    } else if (!paths.empty() && std::ranges::find(ports, name, &Port::name)->secret) {
      std::cout << fmt::format("{} bytes, secret; --out {}=FILE writes it\n", bytes.size(), name);
    } else {
      std::cout << to_hex(bytes) << '\n';
    }
  }
}

// Writes the log and the waveform, either of which may be null.
RunResult run_recording(const RunArguments& arguments, const Program& program, const Inputs& inputs,
                        OutputFile* log, OutputFile* wave) {
  RunOptions options = arguments.options;
  options.board = arguments.board;
  if (log != nullptr) options.log = &log->stream();
  if (log != nullptr || wave != nullptr) {
    options.each_cycle = [&] {
      for (const OutputFile* file : {log, wave}) {
        if (file != nullptr) require_within(*file, arguments.max_file_mb);
      }
    };
  }
  if (wave == nullptr) return Runner(make_board(arguments)).run(program, inputs, options);

  const std::filesystem::path path = wave->path_for_waveform();
  // The Runner's end completes the waveform, or else removes it and sets errno.
  const auto require_complete = [&] {
    const int cause = errno;
    if (!exists(path)) wave->fail(cause);
  };
  try {
    RunResult result = Runner(make_board(arguments, path)).run(program, inputs, options);
    require_complete();
    return result;
  } catch (const std::filesystem::filesystem_error& error) {
    wave->fail(error.code().value());
  } catch (const FileTooLarge&) {
    require_complete();
    throw;
  }
}

}  // namespace

Exit run(const RunArguments& arguments) {
  using Kind = Purpose::Kind;
  const Program program = load_program(arguments.program, arguments);
  const std::vector<Port>& ports = face_of(program).outputs;
  const Inputs inputs = parse_inputs(program, arguments.inputs);
  const Assignments paths = split_assignments(arguments.outputs, "output", "--out NAME=FILE");

  OutputFiles files(files_read(arguments, program, inputs));
  std::map<std::string, OutputFile*> outputs;
  for (const auto& [name, path] : paths) {
    require_port(ports, name, "output");
    const bool secret = std::ranges::find(ports, name, &Port::name)->secret;
    outputs[name] = &files.add(path, {fmt::format("output '{}'", name), Kind::Bytes, secret});
  }
  // The log too: the branches of a program that has not been checked may show a secret.
  const bool secret = may_handle_secrets(program);
  OutputFile* log =
      arguments.log ? &files.add(*arguments.log, {"the log", Kind::Log, secret}) : nullptr;
  OutputFile* wave = arguments.wave
                         ? &files.add(*arguments.wave, {"the waveform", Kind::Document, secret})
                         : nullptr;
  Inputs raw = with_raw_keys(program, arguments.program, inputs);
  const KeyOutputs keys(arguments, paths, raw);
  const auto complete_files = [&](const RunResult& result) {
    for (const auto& [name, file] : outputs) {
      if (result.status == Status::Ok) {
        file->set_contents(keys.contents(name, result.outputs.at(name)));
      } else {
        files.cancel(*file);
      }
    }
    files.commit();
  };

  RunResult result;
  try {
    result = run_recording(arguments, program, raw, log, wave);
  } catch (const FileTooLarge&) {
    complete_files({.status = Status::Fault});
    throw;
  }
  complete_files(result);

  const bool end_to_end = arguments.backend == Backend::Soc;
  if (arguments.json) {
    print_json(to_json(result, end_to_end));
  } else {
    print_text(result, end_to_end, paths, ports);
  }
  return conclude(result, inputs);
}

}  // namespace jali::cli
