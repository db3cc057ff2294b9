// The firmware that is embedded in the library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assembler/assembler.hpp"
#include "assembler/program.hpp"

namespace jali {

// Each is SET-OPERATION, as in "dilithium3-sign": by scheme, then by strength, then in order of
// use.
const std::vector<std::string>& builtin_names();

// Assembled on first use; safe to call from several threads. An unknown name throws UsageError,
// which suggests the nearest.
const Program& builtin(std::string_view name);

bool is_builtin(std::string_view name);

// Whether it has a form whose key can stay in the core, as ML-DSA's `sign` and `verify` do.
bool has_resident_form(std::string_view name);

// As `builtin`, and throws UsageError if there is no such form.
const Program& resident_builtin(std::string_view name);

// The form that checks its own work, which a Runner chooses on a core with the lock. Throws
// UsageError if there is none.
const Program& hardened_builtin(std::string_view name);

// The SET of a built-in program's name.
std::string_view set_of(std::string_view name);

// Options with which a program can include the firmware's files, as in
// `.include "dilithium/routines.inc"`.
AssembleOptions firmware_options();

}  // namespace jali
