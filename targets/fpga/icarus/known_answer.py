"""Has Icarus run an ML-KEM-512 encapsulation, and compares it with kyber-py's."""

import subprocess
import sys
from pathlib import Path

from targets.fpga.yosys import ROOT

HERE = Path(__file__).parent
HOST = ROOT / "build/bin/icarus_host"


def check(verilog: Path) -> None:
    from kyber_py.ml_kem import ML_KEM_512  # which the export alone does not need

    pk, _ = ML_KEM_512.key_derive(bytes(range(64)))
    coins = bytes(range(64, 96))
    ss, ct = ML_KEM_512._encaps_internal(pk, coins)

    simulation = verilog.with_suffix(".vvp")
    subprocess.run(["iverilog", "-g2005", "-o", simulation, HERE / "bus.v", verilog], check=True)
    with subprocess.Popen(
        ["vvp", simulation], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as vvp:
        assert vvp.stdin
        assert vvp.stdout
        ends = [vvp.stdin.fileno(), vvp.stdout.fileno()]
        command = [str(HOST), *(f"/dev/fd/{end}" for end in ends)]
        result = subprocess.run(
            command, input=pk + coins, stdout=subprocess.PIPE, pass_fds=ends, check=False
        )
    if result.stdout != ct + ss:
        sys.exit("under Icarus, the encapsulation failed or differs from kyber-py's")
    print("Icarus gives the known answer for ml-kem-512-encaps", flush=True)
