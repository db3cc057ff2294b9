# The core for other tools and benches.
# shellcheck shell=bash

cmd_verilog() {
  if [[ " $* " != *' --check '* ]]; then
    run_flow verilog "$@"
    return
  fi
  cmd_build
  build_targets icarus_host
  need_packages iverilog:iverilog
  need_python_packages "${ORACLES[@]}"
  PATH=$PWD/.venv/bin:$PATH run_flow verilog "$@"
}

# try_bench VERILATOR FOLDER builds examples/bench from the tree that is installed in build/bench.
try_bench() {
  local prefix=$PWD/build/bench/prefix folder=build/bench/$2 complaint
  say "the example bench, under $("$1" --version)"
  cmake -S "$prefix/share/jali/examples/bench" -B "$folder" -G Ninja --log-level=WARNING \
    -DCMAKE_PREFIX_PATH="$prefix" -Dverilator_ROOT="$("$1" --getenv VERILATOR_ROOT)" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(launcher)" >/dev/null
  cached_under "$PWD" cmake --build "$folder" -j "$(job_count)" -- --quiet
  "$folder/bench"
  # The model of another build has other timing, which the lockstep must see.
  complaint=$("$folder/bench" +jali_model=compact 2>&1) || true
  [[ $complaint == *'the RTL and the model differ'* ]] || die "the bench passed a wrong model"
}

cmd_bench() {
  (($# == 0)) || die "bench takes no arguments"
  local verilator
  cmd_build
  build_targets jali_images
  cmake --install build --prefix build/bench/prefix >/dev/null
  try_bench verilator system
  find_cocotb_verilator
  try_bench "$verilator" current
}
