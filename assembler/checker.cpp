#include "assembler/checker.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "assembler/checker/explorer.hpp"
#include "assembler/limits.hpp"

namespace jali {
namespace {

using assembler::BufferNote;
using assembler::Waiver;
using checker::Finding;

checker::Exploration follow_paths(const Program& program) {
  checker::Exploration result;
  for (const checker::Effort& effort : checker::kEfforts) {
    result = checker::explore(program, effort);
    if (result.finished) break;
  }
  return result;
}

void find_overlaps(std::vector<BufferNote> buffers, std::vector<Finding>& findings) {
  std::erase_if(buffers, [](const auto& each) { return each.is_alias || each.home->size == 0; });
  std::ranges::stable_sort(buffers, {}, [](const BufferNote& each) {
    return std::pair(each.home->start, -each.home->size);
  });
  const BufferNote* furthest = nullptr;
  for (const BufferNote& each : buffers) {
    const std::int64_t reach = furthest == nullptr ? 0 : furthest->home->end();
    const bool within = each.home->end() <= reach;
    // A port within a port is how an image, and so its disassembly, has `.output pk = sk.pk`.
    if (each.home->start < reach && !(within && each.is_port && furthest->is_port)) {
      findings.push_back(
          {false, "overlap", each.site,
           fmt::format("'{}' overlaps '{}'; if that is meant, place one within the "
                       "other by name, as in 'at={}'",
                       each.home->name, furthest->home->name, furthest->home->name)});
    }
    if (!within) furthest = &each;
  }
}

// `complete` says whether every path has been followed, so that a waiver can be called unused.
void apply_waivers(const std::vector<Waiver>& waivers, bool complete,
                   std::vector<Finding>& findings) {
  using Key = std::tuple<const assembler::SourceFile*, unsigned, std::string_view>;
  std::map<Key, bool> used;
  const auto key_of = [](const Waiver& each) {
    return Key{each.site.at.file, each.line, each.kind};
  };
  for (const Waiver& each : waivers) used.emplace(key_of(each), false);
  const auto is_waived_at = [&](const assembler::Token& at, std::string_view kind) {
    const auto found = used.find({at.file, at.line, kind});
    if (found != used.end()) found->second = true;
    return found != used.end();
  };
  std::erase_if(findings, [&](const Finding& each) {
    bool waived = is_waived_at(each.site.at, each.kind);
    for (const auto* frame = each.site.frame; frame != nullptr; frame = frame->outer) {
      waived |= frame->is_macro && is_waived_at(frame->call.front(), each.kind);
    }
    return waived;
  });
  for (const Waiver& each : waivers) {
    if (!complete || std::exchange(used[key_of(each)], true)) continue;
    findings.push_back({false, "unused-waiver", each.site,
                        fmt::format("the next statement has no '{}' to waive", each.kind)});
  }
}

}  // namespace

CheckReport check_program(const Program& program) {
  if (!program.notes) throw std::invalid_argument("only a program from source can be checked");
  auto [finished, findings, handles_secret] = follow_paths(program);
  find_overlaps(program.notes->buffers, findings);
  apply_waivers(program.notes->waivers, finished, findings);
  std::ranges::stable_partition(findings, &Finding::is_error);

  CheckReport report;
  std::set<std::tuple<const char*, const char*, std::string_view>> seen;
  for (const auto& [is_error, kind, site, message, doubtful] : findings) {
    // As in the assembler, a line is reported once for each call, however often `.for` repeats it.
    const char* call = site.frame == nullptr ? nullptr : site.frame->call.front().text.data();
    if (!seen.emplace(site.at.text.data(), call, kind).second) continue;
    ++(is_error ? report.errors : report.warnings);
    if (report.diagnostics.size() == assembler::kMaxErrors) continue;
    report.diagnostics.push_back(
        {is_error, std::string(kind), site.at.file->name, site.at.line,
         assembler::column_of(site.at), message,
         assembler::render(is_error ? "error" : "warning", fmt::format("{} [{}]", message, kind),
                           site.at, site.frame)});
  }
  return report;
}

std::vector<bool> declassified_instructions(const Program& program) {
  std::vector<bool> result(program.code.size());
  if (!program.notes || program.notes->declassifications.empty()) return result;
  const auto notes = std::make_shared<assembler::Notes>(*program.notes);
  notes->declassifications.clear();
  Program strict = program;
  strict.notes = notes;
  const std::vector<bool> without = follow_paths(strict).handles_secret;
  const std::vector<bool> with = follow_paths(program).handles_secret;
  for (std::size_t pc = 0; pc < std::min(with.size(), without.size()); ++pc) {
    result[pc] = without[pc] && !with[pc];
  }
  for (const assembler::Declassification& each : program.notes->declassifications) {
    using What = assembler::Declassification::What;
    const isa::InstructionSpec* spec =
        each.pc > 0 ? isa::decode(program.code[each.pc - 1]) : nullptr;
    if (spec == nullptr || (each.what != What::Bytes && each.what != What::Slots)) continue;
    const auto kind = each.what == What::Bytes ? isa::OperandKind::Address : isa::OperandKind::Slot;
    for (const isa::OperandSpec& operand : spec->operands) {
      if (operand.kind != kind || operand.access != isa::Access::Write) continue;
      if (program.code[each.pc - 1].get(operand.field) - each.start < each.size)
        result[each.pc - 1] = true;
    }
  }
  return result;
}

}  // namespace jali
