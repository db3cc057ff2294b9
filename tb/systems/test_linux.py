"""Boots Debian's kernel in QEMU with the stand-in board, and checks what linux/init.sh did there.

`./dev linux` sets GUEST, which has the kernel and its modules, and OPENSSL, of 3.5 or later.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import tarfile
from pathlib import Path

import pytest
from kyber_py.ml_kem import ML_KEM_768

HERE = Path(__file__).parent
BIN = HERE.parents[1] / "build/bin"
MEMORY_BYTES = 256 << 20
ML_DSA_65_SPKI = bytes.fromhex("308207b2300b0609608648016503040312038207a100")
WINDOW_BYTES = 0x4000


def write_answers(path):
    """In ACVP's form, from kyber-py."""
    tests = []
    for number in range(1, 6):
        ek, dk = ML_KEM_768.key_derive(bytes([number]) * 64)
        m = bytes([~number & 255]) * 32
        k, c = ML_KEM_768._encaps_internal(ek, m)
        fields = {"ek": ek, "dk": dk, "m": m, "k": k, "c": c}
        tests.append({"tcId": number} | {name: value.hex() for name, value in fields.items()})
    groups = [
        {"tgId": number, "parameterSet": "ML-KEM-768", "function": function, "tests": tests}
        for number, function in enumerate(["encapsulation", "decapsulation"])
    ]
    top = {"algorithm": "ML-KEM", "mode": "encapDecap", "revision": "FIPS203"}
    path.write_text(json.dumps(top | {"testGroups": groups}))


def make_root(root, guest):
    """The guest is an x86-64 too, so it runs this machine's programs, with their libraries."""
    (root / "bin").mkdir(parents=True)
    programs = [BIN / "jali", BIN / "jali-sign", BIN / "dump_core", shutil.which("busybox")]
    for program in programs:
        shutil.copy(program, root / "bin")
    needs = subprocess.run(["ldd", *programs], capture_output=True, text=True).stdout
    for library in set(re.findall(r"(/\S+) \(0x", needs)):
        for copy in (root / library[1:], root / "lib" / Path(library).name):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.unlink(missing_ok=True)
            shutil.copy(library, copy)
    for name in subprocess.check_output(["busybox", "--list"], text=True).split():
        if name != "busybox":
            (root / "bin" / name).symlink_to("busybox")
    for module in guest.glob("*.ko"):
        shutil.copy(module, root)
    shutil.copy(HERE / "linux/init.sh", root / "init")
    (root / "vectors").mkdir()
    write_answers(root / "vectors/kyber-py")
    if vectors := os.environ.get("JALI_VECTORS"):
        nist = Path(vectors, "ml-kem/ML-KEM-encapDecap-FIPS203/internalProjection.json")
        shutil.copy(nist, root / "vectors/nist")


def boot(folder, kernel):
    pci, pci_far = socket.socketpair()
    qtest, qtest_far = socket.socketpair()
    memory = os.memfd_create("guest")
    os.ftruncate(memory, MEMORY_BYTES)
    near, far = [pci.fileno(), memory, qtest.fileno()], [pci_far.fileno(), qtest_far.fileno()]
    options = f"""
        -nodefaults -display none -no-reboot -accel tcg -cpu max -machine q35,memory-backend=ram
        -object memory-backend-file,id=ram,size={MEMORY_BYTES},mem-path=/dev/fd/{memory},share=on
        -m {MEMORY_BYTES >> 20} -device x-pci-proxy-dev,addr=4,fd={far[0]}
        -chardev socket,id=lines,fd={far[1]} -object qtest,id=qtest,chardev=lines,log=none
        -initrd root.cpio -serial stdio -serial file:out.tar"""
    qemu = ["qemu-system-x86_64", *options.split(), "-kernel", kernel]
    qemu += ["-append", "console=ttyS0 quiet panic=-1 no_timer_check mitigations=off iomem=relaxed"]
    board = subprocess.Popen([BIN / "stand_in_board", *map(str, near)], pass_fds=near)
    pci.close()
    qtest.close()
    try:
        files = {"stdin": subprocess.DEVNULL, "pass_fds": [*far, memory]}
        subprocess.run(qemu, cwd=folder, timeout=600, check=True, **files)
        assert board.poll() is None
    finally:
        board.kill()
        board.wait()


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, guest = tmp_path_factory.mktemp("linux"), Path(os.environ["GUEST"])
    make_root(folder / "root", guest)
    pack = "find . | busybox cpio -o -H newc >../root.cpio"
    subprocess.run(pack, shell=True, cwd=folder / "root", check=True)
    boot(folder, guest / "vmlinuz")
    with tarfile.open(folder / "out.tar") as archive:
        files = [member for member in archive if member.isfile()]
        return {Path(file.name).name: archive.extractfile(file).read() for file in files}


def test_openssl_accepts_the_signature(out, tmp_path):
    def verify(message):
        (tmp_path / "pk").write_bytes(ML_DSA_65_SPKI + out["key.pk"])
        (tmp_path / "sig").write_bytes(out["message.sig"])
        (tmp_path / "message").write_bytes(message)
        options = "pkeyutl -verify -pubin -keyform DER -inkey pk -sigfile sig -rawin -in message"
        return subprocess.call([os.environ["OPENSSL"], *options.split()], cwd=tmp_path)

    assert verify(out["message"]) == 0
    assert verify(out["message"] + b".") == 1


def test_the_signature_was_made_by_dma_and_interrupt(out):
    before, after = ([int(word, 0) for word in out[name].split()] for name in ("before", "after"))
    interrupts, sent, received = (b - a for a, b in zip(before, after, strict=True))
    assert interrupts > 0
    assert sent >= len(out["message"]) + len(out["key.sk"])
    assert received >= len(out["message.sig"])


def test_a_killed_process_leaves_no_key_for_the_next(out):
    assert out["killed"].split() == [b"137", b"137"]
    assert out["key.sk"][32:64] in out["unwiped"][:WINDOW_BYTES], "so there was a key to wipe"
    assert out["next"] == bytes(2 * WINDOW_BYTES)


@pytest.mark.parametrize("source", ["kyber-py", "nist"])
def test_known_answers(out, source):
    if source == "nist" and not os.environ.get("JALI_VECTORS"):
        pytest.skip("JALI_VECTORS is not set")
    report = json.loads(out[f"kat-{source}"])
    assert report["failed"] == 0
    assert report["passed"] >= 10
