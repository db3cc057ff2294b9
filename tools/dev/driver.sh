# The driver: cross-compiling it, counting its instructions, and trying it against the first release.
# shellcheck shell=bash

readonly FIRST_RELEASE=81fa544 EMULATOR=(unicorn==2.1.4 pyelftools==0.32)
readonly CROSS_TARGETS=(arm-linux-gnueabihf aarch64-linux-gnu)
readonly CROSS_PACKAGES=(gcc-arm-linux-gnueabihf:arm-linux-gnueabihf-gcc libc6-dev-armhf-cross
  gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross)
readonly CROSS_FLAGS=(-std=c99 -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
  -ffunction-sections -fdata-sections -Ihost/driver/include -Ibuild/generated/include -Iisa/generated)

# cross_link TARGET OUTPUT ARGUMENT... makes one object, and sees no header but the compiler's own.
cross_link() {
  "$1-gcc" "${CROSS_FLAGS[@]}" -ffreestanding -fno-pic -nostdinc \
    -isystem "$("$1-gcc" -print-file-name=include)" -nostdlib -r -o "$2" "${@:3}"
}

cross_compile() {
  local target=$1 folder=build/cross/$1 needed images
  mkdir -p "$folder"
  cross_link "$target" "$folder/driver.o" host/driver/src/*.c host/driver/platforms/mmio.c
  cross_link "$target" "$folder/images.o" build/host/runtime/jali_images.c

  # libgcc has the compiler's helpers.
  cross_link "$target" "$folder/all.o" "$folder"/{driver,images}.o -lgcc
  needed=$("$target-nm" --undefined-only --just-symbols "$folder/all.o" | sort -u | xargs)
  [[ $needed == 'memcpy memset' ]] || die "$target: the driver needs $needed"

  # The example stands for a user's program, and is ready to copy to a board.
  "$target-gcc" "${CROSS_FLAGS[@]}" -static -Wl,--gc-sections,--fatal-warnings -o "$folder/jali-sign" \
    examples/linux/*.c host/driver/platforms/uio.c "$folder"/{driver,images}.o
  images=$("$target-nm" "$folder/jali-sign" | grep -c ' jali_ml_dsa.*_image$')
  ((images == 3)) || die "$target: the example holds $images of ML-DSA's images, and uses 3"

  "$target-size" "$folder"/{driver.o,images.o,jali-sign}
}

cmd_cross() {
  (($# == 0)) || die "cross takes no arguments"
  need_packages "${BUILD_PACKAGES[@]}" "${CROSS_PACKAGES[@]}"
  [[ -f build/build.ninja ]] || configure -DBUILD_TESTING=OFF
  build_targets jali_images
  local target
  for target in "${CROSS_TARGETS[@]}"; do
    say "cross: $target"
    cross_compile "$target"
  done
}

cmd_instructions() {
  need_packages "${BUILD_PACKAGES[@]}" "${CROSS_PACKAGES[@]}"
  need_python_packages "${EMULATOR[@]}"
  [[ -f build/build.ninja ]] || configure -DBUILD_TESTING=OFF
  build_targets jali_images jali_bench_board
  local folder=build/tb/instructions
  # The C library chooses its memcpy at start-up, and the guest has no start-up.
  arm-linux-gnueabihf-gcc "${CROSS_FLAGS[@]}" -mcpu=cortex-a9 -marm -fno-pic -static -nostartfiles \
    -Wl,--entry=start,--wrap=memcpy,--defsym=__wrap_memcpy=__memcpy_neon -o $folder/guest \
    tb/instructions/guest.c host/driver/src/*.c host/driver/platforms/mmio.c build/host/runtime/jali_images.c
  .venv/bin/python -B tb/instructions/count.py --guest $folder/guest --board $folder/libjali_bench_board.so "$@"
}

cmd_compatibility() {
  (($# == 0)) || die "compatibility takes no arguments"
  need_packages "${BUILD_PACKAGES[@]}" git:git
  local release=$PWD/build/release-$FIRST_RELEASE side
  mkdir -p "$release"
  git archive $FIRST_RELEASE | tar -x -C "$release"
  touch "$release/FUSESOC_IGNORE" # or FuseSoC may take that release's core for this one
  cmake -S "$release" -B "$release/build" -G Ninja --log-level=WARNING -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$(launcher)" \
    -D{BUILD_TESTING,JALI_RTL,JALI_SOC}=OFF -DJALI_UNITY=ON >/dev/null
  cmake --build "$release/build" -j "$(job_count)" --target jali_images

  [[ -f build/build.ninja ]] || configure -DBUILD_TESTING=OFF
  cmake --log-level=WARNING -DJALI_RELEASE="$release" build >/dev/null
  build_targets released_driver released_core
  for side in driver core; do
    say "compatibility: the released $side"
    build/bin/released_$side | tee "$release/$side.txt"
  done
  diff "$release"/{driver,core}.txt || die 'the two give different results'
}
