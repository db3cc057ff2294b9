# The builds other than standard, which `./dev test` leaves out.
# shellcheck shell=bash

readonly QUICK_TESTS="on every build|NIST's ML-KEM|ML-DSA keys|Falcon's known|real NTRU"
readonly WHOLE_TESTS="$QUICK_TESTS|^programs.*in lockstep|^core.*(wipe|trace)|^cli: stored"

# ./dev builds [--whole] [NAME...]
cmd_builds() {
  local tests=$QUICK_TESTS locks='[lock]' programs=100 targets=(jali {core,inject,programs}_test) name names
  if [[ ${1:-} == --whole ]]; then
    tests=$WHOLE_TESTS locks+=',[thousands]' programs=2000
    shift
  fi
  names=("$@")
  ((${#names[@]})) || mapfile -t names < <(build_names | grep -vx standard)
  for name in "${names[@]}"; do
    [[ -f isa/builds/$name.toml ]] || die "there is no build '$name'; isa/builds has $(build_names | xargs)"
  done
  need_test_packages
  cmd_generate
  configure -DBUILD_TESTING=ON "$(verilating standard "${names[@]}")"
  build_targets "${targets[@]}"
  for name in "${names[@]}"; do
    say "testing $name"
    JALI_BUILD=$name ctest --preset release -j "$(job_count)" -R "$tests" -E '1,000 secrets'
    if grep -q jali_secure_top "rtl/jali_$name.f" 2>/dev/null; then
      JALI_BUILD=$name build/tests/core_test "$locks"
    fi
    if grep -q jali_masker "rtl/jali_$name.f" 2>/dev/null; then
      JALI_BUILD=$name ctest --preset release -j "$(job_count)" -R masking
      JALI_BUILD=$name build/tests/core_test '[masking]'
    fi
    build/bin/jali stress --build "$name" --programs "$programs" --jobs "$(job_count)"
    if [[ $tests == "$WHOLE_TESTS" ]]; then cmd_prove --build "$name" grants banks hazards; fi
  done
}
