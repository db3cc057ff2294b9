# Formatters, linters and the type checker.
# shellcheck shell=bash

readonly FORMAT_PACKAGES=(clang-format-19:clang-format-19)
# From version 22, clang-tidy passes over system headers, which makes it four times as fast.
readonly LINT_PACKAGES=(clang-tidy-22:clang-tidy-22 shellcheck:shellcheck)
readonly RUFF=ruff==0.17.8 MYPY=mypy==2.5.0 PYSLANG=pyslang==12.2.0

# Prints the project's files that match a pattern, each ended by a zero byte.
sources() {
  find . \( -name '.?*' -o -path ./build -o -name generated \) -prune -o -type f -name "$1" -print0
}

core_lists() { grep -l jali_build_pkg rtl/*.f; }
c_sources() { sources '*.[ch]pp' && sources '*.[ch]'; }

cmd_format() {
  need_packages "${FORMAT_PACKAGES[@]}"
  need_python_packages "$RUFF"
  c_sources | xargs -0 clang-format-19 -i
  .venv/bin/ruff check --quiet --select I --fix .
  .venv/bin/ruff format --quiet .
}

lint_cpp_format() { c_sources | xargs -0 clang-format-19 --dry-run --Werror; }
# each_core COMMAND... adds each build's top module, the last of its list, and then that list.
each_core() {
  local list
  for list in $(core_lists); do "$@" "$(basename -s .sv "$(tail -n 1 "$list")")" -F "$list" || return; done
}

lint_rtl() { each_core verilator --lint-only -Wall --top-module; }
lint_rtl_standard() { each_core .venv/bin/python -B tools/dev/slang.py --top; }
lint_rtl_master() {
  local files=(-F rtl/jali.f -F rtl/jali_master.f)
  verilator --lint-only -Wall "${files[@]}" --top-module jali_master_top &&
    .venv/bin/python -B tools/dev/slang.py "${files[@]}" --top jali_master_top
}
lint_rtl_width() { ! grep -rnE --include='*.sv' '.{101}' rtl host tb; }
lint_python() { .venv/bin/ruff check --quiet .; }
lint_python_format() { .venv/bin/ruff format --quiet --check .; }
lint_python_types() { .venv/bin/mypy; }
lint_shell() { sources '*.sh' | xargs -0 shellcheck dev .ci/run; }

# These need headers that only their own builds have.
readonly BUILT_APART='examples/bench/|targets/litex/|tb/systems/linux/board.c|released_core'

lint_cpp() {
  { sources '*.cpp' && sources '*.c'; } | grep -zvE "$BUILT_APART" | xargs -0 -n 1 -P "$(job_count)" \
    clang-tidy-22 -p build/lint --quiet --extra-arg=-fno-caret-diagnostics
}

cmd_lint() {
  need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${FORMAT_PACKAGES[@]}" "${LINT_PACKAGES[@]}"
  need_python_packages "$RUFF" "$MYPY" "$PYSLANG" "$LIBERTY_PARSER"
  # For each file's own compile command, and the headers that Verilator writes.
  configure -DBUILD_TESTING=ON -DJALI_UNITY=OFF -B build/lint
  local check failed=()
  for check in cpp_format rtl rtl_standard rtl_master rtl_width python python_format python_types shell cpp; do
    say "lint: ${check//_/ }"
    "lint_$check" || failed+=("$check")
  done
  if ((${#failed[@]})); then
    say "failed: ${failed[*]}"
    exit 1
  fi
}
