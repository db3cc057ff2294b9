#include <fmt/format.h>

#include <iostream>
#include <map>
#include <utility>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/json.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"
#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"
#include "runtime/hex.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

Json to_json(const RunResult& result, bool end_to_end) {
  Json json{
      {"status", name_of(result.status)}, {"cycles", result.cycles}, {"outputs", Json::object()}};
  if (end_to_end) json["end_to_end_cycles"] = result.end_to_end_cycles;
  for (const auto& [name, bytes] : result.outputs) json["outputs"][name] = to_hex(bytes);
  if (!result.message.empty()) json["message"] = result.message;
  if (result.fault != isa::Fault::None) {
    json["fault"] = {
        {"cause", isa::describe(result.fault)}, {"code", result.fault}, {"pc", result.fault_pc}};
  }
  return json;
}

void print_text(const RunResult& result, bool end_to_end, const Assignments& paths) {
  std::cout << fmt::format("status: {}\ncycles: {}\n", name_of(result.status), result.cycles);
  if (end_to_end) std::cout << fmt::format("end-to-end cycles: {}\n", result.end_to_end_cycles);
  for (const auto& [name, bytes] : result.outputs) {
    const auto path = paths.find(name);
    std::cout << name << ": "
              << (path == paths.end() ? to_hex(bytes)
                                      : fmt::format("{} bytes in {}", bytes.size(), path->second))
              << '\n';
  }
}

}  // namespace

Exit run(const RunArguments& arguments) {
  const Program program = load_program(arguments.program, arguments);
  const Inputs inputs = parse_inputs(arguments.inputs);
  const Assignments paths = split_assignments(arguments.outputs, "output", "--out NAME=FILE");

  OutputFiles files(is_builtin(arguments.program) ? "" : arguments.program);
  std::map<std::string, OutputFile*> outputs;
  for (const auto& [name, path] : paths) {
    require_port(face_of(program).outputs, name, "output");
    outputs[name] = &files.add(path);
  }
  RunOptions options = arguments.options;
  options.board = arguments.board;
  if (arguments.log) options.log = &files.add(*arguments.log).stream();
  const auto wave = arguments.wave ? files.add(*arguments.wave).temporary_path() : "";

  // The Runner ends with this statement, which completes the waveform.
  const RunResult result =
      Runner(arguments.backend, wave, arguments.core).run(program, inputs, options);

  for (const auto& [name, file] : outputs) {
    if (result.status == Status::Ok) {
      file->set_contents(result.outputs.at(name));
    } else {
      file->cancel();
    }
  }
  files.commit();

  const bool end_to_end = arguments.backend == Backend::Soc;
  if (arguments.json) {
    print_json(to_json(result, end_to_end));
  } else {
    print_text(result, end_to_end, paths);
  }
  return conclude(result);
}

}  // namespace jali::cli
