// The debugger is the model's observer. At a stop it obeys commands from inside that call, and
// returns from it to let the run go on.
#include "inspect/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "assembler/utf8.hpp"
#include "inspect/condition.hpp"
#include "inspect/inspector.hpp"
#include "inspect/locations.hpp"
#include "inspect/request.hpp"
#include "model/model.hpp"
#include "runtime/binding.hpp"
#include "runtime/host_share.hpp"
#include "runtime/lookalike.hpp"

namespace jali::tools {
namespace {

constexpr std::size_t kMostPoints = 1000;
constexpr std::size_t kLongestHeldMessage = 32 << 20;

// Thrown through the model, to leave a run.
struct Abandon : std::exception {};

// A breakpoint, or a watchpoint if it has an expression.
struct Point {
  std::string text;
  std::vector<std::uint16_t> pcs{};
  std::optional<Expression> watched{};
  std::vector<std::uint32_t> values{};
  std::string condition_text{};
  Condition condition{};
  std::uint64_t hits = 0;
};

class Debugger final : public model::Observer {
 public:
  Debugger(const Program& program, const Console& console) : names_(program), console_(console) {}

  Session serve(const Inputs& inputs, const RunOptions& options, const isa::Build& build) {
    obey_commands();
    while (std::exchange(starts_, false)) {
      session_.status = Status::Ok;
      try {
        report(Runner(make_model(this, build)).run(names_.program(), inputs, options));
      } catch (const Abandon&) {
        continue;
      }
      obey_commands();
    }
    return session_;
  }

  void observe(const model::Snapshot& snapshot) override {
    now_ = &snapshot;
    view_ = {snapshot.machine, &snapshot.machine->memory, snapshot.machine->failed, snapshot.pc};
    if (snapshot.cycle == 0) {
      remember_watched();
      calls_.clear();
      previous_pc_.reset();
    }
    bool stops = snapshot.arrived && arrive();
    if (stops) {
      say("{}\n", describe_instruction(names_, snapshot.pc));
    } else if (motion_ == Motion::Cycle && --steps_ == 0) {
      view_.memory = snapshot.memory;
      view_.flag = snapshot.flag;
      show_units();
      stops = true;
    }
    if (stops) obey_commands();
    if (starts_ || quits_) throw Abandon();

    now_ = nullptr;
    view_ = {};
    if (!snapshot.last) return;
    final_ = std::make_unique<model::Machine>(*snapshot.machine);
    view_ = {final_.get(), &final_->memory, final_->failed, snapshot.pc};
  }

 private:
  enum class Motion : std::uint8_t { Continue, Step, Next, Finish, Cycle };

  struct Command {
    std::string_view name;
    std::string_view alias;
    std::string_view usage;
    void (Debugger::*action)(const Request&);
  };

  // An abbreviation means the first that it fits.
  static const std::vector<Command>& commands() {
    static const std::vector<Command> kCommands{
        {"break", "", "LABEL|FILE:LINE|LINE|*PC [if COND]: stop before that instruction",
         &Debugger::set_break},
        {"watch", "", "EXPR [if COND]: stop after an instruction that changes it",
         &Debugger::watch},
        {"delete", "", "[N]: remove a breakpoint or watchpoint, or all", &Debugger::remove},
        {"info", "", "breakpoints|registers|engines", &Debugger::info},
        {"run", "", "from the beginning", &Debugger::start},
        {"continue", "", "to the next stop", &Debugger::resume},
        {"step", "", "[N]: run N instructions", &Debugger::resume},
        {"stepi", "si", "[N]: the same", &Debugger::resume},
        {"start", "", "run, and stop before the first instruction", &Debugger::start},
        {"next", "", "[N]: run N top-level lines, with their macros and calls", &Debugger::resume},
        {"cycle", "", "[N]: run N clock cycles, and show each unit", &Debugger::resume},
        {"finish", "", "run to the end of this macro or subroutine", &Debugger::finish},
        {"condition", "", "N [COND]: change or remove one, as in i == 3 && centred(w[0]) < -2",
         &Debugger::condition},
        {"set", "", "EXPR = NUMBER, or = {NUMBER, ...}: change a register, memory or $fail",
         &Debugger::set},
        {"print", "", "[/d|/u|/x] EXPR: as in w, w[3], w[0]@8, centred(w), intt(w), $r1, $slot[5]",
         &Debugger::print},
        {"x", "", "[/COUNT[d|u|x]] EXPR|ADDRESS: show memory, eight values a line",
         &Debugger::dump},
        {"list", "", "[PLACE]: show the instructions around it", &Debugger::list},
        {"backtrace", "bt", "show the macros and calls that led here", &Debugger::where},
        {"help", "", "show this", &Debugger::help},
        {"quit", "exit", "end the session", &Debugger::quit},
    };
    return kCommands;
  }

