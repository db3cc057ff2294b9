"""Run by `./dev package` in a fresh environment, with the back ends that were built."""

import importlib.metadata
import subprocess
import sys
from pathlib import Path

import jali

built = sys.argv[1:]
package = Path(jali.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
assert (package / "_native.pyi").exists()
assert (package.parent / "jali_pynq/__init__.py").exists()
assert jali.__version__ == importlib.metadata.version("jali")


def command(*arguments):
    words = [Path(sys.prefix, "bin/jali"), "run", *arguments]
    return subprocess.run(words, capture_output=True, text=True)


message = bytes(range(256))
Path("msg").write_bytes(message)
Path("other").write_bytes(message[1:])

for backend in built:
    dsa = jali.MlDsa("ml-dsa-44", backend=backend)
    pk, sk = dsa.keygen()
    Path("pk").write_bytes(pk)
    Path("sk").write_bytes(sk)
    Path("sig").write_bytes(dsa.sign(sk, message))

    # Each verifies what the other has signed.
    option = f"--backend={backend}"
    verify = ["ml-dsa-44-verify", option, "--in=pk=@pk", "--in=sig=@sig"]
    assert command(*verify, "--in=msg=@msg").returncode == 0
    assert command(*verify, "--in=msg=@other").returncode == 1
    sign = ["ml-dsa-44-sign", option, "--in=sk=@sk", "--in=msg=@other", "--out=sig=sig"]
    assert command(*sign).returncode == 0
    assert dsa.verify(pk, message[1:], Path("sig"))
    assert not dsa.verify(pk, message, Path("sig"))
    print(f"  {backend}: Python, in four runs of one process, and the command sign and verify")

for backend, remedy in {"rtl": "Verilator", "cosim": "Verilator", "soc": "SystemC"}.items():
    if backend in built:
        continue
    refusal = command("saber-keygen", f"--backend={backend}", f"--in=coins={bytes(96).hex()}")
    assert refusal.returncode == 2
    assert remedy in refusal.stderr
    try:
        jali.run("saber-keygen", coins=bytes(96), backend=backend)
    except jali.UsageError as error:
        print(f"  {backend}: {error}")
    else:
        sys.exit(f"{backend} ran, though it was left out")
