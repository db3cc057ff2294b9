#include "sim/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace jali {
namespace {

constexpr unsigned kRowsPerSlot = isa::kCoefficients / kLanes;

std::string contrast(std::string_view subject, std::string_view model, std::string_view rtl) {
  return fmt::format("{}: model {}, RTL {}", subject, model, rtl);
}

std::string name_row(const Event& event) {
  return fmt::format("slot {}, row {}", event.address / kRowsPerSlot, event.address % kRowsPerSlot);
}

// In the order of their addresses, with dashes for those that are not written.
std::string show_bytes(const Event& event) {
  std::string text;
  for (unsigned i = 0; i < 8; ++i) {
    const auto byte = (event.value >> (8 * i)) & 0xff;
    text += (event.strobe >> i) & 1 ? fmt::format("{:02x}", byte) : "--";
  }
  return text;
}

std::string describe(const Event* event) {
  if (event == nullptr) return "does nothing";
  switch (event->kind) {
    case Event::Kind::Issue:
      return fmt::format("issues pc {}", event->pc);
    case Event::Kind::Retire:
      return fmt::format("retires pc {}", event->pc);
    case Event::Kind::Pad:
      return "pads the hash";
    case Event::Kind::RegisterWrite:
      return fmt::format("writes {} to r{}", event->value, event->address);
    case Event::Kind::FlagWrite:
      return fmt::format("writes {} to the fail flag", event->value);
    case Event::Kind::ByteWrite:
      return fmt::format("writes {} to address {:#x}", show_bytes(*event), event->address);
    case Event::Kind::RowWrite:
      return fmt::format("writes [{}] to {}", fmt::join(event->row, " "), name_row(*event));
  }
  return "does something unknown";
}

// Either may be null, for a side that lacks the event.
std::string contrast_events(const Event* model, const Event* rtl) {
  if (model && rtl && model->kind == Event::Kind::RowWrite && model->address == rtl->address) {
    const auto [ours, theirs] = std::ranges::mismatch(model->row, rtl->row);
    if (ours != model->row.end()) {
      return contrast(fmt::format("{}, lane {}", name_row(*model), ours - model->row.begin()),
                      std::to_string(*ours), std::to_string(*theirs));
    }
  }
  std::string ours = describe(model);
  std::string theirs = describe(rtl);
  if (model && rtl && ours == theirs) {  // they differ only in what the description leaves out
    for (const auto& [text, event] : {std::pair(&ours, model), std::pair(&theirs, rtl)}) {
      *text +=
          fmt::format(" (pc {}, address {:#x}, strobe {:#x}, value {:#x}, row [{}])", event->pc,
                      event->address, event->strobe, event->value, fmt::join(event->row, " "));
    }
  }
  return fmt::format("model {}, RTL {}", ours, theirs);
}

std::string contrast_ports(const PortOutputs& model, const PortOutputs& rtl) {
  std::vector<std::string> differences;
  const auto compare = [&](std::string_view name, auto PortOutputs::* port) {
    if (model.*port == rtl.*port) return;
    differences.push_back(contrast(fmt::format("port {}", name),
                                   fmt::format("{:#x}", std::uint64_t{model.*port}),
                                   fmt::format("{:#x}", std::uint64_t{rtl.*port})));
  };
  compare("awready", &PortOutputs::awready);
  compare("wready", &PortOutputs::wready);
  compare("bvalid", &PortOutputs::bvalid);
  compare("bresp", &PortOutputs::bresp);
  compare("arready", &PortOutputs::arready);
  compare("rvalid", &PortOutputs::rvalid);
  compare("rresp", &PortOutputs::rresp);
  compare("rdata", &PortOutputs::rdata);
  compare("in_tready", &PortOutputs::in_tready);
  compare("out_tvalid", &PortOutputs::out_tvalid);
  compare("out_tlast", &PortOutputs::out_tlast);
  compare("out_tkeep", &PortOutputs::out_tkeep);
  compare("out_tdata", &PortOutputs::out_tdata);
  compare("irq", &PortOutputs::irq);
  compare("alert", &PortOutputs::alert);
  compare("entropy_tready", &PortOutputs::entropy_tready);
  return fmt::format("{}", fmt::join(differences, "; "));
}

std::string show_cycle(const CycleTrace& trace) {
  return trace.cycle ? std::to_string(*trace.cycle) : "not running";
}

// The events of `side` that `other` lacks. Both are sorted.
std::vector<Event> only_in(const CycleTrace& side, const CycleTrace& other) {
  std::vector<Event> events;
  std::ranges::set_difference(side.events, other.events, std::back_inserter(events));
  return events;
}

class Lockstep final : public Device {
 public:
  Lockstep(std::unique_ptr<Device> model, std::unique_ptr<Device> rtl)
      : model_(std::move(model)), rtl_(std::move(rtl)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    const PortOutputs model_ports = model_->tick(inputs, &model_trace_);
    const PortOutputs rtl_ports = rtl_->tick(inputs, &rtl_trace_);
    if (trace != nullptr) *trace = model_trace_;
    if (inputs.reset) return model_ports;

    // Events come first, as they point closest to the cause.
    std::ranges::sort(model_trace_.events);
    std::ranges::sort(rtl_trace_.events);
    if (model_trace_.events != rtl_trace_.events) report_events();
    if (model_trace_.cycle != rtl_trace_.cycle) {
      throw Divergence({cycle(), Unit::Control, last_pc_},
                       contrast("cycle number", show_cycle(model_trace_), show_cycle(rtl_trace_)));
    }
    if (model_ports != rtl_ports) {
      throw Divergence({cycle(), Unit::Host, last_pc_}, contrast_ports(model_ports, rtl_ports));
    }

    if (!model_trace_.cycle) {
      last_pc_.reset();
    } else if (!model_trace_.events.empty()) {
      last_pc_ = model_trace_.events.back().pc;
    }
    return model_ports;
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> cycle() const {
    return model_trace_.cycle ? model_trace_.cycle : rtl_trace_.cycle;
  }

  [[noreturn]] void report_events() const {
    const std::vector<Event> model = only_in(model_trace_, rtl_trace_);
    const std::vector<Event> rtl = only_in(rtl_trace_, model_trace_);
    const Event& first = model.empty() ? rtl.front() : model.front();
    const auto counterpart = [&](const std::vector<Event>& events) -> const Event* {
      const auto found = std::ranges::find_if(events, [&](const Event& event) {
        return event.kind == first.kind && event.unit == first.unit;
      });
      return found == events.end() ? nullptr : &*found;
    };
    const auto pc = first.unit == Unit::Host ? std::nullopt : std::optional(first.pc);
    throw Divergence({cycle(), first.unit, pc},
                     contrast_events(counterpart(model), counterpart(rtl)));
  }

  std::unique_ptr<Device> model_;
  std::unique_ptr<Device> rtl_;
  CycleTrace model_trace_;  // members, so that a cycle allocates nothing
  CycleTrace rtl_trace_;
  std::optional<std::uint16_t> last_pc_;
};

}  // namespace

std::string_view name_of(Unit unit) {
  return unit == Unit::Host ? "host" : isa::name_of(static_cast<isa::Engine>(unit));
}

std::unique_ptr<Device> make_lockstep(std::unique_ptr<Device> model, std::unique_ptr<Device> rtl) {
  return std::make_unique<Lockstep>(std::move(model), std::move(rtl));
}

}  // namespace jali
