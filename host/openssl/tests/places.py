"""What is under test. JALI_OPENSSL names an `openssl` of 3.5 or later."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
JALI = Path(os.environ.get("JALI", ROOT / "build/bin/jali")).resolve()
MODULE = Path(os.environ.get("JALI_PROVIDER", ROOT / "build/lib/ossl-modules/jali.so")).resolve()
OPENSSL = os.environ.get("JALI_OPENSSL")

KEMS = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"]
SIGNERS = ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]

HASH_SIGNERS = [f"SLH-DSA-SHAKE-{bits}{kind}" for bits in (128, 192, 256) for kind in "sf"]
# The others take minutes to make keys and to sign, and are tried with JALI_SLOW set.
QUICK_HASH_SIGNERS = HASH_SIGNERS if "JALI_SLOW" in os.environ else ["SLH-DSA-SHAKE-128f"]


def logged(log="log"):
    """The programs that have run since the last call."""
    path = Path(log)
    lines = [line.split() for line in path.read_text().splitlines()] if path.exists() else []
    path.unlink(missing_ok=True)
    assert all(int(cycles) > 0 for _, cycles in lines)
    return [program for program, _ in lines]
