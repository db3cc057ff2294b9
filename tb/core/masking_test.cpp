// The masked instructions, and what they do without entropy.
#include <functional>

#include "model/meaning/trivium.hpp"
#include "reference/hash.hpp"
#include "tb/core/test_host.hpp"

namespace jali::test {
namespace {

// Runs `body` from the input `given` to the output `made`.
Bytes masked(Runner& runner, std::string_view body, const Bytes& given, std::size_t size) {
  const std::string source = fmt::format(
      ".input given, {}\n.output made, {}\nmasked_seed\n{}\nhalt ok", given.size(), size, body);
  const RunResult result = runner.run(assemble(source, "test.s"), {{"given", given}});
  INFO(result.message);
  REQUIRE(result.status == Status::Ok);
  return result.outputs.at("made");
}

Bytes unshared(const Bytes& pair) {
  Bytes bytes(pair.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = pair[i] ^ pair[bytes.size() + i];
  return bytes;
}

unsigned number_in(const Bytes& bytes, std::size_t index) {
  return bytes[2 * index] + (256 * bytes[(2 * index) + 1]);
}

unsigned bit_in(const Bytes& bytes, std::size_t index) {
  return (bytes[index / 8] >> (index % 8)) & 1U;
}

TEST_CASE("masking: the generator gives Trivium's published stream for a key and IV of zeros") {
  model::Trivium trivium;
  trivium.seed({});
  CHECK(trivium.next() == 0x1B05'5958'26BF'E0FB);
  CHECK(trivium.next() == 0x7FC9'9F23'4E2E'7A51);
}

TEST_CASE("masking: the sponge hashes shares and plain bytes, around the ends of its blocks") {
  Runner runner(secure_core());
  Dice dice(1);
  for (const unsigned size : {8, 120, 128, 136, 160, 264}) {
    CAPTURE(size);
    const Bytes pair = dice.bytes(2 * std::size_t{size});
    const Bytes message =
        reference::concat({unshared(pair), reference::ByteView(pair).first(8), Bytes{7}});
    const auto hash = [&](unsigned rate, unsigned suffix, unsigned length) {
      return unshared(
          masked(runner,
                 fmt::format("masked_sponge {}\nmasked_absorb given\nmasked_absorb_plain given, 8\n"
                             "masked_pad 7 + 256 * {}\nmasked_squeeze made",
                             rate, suffix),
                 pair, 2 * std::size_t{length}));
    };
    CHECK(hash(136, 0x1F, 280) == reference::shake256(message, 280));
    CHECK(hash(168, 0x1F, 8) == reference::shake128(message, 8));
    CHECK(hash(72, 0x06, 64) == reference::sha3_512(message));
  }
}

TEST_CASE("masking: bits become shares modulo q, which cover all of it") {
  Runner runner(secure_core());
  Dice dice(2);
  const int q = GENERATE(8, 3329, 8192, 65535);
  for (unsigned eta = 0; eta <= 5; ++eta) {
    CAPTURE(q, eta);
    const unsigned width = std::array{1, 2, 4, 8, 8, 1}[eta];
    const Bytes pair = dice.bytes(64 * std::size_t{width});
    const char* text = eta < 5 ? "masked_binomial made, given, {}, {}" : "masked_zeros made, {}";
    if (eta == 0) text = "masked_lift made, given, {}";
    const Bytes shares = masked(runner, fmt::format(fmt::runtime(text), q, eta), pair, 1024);
    const Bytes fields = unshared(pair);
    std::array<int, 4> quarters{};
    for (unsigned i = 0; i < 256; ++i) {
      int expected = eta == 0 ? static_cast<int>(bit_in(fields, i)) : 0;
      for (unsigned j = 0; j < eta && eta < 5; ++j) {
        expected += static_cast<int>(bit_in(fields, (i * width) + j) -
                                     bit_in(fields, (i * width) + eta + j));
      }
      REQUIRE(std::cmp_less(std::max(number_in(shares, i), number_in(shares, 256 + i)), q));
      REQUIRE((number_in(shares, i) + number_in(shares, 256 + i)) % q ==
              static_cast<unsigned>((expected + q) % q));
      ++quarters[4 * number_in(shares, i) / q];
    }
    CHECK(std::ranges::min(quarters) > 32);
  }
}

Bytes intervals(const std::function<std::array<unsigned, 3>(unsigned)>& low_high_and_x) {
  Bytes bytes(1536);
  for (unsigned i = 0; i < 256; ++i) {
    for (std::size_t at = 2 * std::size_t{i}; const unsigned number : low_high_and_x(i)) {
      bytes[at] = number;
      bytes[at + 1] = number >> 8;
      at += 512;
    }
  }
  return bytes;
}

TEST_CASE("masking: an interval holds its low end and not its high one, and may wrap around") {
  Runner runner(secure_core());
  Dice dice(3);
  for (int round = 0; round < 8; ++round) {
    const Bytes given = intervals([&](unsigned) {
      const unsigned low = dice.edgy(0, 65535);
      const unsigned high = dice.one_in(8) ? low : dice.edgy(0, 65535);
      return std::array{
          low, high,
          ((dice.one_in(2) ? low : high) ^ (dice.one_in(2) << dice.below(16))) - dice.below(2)};
    });
    const Bytes bits = unshared(masked(runner, "masked_within made, given", given, 64));
    for (unsigned i = 0; i < 256; ++i) {
      const auto above_low = [&](unsigned array) {
        return (number_in(given, (256 * array) + i) - number_in(given, i)) % 65536;
      };
      REQUIRE(bit_in(bits, i) == (above_low(2) < above_low(1) ? 1 : 0));
    }
  }
}

TEST_CASE("masking: any one number outside its interval sets the flag, until it is cleared") {
  Runner runner(secure_core());
  constexpr std::string_view kChoices = R"(.buffer pairs, 16, 3
    fill pairs, 0
    fill pairs[2], 0xAB, 8
    masked_check given
    fill given + 1024, 1, 512
    masked_check given
    masked_cmov pairs[0], pairs[2]
    masked_clear
    masked_cmov pairs[1], pairs[2]
    masked_reveal made, pairs[0], 8
    masked_reveal made + 8, pairs[1], 8)";
  for (const unsigned outside : {0, 1, 2, 3, 4, 63, 64, 129, 254, 255, 256}) {
    CAPTURE(outside);
    const Bytes given =
        intervals([&](unsigned i) { return std::array{5U, 300U, i == outside ? 300U : 5U}; });
    CHECK(masked(runner, kChoices, given, 16) ==
          reference::concat({Bytes(8, outside < 256 ? 0xAB : 0), Bytes(8)}));
  }
}

TEST_CASE("masking: a copy has a new mask in each run") {
  Runner runner(secure_core());
  const Bytes pair = Dice(4).bytes(80);
  const Bytes first = masked(runner, "masked_copy made, given", pair, 80);
  const Bytes second = masked(runner, "masked_copy made, given", pair, 80);
  CHECK((unshared(first) == unshared(pair) && unshared(second) == unshared(pair)));
  for (std::size_t at = 0; at < pair.size(); at += 4)
    CHECK(number_in(first, at / 2) != number_in(second, at / 2));
}

TEST_CASE("masking: with no entropy, stuck entropy or no seed, a run ends in an alert") {
  using Source = std::function<std::optional<std::uint64_t>(std::uint64_t)>;
  const auto run = [](std::string_view start, const Source& source) {
    Host host(secure_core());
    host.load(std::string(start) + "\nmasked_reveal 64, 0, 8\nhalt ok");
    host.command(Command::Run);
    bool wrote = false;
    CycleTrace trace;
    for (std::uint64_t cycle = 0; cycle < 4200; ++cycle) {
      const auto word = source(cycle);
      host.pins().tick({.entropy_tvalid = word.has_value(), .entropy_tdata = word.value_or(cycle)},
                       &trace);
      for (const Event& event : trace.events)
        wrote |= event.kind == Event::Kind::ByteWrite && event.unit == Unit::Codec;
    }
    CHECK(wrote == (host.state() == State::Ok));
    return host.state();
  };
  const Source slow = [](std::uint64_t cycle) {
    return cycle % 1300 == 1299 ? std::optional(cycle) : std::nullopt;
  };
  CHECK(run("masked_seed", slow) == State::Ok);
  CHECK(run("", slow) == State::Alert);
  CHECK(run("masked_seed", [](std::uint64_t) { return std::nullopt; }) == State::Alert);
  CHECK(run("masked_seed", [](std::uint64_t) { return 0; }) == State::Alert);
  CHECK(run("masked_seed", [](std::uint64_t) { return 0x1234; }) == State::Alert);
  CHECK(run("masked_seed", [](std::uint64_t cycle) { return 1 + (cycle % 2); }) == State::Alert);
}

TEST_CASE("masking: a core without it traps on its instructions") {
  for (const char* line : {"wait", "masked_seed", "masked_clear"}) {
    Host host(make_lockstep(make_model(), make_rtl()));
    host.load(line);
    host.command(Command::Run);
    CHECK(host.finish() == State::Fault);
    CHECK(host.read(reg::kFaultCause) == static_cast<unsigned>(isa::Fault::IllegalInstruction));
  }
}

}  // namespace
}  // namespace jali::test
