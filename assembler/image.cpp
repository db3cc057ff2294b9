#include "assembler/image.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "assembler/ports.hpp"
#include "isa/isa.hpp"

namespace jali {
namespace {

using assembler::Direction;
using Bytes = std::span<const std::uint8_t>;

// With a byte above 127 and a zero, it is far from any text even when one byte is damaged.
constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'J', 'A', 'L', 'I', 0x00, '\r', '\n'};
constexpr unsigned kNewestFormat = 3;
constexpr std::size_t kEnvelopeBytes = kMagic.size() + 4;  // the magic and the size
constexpr std::size_t kChecksumBytes = 4;
constexpr unsigned kStreamFlag = 1;
constexpr unsigned kRejectLengthFlag = 2;
constexpr unsigned kOptionalFlag = 4;
constexpr unsigned kLengthFlag = 8;
constexpr unsigned kGivenFlag = 16;
constexpr unsigned kSecretFlag = 32;     // since format 2
constexpr unsigned kPiecewiseFlag = 64;  // since format 3
constexpr std::array<unsigned, kNewestFormat + 1> kFlagsOfFormat{0, 31, 63, 127};

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw ImageError(fmt::format(format, std::forward<Args>(args)...));
}

std::uint32_t checksum(Bytes bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

template <typename Integer>
void put(std::vector<std::uint8_t>& bytes, std::uint64_t value) {
  for (std::size_t i = 0; i < sizeof(Integer); ++i) {
    bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
  }
}

class Reader {
 public:
  explicit Reader(Bytes bytes) : rest_(bytes) {}

  Bytes take(std::size_t count) {
    if (count > rest_.size()) refuse("the image is malformed: its contents run past its end");
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <typename Integer>
  Integer get() {
    const Bytes bytes = take(sizeof(Integer));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return static_cast<Integer>(value);
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  Bytes rest_;
};

void check_length(std::size_t instructions, unsigned format) {
  const unsigned most = format < 3 ? isa::kProgramWords : isa::kLongProgramWords;
  if (instructions == 0) refuse("the image has no instructions");
  if (instructions > most) {
    refuse("the image is too long: it has {} instructions, and program memory holds {}",
           instructions, most);
  }
}

void check_features(std::uint32_t features) {
  if (const std::uint32_t unknown = features & ~isa::kAllFeatures; unknown != 0) {
    refuse("the image needs features that this program does not know: 0x{:X}", unknown);
  }
}

void add_or_refuse(Program& program, Direction direction, const Port& port) {
  if (const auto problem = assembler::add_port(program, direction, port)) {
    refuse("the image has a bad port: {}", *problem);
  }
}

void add_or_refuse(Program& program, const Combination& combination) {
  if (const auto problem = assembler::add_combination(program, combination)) {
    refuse("the image has a bad combination of inputs: {}", *problem);
  }
}

void check_streams(const Program& program) {
  if (const auto problem = assembler::streams_problem(program)) {
    refuse("the image has a bad port: {}", *problem);
  }
}

// Format 1 marks no secret, and so stands for a program whose outputs all are, and no input. Such
// a program is still written that way, so that an image keeps its bytes when read and written.
// Format 3 is only for what the first release's core cannot run.
unsigned format_for(const Program& program) {
  if (program.features != 0 || program.code.size() > isa::kProgramWords ||
      assembler::piecewise_of(program.inputs) != nullptr ||
      assembler::piecewise_of(program.outputs) != nullptr) {
    return 3;
  }
  const bool suits_first =
      !assembler::has_secret_input(program) && std::ranges::all_of(program.outputs, &Port::secret);
  return suits_first ? 1 : 2;
}

void write_port(std::vector<std::uint8_t>& bytes, const Port& port, unsigned format) {
  put<std::uint32_t>(bytes, port.address);
  put<std::uint32_t>(bytes, port.size);
  put<std::uint8_t>(
      bytes, (port.stream ? kStreamFlag : 0) | (port.reject_length ? kRejectLengthFlag : 0) |
                 (port.optional ? kOptionalFlag : 0) | (port.length_at ? kLengthFlag : 0) |
                 (port.given_at ? kGivenFlag : 0) | (port.secret && format > 1 ? kSecretFlag : 0) |
                 (port.piecewise ? kPiecewiseFlag : 0));
  put<std::uint8_t>(bytes, port.name.size());
  bytes.insert(bytes.end(), port.name.begin(), port.name.end());
  if (port.length_at) {
    put<std::uint32_t>(bytes, *port.length_at);
    put<std::uint32_t>(bytes, port.min_size);
  }
  if (port.given_at) put<std::uint32_t>(bytes, *port.given_at);
}

Port read_port(Reader& reader, Direction direction, unsigned format) {
  Port port;
  port.address = reader.get<std::uint32_t>();
  port.size = reader.get<std::uint32_t>();
  const unsigned flags = reader.get<std::uint8_t>();
  if (flags > kFlagsOfFormat[format]) {
    refuse("the image has a bad port: unknown flags 0x{:02X}", flags);
  }
  port.stream = (flags & kStreamFlag) != 0;
  port.reject_length = (flags & kRejectLengthFlag) != 0;
  port.optional = (flags & kOptionalFlag) != 0;
  port.piecewise = (flags & kPiecewiseFlag) != 0;
  port.secret = format > 1 ? (flags & kSecretFlag) != 0 : direction == Direction::Output;
  const Bytes name = reader.take(reader.get<std::uint8_t>());
  port.name.assign(name.begin(), name.end());
  if ((flags & kLengthFlag) != 0) {
    port.length_at = reader.get<std::uint32_t>();
    port.min_size = reader.get<std::uint32_t>();
  }
  if ((flags & kGivenFlag) != 0) port.given_at = reader.get<std::uint32_t>();
  return port;
}

void write_combinations(std::vector<std::uint8_t>& bytes, const Program& program) {
  put<std::uint8_t>(bytes, program.combinations.size());
  for (const Combination& combination : program.combinations) {
    put<std::uint8_t>(bytes, combination.size());
    for (const std::string& name : combination) {
      const auto input = std::ranges::find(program.inputs, name, &Port::name);
      put<std::uint8_t>(bytes, input - program.inputs.begin());
    }
  }
}

void read_combinations(Reader& reader, Program& program) {
  for (unsigned left = reader.get<std::uint8_t>(); left > 0; --left) {
    Combination combination;
    for (const unsigned index : reader.take(reader.get<std::uint8_t>())) {
      if (index >= program.inputs.size()) {
        refuse("the image has a bad combination of inputs: there is no input {}", index);
      }
      combination.push_back(program.inputs[index].name);
    }
    add_or_refuse(program, combination);
  }
}

// Checks the magic, the size and the checksum, which every format version has in the same places,
// and returns what lies between them.
Bytes open_envelope(Bytes bytes) {
  if (!looks_like_image(bytes)) refuse("not a Jali image");
  if (bytes.size() < kEnvelopeBytes + kChecksumBytes) {
    refuse("the image is truncated: it ends within its header");
  }
  Reader reader(bytes);
  if (!std::ranges::equal(reader.take(kMagic.size()), kMagic)) {
    refuse("the image is damaged: its magic number is wrong");
  }
  const auto size = reader.get<std::uint32_t>();
  if (bytes.size() != size) {
    refuse("the image is {} or damaged: it has {} bytes, and its header says {}",
           bytes.size() < size ? "truncated" : "padded", bytes.size(), size);
  }
  const Bytes covered = bytes.first(size - kChecksumBytes);
  if (Reader(bytes.last(kChecksumBytes)).get<std::uint32_t>() != checksum(covered)) {
    refuse("the image is damaged: its checksum does not match");
  }
  return covered.subspan(kEnvelopeBytes);
}

void check_version(std::string_view what, unsigned found, unsigned known) {
  if (found == known) return;
  refuse("the image has {} version {}, {} than this program's {}; assemble it again from source",
         what, found, found > known ? "newer" : "older", known);
}

}  // namespace

std::vector<std::uint8_t> write_image(const Program& program) {
  const unsigned format = format_for(program);
  check_length(program.code.size(), format);
  check_features(program.features);
  Program checked;
  for (const Port& port : program.inputs) add_or_refuse(checked, Direction::Input, port);
  for (const Port& port : program.outputs) add_or_refuse(checked, Direction::Output, port);
  for (const Combination& combination : program.combinations) add_or_refuse(checked, combination);
  check_streams(checked);

  std::vector<std::uint8_t> contents;
  put<std::uint16_t>(contents, format);
  put<std::uint16_t>(contents, isa::kVersion);
  put<std::uint16_t>(contents, program.code.size());
  put<std::uint8_t>(contents, program.inputs.size());
  put<std::uint8_t>(contents, program.outputs.size());
  if (format >= 3) put<std::uint32_t>(contents, program.features);
  for (const Port& port : program.inputs) write_port(contents, port, format);
  for (const Port& port : program.outputs) write_port(contents, port, format);
  write_combinations(contents, program);
  for (const isa::Word& word : program.code) {
    put<std::uint64_t>(contents, word.low);
    put<std::uint64_t>(contents, word.high);
  }

  std::vector<std::uint8_t> bytes(kMagic.begin(), kMagic.end());
  put<std::uint32_t>(bytes, kEnvelopeBytes + contents.size() + kChecksumBytes);
  bytes.insert(bytes.end(), contents.begin(), contents.end());
  put<std::uint32_t>(bytes, checksum(bytes));
  return bytes;
}

Program read_image(Bytes bytes) {
  Reader reader(open_envelope(bytes));
  const unsigned format = reader.get<std::uint16_t>();
  if (format == 0 || format > kNewestFormat) check_version("format", format, kNewestFormat);
  check_version("ISA", reader.get<std::uint16_t>(), isa::kVersion);
  const unsigned instructions = reader.get<std::uint16_t>();
  const unsigned inputs = reader.get<std::uint8_t>();
  const unsigned outputs = reader.get<std::uint8_t>();
  check_length(instructions, format);

  Program program;
  if (format >= 3) program.features = reader.get<std::uint32_t>();
  check_features(program.features);
  for (unsigned i = 0; i < inputs + outputs; ++i) {
    const Direction direction = i < inputs ? Direction::Input : Direction::Output;
    add_or_refuse(program, direction, read_port(reader, direction, format));
  }
  read_combinations(reader, program);
  check_streams(program);
  program.code.resize(instructions);
  for (isa::Word& word : program.code) {
    word.low = reader.get<std::uint64_t>();
    word.high = reader.get<std::uint64_t>();
  }
  if (!reader.at_end()) refuse("the image is malformed: it has bytes after its last instruction");
  return program;
}

bool looks_like_image(Bytes bytes) {
  const std::size_t compared = std::min(bytes.size(), kMagic.size());
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < compared; ++i) wrong += bytes[i] == kMagic[i] ? 0 : 1;
  return !bytes.empty() && wrong <= (compared == kMagic.size() ? 1U : 0U);
}

}  // namespace jali
