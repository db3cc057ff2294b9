// Collects what is wrong, and names things as the source does.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/checker/state.hpp"
#include "assembler/notes.hpp"
#include "assembler/program.hpp"

namespace jali::checker {

struct Finding {
  bool is_error = false;
  std::string_view kind;
  assembler::Site site;
  std::string message;
  bool doubtful = false;  // only a doubtful path has it
};

class Findings {
 public:
  explicit Findings(const Program& program) : program_(program) {}

  // Keeps the first of each kind at an instruction, unless a graver one follows. `message` is a
  // function, as most calls are repeats and a name takes a search.
  template <typename Message>
  void add(bool is_error, std::string_view kind, std::size_t pc, Message message) {
    const auto [place, is_new] = found_.try_emplace({pc, kind});
    Finding& found = place->second;
    if (is_new || (is_error && (!found.is_error || (found.doubtful && !doubtful)))) {
      found = {is_error, kind, program_.notes->instructions[pc].site, message(), doubtful};
    }
  }
  template <typename Message>
  void error(std::string_view kind, std::size_t pc, Message message) {
    add(true, kind, pc, message);
  }
  template <typename Message>
  void warning(std::string_view kind, std::size_t pc, Message message) {
    add(false, kind, pc, message);
  }
  // At a directive.
  template <typename Message>
  void error_at(std::string_view kind, const assembler::Site& site, Message message) {
    if (!at_directives_.insert(&site).second) return;
    of_directives_.push_back({true, kind, site, message()});
  }
  // An error on any path.
  template <typename Message>
  void leak(std::string_view kind, std::size_t pc, Message message) {
    error(kind, pc, message);
    found_[{pc, kind}].doubtful = false;
  }

  // In the program's order. If it can work, the errors of doubtful paths become warnings.
  [[nodiscard]] std::vector<Finding> all(bool can_work) const;

  // As "slot 's[2]'", "byte 4 of 'sk.z'" and "register 'i'".
  [[nodiscard]] std::string cell_name(std::int64_t cell) const;
  [[nodiscard]] std::string slot_name(std::int64_t slot) const {
    return cell_name(kFirstSlotCell + slot);
  }
  [[nodiscard]] std::string register_name(std::size_t number) const;

  bool doubtful = false;  // the path being followed is

 private:
  [[nodiscard]] const Symbol* smallest_holding(Symbol::Kind kind, std::int64_t value) const;

  const Program& program_;
  std::map<std::pair<std::size_t, std::string_view>, Finding> found_;
  std::set<const assembler::Site*> at_directives_;
  std::vector<Finding> of_directives_;
};

}  // namespace jali::checker
