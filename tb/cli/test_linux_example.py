"""`jali-sign`, of examples/linux/, on the model."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_65
from harness import HANG_SECONDS, JALI

PROGRAM = Path(JALI).with_name("jali-sign")
TEXTS = {"empty": b"", "short": b"a carved lattice screen", "long": bytes(range(256)) * 1000}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="SKIPPED: it is for Linux")


def call(*words, device="model", **options):
    chosen = ["--device", device] if device else []
    return subprocess.run(
        [PROGRAM, *chosen, *words], capture_output=True, text=True, timeout=HANG_SECONDS, **options
    )


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}


def refused(code, *words, **options):
    """The message of a call that must fail, and change no file."""
    before = contents()
    result = call(*words, **options)
    assert result.returncode == code, result.stderr
    assert contents() == before
    return result.stderr


@pytest.fixture(autouse=True)
def key_and_texts(folder):
    for name, text in TEXTS.items():
        Path(name).write_bytes(text)
    assert call("keygen", "key", umask=0).returncode == 0


def test_signatures_verify_here_and_elsewhere():
    assert call("sign", "key.sk", *TEXTS).returncode == 0
    assert call("verify", "key.pk", *TEXTS).returncode == 0
    for name, text in TEXTS.items():
        assert ML_DSA_65.verify(Path("key.pk").read_bytes(), text, Path(f"{name}.sig").read_bytes())

    Path("short").write_bytes(b"another text")
    Path("empty.sig").write_bytes(Path("empty.sig").read_bytes() + b"\0")
    assert refused(1, "verify", "key.pk", "long", "short", "empty", "long") == (
        "jali-sign: short: the signature is not valid\n"
        "jali-sign: empty: the signature is not valid\n"
    )


def test_keys_are_fresh_and_private():
    assert call("keygen", "other").returncode == 0
    assert Path("other.sk").read_bytes() != Path("key.sk").read_bytes()
    assert Path("key.sk").stat().st_mode & 0o777 == 0o600
    assert Path("key.pk").stat().st_mode & 0o777 == 0o644


def test_nothing_is_replaced():
    assert "key.sk: File exists" in refused(2, "keygen", "key")
    Path("key.sk").rename("short.sig")
    assert "key.pk: File exists" in refused(2, "keygen", "key")
    assert "short.sig: File exists" in refused(2, "sign", "short.sig", "short")
    Path("link.sk").symlink_to("nowhere")
    assert "link.sk: File exists" in refused(2, "keygen", "link")


def test_a_failed_write_leaves_no_file():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    assert "File too large" in refused(2, "keygen", "other", preexec_fn=limit)
    assert "File too large" in refused(2, "sign", "key.sk", "short", preexec_fn=limit)


def test_bad_input_is_named():
    os.mkfifo("pipe")
    Path("ones.sk").write_bytes(b"\xff" * 4032)
    Path("zeros").write_bytes(bytes(0x8000))
    assert "Usage" in refused(2, "sign", "key.sk")
    assert "not an ML-DSA-65 secret key" in refused(2, "sign", "key.pk", "short")
    assert "not an ML-DSA-65 public key" in refused(2, "verify", "key.sk", "short")
    assert "ones.sk: the program found its input invalid" in refused(1, "sign", "ones.sk", "short")
    assert "pipe: not a regular file" in refused(2, "sign", "key.sk", "pipe")
    assert "short.sig: No such file" in refused(2, "verify", "key.pk", "short")
    assert "none: No such file" in refused(2, "keygen", "other", device="none")
    assert "not a Jali core" in refused(3, "keygen", "other", device="zeros")


@pytest.mark.skipif(Path("/sys/class/uio").exists(), reason="SKIPPED: a device may be present")
def test_the_model_stands_in_for_a_missing_device():
    result = call("keygen", "other", device=None)
    assert (result.returncode, "the model stands in" in result.stderr) == (0, True)