  template <typename... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) const {
    console_.out << printable(fmt::format(format, std::forward<Values>(values)...), "\t\n");
  }

  [[nodiscard]] std::string next_line() const {
    if (console_.interactive) say("(jali) ");
    return console_.out.flush() ? read_line(console_.commands).value_or("quit") : "quit";
  }

  void obey_commands() {
    for (resumes_ = false; !resumes_ && !starts_ && !quits_;) {
      const std::string line = next_line();
      try {
        const std::string text = command_in(line);
        obey(text.empty() && console_.interactive ? repeated_ : text);
      } catch (const UsageError& error) {
        console_.errors << "jali: error: " << printable(error.what()) << '\n';
        session_.had_errors = true;
      }
    }
  }

  void obey(const std::string& line) {
    if (line.empty() || line.starts_with('#')) return;
    Request request = split(line);
    std::vector<std::string> known;
    for (const Command& command : commands()) {
      known.emplace_back(command.name);
      if (request.name.empty()) continue;
      if (request.name != command.alias && !command.name.starts_with(request.name)) continue;
      request.name = command.name;
      (this->*command.action)(request);
      repeated_ = resumes_ ? line : "";
      return;
    }
    throw UsageError(fmt::format("unknown command '{}' (`help` lists them){}",
                                 line.substr(0, line.find(' ')), suggestion(request.name, known)));
  }

  // The controller has come to an instruction. True if it stops there.
  bool arrive() {
    follow_calls();
    bool stops = false;
    for (auto& [number, point] : points_) {
      const bool breaks =
          std::ranges::count(point.pcs, view_.pc) != 0 && point.condition.holds(view_);
      if (breaks) say("Breakpoint {}\n", number);
      if (!breaks && !(point.watched && report_change(number, point))) continue;
      ++point.hits;
      stops = true;
    }
    const bool stepped = motion_ == Motion::Step || (motion_ == Motion::Next && leaves_line()) ||
                         (motion_ == Motion::Finish && leaves_frame());
    if (stepped) begin_line();
    previous_pc_ = view_.pc;
    return stops || (stepped && --steps_ == 0);
  }

  void begin_line() {
    line_pc_ = view_.pc;
    line_depth_ = calls_.size();
  }

  // Coming to a call's return address ends it, and any that it has made. So does making it again.
  void follow_calls() {
    const auto end_call = [this](int pc) {
      calls_.erase(std::ranges::find(calls_, pc), calls_.end());
    };
    const auto& code = names_.program().code;
    const auto* previous =
        previous_pc_ && *previous_pc_ < code.size() ? isa::decode(code[*previous_pc_]) : nullptr;
    if (previous != nullptr && previous->opcode == isa::Opcode::Call) {
      end_call(*previous_pc_);
      calls_.push_back(*previous_pc_);
    }
    end_call(view_.pc - 1);
  }

  [[nodiscard]] bool in_macro(std::size_t pc) const { return names_.chain(pc).size() > 1; }

  [[nodiscard]] bool leaves_frame() const {
    if (calls_.size() != line_depth_) return calls_.size() < line_depth_;
    return in_macro(line_pc_) && !in_same_macro(names_, line_pc_, view_.pc);
  }

  [[nodiscard]] bool leaves_line() const {
    if (calls_.size() > line_depth_) return false;
    const auto from = names_.chain(line_pc_);
    const auto to = names_.chain(view_.pc);
    return from.size() < 2 || to.size() < 2 || from.back().line != to.back().line ||
           from.back().file != to.back().file;
  }

  bool report_change(unsigned number, Point& point) {
    const auto old = std::exchange(point.values, evaluate(*point.watched, view_));
    const auto [before, after] = std::ranges::mismatch(old, point.values);
    if (before == old.end() || !point.condition.holds(view_)) return false;
    const std::string element =
        old.size() == 1 ? "" : fmt::format(", first at element {}", before - old.begin());
    say("Watchpoint {}: {} changed{}, from {} to {}\n  by {}\n", number, point.text, element,
        *before, *after, describe_instruction(names_, previous_pc_.value_or(0)));
    return true;
  }

