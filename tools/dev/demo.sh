# A Saber exchange and a Dilithium signature, in lockstep.
# shellcheck shell=bash

# demo_run PROGRAM ARGUMENTS... prints a line with the run's status and cycles.
demo_run() {
  local report
  report=$(build/bin/jali run --backend cosim "$@")
  printf '  %-18s %s, %s cycles\n' "$1" "$(sed -n 's/^status: //p' <<<"$report")" \
    "$(sed -n 's/^cycles: //p' <<<"$report")"
}

hex() { od -An -v -tx1 "$@" | tr -d ' \n'; }
random_hex() { hex -N "$1" /dev/urandom; }

cmd_demo() {
  need_packages "${DEMO_PACKAGES[@]}"
  [[ -f build/build.ninja ]] || configure -DBUILD_TESTING=OFF -DJALI_{SOC,BARE_RTL}=OFF
  build_targets jali
  local d=build/demo
  mkdir -p $d

  printf '\nA Saber key exchange, with the model and the RTL compared on every cycle:\n'
  demo_run saber-keygen --in coins="$(random_hex 96)" --out pk=$d/saber.pk --out sk=$d/saber.sk
  demo_run saber-encaps --in pk=@$d/saber.pk --in coins="$(random_hex 32)" \
    --out ct=$d/saber.ct --out ss=$d/sender.ss
  demo_run saber-decaps --in sk=@$d/saber.sk --in ct=@$d/saber.ct --out ss=$d/receiver.ss
  printf '  %-18s %s\n' "sender's secret" "$(hex $d/sender.ss)" "receiver's secret" "$(hex $d/receiver.ss)"
  if ! cmp -s $d/sender.ss $d/receiver.ss; then
    echo '  The secrets differ.' >&2
    exit 1
  fi
  echo '  The secrets agree.'

  printf '\nA Dilithium signature, likewise:\n'
  printf 'A jali is a carved lattice screen.\n' >$d/message
  demo_run dilithium3-keygen --in seed="$(random_hex 32)" --out pk=$d/dilithium.pk --out sk=$d/dilithium.sk
  demo_run dilithium3-sign --in sk=@$d/dilithium.sk --in msg=@$d/message --out sig=$d/message.sig
  demo_run dilithium3-verify --in pk=@$d/dilithium.pk --in msg=@$d/message --in sig=@$d/message.sig
  printf '  The signature is valid.\n\nThe keys and results are in %s.\n' $d
}
