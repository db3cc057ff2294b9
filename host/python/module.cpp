// jali._native: the libraries, as plainly as pybind11 can give them. The package checks arguments,
// and makes the public interface of this.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "assembler/checker.hpp"
#include "assembler/disassembler.hpp"
#include "assembler/image.hpp"
#include "assembler/notes.hpp"
#include "assembler/utf8.hpp"
#include "inspect/locations.hpp"
#include "python/bus.hpp"
#include "python/session.hpp"
#include "python/stepper.hpp"
#include "runtime/backend.hpp"
#include "runtime/builtins.hpp"
#include "runtime/file.hpp"
#include "runtime/host_share.hpp"
#include "runtime/key_file.hpp"
#include "runtime/resident_key.hpp"

namespace jali::python {
namespace {

namespace py = pybind11;
using py::literals::operator""_a;

constexpr std::size_t kLongestFile = std::size_t{16} << 20;

// Messages quote source lines and file names, which need not be UTF-8.
py::str to_text(std::string_view text) { return printable(text, "\t\n"); }

py::bytes to_bytes(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::span<const std::uint8_t> as_span(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::vector<std::uint8_t> to_vector(std::string_view bytes) {
  const auto span = as_span(bytes);
  return {span.begin(), span.end()};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature
void translate(std::exception_ptr thrown) {
  const auto raise = [](const char* name, const std::exception& error) {
    const py::object type = py::module_::import("jali._errors").attr(name);
    PyErr_SetObject(type.ptr(), to_text(error.what()).ptr());
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const SourceError& error) {
    raise("SourceError", error);
  } catch (const NotResident& error) {
    raise("NotResidentError", error);
  } catch (const UsageError& error) {
    raise("UsageError", error);
  } catch (const BusError& error) {
    raise("FaultError", error);
  } catch (const ImageError& error) {
    raise("UsageError", error);
  } catch (const std::filesystem::filesystem_error& error) {
    raise("UsageError", error);
  }
}

// For code that runs without the GIL, so that Ctrl-C ends it.
void check_signals() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// ---- Programs

Program assemble_source(const std::string& text, const std::string& name,
                        const std::vector<std::string>& include,
                        const std::map<std::string, std::int64_t>& define) {
  AssembleOptions options = firmware_options();
  options.include_directories.assign(include.begin(), include.end());
  options.constants = define;
  return assemble(text, name, options);
}

py::list describe_ports(const std::vector<Port>& ports) {
  py::list all;
  for (const Port& port : ports) {
    const auto size = port.stream ? std::nullopt : std::optional(port.size);
    all.append(py::dict("name"_a = port.name, "size"_a = size,
                        "min_size"_a = port.length_at ? port.min_size : port.size,
                        "optional"_a = port.optional, "secret"_a = port.secret));
  }
  return all;
}

// Without the host's part, Falcon's `ok` would read as a verdict that it is not.
void require_whole_on_core(const Program& program) {
  const HostShare* share = share_of(program);
  if (!share || !has_host_part(share->call)) return;
  throw UsageError("the host does a part of this program, which no image or source can hold");
}

py::list included_files(const Program& program) {
  py::list all;
  if (!program.notes) return all;
  for (const auto& path : program.notes->included) all.append(py::bytes(path.native()));
  return all;
}

py::bytes to_image(const Program& program) {
  require_whole_on_core(program);
  return to_bytes(write_image(program));
}

std::string to_source(const Program& program) {
  require_whole_on_core(program);
  return disassemble(program);
}

py::list check(const Program& program) {
  if (!program.notes) throw UsageError("the checker needs source, and this program is an image");
  py::list all;
  for (const Diagnostic& each : check_program(program).diagnostics) {
    all.append(py::dict("severity"_a = each.is_error ? "error" : "warning", "kind"_a = each.kind,
                        "file"_a = to_text(each.file), "line"_a = each.line,
                        "column"_a = each.column, "message"_a = to_text(each.message),
                        "text"_a = to_text(each.text)));
  }
  return all;
}

void bind_programs(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> unlocked;
  py::class_<Program>(module, "Program")
      .def("inputs", [](const Program& self) { return describe_ports(face_of(self).inputs); })
      .def("outputs", [](const Program& self) { return describe_ports(face_of(self).outputs); })
      .def("included", included_files)
      .def("image", to_image)
      .def("disassemble", to_source)
      .def("check", check);
  module.def("builtin_names", builtin_names);
  module.def("sets_of", sets_of);
  module.def("builtin", builtin, py::return_value_policy::reference, unlocked);
  module.def("assemble", assemble_source, unlocked);
  module.def("read_image", [](std::string_view bytes) { return read_image(as_span(bytes)); });
  module.def("looks_like_image",
             [](std::string_view bytes) { return looks_like_image(as_span(bytes)); });
  module.def("printable", [](std::string_view bytes) { return printable(bytes); });
  module.def("read_file", [](const std::string& path) {
    std::string contents;
    {
      const py::gil_scoped_release released;  // it may be a pipe
      contents = read_text(path, kLongestFile);
    }
    return py::bytes(contents);
  });
}

// ---- Runs

// All that a run needs, out of Python's reach, so that the run can do without the GIL.
struct Request {
  Inputs inputs;
  RunOptions options;
};

Request make_request(const std::map<std::string, py::bytes>& values,
                     const std::map<std::string, std::string>& files, bool serial,
                     std::optional<std::uint32_t> max_cycles,
                     std::optional<std::uint64_t> stall_seed) {
  Request request{{}, {.serial = serial, .max_cycles = max_cycles, .stall_seed = stall_seed}};
  for (const auto& [name, value] : values) {
    request.inputs[name] = to_vector(std::string_view(value));
  }
  for (const auto& [name, path] : files) request.inputs[name] = Input::from_file(path);
  return request;
}

void decode_keys(Request& request, const Program& program, const std::string& name) {
  request.inputs = with_raw_keys(program, name, std::move(request.inputs));
}

std::unique_ptr<ResidentKey> make_resident_key(const std::string& name, const std::string& port,
                                               std::string_view key) {
  const py::gil_scoped_release released;
  resident_builtin(name);
  if (find_manifest(name)->resident != port) {
    throw UsageError("input '" + port + "' of " + name + " cannot be resident");
  }
  const Inputs raw = with_raw_keys(builtin(name), name, {{port, to_vector(key)}});
  return std::make_unique<ResidentKey>(name, *raw.at(port).bytes());
}

py::dict describe_result(const RunResult& result) {
  for (const auto& [name, warning] : result.warnings) {
    if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2) != 0) throw py::error_already_set();
  }
  py::dict outputs;
  for (const auto& [name, bytes] : result.outputs) outputs[name.c_str()] = to_bytes(bytes);
  return py::dict("status"_a = name_of(result.status), "cycles"_a = result.cycles,
                  "outputs"_a = outputs, "message"_a = to_text(result.message),
                  "end_to_end_cycles"_a = py::none());
}

CoreChoice make_choice(const std::string& backend, const std::string& device,
                       const std::optional<std::string>& build) {
  CoreChoice choice{.backend = backend_named(backend), .device = device};
  if (build) choice.build = &build_named(*build);
  choice.check();
  return choice;
}

std::unique_ptr<Session> open_session(const CoreChoice& choice) {
  const py::gil_scoped_release released;  // it may wait for a device
  return std::make_unique<Session>(make_board(choice, {}, check_signals),
                                   choice.backend == Backend::Soc);
}

std::unique_ptr<Session> open_session_on_bus(const py::object& core, const py::object& engine,
                                             const py::object& buffer) {
  return std::make_unique<Session>(make_bus_board(core, engine, buffer, check_signals));
}

template <typename What>
py::dict run(Session& session, What& what, const Request& request) {
  RunResult result;
  {
    const py::gil_scoped_release released;
    result = session.run(what, request.inputs, request.options);
  }
  py::dict fields = describe_result(result);
  if (session.timed()) fields["end_to_end_cycles"] = result.end_to_end_cycles;
  return fields;
}

void bind_runs(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> unlocked;
  py::class_<Request>(module, "Request")
      .def(py::init(&make_request))
      .def("decode_keys", decode_keys, unlocked);
  py::class_<ResidentKey>(module, "ResidentKey").def(py::init(&make_resident_key));
  py::class_<CoreChoice>(module, "CoreChoice").def(py::init(&make_choice));
  py::class_<Session>(module, "Session")
      .def(py::init(&open_session))
      .def_static("on_bus", open_session_on_bus)
      .def("run", run<const Program>)
      .def("run_resident", run<ResidentKey>)
      .def("wipe", &Session::wipe, unlocked)
      .def("close", &Session::close, unlocked);
}

// ---- Keys

py::tuple read_key_parts(std::string_view file, const std::string& holder) {
  const StandardKey key = read_key(as_span(file), holder);
  return py::make_tuple(key.set->name, to_bytes(key.pk), to_bytes(key.sk), to_bytes(key.seed));
}

py::bytes write_key_parts(const std::string& set, std::string_view pk, std::string_view sk,
                          std::string_view seed, bool pem) {
  const StandardKey key{&standard_set_named(set), to_vector(pk), to_vector(seed), to_vector(sk)};
  return to_bytes(write_key(key, pem ? KeyFormat::Pem : KeyFormat::Der));
}

void bind_keys(py::module_& module) {
  module.def("read_key", read_key_parts);
  module.def("write_key", write_key_parts);
}

// ---- Stepping

using Order = Stepper::Order;

bool step(Stepper& self, std::uint64_t count) {
  const auto goal = [count](const auto& now) mutable { return now.arrived && --count == 0; };
  return self.advance(goal, Order::Program, check_signals);
}

bool tick(Stepper& self, std::uint64_t count) {
  const auto goal = [count](const auto& /*now*/) mutable { return --count == 0; };
  return self.advance(goal, Order::Hardware, check_signals);
}

bool run_to(Stepper& self, const std::string& place) {
  const auto goal = [pcs = tools::find_location(self.names(), place)](const auto& now) {
    return now.arrived && std::ranges::count(pcs, now.pc) != 0;
  };
  return self.advance(goal, Order::Program, check_signals);
}

void finish(Stepper& self) {
  self.advance([](const auto& /*now*/) { return false; }, Order::Program, check_signals);
}

py::tuple evaluate(const Stepper& self, const std::string& text) {
  using Kind = tools::Expression::Kind;
  const tools::Expression expression = tools::parse_expression(self.names(), text);
  const char* kind = expression.kind == Kind::Coefficients ? "slot" : "register";
  if (expression.kind == Kind::Bytes) kind = "buffer";
  return py::make_tuple(kind, tools::evaluate(expression, self.view()), expression.centred);
}

py::dict describe_units(const Stepper& self) {
  using State = model::Activity::State;
  py::dict units;
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
    const model::Activity& activity = self.snapshot().units[unit];
    if (activity.state == State::Idle || self.result()) continue;
    py::object waits = py::none();
    if (activity.state == State::Stalled) waits = to_text(self.names().describe(activity.stall));
    units[to_text(tools::kUnitNames[unit])] =
        py::dict("pc"_a = activity.pc, "instruction"_a = to_text(self.names().text(activity.pc)),
                 "stall"_a = waits);
  }
  return units;
}

void bind_stepper(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> unlocked;
  py::class_<Stepper>(module, "Stepper")
      .def(py::init([](const Program& program, const Request& request, const CoreChoice& choice) {
        const py::gil_scoped_release released;
        return std::make_unique<Stepper>(program, request.inputs, request.options,
                                         choice.simulated_build());
      }))
      .def("step", step, unlocked)
      .def("tick", tick, unlocked)
      .def("run_to", run_to, unlocked)
      .def("finish", finish, unlocked)
      .def("evaluate", evaluate)
      .def("units", describe_units)
      .def("cycle", [](const Stepper& self) { return self.snapshot().cycle; })
      .def("modulus", [](const Stepper& self) { return self.snapshot().machine->q(); })
      .def("instruction",
           [](const Stepper& self) { return to_text(self.names().text(self.snapshot().pc)); })
      .def("result", [](const Stepper& self) -> py::object {
        if (!self.result()) return py::none();
        return describe_result(*self.result());
      });
}

}  // namespace
}  // namespace jali::python

PYBIND11_MODULE(_native, module) {
  pybind11::register_local_exception_translator(jali::python::translate);
  module.attr("VERSION") = JALI_VERSION;
  jali::python::bind_programs(module);
  jali::python::bind_runs(module);
  jali::python::bind_keys(module);
  jali::python::bind_stepper(module);
}
