# Jali under Linux and under PYNQ, with a stand-in for the board.
# shellcheck shell=bash

readonly PYNQ=pynq==4.0.0

# make_guest FOLDER RELEASE leaves Debian's kernel there, with the modules that the guest loads.
# docs/integrate/integration.md has the same recipe for the generic UIO driver.
make_guest() (
  mkdir -p "$1"
  cp -u tb/systems/linux/board.c "$1"
  cd "$1" || exit
  if [[ ! -f vmlinuz ]]; then
    say "unpacking Linux $2"
    apt-get -qq -o APT::Sandbox::User=root download "linux-image-$2"
    dpkg-deb -x linux-image-*.deb image
    tar -xf "/usr/src/linux-source-${2%.*}.tar.xz" --occurrence --strip-components=3 \
      "linux-source-${2%.*}/drivers/uio/uio_pdrv_genirq.c"
    sed -i /MODULE_DEVICE_TABLE/d uio_pdrv_genirq.c
    echo 'obj-m := uio_pdrv_genirq.o board.o' >Kbuild
    echo 'ccflags-y := -Wno-declaration-after-statement' >>Kbuild
    cp "image/lib/modules/$2/kernel/drivers/uio/uio.ko" .
    cp "image/boot/vmlinuz-$2" vmlinuz
  fi
  make -s -C "/usr/src/linux-headers-$2" M="$PWD" modules
)

cmd_linux() {
  [[ $(uname -m) == x86_64 ]] || die "the guest runs this machine's programs, and is an x86-64"
  local release openssl
  cmd_build
  build_targets jali-sign stand_in_board dump_core
  need_packages qemu-system-x86:qemu-system-x86_64 busybox-static linux-headers-cloud-amd64 linux-source
  need_python_packages "$PYTEST" "${ORACLES[@]}"
  find_openssl
  release=$(dpkg-query -W -f '${Depends}' linux-headers-cloud-amd64 | grep -oP 'headers-\K\S+')
  make_guest "build/linux/$release" "$release"
  GUEST=$PWD/build/linux/$release OPENSSL=$openssl \
    .venv/bin/python -B -m pytest -q tb/systems/test_linux.py "$@"
}

cmd_pynq() {
  need_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  need_python_packages "$PYTEST"
  [[ -d build/pynq ]] || need_python_packages --no-compile --target build/pynq "$PYNQ" # it pins much
  configure -DBUILD_TESTING=ON
  build_targets jali_python stand_in_board
  PYTHONPATH=build/host/python:targets/pynq:build/pynq \
    .venv/bin/python -B -m pytest -q tb/systems/test_pynq.py "$@"
}
