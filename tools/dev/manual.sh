# The parts of the manual that are generated.
# shellcheck shell=bash

cmd_figures() {
  cmd_build
  build_targets draw_charts time_resident_keys
  need_packages python3:python3
  JOBS=$(job_count) python3 -B -m tools.figures "$@"
}

cmd_offload() {
  (($# == 0)) || die "offload takes no arguments"
  cmd_figures --only offload
}

# Each picture keeps its source's hash, by which the tests know that it is current.
cmd_draw() {
  (($# == 0)) || die "draw takes no arguments"
  need_packages graphviz:dot
  local source picture
  for source in docs/drawings/*.dot; do
    picture=docs/images/$(basename "$source" .dot).svg
    dot -Tsvg "$source" -o "$picture"
    echo "<!-- $(sha256sum "$source") -->" >>"$picture"
  done
}
