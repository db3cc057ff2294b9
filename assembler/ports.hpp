// The rules on ports, for source text and images alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"

namespace jali::assembler {

enum class Direction : std::uint8_t { Input, Output };

// Adds the port to the program, or says why it cannot join those that are there.
std::optional<std::string> add_port(Program& program, Direction direction, const Port& port);

// Likewise for a combination of the inputs that are there.
std::optional<std::string> add_combination(Program& program, const Combination& combination);

// Why a run could be given two streams, once all ports and combinations are there.
std::optional<std::string> streams_problem(const Program& program);

// Whether any combination names the input.
bool is_alternative(const Program& program, const Port& port);

bool has_secret_input(const Program& program);

// Null if the program has no streamed input.
const Port* stream_of(const Program& program);

// Null if none of them is piecewise.
const Port* piecewise_of(const std::vector<Port>& ports);

// The error, if the instruction works on a port that the program lacks.
std::optional<std::string_view> missing_port(const Program& program, const isa::Word& word);

}  // namespace jali::assembler
