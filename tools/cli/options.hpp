// Kinds of option that several commands have.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "runtime/number.hpp"
#include "sim/errors.hpp"

namespace jali::cli {

// CLI11 would take "-1" as a huge number and "010" as eight.
template <typename Number, typename Target>
void add_number(CLI::App& command, const std::string& name, Target& target, Number least,
                Number most, const std::string& help) {
  const auto parse = [=, &target](const std::string& text) {
    const std::optional<Number> parsed = to_number<Number>(text);
    const Number value = parsed.value_or(0);
    const bool in_range = parsed && value >= least && value <= most;  // false for a NaN
    if (!in_range) {
      throw UsageError(fmt::format("{} takes a {}number from {} to {}, not '{}'",
                                   name.substr(name.find("--")),
                                   std::is_integral_v<Number> ? "whole " : "", least, most, text));
    }
    target = value;
  };
  command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

template <typename Number, typename Target>
void add_number(CLI::App& command, const std::string& name, Target& target, Number least,
                const std::string& help) {
  add_number(command, name, target, least, std::numeric_limits<Number>::max(), help);
}

inline void add_file(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                     const std::string& help) {
  const auto keep = [&target](const std::string& text) { target = text; };
  command.add_option_function<std::string>(name, keep, help)->type_name("FILE");
}

// One value each time, so that the option does not swallow what follows it.
inline void add_repeated(CLI::App& command, const std::string& name,
                         std::vector<std::string>& target, const std::string& form,
                         const std::string& help) {
  command.add_option(name, target, help)->type_name(form)->allow_extra_args(false);
}

}  // namespace jali::cli
