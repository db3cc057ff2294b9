#include "leakage/report.hpp"

#include <algorithm>
#include <map>

#include "assembler/checker.hpp"
#include "model/model.hpp"
#include "stress/watched.hpp"

namespace jali::leakage {
namespace {

constexpr std::uint32_t kControlCycles = 2;  // of an instruction, before the one that retires it
constexpr std::uint32_t kLingering = 4;      // for which its data still moves, after that

}  // namespace

Timeline::Timeline(const Subject& subject)
    : declassified(declassified_instructions(subject.program)) {
  std::multimap<std::pair<Unit, std::uint16_t>, std::uint32_t> issued;
  const auto watch = [&](std::uint32_t cycle, const Event& event) {
    if (event.kind == Event::Kind::Issue) issued.emplace(std::pair(event.unit, event.pc), cycle);
    if (event.kind != Event::Kind::Retire && event.kind != Event::Kind::Pad) return;
    const std::uint32_t first =
        event.unit == Unit::Control
            ? cycle - kControlCycles
            : issued.extract(issued.lower_bound({event.unit, event.pc})).mapped();
    spans_.push_back({event.pc, event.unit, first, cycle});
  };
  Runner model(std::make_unique<Watched>(make_model(nullptr, subject.build), watch));
  const RunResult result = model.run(subject.program, subject.fixed, subject.options);
  require_halt(result);
  status = result.status;
}

std::vector<std::uint16_t> Timeline::instructions_at(std::size_t cycle, const Part& part) const {
  constexpr std::ptrdiff_t kMostInFlight = 64;
  const auto is_its = [&](const Span& span) { return (bit_of(span.engine) & part.engines) != 0; };
  const auto later = std::ranges::lower_bound(spans_, cycle, {}, &Span::last);
  std::vector<std::uint16_t> running;
  std::ptrdiff_t waiting = 0;
  for (auto span = later; span != spans_.end() && waiting < kMostInFlight; ++span) {
    if (!is_its(*span)) continue;
    if (span->first <= cycle) running.push_back(span->pc);
    waiting += span->first > cycle;
  }
  const auto finished = std::find_if(std::reverse_iterator(later), spans_.rend(), is_its);
  if (running.empty() && finished != spans_.rend()) running.push_back(finished->pc);
  std::ranges::sort(running);
  running.erase(std::ranges::unique(running).begin(), running.end());
  return running;
}

std::vector<unsigned> Timeline::declassified_engines(std::size_t cycles) const {
  std::vector<unsigned> engines(cycles);
  for (const Span& span : spans_) {
    if (!declassified[span.pc]) continue;
    for (std::size_t cycle = span.first; cycle <= span.last + kLingering && cycle < cycles;
         ++cycle) {
      engines[cycle] |= bit_of(span.engine);
    }
  }
  return engines;
}

Report judge(const Sums& sums, const Timeline& timeline) {
  Report report;
  report.sizes.resize(sums.cycles());
  const std::vector<unsigned> declassified = timeline.declassified_engines(sums.cycles());
  std::map<std::pair<std::size_t, std::vector<std::uint16_t>>, Leak> leaks;
  for (std::size_t cycle = 0; cycle < sums.cycles(); ++cycle) {
    for (std::size_t part = 0; part < kParts.size(); ++part) {
      if ((declassified[cycle] & kParts[part].engines) != 0) {
        ++report.left_out;
        continue;
      }
      const double size = std::abs(sums.t(cycle, part));
      report.sizes[cycle][part] = static_cast<float>(size);
      report.largest[part] = std::max(report.largest[part], size);
      if (size <= kThreshold) continue;
      const std::vector<std::uint16_t> running = timeline.instructions_at(cycle, kParts[part]);
      Leak& leak = leaks.try_emplace({part, running}, Leak{part, running}).first->second;
      ++leak.points;
      if (size > leak.t) std::tie(leak.t, leak.cycle) = std::pair(size, cycle);
    }
  }
  for (const auto& each : leaks) report.leaks.push_back(each.second);
  std::ranges::stable_sort(report.leaks, std::greater(), &Leak::t);
  return report;
}

}  // namespace jali::leakage
