# The Python package, installed as its users would.
# shellcheck shell=bash

# check_installation FOLDER BACKEND... checks the virtual environment in that folder, from there.
check_installation() {
  local check=$PWD/tb/package/check_wheel.py
  (cd "$1" && bin/python -I "$check" "${@:2}")
}

cmd_package() {
  (($# == 0)) || die "package takes no arguments"
  need_packages "${BUILD_PACKAGES[@]}" python3:python3 python3-dev git:git ccache:ccache
  need_python_packages pip # for a Python that can make virtual environments
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # The same compilers as in build/, and a folder as deep, so that ccache can serve both.
  CMAKE_CXX_COMPILER_LAUNCHER=$(launcher)
  CMAKE_BUILD_PARALLEL_LEVEL=$(job_count)
  export CC=${CC:-cc} CXX=${CXX:-c++} CMAKE_C_COMPILER_LAUNCHER=$CMAKE_CXX_COMPILER_LAUNCHER
  export CMAKE_CXX_COMPILER_LAUNCHER CMAKE_BUILD_PARALLEL_LEVEL SKBUILD_BUILD_DIR=.wheel
  export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

  say "a wheel with every back end"
  .venv/bin/python -m venv "$scratch/wheel"
  rm -f dist/jali-*.whl
  cached_under "$PWD" "$scratch/wheel/bin/pip" wheel --wheel-dir dist .
  "$scratch/wheel/bin/pip" install --no-index dist/jali-*.whl
  check_installation "$scratch/wheel" model rtl cosim soc

  say "the last commit, by git+file://, with the model alone"
  .venv/bin/python -m venv "$scratch/git"
  local url
  url=$(.venv/bin/python -c 'import pathlib; print(pathlib.Path.cwd().as_uri())')
  cached_under "${scratch%/*}" "$scratch/git/bin/pip" install --no-cache-dir "git+$url" \
    --config-settings=cmake.define.JALI_{RTL,SOC}=OFF
  check_installation "$scratch/git" model

  say "cmake --install, and an outside project"
  cmd_test --tests-regex '^package'
}
