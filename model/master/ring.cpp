#include "model/master/ring.hpp"

#include "model/master/dma.hpp"
#include "model/master/port.hpp"
#include "model/master/registers.hpp"
#include "model/master/sequencer.hpp"

namespace jali {
namespace {

struct RingParts {
  model::RingPort port;
  model::RingRegisters registers;
  model::RingSequencer sequencer;
  std::optional<model::RingDma> dma;  // the latest transfer
  bool irq = false;
};

class RingModel final : public Ring {
 public:
  [[nodiscard]] RingOutputs show() const override {
    const auto& [port, registers, sequencer, dma, irq] = *parts_;
    RingOutputs outputs;
    port.show(outputs);
    outputs.host.irq = irq;
    if (!dma) return outputs;
    outputs.memory = dma->requests();
    if (!sequencer.fetching()) {
      outputs.core.in_tvalid = dma->out().has_value();
      outputs.core.in_tdata = dma->out().value_or(0);
    }
    outputs.core.out_tready = dma->in_ready() && !sequencer.result();
    return outputs;
  }

  void tick(const PortInputs& host, const PortOutputs& core, const MemoryAnswers& memory) override {
    if (host.reset) {
      parts_ = std::make_unique<RingParts>();
      return;
    }
    auto& [port, registers, sequencer, dma, irq] = *parts_;
    irq = registers.irq() || (core.irq && !sequencer.owns_core());
    model::RingSequencer::View view{
        .waiting = registers.waiting(), .stop = registers.stop(), .answer = port.answer(core)};
    const auto write = port.tick(host, core, registers, sequencer.request(), sequencer.owns_core());

    if (dma) {
      view.moving = dma->busy();
      view.failed = dma->failed();
      view.word = dma->out();
      model::RingDma::Inputs inputs{.cancel = sequencer.cancels(view.stop),
                                    .out_ready = sequencer.fetching() || core.in_tready};
      if (core.out_tvalid) inputs.in = {core.out_tdata, core.out_tlast};
      if (const auto& result = sequencer.result()) inputs.in = {*result, true};
      dma->tick(inputs, memory);
    }
    const auto [start, end] = sequencer.tick(view);
    if (start) dma.emplace(*start);
    registers.tick(write, end);
  }

 private:
  std::unique_ptr<RingParts> parts_ = std::make_unique<RingParts>();
};

}  // namespace

std::unique_ptr<Ring> make_ring_model() { return std::make_unique<RingModel>(); }

}  // namespace jali
