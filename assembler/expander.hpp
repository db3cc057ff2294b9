// Walks the statements in order: expands includes, macros and blocks, and emits the instructions.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/data.hpp"
#include "assembler/emitter.hpp"
#include "assembler/sources.hpp"

namespace jali::assembler {

// Good for one run. expander.cpp has the walk, the macros and the subroutines; directives.cpp has
// the rest.
class Expander {
 public:
  explicit Expander(AssembleOptions options) : options_(std::move(options)), sources_(options_) {}

  Program run(std::string_view text, const std::string& file_name);
  [[nodiscard]] const Notes& notes() const { return notes_; }

 private:
  // Where a statement is being expanded.
  struct Context {
    Scope* scope = nullptr;
    const Frame* frame = nullptr;
    Layout* layout = nullptr;    // inside `.layout`
    Data* data = nullptr;        // inside `.data`
    std::uint32_t counters = 0;  // a bit for the register of each enclosing `.loop`
    std::size_t depth = 0;
  };

  struct Macro {
    const Statement* definition = nullptr;
    std::vector<std::string> parameter_names;
    struct Parameter {
      const Token* name = nullptr;
      std::optional<Cursor> default_value;
    };
    std::vector<Parameter> parameters;
    bool failed = true;
  };

  struct Subroutine {
    const Statement* definition = nullptr;
    Context context;
    Argument link;
    Home body;  // its label points here
    bool placed = false;
  };

  struct Directive {
    std::string_view name;
    bool allowed_in_layout;
    bool allowed_in_data;
    void (Expander::*expand)(const Statement&, Cursor&, const Context&);
  };

  void expand_file(Sources::Entry& source, const Context& context);
  void expand_block(const Block& block, const Context& context);
  void expand_nested(const Statement& opener, const Block& block, Context context);
  void expand_statement(const Statement& statement, const Context& context);
  void expand_directive(const Statement& statement, const Context& context);
  void call_macro(const Macro& macro, const Statement& call, const Context& context);
  void place_subroutines();
  void place(Subroutine& subroutine);
  [[noreturn]] void unknown_instruction(const Cursor& cursor) const;
  void charge(const Statement& statement, const Context& context);
  void descend(const Statement& opener, Context& context);

  // The cursor is just past the directive's name.
  void on_assert(const Statement& statement, Cursor& cursor, const Context& context);
  void on_data(const Statement& statement, Cursor& cursor, const Context& context);
  void on_declaration(const Statement& statement, Cursor& cursor, const Context& context);
  void on_declassify(const Statement& statement, Cursor& cursor, const Context& context);
  void on_for(const Statement& statement, Cursor& cursor, const Context& context);
  void on_if(const Statement& statement, Cursor& cursor, const Context& context);
  void on_include(const Statement& statement, Cursor& cursor, const Context& context);
  void on_layout(const Statement& statement, Cursor& cursor, const Context& context);
  void on_loop(const Statement& statement, Cursor& cursor, const Context& context);
  void on_macro(const Statement& statement, Cursor& cursor, const Context& context);
  void on_needs(const Statement& statement, Cursor& cursor, const Context& context);
  void on_range(const Statement& statement, Cursor& cursor, const Context& context);
  void on_shares(const Statement& statement, Cursor& cursor, const Context& context);
  void on_subroutine(const Statement& statement, Cursor& cursor, const Context& context);
  void on_values(const Statement& statement, Cursor& cursor, const Context& context);
  void on_waive(const Statement& statement, Cursor& cursor, const Context& context);
  void on_word(const Statement& statement, Cursor& cursor, const Context& context);

  AssembleOptions options_;
  Sources sources_;
  Diagnostics diagnostics_;
  Notes notes_;
  Storage storage_{notes_};
  Emitter emitter_{diagnostics_, notes_};
  std::map<std::string_view, Macro> macros_;
  std::map<std::string_view, Subroutine> subroutines_;

  // Values and instructions point into these until the run ends.
  std::deque<Scope> scopes_;
  std::deque<Frame> frames_;
  std::deque<Layout> layouts_;

  std::size_t statements_ = 0;
  std::size_t arguments_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace jali::assembler
