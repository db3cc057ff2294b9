# Cross-compiles the driver and the Linux example.
# shellcheck shell=bash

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
