#include "runtime/manifest.hpp"

#include <string>
#include <vector>

#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"
#include "runtime/runner.hpp"
#include "tb/catch.hpp"

namespace jali {
namespace {

using Texts = std::vector<std::string>;

TEST_CASE("every built-in program has its manifest's ports") {
  for (const Manifest& manifest : manifests()) {
    CAPTURE(manifest.name);
    CHECK(port_differences(manifest, builtin(manifest.name)).empty());
    if (has_resident_form(manifest.name)) {
      CHECK(port_differences(manifest, resident_builtin(manifest.name)).empty());
    }
  }
}

TEST_CASE("a port that differs from the manifest is named") {
  const Manifest& manifest = *find_manifest("ml-kem-512-decaps");
  Program program = builtin(manifest.name);
  Texts expected;
  SECTION("in size") {
    program.inputs[1].size = 769;
    expected = {"'ct' is 769 public bytes in the source, and 768 public bytes in the manifest"};
  }
  SECTION("in its least size") {
    program.inputs[1].length_at = 0;
    expected = {
        "'ct' is 0 to 768 public bytes in the source, and 768 public bytes in the manifest"};
  }
  SECTION("in secrecy") {
    program.outputs[0].secret = false;
    expected = {"'ss' is 32 public bytes in the source, and 32 secret bytes in the manifest"};
  }
  SECTION("in name") {
    program.inputs[1].name = "c";
    expected = {"the manifest lacks the input 'c'", "the source lacks the input 'ct'"};
  }
  CHECK(port_differences(manifest, program) == expected);
}

TEST_CASE("a port that the host's part hides cannot be secret, unless a wipe follows") {
  const Manifest& manifest = *find_manifest("falcon-512-verify");
  Program program = form_for(builtin(manifest.name), 0);
  program.outputs[0].secret = true;
  CHECK(port_differences(manifest, program) == Texts{"the manifest lacks the output 's1'"});
}

TEST_CASE("a wipe follows a run just where the manifest says so") {
  Runner runner(Backend::Model);
  for (const char* name : {"ml-dsa-44-keygen", "ml-dsa-44-verify", "ntru-443-mul"}) {
    CAPTURE(name);
    const Manifest& manifest = *find_manifest(name);
    Inputs zeros;
    for (const PortManifest& port : manifest.inputs) {
      if (port.sample.kind == Sample::Kind::LeftOut) continue;
      zeros[std::string(port.name)] = std::vector<std::uint8_t>(port.size);
    }
    const auto kept = runner.run(builtin(name), zeros, {.keep_secrets = true});
    const auto usual = runner.run(builtin(name), zeros);
    CHECK((usual.end_to_end_cycles > kept.end_to_end_cycles + 64) == manifest.wipe);
  }
}

}  // namespace
}  // namespace jali
