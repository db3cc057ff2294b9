"""What could grow without end has a limit, and a write that fails says why."""

import json
import resource
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest
from harness import DATA, JALI, files, given, jali, refused, write

# Its transforms change many signals in each cycle.
ENDLESS = """\
.output x, 8
.slot s
    modulus kyber
    shake128
    sample_below s, 12, 3329
again:
    ntt s, s
    jump again
"""


@pytest.fixture
def endless():
    return write("endless.s", ENDLESS)


def limiting(kind, most):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (most, most))}


def block_kinds(name):
    """An FST file is a row of blocks, each with its kind and length."""
    contents, at, kinds = Path(name).read_bytes(), 0, []
    while at < len(contents):
        kind, length = struct.unpack_from(">BQ", contents, at)
        kinds.append(kind)
        at += 1 + length
    assert at == len(contents)
    return kinds


def passes_limit(*arguments):
    result = jali(*arguments, "--max-file-mb=1")
    assert (result.returncode, result.stdout) == (2, "")
    assert "'record' has passed the limit of 1 MB" in result.stderr
    assert files() == ["endless.s", "record"]
    return Path("record").stat().st_size


@pytest.mark.parametrize("options", ["--backend=rtl", "--backend=soc --core=rtl"])
def test_waveform_so_far(endless, options):
    assert 10**6 < passes_limit("run", endless, *options.split(), "--wave=record") < 10**7
    header, *changes, geometry, names = block_kinds("record")
    assert (header, geometry, names) == (0, 3, 6)
    assert changes


def test_log_so_far():
    source = write("endless.s", ".output x, 8\nagain: jump again\n")
    assert 10**6 < passes_limit("run", source, "--log=record", "--out=x=x") < 10**6 + 200
    assert Path("record").read_text().endswith("jump again\n")


def test_trace_so_far(endless):
    assert 10**6 < passes_limit("profile", endless, "--trace=record") < 10**6 + 2000
    assert json.loads(Path("record").read_text())["traceEvents"]


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("run --backend=rtl --wave=record", 100_000),
        ("run --backend=rtl --wave=record", 1_100_000),
        ("run --backend=rtl --wave=record --max-cycles=1900", 1 << 20),  # fails only as it closes
        ("run --log=record", 10_000),
        ("profile --trace=record", 10_000),
        ("profile --svg=record --max-cycles=100", 100),
    ],
)
def test_failed_write_names_the_file_and_keeps_the_old_one(endless, line, most):
    write("record", "old")
    message = refused(*line.split(), endless, **limiting(resource.RLIMIT_FSIZE, most))
    assert "cannot write 'record': File too large" in message
    assert Path("record").read_text() == "old"


def test_interrupted_waveform_leaves_nothing(endless):
    command = [JALI, "run", endless, "--backend=rtl", "--wave=w.fst"]
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, **heeding) as process:
        while process.poll() is None and not any(Path().glob("*/wave")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    assert files() == [endless]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stress --programs 4000000000", "--programs takes at most 1000000 for each shard"),
        ("stress --programs 2000001 --shard 1/2", "--programs takes at most 1000000"),
        ("run hash.s --in msg=@/dev/zero", "a device may give at most 67108864 bytes"),
        ("debug hash.s --in msg=@/dev/zero", "more than 33554432 bytes"),
        ("disasm /dev/zero", "more than 16777216 bytes"),
    ],
)
@pytest.mark.usefixtures("hasher")
def test_limit(line, cause):
    assert cause in refused(*line.split())


def test_debuggers_limits(echo):
    with open("/dev/zero", "rb") as zeros:
        assert "at most 4096 characters" in refused("debug", echo, *given(data=DATA), stdin=zeros)
    result = jali("debug", echo, *given(data=DATA), input="break *0\n" * 1001)
    assert result.stdout.count("Breakpoint") == 1000
    assert "at most 1000 breakpoints" in result.stderr
