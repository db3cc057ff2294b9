"""Output files are written whole, all together, or not at all."""

import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from harness import DATA, ECHO, JALI, files, given, jali, refused, run, succeeds, write

INPUT = given(data=DATA)


def test_outputs_are_raw_bytes(echo):
    text = succeeds("run", echo, *INPUT, "--out", "head=a", "--out", "tail=b")
    assert Path("a").read_bytes() + Path("b").read_bytes() == DATA
    assert "head: 5 bytes in a\n" in text
    assert files() == ["a", "b", echo]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--out=tail=absent/b", "cannot write 'absent/b': No such file"),
        ("--out=tail=absent/", "cannot write 'absent/'"),
        ("--out=tail=.", "Is a directory"),
        ("--out=tail=", "is empty"),
        ("--out=tail=./a", "named for two outputs"),
        ("--out=tail=echo.s", "would destroy"),
        ("--out=tail=/dev/full", "No space left"),
        ("--log=absent/log", "cannot write 'absent/log'"),
        ("--log=/dev/full", "cannot write '/dev/full': No space left"),
        ("--wave=absent/w.fst", "cannot write 'absent/w.fst'"),
        ("--wave=/dev/full", "must be a regular file"),
    ],
)
def test_none_is_written_unless_all_can_be(echo, option, cause):
    write("a", "old")
    assert cause in refused("run", echo, *INPUT, "--backend=rtl", "--out=head=a", option)
    assert Path("a").read_text() == "old"


@pytest.mark.parametrize(
    ("line", "victim"),
    [
        ("run main.s --in data=@data --out head={}", "data"),
        ("run main.s --in data=@data --out head={}", "echo.s"),
        ("run main.s --in data=@data --log {}", "data"),
        ("run main.s --in data=@data --backend rtl --wave {}", "data"),
        ("profile main.s --in data=@data --svg {}", "data"),
        ("profile main.s --in data=@data --trace {}", "echo.s"),
        ("asm main.s -o {}", "echo.s"),
        ("disasm echo.bin -o {}", "echo.bin"),
    ],
)
def test_output_cannot_destroy_an_input(echo, line, victim):
    write("main.s", '.include "echo.s"\n')
    write("data", DATA)
    succeeds("asm", echo, "-o", "echo.bin")
    contents = Path(victim).read_bytes()
    Path("soft").symlink_to(victim)
    Path("hard").hardlink_to(victim)
    for name in [victim, "soft", "hard"]:
        message = refused(*line.format(name).split())
        assert re.search(f"'{name}' would destroy .*'{victim}'", message)
    assert Path(victim).read_bytes() == contents


def test_nor_one_that_is_standard_input(echo):
    with open(write("data", DATA), "rb") as data:
        message = refused("run", echo, "--in=data=@/dev/stdin", "--out=head=data", stdin=data)
    assert "writing output 'head' to 'data' would destroy input 'data'" in message


def test_a_device_may_be_both(hasher):
    succeeds("run", hasher, "--in=msg=@/dev/null", "--out=digest=/dev/null", "--log=/dev/null")


@pytest.mark.parametrize("report", [[], ["--json"]])
def test_standard_output_gets_only_the_bytes(echo, report):
    line = ["run", echo, *INPUT, *report, "--out=head=/dev/stdout", "--out=tail=/dev/stdout"]
    piped = jali(*line, encoding=None)
    assert (piped.returncode, piped.stdout) == (0, DATA)
    assert b"status" in piped.stderr
    with open("both", "wb") as both:
        assert jali(*line, stdout=both, stderr=both).returncode == 0
    assert Path("both").read_bytes() == DATA


def test_or_only_the_document(echo):
    assert json.loads(jali("profile", echo, *INPUT, "--trace=/dev/stdout").stdout)["traceEvents"]
    assert jali("profile", echo, *INPUT, "--svg=/dev/stdout").stdout.endswith("</svg>\n")
    assert jali("stress", "--programs=1", "--junit=/dev/stdout").stdout.endswith("</testsuite>\n")


def test_log_cannot_share_a_stream_with_bytes(echo):
    message = refused("run", echo, *INPUT, "--out=head=/dev/stdout", "--log=/dev/stdout")
    assert "output 'head' and the log" in message


def test_paths_are_checked_before_the_run():
    source = write("spin.s", ".output x, 8\nagain: jump again\n")
    assert "absent/x" in refused("run", source, "--max-cycles=4294967295", "--out=x=absent/x")


@pytest.mark.parametrize(
    ("ending", "status"), [("halt invalid", "invalid"), (".word 0, 0", "fault")]
)
def test_only_the_log_is_written_unless_ok(ending, status):
    source = write("bad.s", ECHO.replace("halt ok", ending))
    write("a", "old")
    assert run(source, "--out=head=a", "--out=tail=b", "--log=log", data=DATA)["status"] == status
    assert Path("a").read_text() == "old"
    assert "copy tail" in Path("log").read_text()
    assert files() == ["a", source, "log"]


def test_write_that_fails_midway_keeps_the_old_file(echo):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6, 6))

    write("b", "old")
    options = ["--out=head=a", "--out=tail=b"]
    assert "File too large" in refused("run", echo, *INPUT, *options, preexec_fn=limit_file_size)
    assert Path("b").read_text() == "old"


def test_link_and_permissions_are_kept(echo):
    Path(write("secret", "old")).chmod(0o600)
    Path("link").symlink_to("secret")
    Path("dangling").symlink_to("new")
    succeeds("run", echo, *INPUT, "--out=head=link", "--out=tail=dangling")
    assert Path("secret").read_bytes() + Path("new").read_bytes() == DATA
    assert Path("secret").stat().st_mode & 0o777 == 0o600


def test_pipe_is_written_directly(echo):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        succeeds("run", echo, *INPUT, "--out=head=pipe")
        assert reader.read() == DATA[:5]
    assert Path("pipe").is_fifo()


def test_log_to_redirected_standard_output_loses_nothing(echo):
    with open("both", "w") as both:
        succeeds("run", echo, *INPUT, "--log=/dev/stdout", stdout=both)
    text = Path("both").read_text()
    assert "copy head" in text
    assert "status: ok" in text


def test_signal_leaves_no_temporary_file():
    source = write("spin.s", ".output x, 8\nagain: jump again\n")
    command = [JALI, "run", source, "--out=x=x", "--log=/dev/stdout"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert b"jump" in process.stdout.readline()
        assert len(files()) == 2
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert files() == [source]


@pytest.mark.parametrize("line", [["list"], ["--help"], ["run", "echo.s", "--json", *INPUT]])
@pytest.mark.usefixtures("echo")
def test_failing_standard_output_is_an_error(line):
    with open("/dev/full", "w") as full:
        result = jali(*line, stdout=full)
    assert result.returncode == 2
    assert "cannot write to standard output" in result.stderr
