#include "runtime/builtins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>

#include "runtime/firmware_files.hpp"
#include "runtime/host_share.hpp"
#include "runtime/manifest.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

enum class Form : std::uint8_t { Plain, Resident, Hardened };

std::vector<Port> visible_ports(std::span<const PortManifest> listed,
                                const std::vector<Port>& ports) {
  std::vector<Port> visible;
  for (const PortManifest& entry : listed) {
    const auto port = std::ranges::find(ports, entry.name, &Port::name);
    if (port != ports.end()) {
      visible.push_back(*port);
    } else if (entry.on_host) {
      visible.push_back({.name = std::string(entry.name),
                         .size = entry.size,
                         .min_size = entry.min_size,
                         .secret = entry.secret});
      if (entry.min_size != entry.size) visible.back().length_at = 0;
    } else {
      visible.push_back(*std::ranges::find(ports, "resident", &Port::name));
    }
  }
  return visible;
}

Program assemble_file(const Manifest& manifest, std::string_view file, Form form) {
  AssembleOptions options = firmware_options();
  options.from_library = true;  // so that no file on disk can stand in for the firmware
  if (form == Form::Resident) options.constants["RESIDENT"] = 1;
  if (form == Form::Hardened) options.constants["JALI_HARDENED"] = 1;
  Program program =
      assemble(fmt::format(".include \"{}\"\n.include \"{}\"\n", manifest.set_file, file),
               std::string(manifest.name), options);
  if (const auto found = port_differences(manifest, program); !found.empty()) {
    throw std::logic_error(fmt::format("{}: {}", manifest.name, fmt::join(found, "; ")));
  }
  return program;
}

Program assemble_builtin(const Manifest& manifest, Form form) {
  const bool has_whole = !manifest.whole_file.empty();
  Program program =
      assemble_file(manifest, has_whole ? manifest.whole_file : manifest.operation_file, form);
  const bool hardens = manifest.hardened && form == Form::Plain;
  if (manifest.wipe && !manifest.slow && !has_host_part(manifest.call) && !hardens) return program;

  HostShare share{.call = manifest.call, .wipe = manifest.wipe, .slow = manifest.slow};
  if (hardens) share.hardened = manifest.name;
  share.face.inputs = visible_ports(manifest.inputs, program.inputs);
  share.face.outputs = visible_ports(manifest.outputs, program.outputs);
  share.face.combinations = program.combinations;
  if (has_whole) {
    Program fallback = assemble_file(manifest, manifest.operation_file, form);
    fallback.host_share = std::make_shared<HostShare>(share);
    share.fallback = std::make_shared<Program>(std::move(fallback));
    share.call = CallKind::FalconVerifyWhole;
  }
  program.host_share = std::make_shared<HostShare>(std::move(share));
  return program;
}

const Program& assemble_once(std::string_view name, Form form) {
  static std::mutex mutex;
  static std::array<std::map<std::string, Program, std::less<>>, 3> forms;
  auto& assembled = forms[static_cast<std::size_t>(form)];
  const std::scoped_lock lock(mutex);
  if (const auto found = assembled.find(name); found != assembled.end()) return found->second;

  const Manifest* manifest = find_manifest(name);
  if (manifest == nullptr) {
    throw UsageError(fmt::format("unknown program '{}' (`jali list` shows them all){}", name,
                                 suggestion(name, builtin_names())));
  }
  return assembled.emplace(name, assemble_builtin(*manifest, form)).first->second;
}

}  // namespace

const std::vector<std::string>& builtin_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const Manifest& manifest : manifests()) all.emplace_back(manifest.name);
    return all;
  }();
  return names;
}

bool is_builtin(std::string_view name) { return find_manifest(name) != nullptr; }

const Program& builtin(std::string_view name) { return assemble_once(name, Form::Plain); }

bool has_resident_form(std::string_view name) {
  return is_builtin(name) && !find_manifest(name)->resident.empty();
}

const Program& resident_builtin(std::string_view name) {
  if (is_builtin(name) && !has_resident_form(name)) {
    std::vector<std::string> others = builtin_names();
    std::erase_if(others, std::not_fn(has_resident_form));
    throw UsageError(fmt::format("'{}' keeps no key; these do: {}", name, fmt::join(others, ", ")));
  }
  return assemble_once(name, Form::Resident);
}

const Program& hardened_builtin(std::string_view name) {
  if (is_builtin(name) && !find_manifest(name)->hardened) {
    throw UsageError(fmt::format("'{}' has no hardened form", name));
  }
  return assemble_once(name, Form::Hardened);
}

std::string_view set_of(std::string_view name) {
  const Manifest* manifest = find_manifest(name);
  return manifest != nullptr ? manifest->set : name.substr(0, name.rfind('-'));
}

AssembleOptions firmware_options() {
  AssembleOptions options;
  options.library = [](const std::string& path) -> std::optional<std::string_view> {
    const auto files = firmware_files();
    const auto found = std::ranges::find(files, path, &FirmwareFile::path);
    return found == files.end() ? std::nullopt : std::optional(found->text);
  };
  return options;
}

}  // namespace jali
