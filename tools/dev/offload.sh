# The figures of docs/integrate/offload.md.
# shellcheck shell=bash

cmd_offload() {
  (($# == 0)) || die "offload takes no arguments"
  need_packages python3:python3
  cmd_build
  python3 -B tools/figures/offload_page.py build/bin/jali docs
}
