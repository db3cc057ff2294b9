#include "runtime/builtins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <tuple>

#include "runtime/firmware_files.hpp"
#include "runtime/host_share.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

namespace fs = std::filesystem;

// Words that are not listed come after these, in alphabetical order; but numbers at the end of
// equal stems go by value, so that 512 precedes 1024.
constexpr std::array<std::string_view, 8> kNaturalOrder{
    "lightsaber", "saber", "firesaber", "keygen", "encaps", "decaps", "sign", "verify"};

auto rank(const std::string& word) {
  const std::string stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  return std::tuple(std::ranges::find(kNaturalOrder, word) - kNaturalOrder.begin(), stem,
                    word.size(), word);
}

// One for each pair of files SCHEME/sets/SET.inc and SCHEME/OPERATION.s.
struct Recipe {
  std::string scheme;
  std::string set;
  std::string operation;

  [[nodiscard]] std::string name() const { return set + "-" + operation; }
  [[nodiscard]] std::string source() const {
    return fmt::format(".include \"{0}/sets/{1}.inc\"\n.include \"{0}/{2}.s\"\n", scheme, set,
                       operation);
  }
};

std::vector<Recipe> find_recipes() {
  std::vector<Recipe> found;
  for (const FirmwareFile& first : firmware_files()) {
    const fs::path set = first.path;
    if (set.extension() != ".inc" || set.parent_path().filename() != "sets") continue;
    const fs::path scheme = set.parent_path().parent_path();
    for (const FirmwareFile& second : firmware_files()) {
      const fs::path operation = second.path;
      if (operation.extension() != ".s" || operation.parent_path() != scheme) continue;
      found.push_back({scheme, set.stem(), operation.stem()});
    }
  }
  std::ranges::sort(found, {}, [](const Recipe& recipe) {
    return std::tuple(rank(recipe.scheme), rank(recipe.set), rank(recipe.operation));
  });
  return found;
}

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all = find_recipes();
  return all;
}

Program ports_of(const Program& program) {
  Program face;
  face.inputs = program.inputs;
  face.outputs = program.outputs;
  face.combinations = program.combinations;
  return face;
}

// A signature is a header byte, a nonce, and from 9 to 24 bits for each coefficient.
Program falcon_face(const Program& program) {
  const std::uint32_t n = program.outputs.front().size / 2;
  const auto sig_bytes = [&](std::uint32_t bits) { return 1 + 40 + (n * bits / 8); };
  Program face;
  face.inputs = {program.inputs.front(),
                 {.name = "msg", .stream = true},
                 {.name = "sig",
                  .size = sig_bytes(24),
                  .reject_length = true,
                  .length_at = 0,
                  .min_size = sig_bytes(9)}};
  return face;
}

void share(Program& program, HostShare::Kind kind, Program face) {
  program.host_share = std::make_shared<HostShare>(HostShare{kind, std::move(face)});
}

const Program& assemble_once(std::string_view name, bool resident) {
  static std::mutex mutex;
  static std::array<std::map<std::string, Program, std::less<>>, 2> forms;
  auto& assembled = forms[resident];
  const std::scoped_lock lock(mutex);
  if (const auto found = assembled.find(name); found != assembled.end()) return found->second;

  const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
  if (recipe == recipes().end()) {
    throw UsageError(fmt::format("unknown program '{}' (`jali list` shows them all){}", name,
                                 suggestion(name, builtin_names())));
  }
  AssembleOptions options = firmware_options();
  options.from_library = true;  // so that no file on disk can stand in for the firmware
  if (resident) options.constants["RESIDENT"] = 1;
  Program program = assemble(recipe->source(), recipe->name(), options);
  if (recipe->scheme == "falcon") {
    share(program, HostShare::Kind::Falcon, falcon_face(program));
  } else if (recipe->scheme == "ntru") {
    share(program, HostShare::Kind::Ntru, ports_of(program));
  } else if (recipe->operation == "verify") {
    share(program, HostShare::Kind::Verification, ports_of(program));
  }
  return assembled.emplace(name, std::move(program)).first->second;
}

}  // namespace

const std::vector<std::string>& builtin_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(recipes().size());
    std::ranges::transform(recipes(), all.begin(), &Recipe::name);
    return all;
  }();
  return names;
}

bool is_builtin(std::string_view name) { return std::ranges::count(builtin_names(), name) != 0; }

const Program& builtin(std::string_view name) { return assemble_once(name, false); }

bool has_resident_form(std::string_view name) {
  const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
  return recipe != recipes().end() && recipe->scheme == "dilithium" &&
         recipe->operation != "keygen";
}

const Program& resident_builtin(std::string_view name) {
  if (is_builtin(name) && !has_resident_form(name)) {
    throw UsageError(
        fmt::format("'{}' keeps no key: only Dilithium and ML-DSA sign and verify do", name));
  }
  return assemble_once(name, true);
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