  void remember_watched() {
    for (auto& [number, point] : points_) remember(point);
  }

  // In program order, even after a cycle step.
  void remember(Point& point) const {
    if (!point.watched || now_ == nullptr) return;
    const model::Machine& machine = *now_->machine;
    point.values = evaluate(*point.watched, {&machine, &machine.memory, machine.failed, view_.pc});
  }

  void report(const RunResult& result) {
    session_.status = result.status;
    say("The run ended after {} cycles: {}{}{}\n", result.cycles, name_of(result.status),
        result.message.empty() ? "" : ": ", result.message);
  }

  void show_units() const {
    say("cycle {}\n", running().cycle);
    for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
      const model::Activity& activity = now_->units[unit];
      std::string text = describe_instruction(names_, activity.pc);
      if (activity.state == model::Activity::State::Idle) text = "idle";
      if (activity.state == model::Activity::State::Stalled) {
        text += "; " + names_.describe(activity.stall);
      }
      say("  {:<10}  {}\n", kUnitNames[unit], text);
    }
  }

  [[nodiscard]] const model::Snapshot& running() const {
    if (now_ == nullptr) throw UsageError("the program is not running: use `run` or `start`");
    return *now_;
  }

  // A run that has halted can still be looked at.
  [[nodiscard]] const View& view() const {
    if (view_.machine == nullptr) static_cast<void>(running());
    return view_;
  }

  void set_condition(Point& point, const std::optional<std::string>& text) const {
    point.condition = text ? Condition(names_, *text) : Condition();
    point.condition_text = text ? " if " + *text : "";
  }

  void add(Point point, const std::optional<std::string>& condition) {
    set_condition(point, condition);
    if (points_.size() == kMostPoints) {
      throw UsageError(
          fmt::format("there can be at most {} breakpoints and watchpoints", kMostPoints));
    }
    points_[++points_made_] = point;
  }

  void set_break(const Request& request) {
    const auto [place, condition] = split_at_if(request.argument);
    const bool here = place.empty() && now_ != nullptr;
    const std::string text = here ? fmt::format("*{}", view_.pc) : place;
    const auto pcs = find_location(names_, text);
    add({text, pcs}, condition);
    say("Breakpoint {} at {}{}\n", points_made_, describe_instruction(names_, pcs[0]),
        pcs.size() > 1 ? fmt::format(" ({} places)", pcs.size()) : "");
  }

  void watch(const Request& request) {
    const auto [text, condition] = split_at_if(request.argument);
    Point point{.text = text, .watched = parse_expression(names_, text)};
    if (point.watched->inverse || point.watched->centred) {
      throw UsageError("watch the slot itself, without intt() or centred()");
    }
    remember(point);
    add(point, condition);
    say("Watchpoint {}: {}\n", points_made_, point.text);
  }

  void condition(const Request& request) {
    const Request rest = split(request.argument);
    const auto found = points_.find(parse_number(rest.name));
    if (found == points_.end()) {
      throw UsageError(fmt::format("there is no breakpoint or watchpoint {}", rest.name));
    }
    set_condition(found->second,
                  rest.argument.empty() ? std::nullopt : std::optional(rest.argument));
  }

  void set(const Request& request) {
    if (!running().arrived || view_.memory != &view_.machine->memory) {
      throw UsageError("set needs a stop before an instruction: use `step` first");
    }
    const std::string_view text = request.argument;
    now_->edit([&](model::Machine& machine) {
      assign(names_, text.substr(text.starts_with("var ") ? 4 : 0), machine);
    });
    view_.flag = view_.machine->failed;
    remember_watched();
  }

  void remove(const Request& request) {
    if (request.argument.empty()) {
      points_.clear();
    } else if (points_.erase(parse_number(request.argument)) == 0) {
      throw UsageError(fmt::format("there is no breakpoint or watchpoint {}", request.argument));
    }
  }

  void info(const Request& request) {
    const auto is = [&](std::string_view topic) {
      return !request.argument.empty() && topic.starts_with(request.argument);
    };
    if (is("breakpoints") || is("watchpoints")) {
      if (points_.empty()) say("No breakpoints or watchpoints\n");
      for (const auto& [number, point] : points_) {
        say("{}  {} {}{}, hits: {}\n", number, point.watched ? "watch" : "break", point.text,
            point.condition_text, point.hits);
      }
    } else if (is("registers")) {
      const model::Machine& machine = *view().machine;
      for (unsigned i = 0; i < isa::kRegisters; ++i) say("r{:<6} {}\n", i, machine.registers[i]);
      say("pc      {}\nfail    {:d}\nmodulus {}\n", view_.pc, view_.flag, machine.q());
    } else if (is("engines")) {
      show_units();
    } else {
      throw UsageError("info takes breakpoints, registers or engines");
    }
  }

