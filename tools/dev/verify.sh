# Verification beyond the tests.
# shellcheck shell=bash

cmd_prove() {
  need_packages python3:python3 z3:z3 berkeley-abc:berkeley-abc
  find_yosys
  YOSYS=$YOSYS python3 -B tb/formal/prove.py --jobs "$(job_count)" "$@"
}

cmd_probe() {
  need_packages python3:python3
  find_yosys
  YOSYS=$YOSYS python3 -B -m tb.formal.probe "$@"
}

# side_build FOLDER "TARGET..." CMAKE_OPTION... builds another configuration, in build/FOLDER.
side_build() {
  local folder=build/$1 targets
  read -ra targets <<<"$2"
  need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  configure -DBUILD_TESTING=ON -DJALI_PYTHON=OFF -B "$folder" "${@:3}"
  cmake --build "$folder" -j "$(job_count)" --target "${targets[@]}"
}

cmd_coverage() {
  local counts=$PWD/build/coverage
  side_build instrumented 'core_test stress_test jali' -DJALI_COVERAGE_FOLDER="$counts" \
    -DJALI_RTL_FOLDER="$PWD/rtl" "$(verilating standard secure)"
  rm -rf "$counts"
  mkdir "$counts"
  build/instrumented/tests/core_test '~[model]~[.]'
  build/instrumented/tests/stress_test '[campaign]'
  JALI_BUILD=secure build/instrumented/tests/core_test '[lock],[masking],masking:*'
  build/instrumented/bin/jali stress --build secure --programs 100 --jobs "$(job_count)"
  python3 -B tb/line_coverage.py "$counts"
}

cmd_faults() {
  need_packages "${BUILD_PACKAGES[@]}"
  python3 -B tb/plant_faults.py plant build/faults "$@"
  side_build instrumented 'core_test stress_test programs_test' -DJALI_COVERAGE_FOLDER= \
    -DJALI_RTL_FOLDER="$PWD/build/faults" "$(verilating standard)"
  python3 -B tb/plant_faults.py hunt build/instrumented/tests --jobs "$(job_count)" "$@"
}

cmd_inject() {
  cmd_build --all
  JOBS=$(job_count) python3 -B -m tools.figures.campaigns "$@"
}

cmd_leakage() {
  cmd_build --all
  JOBS=$(job_count) python3 -B -m tools.figures.leakage "$@"
}

readonly CLANG_PACKAGES=(clang-19:clang++-19 libclang-rt-19-dev llvm-19:llvm-symbolizer-19)
readonly SANITIZERS='-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'

# sanitized_build FOLDER "TARGET..." "FLAG..." CMAKE_OPTION...
# Clang compiles the sanitizers much faster than GCC, but warns of what GCC 12's own library uses.
# SystemC's coroutines would mislead the address sanitizer.
sanitized_build() {
  need_packages "${CLANG_PACKAGES[@]}"
  side_build "$1" "$2" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 $SANITIZERS -Wno-deprecated-declarations $3" -DJALI_SOC=OFF "${@:4}"
}

# What is left out runs the same C++ again, for minutes.
cmd_sanitize() {
  local tests=(isa assembler reference kat runtime driver core stress)
  sanitized_build sanitized "${tests[*]/%/_test} programs_test" ''
  ctest --test-dir build/sanitized --output-on-failure --no-tests=error -j "$(job_count)" \
    -R "^($(IFS='|' && echo "${tests[*]}"))\.|^programs\.(falcon|ntru):" -E '1,000 secrets|reach everything'
}

# ./dev fuzz [SECONDS [TARGET...]]
cmd_fuzz() {
  local seconds=${1:-600} targets=("${@:2}") target options
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "fuzz takes a number of seconds, not '$seconds'"
  ((${#targets[@]})) || targets=(assembler image rsp acvp)
  cmd_build
  sanitized_build fuzz jali_fuzz '-g1 -fsanitize=fuzzer-no-link' -DJALI_FUZZ=ON -DBUILD_TESTING=OFF -DJALI_RTL=OFF
  python3 -B tb/fuzz/seeds.py build/bin/jali build/fuzz/corpus
  for target in "${targets[@]}"; do
    [[ -d build/fuzz/corpus/$target ]] || die "there is no fuzzer '$target'"
    say "fuzzing the $target reader"
    options=(-max_total_time="$seconds" -timeout=60 -entropic_scale_per_exec_time=1 -verbosity=0
      -print_funcs=0 -print_final_stats=1 -artifact_prefix="build/fuzz/$target-")
    [[ $target != assembler ]] || options+=(-dict=build/fuzz/corpus/assembler.dict)
    JALI_FUZZ_TARGET=$target build/fuzz/bin/jali_fuzz "build/fuzz/corpus/$target" "${options[@]}"
  done
}
