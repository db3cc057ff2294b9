#include "runtime/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace jali {
namespace {

std::string describe(std::uint32_t min_size, std::uint32_t size, bool secret) {
  const char* kind = secret ? "secret" : "public";
  if (size == 0) return fmt::format("a {} stream", kind);
  if (min_size == size) return fmt::format("{} {} bytes", size, kind);
  return fmt::format("{} to {} {} bytes", min_size, size, kind);
}

// In a resident form, the key has the name "resident".
std::string_view name_in(const Manifest& manifest, const Port& port) {
  return port.name == "resident" ? manifest.resident : port.name;
}

}  // namespace

const PortManifest* Manifest::port(std::string_view port_name) const {
  for (const auto& ports : {inputs, outputs}) {
    const auto found = std::ranges::find(ports, port_name, &PortManifest::name);
    if (found != ports.end()) return &*found;
  }
  return nullptr;
}

const Manifest* Manifest::sibling(std::string_view other_operation) const {
  return find_manifest(fmt::format("{}-{}", set, other_operation));
}

const Manifest* find_manifest(std::string_view name) {
  const auto all = manifests();
  const auto found = std::ranges::find(all, name, &Manifest::name);
  return found == all.end() ? nullptr : &*found;
}

std::vector<std::string> sets_of(std::string_view scheme) {
  std::vector<std::string> sets;
  for (const Manifest& manifest : manifests()) {
    if (manifest.scheme != scheme) continue;
    if (sets.empty() || sets.back() != manifest.set) sets.emplace_back(manifest.set);
  }
  return sets;
}

std::vector<std::string> port_differences(const Manifest& manifest, const Program& program) {
  std::vector<std::string> found;
  const bool has_hidden_ports = std::ranges::any_of(manifest.inputs, &PortManifest::on_host);
  const auto compare = [&](std::string_view kind, std::span<const PortManifest> listed,
                           const std::vector<Port>& ports) {
    std::vector<PortManifest> missing(listed.begin(), listed.end());
    for (const Port& port : ports) {
      const auto entry = std::ranges::find(missing, name_in(manifest, port), &PortManifest::name);
      if (entry == missing.end()) {
        if (has_hidden_ports && (manifest.wipe || !port.secret)) continue;
        found.push_back(fmt::format("the manifest lacks the {} '{}'", kind, port.name));
        continue;
      }
      const std::string is =
          describe(port.length_at ? port.min_size : port.size, port.size, port.secret);
      const std::string stated = describe(entry->min_size, entry->size, entry->secret);
      if (is != stated) {
        found.push_back(
            fmt::format("'{}' is {} in the source, and {} in the manifest", port.name, is, stated));
      }
      missing.erase(entry);
    }
    for (const PortManifest& entry : missing) {
      if (entry.on_host) continue;
      found.push_back(fmt::format("the source lacks the {} '{}'", kind, entry.name));
    }
  };
  compare("input", manifest.inputs, program.inputs);
  compare("output", manifest.outputs, program.outputs);
  return found;
}

}  // namespace jali
