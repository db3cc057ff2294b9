# Building and testing.
# shellcheck shell=bash

readonly DEMO_PACKAGES=(g++:g++ cmake:cmake ninja-build:ninja make:make verilator:verilator
  libfmt-dev libcli11-dev nlohmann-json3-dev libssl-dev zlib1g-dev libutf8proc-dev python3:python3)
readonly BUILD_PACKAGES=("${DEMO_PACKAGES[@]}" libsystemc-dev)
readonly TEST_PACKAGES=(catch2 python3-dev)
readonly PYTEST=pytest==9.2.0 ORACLES=(dilithium-py==1.5.1 kyber-py==1.2.0) PYBIND11=pybind11==3.1.0

launcher() { if have ccache; then echo ccache; fi; }

# cached_under FOLDER COMMAND... lets ccache see paths in that folder as relative ones, so that a
# copy of the tree compiles nothing again. A base folder that the user has chosen stays.
cached_under() {
  local base=''
  if have ccache; then base=$(ccache --get-config base_dir); fi
  CCACHE_BASEDIR=${base:-$1} "${@:2}"
}

# Takes -DBUILD_TESTING=ON or OFF. The Python module is built with the tests, for the Python in .venv.
configure() {
  local testing=${1#-DBUILD_TESTING=}
  if [[ $testing == ON ]]; then need_python_packages "$PYBIND11"; fi
  cmake --preset release --log-level=WARNING -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$(launcher)" \
    -DJALI_PYTHON="$testing" -DJALI_{SOC,BARE_RTL}=ON "$@" >/dev/null
}

build_targets() { cached_under "$PWD" cmake --build build -j "$(job_count)" --target "$@"; }

build_names() { basename -s .toml isa/builds/*.toml; }
verilating() { echo "-DJALI_BUILDS=$(printf '%s\n' "$@" | sort -u | paste -sd ';')"; }

cmd_build() {
  [[ $* == '' || $* == --all ]] || die 'build takes only --all'
  need_packages "${BUILD_PACKAGES[@]}"
  if [[ ! -f build/build.ninja ]] || grep -q JALI_BARE_RTL:BOOL=OFF build/CMakeCache.txt; then
    configure -DBUILD_TESTING=OFF # the demo leaves parts out
  fi
  if (($# > 0)); then
    cmd_generate
    cmake --log-level=WARNING "$(verilating "$(build_names)")" build >/dev/null
  fi
  build_targets jali
}

need_test_packages() {
  need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  need_python_packages "$PYTEST" "$MYPY" "${ORACLES[@]}"
}

cmd_test() {
  need_test_packages
  configure -DBUILD_TESTING=ON
  build_targets all
  ctest --preset release -j "$(job_count)" "$@"
}

# shellcheck disable=SC2120  # its arguments come from the command line
cmd_generate() {
  need_packages python3:python3
  python3 -B -m isa.generator "$@"
  python3 -B -m tools.dev.manifests "$@"
  python3 -B -m tools.dev.fusesoc "$@"
}
