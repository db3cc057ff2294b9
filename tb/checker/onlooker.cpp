#include "tb/checker/onlooker.hpp"

#include "model/model.hpp"
#include "model/observer.hpp"

namespace jali::test {
namespace {

constexpr std::uint32_t kMostCycles = 100'000;

std::uint64_t mix(std::uint64_t x) {
  x *= 0x9E3779B97F4A7C15;
  return (x ^ x >> 29) * 0x9E3779B97F4A7C15;
}

class Onlooker final : public Device, model::Observer {
 public:
  Onlooker(const Program& program, std::uint64_t& digest) : program_(program), digest_(digest) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* /*trace*/) override {
    const PortOutputs outputs = core_->tick(inputs, &trace_);
    if (!trace_.cycle) return outputs;
    std::uint64_t sum = 0;  // a sum, as events come in no particular order
    for (const Event& event : trace_.events) {
      if (event.kind == Event::Kind::FlagWrite) continue;  // which is a value
      sum += mix(std::uint64_t{event.pc} << 40 | std::uint64_t{event.address} << 24 |
                 event.strobe << 16 | static_cast<unsigned>(event.kind) << 8 |
                 static_cast<unsigned>(event.unit));
    }
    note(sum);
    return outputs;
  }

 private:
  // Events show only writes.
  void observe(const model::Snapshot& now) override {
    if (!now.arrived || now.pc >= program_.code.size()) return;
    const model::Operation operation =
        model::decode(*now.machine, program_.code, now.pc, isa::kAllFeatures);
    const model::Footprint& touched = operation.footprint;
    for (const model::ByteRange& range : {touched.bytes_read, touched.bytes_written}) {
      note(range.address);
      note(range.length);
    }
    for (const auto& slot : touched.slots_read) note(slot.value_or(isa::kSlots));
    if (operation.opcode == isa::Opcode::Minmax) note(operation.y);
    if (operation.opcode != isa::Opcode::UnpackHints || operation.fault != isa::Fault::None) return;
    // Each byte is an address in the row builder's RAM.
    for (std::uint32_t i = 0; i < operation.length; ++i) {
      note(now.machine->memory.bytes[operation.x + i]);
    }
  }

  void note(std::uint64_t seen) { digest_ = mix(digest_ + seen + 1); }

  const Program& program_;
  std::uint64_t& digest_;
  std::unique_ptr<Device> core_ = make_model(this);
  CycleTrace trace_;
};

}  // namespace

std::uint64_t trace_of(const Program& program, const Inputs& inputs) {
  std::uint64_t digest = 0;
  RunOptions options;
  options.max_cycles = kMostCycles;
  options.keep_secrets = true;  // the core is thrown away
  Runner(std::make_unique<Onlooker>(program, digest)).run(program, inputs, options);
  return digest;
}

}  // namespace jali::test
