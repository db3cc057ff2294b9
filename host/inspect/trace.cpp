#include "inspect/trace.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ostream>

namespace jali::tools {
namespace {

using model::Activity;

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

TraceWriter::TraceWriter(const Names& names, std::ostream& stream)
    : names_(&names), stream_(&stream) {
  for (std::size_t pc = 0; pc <= isa::program_span(names.program().code.size()); ++pc)
    phases_.push_back(names.phase(pc));
  stream << R"({"traceEvents":[)" << '\n'
         << R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"jali"}})";
  for (std::size_t lane = 0; lane < spans_.size(); ++lane) {
    const std::string_view other = lane == kKeccakLane ? "Keccak" : "routine";
    stream << ",\n"
           << fmt::format(
                  R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
                  lane + 1, lane < model::kUnits ? kUnitNames[lane] : other);
  }
}

void TraceWriter::add(const model::Snapshot& snapshot) {
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) change(unit, snapshot.units[unit]);
  change(kKeccakLane, snapshot.permuting ? Activity::of(0, 0) : Activity{});
  if (now_ == 0 || phases_[snapshot.oldest_pc] != phases_[spans_[kRoutineLane].activity.pc]) {
    change(kRoutineLane, Activity::of(snapshot.oldest_pc, 0));
  }
  ++now_;
}

void TraceWriter::finish() {
  for (std::size_t lane = 0; lane < spans_.size(); ++lane) change(lane, {});
  *stream_ << "\n]}\n";
}

void TraceWriter::change(std::size_t lane, const Activity& activity) {
  if (spans_[lane].activity == activity) return;
  const auto [ended, start] = std::exchange(spans_[lane], {activity, now_});
  if (ended.state == Activity::State::Idle) return;

  const bool stalled = ended.state == Activity::State::Stalled;
  std::string name = lane == kKeccakLane ? "rounds" : phases_[ended.pc];
  std::string details;
  if (lane < model::kUnits) {
    name = stalled ? names_->describe(ended.stall) : names_->text(ended.pc);
    details = fmt::format(R"("pc":{},"line":{})", ended.pc, json_string(names_->place(ended.pc)));
  }
  *stream_
      << ",\n"
      << fmt::format(
             R"({{"ph":"X","pid":1,"tid":{},"ts":{},"dur":{},"cat":"{}","name":{},"args":{{{}}}}})",
             lane + 1, start, now_ - start, stalled ? "stalled" : "busy", json_string(name),
             details);
}

}  // namespace jali::tools
