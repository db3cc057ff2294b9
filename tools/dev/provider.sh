# The OpenSSL provider, against stock OpenSSL.
# shellcheck shell=bash

# From version 3.5, OpenSSL has ML-KEM and ML-DSA of its own.
has_standards() { "$1" list -key-managers 2>/dev/null | grep ML-DSA-65 >/dev/null; }

# Sets `openssl`.
find_openssl() {
  local conda=$PWD/build/openssl
  openssl=$(command -v "${OPENSSL:-openssl}") && has_standards "$openssl" && return
  [[ -z ${OPENSSL:-} ]] || die "OPENSSL names $OPENSSL, which is no OpenSSL of 3.5 or later"
  openssl=$conda/bin/openssl
  has_standards "$openssl" && return
  conda_install "$conda" 'openssl>=3.5' && has_standards "$openssl" && return
  die "this test needs OpenSSL 3.5 or later, and conda-forge's could not be had here;" \
    "install micromamba, or set OPENSSL to such a program"
}

cmd_provider() {
  local openssl handshakes=${1:-64}
  [[ $# -le 1 && $handshakes =~ ^[1-9][0-9]*$ ]] || die "provider takes only a number of handshakes"
  cmd_build
  build_targets jali_provider
  say "built build/lib/ossl-modules/jali.so"
  find_openssl
  need_python_packages "$PYTEST" "${ORACLES[@]}"
  say "testing with $("$openssl" version), at $openssl"
  JALI_OPENSSL=$openssl JALI_HANDSHAKES=$handshakes .venv/bin/python -B -m pytest -q host/openssl/tests
}
