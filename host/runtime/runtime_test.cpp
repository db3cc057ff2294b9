#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <numeric>
#include <utility>

#include "assembler/assembler.hpp"
#include "model/model.hpp"
#include "runtime/builtins.hpp"
#include "runtime/hex.hpp"
#include "runtime/resident_key.hpp"
#include "runtime/runner.hpp"
#include "tb/catch.hpp"

namespace jali {
namespace {

using Bytes = std::vector<std::uint8_t>;

// The model, with a tap on its ports that may also change what the host sees.
class Tapped final : public Device {
 public:
  using Tap = std::function<void(const PortInputs&, PortOutputs&)>;
  explicit Tapped(Tap tap) : tap_(std::move(tap)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    PortOutputs ports = model_->tick(inputs, trace);
    tap_(inputs, ports);
    return ports;
  }

 private:
  std::unique_ptr<Device> model_ = make_model();
  Tap tap_;
};

Runner tapped(Tapped::Tap tap) { return Runner(std::make_unique<Tapped>(std::move(tap))); }

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

// Copies `size` bytes to an output at `address`.
Program echo(unsigned size, unsigned address = 1024) {
  return assemble(
      fmt::format(".input from, {0}\n.output to, {0}, at={1}\ncopy to, from, {0}\nhalt ok\n", size,
                  address),
      "echo.s");
}

void check_echo(Runner& runner, unsigned size = 21, unsigned address = 1024,
                const RunOptions& options = {}) {
  const RunResult result = runner.run(echo(size, address), {{"from", counting(size)}}, options);
  CAPTURE(size, address, result.message);
  REQUIRE(result.status == Status::Ok);
  CHECK(result.outputs.at("to") == counting(size));
}

TEST_CASE("outputs of every size and alignment come back, with and without stalls") {
  Runner runner(Backend::Cosim);
  for (unsigned size = 1; size <= 17; ++size) {
    for (unsigned shift = 0; shift < 8; ++shift) {
      check_echo(runner, size, 1024 + shift);
      check_echo(runner, size, isa::kByteMemory - size - shift, {.stall_seed = size * 8 + shift});
    }
  }
}

TEST_CASE("a stalling master holds what it offers, and puts AW and W in both orders") {
  PortInputs held;
  unsigned withdrawn = 0;
  unsigned address_alone = 0;
  unsigned data_alone = 0;
  Runner runner = tapped([&](const PortInputs& now, const PortOutputs& ports) {
    withdrawn += held.awvalid && (!now.awvalid || now.awaddr != held.awaddr);
    withdrawn += held.wvalid && (!now.wvalid || now.wdata != held.wdata);
    withdrawn += held.arvalid && (!now.arvalid || now.araddr != held.araddr);
    withdrawn += held.in_tvalid && (!now.in_tvalid || now.in_tdata != held.in_tdata);
    address_alone += now.awvalid && !now.wvalid;
    data_alone += now.wvalid && !now.awvalid;
    held = now;
    held.awvalid &= !ports.awready;
    held.wvalid &= !ports.wready;
    held.arvalid &= !ports.arready;
    held.in_tvalid &= !ports.in_tready;
  });
  check_echo(runner, 1000, 1024, {.stall_seed = 7});
  CHECK(withdrawn == 0);
  CHECK(address_alone > 0);
  CHECK(data_alone > 0);
}

TEST_CASE("program memory is written only for a program that it does not hold") {
  unsigned loads = 0;
  Runner runner = tapped([&](const PortInputs& inputs, const PortOutputs& ports) {
    loads += inputs.awvalid && ports.awready && inputs.awaddr == isa::reg::kCommand &&
             inputs.wdata == static_cast<std::uint32_t>(isa::Command::LoadProgram);
  });
  for (const auto& [size, expected] : {std::pair{8, 1U}, {8, 1}, {9, 2}, {8, 2}}) {
    check_echo(runner, size);
    CHECK(loads == expected);
  }
}

TEST_CASE("running off the end traps, even where a longer program was") {
  Runner runner(Backend::Cosim);
  check_echo(runner);
  const RunResult brief = runner.run(assemble("clear\n", "brief.s"), {});
  CHECK(brief.fault == isa::Fault::IllegalInstruction);
  CHECK(brief.fault_pc == 1);

  Program full;
  full.code.assign(isa::kProgramWords, assemble("clear\n", "full.s").code[0]);
  CHECK(runner.run(full, {}).fault == isa::Fault::PcOutOfRange);
  const RunResult leap = runner.run(assemble("set r1, 300\nret r1\n", "leap.s"), {});
  CHECK(leap.fault == isa::Fault::IllegalInstruction);
  CHECK(leap.fault_pc == 300);
  full.code.resize(isa::standard_build().program_words + 1);
  CHECK_THROWS_AS(runner.run(full, {}), UsageError);
  check_echo(runner);
}

TEST_CASE("a runner stays usable after a time-out, an unread message and wrong usage") {
  Runner runner(Backend::Cosim);
  const Program hash = assemble(".input msg, stream\nshake128\nabsorb_stream\nhalt ok\n", "hash.s");
  const RunResult late = runner.run(hash, {{"msg", Bytes(10'000)}}, {.max_cycles = 100});
  CHECK(late.status == Status::Fault);
  CHECK(late.cycles == 100);
  check_echo(runner);

  const Program deaf = assemble(".input msg, stream\nhalt ok\nabsorb_stream\n", "deaf.s");
  CHECK(runner.run(deaf, {{"msg", Bytes(100, 0xee)}}).status == Status::Ok);
  check_echo(runner);

  CHECK_THROWS_AS(runner.run(echo(8), {{"from", Bytes(7)}}), UsageError);
  check_echo(runner);
}

TEST_CASE("a core that breaks the protocol gives a fault, never a hang") {
  using Break = std::function<void(PortOutputs&)>;
  const std::vector<std::pair<Break, std::string>> cases{
      {[](PortOutputs& p) { p.bvalid = false; }, "did not answer a write"},
      {[](PortOutputs& p) { p.rvalid = false; }, "did not answer a read"},
      {[](PortOutputs& p) { p.bresp = kRespSlaveError; }, "refused a write"},
      {[](PortOutputs& p) { p.rresp = kRespSlaveError; }, "refused a read"},
      {[](PortOutputs& p) { p.rdata = 1; }, "not a Jali core"},
      {[](PortOutputs& p) { p.in_tready = false; }, "transfer did not end"},
      {[](PortOutputs& p) { p.out_tvalid = false; }, "transfer did not end"},
      {[](PortOutputs& p) { p.out_tlast = false; }, "TLAST 0 with 5 bytes left"},
      {[](PortOutputs& p) { p.out_tkeep = 0xff; }, "TKEEP 0xff"},
  };
  for (const auto& each : cases) {
    bool broken = true;
    Runner runner = tapped([&](const PortInputs& /*inputs*/, PortOutputs& ports) {
      if (broken) each.first(ports);
    });
    const RunResult result = runner.run(echo(21), {{"from", counting(21)}});
    CAPTURE(each.second, result.message);
    CHECK(result.status == Status::Fault);
    CHECK(result.message.find(each.second) != std::string::npos);
    broken = false;
    check_echo(runner);
  }
}

TEST_CASE("a message file that shrinks during the run is an error") {
  const std::filesystem::path path = "shrinking-message";
  std::ofstream(path) << std::string(200'000, 'x');
  Runner runner = tapped([&](const PortInputs& inputs, const PortOutputs& /*ports*/) {
    if (inputs.reset) std::filesystem::resize_file(path, 100'000);
  });
  const Program hash = assemble(".input msg, stream\nshake128\nabsorb_stream\nhalt ok\n", "hash.s");
  CHECK_THROWS_WITH(runner.run(hash, {{"msg", Input::from_file(path)}}),
                    "'shrinking-message' became shorter while it was read");
  check_echo(runner);
  std::filesystem::remove(path);
}

TEST_CASE("an input that is short or left out keeps nothing from the run before") {
  const Program program = assemble(R"(
      .output length, 4
      .output given, 1
      .output stream_length, 4
      .input  data, 12, optional, length=length, given=given
      .input  text, stream, optional, length=stream_length
      .output seen = data
          shake128
          absorb_stream
          halt ok)",
                                   "t.s");
  using Outputs = decltype(RunResult::outputs);
  Runner runner(Backend::Cosim);
  const auto check = [&](const Inputs& inputs, std::uint8_t length, std::uint8_t given,
                         const Bytes& stream_length) {
    Bytes seen = counting(length);
    seen.resize(12);
    CHECK(runner.run(program, inputs).outputs == Outputs{{"length", {length, 0, 0, 0}},
                                                         {"given", {given}},
                                                         {"stream_length", stream_length},
                                                         {"seen", seen}});
  };
  check({{"data", counting(12)}, {"text", Bytes(0x10203)}}, 12, 1, {3, 2, 1, 0});
  check({{"data", counting(3)}}, 3, 1, Bytes(4));
  check({}, 0, 0, Bytes(4));
  check({{"data", Bytes{}}}, 0, 1, Bytes(4));
  CHECK_THROWS_WITH(runner.run(program, {{"data", counting(13)}}),
                    "input 'data' must have 0 to 12 bytes, not 13");
}

TEST_CASE("memory survives a run only if secrets are kept") {
  Runner runner(Backend::Cosim);
  const Program peek = assemble(".output to, 21, at=1024\nhalt ok\n", "peek.s");
  check_echo(runner, 21, 1024, {.keep_secrets = true});
  CHECK(runner.run(peek, {}).outputs.at("to") == counting(21));
  CHECK(runner.run(peek, {}).outputs.at("to") == Bytes(21));
}

TEST_CASE("a resident key signs as a cold run does, until it leaves the core") {
  Runner runner(Backend::Cosim);
  auto keys =
      Runner(Backend::Model).run(builtin("ml-dsa-44-keygen"), {{"seed", Bytes(32)}}).outputs;
  Inputs inputs{{"sk", keys["sk"]}, {"msg", counting(9)}, {"ctx", counting(3)}};
  const RunResult cold = Runner(Backend::Model).run(builtin("ml-dsa-44-sign"), inputs);
  ResidentKey key("ml-dsa-44-sign", keys["sk"]);
  CHECK_THROWS_AS(runner.run(key, inputs), UsageError);
  inputs.erase("sk");
  CHECK(runner.run(key, inputs).outputs == cold.outputs);
  const RunResult second = runner.run(key, inputs);
  CHECK(second.outputs == cold.outputs);
  CHECK(second.cycles < cold.cycles);

  ResidentKey verifier("ml-dsa-44-verify", keys["pk"]);
  Inputs claim = inputs;
  claim["sig"] = cold.outputs.at("sig");
  CHECK(runner.run(verifier, claim).status == Status::Ok);
  CHECK_THROWS_AS(runner.run(key, inputs), NotResident);
  CHECK(runner.run(verifier, claim).status == Status::Ok);
  runner.wipe();
  CHECK_THROWS_AS(runner.run(verifier, claim), NotResident);

  CHECK_THROWS_AS(ResidentKey("ml-dsa-44-sign", keys["pk"]), UsageError);
  CHECK_THROWS_AS(ResidentKey("saber-decaps", Bytes(2304)), UsageError);
}

TEST_CASE("every built-in program assembles, once") {
  REQUIRE(builtin_names().size() >= 36);
  for (const std::string& name : builtin_names()) {
    const Program& first = builtin(name);
    CHECK_FALSE(first.code.empty());
    CHECK(&first == &builtin(name));
  }
  CHECK_THROWS_AS(builtin("saber"), UsageError);
}

TEST_CASE("hex") {
  CHECK(to_hex(Bytes{0, 0x0a, 0xff}) == "000aff");
  CHECK(from_hex(" 0x00 0X0a\r\n\tFf") == Bytes{0, 0x0a, 0xff});
  CHECK(from_hex("").empty());
  for (const char* bad : {"0", "000x00", "0x1 0x2", "-1", "0x0x00", "\xff\xff"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(from_hex(bad), UsageError);
  }
}

}  // namespace
}  // namespace jali
