// libFuzzer's entry to each reader of users' files. JALI_FUZZ_TARGET chooses one. A reader may
// refuse its input with its own kind of error; any other exception, or a broken promise, is a
// finding.
#include <jali/driver.h>
#include <zlib.h>

#include <cstdlib>
#include <map>
#include <span>
#include <stdexcept>

#include "assembler/checker.hpp"
#include "assembler/disassembler.hpp"
#include "assembler/image.hpp"
#include "isa/build.hpp"
#include "isa/isa.hpp"
#include "kat/acvp_reader.hpp"
#include "kat/cases.hpp"
#include "runtime/builtins.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

using Bytes = std::vector<std::uint8_t>;

void promise(bool kept, const char* what) {
  if (!kept) throw std::logic_error(what);
}

// Includes come from the built-in library, and never from disk.
Program assemble_alone(std::string_view text) {
  AssembleOptions options = firmware_options();
  options.from_library = true;
  return assemble(text, "fuzz.s", options);
}

void check_round_trip(const Bytes& image, const Program& program) {
  promise(write_image(program) == image, "an image is written back as it was read");
  promise(write_image(assemble_alone(disassemble(program))) == image,
          "an image's source assembles to the same image");
}

void fuzz_assembler(std::string_view text) {
  Program program;
  try {
    program = assemble_alone(text);
  } catch (const SourceError&) {
    return;
  }
  check_program(program);
  const Bytes image = write_image(program);
  check_round_trip(image, read_image(image));
}

// Of a core that can hold any program, and does no more than say so.
std::uint32_t read_register(void* /*context*/, std::uint32_t offset) {
  static const std::map<std::uint32_t, std::uint32_t> kValues{
      {isa::reg::kIdentity, isa::reg::kIdentityValue},
      {isa::reg::kIsaVersion, isa::kVersion},
      {isa::reg::kIrqEnable, 2},  // it is not the first release's
      {isa::reg::kFeatures, isa::find_build("secure")->features},
      {isa::reg::kProgramWords, isa::kLongProgramWords}};
  return kValues.contains(offset) ? kValues.at(offset) : 0;
}

bool driver_loads(const jali_image& image) {
  jali_platform platform{};
  platform.read = read_register;
  platform.write = [](void*, std::uint32_t, std::uint32_t) {};
  platform.now = [](void*) -> std::uint64_t { return 0; };
  jali_core core;
  promise(jali_init(&core, &platform, 1) == JALI_OK, "the driver takes the core");
  return jali_load(&core, &image) == JALI_OK;
}

void read_both_ways(const Bytes& image) {
  const jali_image for_driver{image.data(), image.size()};
  jali_port_size(&for_driver, "pk");
  const bool loads = driver_loads(for_driver);
  Program program;
  try {
    program = read_image(image);
  } catch (const ImageError&) {
    return;
  }
  promise(loads, "the driver loads what the assembler reads");
  // A program that format 1 can hold is written in that, whichever it came in.
  constexpr std::size_t kFormatAt = 12;
  const Bytes written = write_image(program);
  check_round_trip(written[kFormatAt] == image[kFormatAt] ? image : written, program);
  for (const Port& port : program.inputs) {
    promise(jali_port_size(&for_driver, port.name.c_str()) == port.size,
            "the driver reads the same ports");
  }
}

void fuzz_image(std::string_view text) {
  constexpr std::size_t kSizeAt = 8;
  Bytes image(text.begin(), text.end());
  read_both_ways(image);
  if (image.size() < kSizeAt + 8) return;

  // No mutation would get past the size and the checksum by itself.
  const auto set_word = [&](std::size_t at, std::size_t value) {
    for (std::size_t i = 0; i < 4; ++i) image[at + i] = value >> (8 * i);
  };
  set_word(kSizeAt, image.size());
  set_word(image.size() - 4, crc32_z(0, image.data(), image.size() - 4));
  read_both_ways(image);
}

template <bool kJson>
void fuzz_known_answers(std::string_view text) {
  if (kat::looks_like_json(text) != kJson) return;
  try {
    promise(!kat::read_cases(text, "fuzz/input").empty(), "a file with no case is refused");
  } catch (const UsageError& error) {
    promise(std::string_view(error.what()).find("fuzz/") != std::string_view::npos,
            "an error names its file");
  }
}

auto chosen_target() {
  const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"assembler", fuzz_assembler},
      {"image", fuzz_image},
      {"rsp", fuzz_known_answers<false>},
      {"acvp", fuzz_known_answers<true>}};
  const char* name = std::getenv("JALI_FUZZ_TARGET");
  const auto target = targets.find(name != nullptr ? name : "");
  promise(target != targets.end(), "JALI_FUZZ_TARGET is assembler, image, rsp or acvp");
  return target->second;
}

}  // namespace
}  // namespace jali

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto kTarget = jali::chosen_target();
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