  void start(const Request& request) {
    if (!request.argument.empty()) throw UsageError("a run's inputs come from --in");
    motion_ = request.name == "run" ? Motion::Continue : Motion::Step;
    steps_ = 1;
    starts_ = true;
  }

  void resume(const Request& request) {
    static_cast<void>(running());
    const bool counts = request.name != "continue";
    if (!counts && !request.argument.empty()) throw UsageError("continue takes no count");
    steps_ = request.argument.empty() ? 1 : parse_number(request.argument);
    if (steps_ == 0) throw UsageError(fmt::format("{} takes a count of at least 1", request.name));
    motion_ = counts ? Motion::Step : Motion::Continue;
    if (request.name == "next") motion_ = Motion::Next;
    if (request.name == "cycle") motion_ = Motion::Cycle;
    begin_line();
    resumes_ = true;
  }

  void finish(const Request& request) {
    static_cast<void>(running());
    if (!request.argument.empty()) throw UsageError("finish takes no count");
    if (calls_.empty() && !in_macro(view_.pc))
      throw UsageError("this is in no macro or subroutine");
    motion_ = Motion::Finish;
    steps_ = 1;
    begin_line();
    resumes_ = true;
  }

  void print(const Request& request) {
    if (request.format.size() > 1) throw UsageError("print takes one of /d, /u and /x");
    const Expression expression = parse_expression(names_, request.argument);
    const char format = request.format.empty() ? '\0' : request.format[0];
    say("{} = {}\n", request.argument, format_value(expression, view(), format));
  }

  void dump(const Request& request) {
    say("{}", examine(names_, view(), request.format, request.argument));
  }

  void list(const Request& request) {
    const std::size_t pc =
        request.argument.empty() ? view_.pc : find_location(names_, request.argument)[0];
    say("{}", list_around(names_, pc, now_ ? std::optional<std::size_t>(view_.pc) : std::nullopt));
  }

  void where(const Request& /*request*/) { say("{}", backtrace(names_, view().pc, calls_)); }

  void help(const Request& /*request*/) {
    for (const Command& command : commands()) say("{:<10} {}\n", command.name, command.usage);
  }

  void quit(const Request& /*request*/) { quits_ = true; }

  Names names_;
  Console console_;
  Session session_;
  std::string repeated_;
  std::map<unsigned, Point> points_;
  unsigned points_made_ = 0;

  // What the latest command asked for.
  bool starts_ = false;
  bool resumes_ = false;
  bool quits_ = false;
  Motion motion_ = Motion::Continue;
  std::uint32_t steps_ = 0;
  std::uint16_t line_pc_ = 0;   // in the line that `next` or `finish` is to leave
  std::size_t line_depth_ = 0;  // of the calls under way there

  const model::Snapshot* now_ = nullptr;  // null outside a run
  View view_;
  std::optional<std::uint16_t> previous_pc_;
  std::vector<std::uint16_t> calls_;  // that are under way
  std::unique_ptr<model::Machine> final_;
};

}  // namespace

Session debug(const Program& program, const Inputs& inputs, const RunOptions& options,
              const Console& console, const isa::Build& build) {
  // Each run needs the inputs again, and a pipe can be read only once.
  Inputs held = inputs;
  const std::string rejection = read_buffers(face_of(program), held);
  if (!rejection.empty()) throw UsageError(rejection);
  for (const Port& port : face_of(program).inputs) {
    if (port.stream || !inputs.contains(port.name) || !inputs.at(port.name).file()) continue;
    const std::string doubt = doubt_about(port, *held.at(port.name).bytes());
    if (!doubt.empty()) console.errors << "jali: warning: " << doubt << '\n';
  }
  for (auto& [name, input] : held) {
    if (std::error_code ignored; !input.file() || is_regular_file(*input.file(), ignored)) continue;
    auto message = read_file(*input.file(), kLongestHeldMessage);
    if (!message) {
      throw UsageError(fmt::format(
          "input '{}' has more than {} bytes, so the debugger needs it in a regular file", name,
          kLongestHeldMessage));
    }
    input = std::move(*message);
  }
  return Debugger(program, console).serve(held, options, build);
}

}  // namespace jali::tools
