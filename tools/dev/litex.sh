# The LiteX SoC, in simulation and for a board.
# shellcheck shell=bash

readonly LITEX=(litex==2024.12 migen==0.10.0 meson==1.13.1 pythondata-cpu-vexriscv==1.0.1.post407
  pythondata-software-picolibc==1.7.9.post181 pythondata-software-compiler-rt==0.0.post6206
  pythondata-misc-tapcfg==0.0.post517)
readonly LITEX_BOARDS=litex-boards==2023.12

# run_litex NAME ARGUMENTS... runs targets/litex/NAME.py.
run_litex() {
  cmd_build
  build_targets jali_images
  need_packages gcc-riscv64-unknown-elf:riscv64-unknown-elf-gcc
  need_python_packages "${LITEX[@]}"
  PATH=$PWD/.venv/bin:$PATH JALI=$PWD/build/bin/jali JOBS=$(job_count) OBJCACHE=$(launcher) \
    CCACHE=$(launcher) cached_under "$PWD" .venv/bin/python -B -m "targets.litex.$1" "${@:2}"
}

cmd_litex() {
  need_packages libevent-dev libjson-c-dev
  run_litex sim "$@"
}

cmd_arty() {
  need_python_packages "${LITEX[@]}" "$LITEX_BOARDS"
  run_litex arty "$@"
}
