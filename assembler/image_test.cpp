#include "assembler/image.hpp"

#include <zlib.h>

#include <algorithm>
#include <random>

#include "assembler/testing.hpp"
#include "isa/isa.hpp"
#include "tb/catch.hpp"

namespace jali::testing {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes sample_image() {
  return write_image(assemble(".input a, 3, reject_length\n.output b, 2\nhalt invalid", "t.s"));
}

std::string refusal_of(const Bytes& bytes) {
  try {
    read_image(bytes);
  } catch (const ImageError& error) {
    return error.what();
  }
  return "accepted";
}

// The sample with one byte changed, and a checksum to match.
Bytes resealed(std::size_t offset, std::uint8_t value, Bytes bytes = sample_image()) {
  bytes.resize(bytes.size() - 4);
  bytes.at(offset) = value;
  const auto sum = crc32_z(0, bytes.data(), bytes.size());
  for (unsigned i = 0; i < 4; ++i) bytes.push_back(static_cast<std::uint8_t>(sum >> (8 * i)));
  return bytes;
}

// Mostly legal, with operands at their edges and sometimes past them.
isa::Word random_word(std::mt19937_64& random) {
  if (random() % 10 == 0) return {random(), random()};
  const isa::InstructionSpec& spec = isa::instructions()[random() % isa::instructions().size()];
  isa::Word word{random() & spec.used_bits.low, random() & spec.used_bits.high};
  word.set(isa::field::kOpcode, static_cast<std::uint32_t>(spec.opcode));
  for (const isa::OperandSpec& operand : spec.operands) {
    if (operand.index.width != 0 && random() % 2 == 0) word.set(operand.index, 0);
    if (random() % 16 == 0) continue;
    const std::vector<std::uint64_t> values{
        operand.min, operand.max, operand.min + random() % (operand.max - operand.min + 1)};
    std::uint64_t value = values[random() % values.size()];
    if (!operand.choices.empty()) value = operand.choices[random() % operand.choices.size()].value;
    word.set(operand.field, static_cast<std::uint32_t>(value - (value % operand.multiple)));
  }
  return word;
}

Program random_program(std::mt19937_64& random) {
  Program program;
  program.code.resize(1 + random() % (random() % 8 == 0 ? isa::kProgramWords : 8));
  for (isa::Word& word : program.code) word = random_word(random);
  program.features = random() % 2 == 0 ? 0 : isa::kAllFeatures;
  const auto below = [&](unsigned bound) { return static_cast<std::uint32_t>(random() % bound); };
  std::uint32_t free_from = isa::kByteMemory;
  for (const char* name : {"L0", "L0_1", "ok", "kyber", "stream", "at", "halt", "sizeof", "r16"}) {
    const std::uint32_t size = 1 + below(1000);
    const std::uint32_t kind = below(4);
    if (kind == 0) {
      free_from = (free_from - size) / 8 * 8;
      Port port{name, free_from, size, false, below(2) == 0, below(2) == 0};
      if (below(2) == 0) port.length_at = free_from -= 8;
      if (port.length_at) port.min_size = below(2) * below(size + 1);
      if (below(2) == 0) port.given_at = free_from -= 8;
      program.inputs.push_back(port);
    } else if (kind == 1) {
      program.outputs.push_back({name, below(isa::kByteMemory - size + 1), size, false, false});
    }
  }
  if (below(2) == 0) program.inputs.push_back({"reject_length", 0, 0, true, false});
  for (auto* ports : {&program.inputs, &program.outputs}) {
    for (Port& port : *ports) port.secret = below(3) == 0;
  }
  for (std::uint32_t left = below(3); left > 0; --left) {
    Combination combination;
    for (const Port& port : program.inputs) {
      if (below(2) == 0) combination.push_back(port.name);
    }
    std::shuffle(combination.begin(), combination.end(), random);
    if (!combination.empty()) program.combinations.push_back(combination);
  }
  return program;
}

TEST_CASE("an image has the bytes of the manual") {
  const Bytes image = sample_image();
  CHECK(fmt::format("{:02x}", fmt::join(image.begin(), image.end() - 4, "")) ==
        "894a414c49000d0a"
        "3f000000"
        "0200"
        "0100"
        "0100"
        "0101"
        "00000000"
        "03000000"
        "020161"
        "20000000"
        "02000000"
        "000162"
        "00"
        "0100000000000001"
        "0000000000000000");
  CHECK(image == resealed(0, image[0]));
}

TEST_CASE("any image disassembles to source that assembles to the same image") {
  std::mt19937_64 random(2);
  std::size_t words = 0;
  std::size_t raw = 0;
  for (int round = 0; round < 400; ++round) {
    const Program original = random_program(random);
    const Bytes image = write_image(original);
    const Program read = read_image(image);
    REQUIRE(read.code == original.code);
    REQUIRE(read.inputs == original.inputs);
    REQUIRE(read.combinations == original.combinations);
    REQUIRE(read.outputs == original.outputs);
    const std::string source = disassemble(read);
    INFO(source);
    REQUIRE(write_image(assemble(source, "t.s")) == image);
    words += read.code.size();
    raw += occurrences(source, ".word");
  }
  CHECK(raw > words / 10);
  CHECK(raw < words / 2);
}

TEST_CASE("a disassembly names its ports and its branch targets") {
  const std::string text =
      disassemble(assemble(".input m, stream\n.output h, 4\nx: absorb_stream\nbfail x", "t.s"));
  CHECK(text == fmt::format(".input m, stream\n.output h, 4, at=0\n\nL0:\n{:<60}; 0\n{:<60}; 1\n",
                            "    absorb_stream", "    bfail L0"));
  CHECK(disassemble(isa::Word{0, 1}) == ".word 0x0000000000000000, 0x0000000000000001");
}

TEST_CASE("every damaged byte and every truncation is refused, as an image") {
  const Bytes image = sample_image();
  for (std::size_t at = 0; at < image.size(); ++at) {
    INFO(at);
    for (unsigned flips = 1; flips < 256; ++flips) {
      Bytes damaged = image;
      damaged[at] ^= flips;
      REQUIRE(looks_like_image(damaged));
      REQUIRE(contains(refusal_of(damaged), "damaged"));
    }
    Bytes cut = image;
    cut.resize(at + 1);
    if (cut == image) continue;
    CHECK(looks_like_image(cut));
    CHECK(contains(refusal_of(cut), "truncated"));
  }
  Bytes longer = image;
  longer.push_back(0);
  CHECK(contains(refusal_of(longer), "padded"));
}

TEST_CASE("text is not taken for an image") {
  for (const std::string text : {"", "h", ";JALI \r\n", "halt ok ; and some more text"}) {
    const Bytes bytes(text.begin(), text.end());
    CHECK_FALSE(looks_like_image(bytes));
    CHECK(refusal_of(bytes) == "not a Jali image");
  }
}

TEST_CASE("an image with a good checksum and bad contents names the cause") {
  struct Change {
    std::size_t offset;
    std::uint8_t value;
    std::string_view cause;
  };
  const std::vector<Change> changes{
      {12, 4, "format version 4, newer"},
      {12, 0, "format version 0, older"},
      {14, isa::kVersion + 1, "newer than this program's"},
      {14, 0, "ISA version 0, older"},
      {16, 0, "no instructions"},
      {17, 2, "too long"},
      {16, 2, "run past its end"},
      {19, 0, "a bad combination"},
      {20, 4, "a multiple of 8"},
      {21, 0x40, "out of range"},
      {27, 0xFF, "out of range"},
      {24, 0, "has no bytes"},
      {28, 64, "unknown flags"},
      {28, 1, "cannot have an address"},
      {30, '1', "badly named"},
      {30, '\n', "badly named"},
      {29, 0, "badly named"},
      {41, 'a', "two ports are named 'a'"},
      {39, 2, "only an input"},
      {39, 4, "only an input"},
  };
  for (const Change& change : changes) {
    const std::string refusal = refusal_of(resealed(change.offset, change.value));
    INFO(change.cause << ": " << refusal);
    CHECK(contains(refusal, change.cause));
  }
}

TEST_CASE("an image with bytes to spare is malformed") {
  const Bytes image = write_image(assemble("clear\nhalt ok", "t.s"));
  CHECK(contains(refusal_of(resealed(16, 1, image)), "bytes after its last instruction"));
}

TEST_CASE("an image holds the options and the combinations of its inputs") {
  const Bytes image = write_image(
      assemble(".input a, 9, at=0, optional, length=16, min=2, given=24\n.input b, stream\n"
               ".input c, stream\n.accept b, a\n.accept c\nabsorb_stream",
               "t.s"));
  CHECK(fmt::format("{:02x}", fmt::join(image.begin() + 20, image.end() - 20, "")) ==
        "00000000090000001c0161100000000200000018000000"
        "0000000000000000010162"
        "0000000000000000010163"
        "020201000102");
  CHECK(write_image(assemble(disassemble(read_image(image)), "t.s")) == image);
  CHECK(contains(refusal_of(resealed(32, 0x40, image)), "outside byte memory"));
  CHECK(contains(refusal_of(resealed(35, 10, image)), "'min=' cannot be 10"));
  CHECK(contains(refusal_of(resealed(66, 0, image)), "names no input"));
  CHECK(contains(refusal_of(resealed(68, 1, image)), "'b' is named twice"));
  CHECK(contains(refusal_of(resealed(68, 2, image)), "only one stream"));
  CHECK(contains(refusal_of(resealed(68, 3, image)), "there is no input 3"));
}

std::string secret_ports(const Program& program) {
  std::string names;
  for (const auto* ports : {&program.inputs, &program.outputs}) {
    for (const Port& port : *ports) names += port.secret ? port.name : "";
  }
  return names;
}

TEST_CASE("an image records which ports are secret") {
  const std::string layout = ".layout Key\nopen, 8, public\nhidden, 8, secret\n.endlayout\n";
  for (const auto& [ports, secrets] : std::vector<std::pair<std::string, std::string>>{
           {".input a, 8\n.output x, 8", ""},
           {".output x, 8\n.output y, 8, public\n.input a, 8, secret\n.input b, 8", "ax"},
           {".input a, Key\n.output x = a.open\n.output y = a.open, public", "ax"},
           {".input a, stream, secret\n.output x, 8\nabsorb_stream", "ax"},
           {".output x, 8, secret\n.output y, 8\n.output z, Key", "xz"},
           {".input a, 8\n.output x, 8, secret", "x"},
       }) {
    INFO(ports);
    const Program program = assemble(layout + ports + "\nhalt ok", "t.s");
    CHECK(secret_ports(program) == secrets);
    CHECK(secret_ports(read_image(write_image(program))) == secrets);
  }
}

TEST_CASE("format 1 has no flag for secrets, so its outputs all are") {
  const Bytes first = resealed(12, 1);
  CHECK(secret_ports(read_image(first)) == "b");
  CHECK(write_image(read_image(first)) == first);
  CHECK(contains(refusal_of(resealed(39, 32, first)), "unknown flags"));
}

TEST_CASE("an image that could not be read is not written") {
  Program program;
  CHECK_THROWS_AS(write_image(program), ImageError);
  program.code.resize(isa::kLongProgramWords + 1);
  CHECK_THROWS_AS(write_image(program), ImageError);
  program.code.resize(isa::kLongProgramWords);
  for (int i = 0; i < 64; ++i) program.outputs.push_back({fmt::format("p{}", i), 0, 1});
  CHECK(read_image(write_image(program)).outputs.size() == 64);
  program.inputs.push_back({"one_too_many", 0, 1});
  CHECK_THROWS_AS(write_image(program), ImageError);
}

}  // namespace
}  // namespace jali::testing
