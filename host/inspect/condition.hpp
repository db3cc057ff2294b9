// The debugger's conditions and assignments. Each function throws UsageError for text that it
// cannot use.
#pragma once

#include <variant>

#include "inspect/inspector.hpp"

namespace jali::tools {

// Comparisons of single values, joined by `&&`. A value by itself is compared with 0.
class Condition {
 public:
  Condition() = default;  // it always holds
  Condition(const Names& names, std::string_view text);

  [[nodiscard]] bool holds(const View& view) const;

 private:
  using Term = std::variant<std::int64_t, Expression>;

  struct Comparison {
    Term left;
    Term right;
    bool if_less, if_equal, if_greater;
  };

  static Term parse_term(const Names& names, std::string_view text);

  std::vector<Comparison> comparisons_;
};

// Obeys `EXPR = NUMBER` or `EXPR = {NUMBER, ...}`. It changes nothing if it throws.
void assign(const Names& names, std::string_view text, model::Machine& machine);

}  // namespace jali::tools
