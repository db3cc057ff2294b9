"""Writes each fuzzer's first inputs. The known answers have the right shape, but are not right."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def zeros(count: int) -> str:
    return "00" * count


def sources() -> Iterator[str]:
    for page in sorted(ROOT.glob("docs/**/*.md")):  # short, so many mutations fit in a second
        yield from re.findall(r"```asm\n(.*?)```", page.read_text(), re.DOTALL)
    for path in sorted([*ROOT.glob("examples/*.s"), *ROOT.glob("firmware/*/*.inc")]):
        yield path.read_text()
    for path in sorted(ROOT.glob("firmware/*/*.s")):
        scheme = path.parent.name
        parameters = min(path.parent.glob("sets/*.inc")).name
        body = path.read_text().replace('.include "', f'.include "{scheme}/')
        yield f'.include "{scheme}/sets/{parameters}"\n{body}'


def words() -> list[str]:
    """The language's directives, mnemonics and keywords, as the manual spells them."""
    manual = (ROOT / "docs/program/assembly.md").read_text() + (
        ROOT / "docs/reference/isa.md"
    ).read_text()
    code = " ".join(re.findall(r"`([^`\n]+)`", manual))
    return sorted(set(re.findall(r"\.?[a-z_0-9]{2,}[=(]?", code)))


def images(jali: str, scratch: Path) -> Iterator[bytes]:
    source, image = scratch / "seed.s", scratch / "seed.bin"
    for text in sources():
        source.write_text(text)
        command = [jali, "asm", "--no-check", str(source), "-o", str(image)]
        if subprocess.run(command, capture_output=True).returncode == 0:
            yield image.read_bytes()


def responses() -> Iterator[str]:
    case = f"count = 0\nseed = {zeros(48)}\n"
    yield f"{case}pk = {zeros(672)}\nsk = {zeros(1568)}\nct = {zeros(736)}\nss = {zeros(32)}\n"
    signed = f"{case}mlen = 1\nmsg = 00\n"
    yield f"{signed}pk = {zeros(1312)}\nsk = {zeros(2528)}\nsmlen = 2421\nsm = {zeros(2421)}\n"
    falcon = f"pk = 09{zeros(896)}\nsk = {zeros(1281)}\n"
    yield f"{signed}{falcon}smlen = 47\nsm = 0004{zeros(41)}29808080\n"
    yield f"# SHA3-256\n[L = 256]\n\nLen = 8\nMsg = 00\nMD = {zeros(32)}\n"
    yield f"# SHAKE128\n[Outputlen = 128]\n\nLen = 0\nMsg = 00\nOutput = {zeros(16)}\n"
    yield "# SHAKE256\n[Input Length = 8]\n\nCOUNT = 0\nOutputlen = 16\nMsg = 00\nOutput = 0000\n"


def vector_sets() -> Iterator[str]:
    short = {name: zeros(32) for name in ["d", "z", "m", "k", "seed", "rnd", "message", "context"]}
    kem = {"ek": zeros(800), "dk": zeros(1632), "c": zeros(768)}
    dsa = {"pk": zeros(1312), "sk": zeros(2560), "signature": zeros(2420), "mu": zeros(64)}
    functions: list[dict[str, object]] = [
        {"function": name} for name in ["encapsulation", "decapsulation", "encapsulationKeyCheck"]
    ]
    forms: list[dict[str, object]] = [
        {"signatureInterface": "external", "preHash": "pure"},
        {"signatureInterface": "external", "preHash": "preHash", "hashAlg": "SHAKE-128"},
        {"signatureInterface": "internal", "externalMu": True},
    ]
    groups: list[tuple[str, str, dict[str, object]]] = [
        ("ML-KEM-512", "keyGen", {}),
        ("ML-DSA-44", "keyGen", {}),
        *(("ML-KEM-512", "encapDecap", function) for function in functions),
        *(("ML-DSA-44", mode, form) for mode in ["sigGen", "sigVer"] for form in forms),
    ]
    for name, mode, group in groups:
        test = {"tcId": 1, "testPassed": True, **short, **(kem if "KEM" in name else dsa)}
        whole = {"parameterSet": name, "deterministic": False, **group, "tests": [test]}
        yield json.dumps({"vsId": 1, "algorithm": name[:6], "mode": mode, "testGroups": [whole]})
    hashed = {"tcId": 1, "len": 8, "msg": zeros(1), "outLen": 16, "md": zeros(2)}
    hashes = {"testType": "AFT", "tests": [hashed]}
    yield json.dumps({"algorithm": "SHAKE-128", "testGroups": [hashes]})


def main(jali: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "assembler.dict").write_text("".join(f'"{word}"\n' for word in words()))
    seeds = {
        "assembler": map(str.encode, sources()),
        "image": images(jali, folder),
        "rsp": map(str.encode, responses()),
        "acvp": map(str.encode, vector_sets()),
    }
    for target, inputs in seeds.items():
        (folder / target).mkdir(exist_ok=True)
        for number, data in enumerate(inputs):
            (folder / target / f"seed{number}").write_bytes(data)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
