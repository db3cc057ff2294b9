"""`jali-sign`, of examples/linux/, on the model and on a file that stands in for a device."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_65
from harness import HANG_SECONDS, JALI

from tb.stand_in import RUN, RUNNING, WIPE, last_command, make_device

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


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("target", ["key.sk", "short"])
def test_a_signature_does_not_reach_an_input_through_a_link(link, target):
    link(target, "short.sig")
    assert "short.sig: File exists" in refused(2, "sign", "key.sk", "short")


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
    assert "secret key, which is 4032 raw bytes" in refused(2, "sign", "key.pk", "short")
    assert "a\\x1b[2J: No such file" in refused(2, "sign", "key.sk", "a\x1b[2J")
    assert "not an ML-DSA-65 public key" in refused(2, "verify", "key.sk", "short")
    assert "ones.sk: the program found its input invalid" in refused(1, "sign", "ones.sk", "short")
    assert "pipe: not a regular file" in refused(2, "sign", "key.sk", "pipe")
    assert "short.sig: No such file" in refused(2, "verify", "key.pk", "short")
    assert "none: No such file" in refused(2, "keygen", "other", device="none")
    assert "not a Jali core" in refused(3, "keygen", "other", device="zeros")


def test_a_file_that_is_longer_than_its_size_is_not_taken_for_empty():
    assert call("sign", "key.sk", "empty").returncode == 0
    Path("empty").unlink()
    Path("empty").symlink_to("/proc/version")
    assert "empty: it holds more bytes" in refused(2, "verify", "key.pk", "empty")
    Path("empty.sig").unlink()
    assert "empty: it holds more bytes" in refused(2, "sign", "key.sk", "empty")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGPIPE", "SIGUSR1"])
def test_a_signal_wipes_the_core_before_it_ends_the_process(name):
    def as_under_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(number, signal.SIG_DFL)

    number = getattr(signal, name)
    make_device(RUNNING)
    command = [PROGRAM, "--device", "device", "sign", "key.sk", "short"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_under_nohup) as process:
        while last_command() != RUN:
            assert process.poll() is None
            time.sleep(0.01)
        assert Path("key.sk").read_bytes() in Path("device").read_bytes()
        for each in (signal.SIGHUP, signal.SIGWINCH, number):
            process.send_signal(each)
        assert b"the core may still hold the key" in process.stderr.read()  # a file cannot wipe
    assert (process.returncode, last_command()) == (-number, WIPE)
    assert not list(Path().glob("short.sig*"))


@pytest.mark.skipif(Path("/sys/class/uio").exists(), reason="SKIPPED: a device may be present")
def test_the_model_stands_in_for_a_missing_device():
    result = call("keygen", "other", device=None)
    assert (result.returncode, "the model stands in" in result.stderr) == (0, True)
