"""Ways to call `jali`, and two small programs."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JALI = str(Path(os.environ.get("JALI", ROOT / "build/bin/jali")).resolve())
HANG_SECONDS = 600
EXIT_CODES = {"ok": 0, "invalid": 1, "fault": 3}

ECHO = """\
.input data, 13
.output head, 5
.output tail, 8
    copy head, data, 5
    copy tail, data + 5, 8
    halt ok
"""
DATA = bytes(range(243, 256))

HASH = """\
.input msg, stream
.output digest, 32
    shake256
    absorb_stream
    squeeze digest, 32
    halt ok
"""


def jali(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("encoding", "latin-1")  # a character for each byte
    return subprocess.run([JALI, *map(str, arguments)], timeout=HANG_SECONDS, **options)


def succeeds(*arguments, **options):
    result = jali(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def refused(*arguments, **options):
    """The message of a call that must be wrong usage, and must leave no file behind."""
    before = files()
    result = jali(*arguments, **options)
    assert result.returncode == 2, result.stderr
    assert not result.stdout
    assert files() == before
    return result.stderr


def files():
    return sorted(map(str, Path().rglob("*")))


def given(**inputs):
    """Options for inputs: bytes go as hex, and a string as it is."""
    return [f"--in={k}={v.hex() if isinstance(v, bytes) else v}" for k, v in inputs.items()]


def run(program, *options, **inputs):
    """The object that `run --json` prints, with which the exit code and message must agree."""
    result = jali("run", program, "--json", *options, *given(**inputs))
    assert result.returncode in EXIT_CODES.values(), result.stderr
    report = json.loads(result.stdout)
    assert result.returncode == EXIT_CODES[report["status"]]
    assert bool(result.stderr) == (report["status"] != "ok")
    return report


def outputs_of(program, *options, **inputs):
    report = run(program, *options, **inputs)
    assert report["status"] == "ok", report["message"]
    return {name: bytes.fromhex(value) for name, value in report["outputs"].items()}


def write(name, contents):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def check_report(source, *options):
    result = jali("check", source, "--json", *options)
    assert not result.stderr
    found = json.loads(result.stdout)
    assert result.returncode == (2 if found["errors"] else 0)
    return found
