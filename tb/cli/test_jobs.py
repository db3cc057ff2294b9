"""Threads, and what only a terminal sees."""

import os
import pty

import pytest
from harness import jali, succeeds, write
from test_kat import answers

BENCH = ["bench", "saber-keygen", "dilithium2-sign-mean", "lightsaber-decaps", "--mean-of=2"]


def test_kat_does_not_depend_on_jobs(backend):
    name = write("f.rsp", answers(wrong=135) * 5)
    one, four = (jali("kat", name, backend, f"--jobs={n}") for n in (1, 4))
    assert four.stdout == "10 passed, 5 failed, 0 skipped\n"
    assert (one.returncode, one.stderr) == (four.returncode, four.stderr)


def test_bench_does_not_depend_on_jobs():
    assert succeeds(*BENCH, "-j", "3") == succeeds(*BENCH)


@pytest.mark.parametrize(("line", "things"), [(["kat", "f.rsp"], "cases"), (BENCH, "rows")])
def test_progress_on_a_terminal(line, things):
    write("f.rsp", answers())
    screen, terminal = pty.openpty()
    assert jali(*line, stderr=terminal).returncode == 0
    shown = b""
    os.write(terminal, b"$")
    while not shown.endswith(b"$"):
        shown += os.read(screen, 4096)
    assert shown.decode().endswith(f"\r2 of 3 {things}\r\033[K$")
    os.close(screen)
    os.close(terminal)


def test_debugger_prompts_on_a_terminal():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"start\nwrong\nstep\n\nquit\n")
    result = jali("debug", "saber-keygen", stdin=terminal)
    assert (result.returncode, result.stdout.count("(jali) ")) == (0, 5)
    assert "(jali) pc 2," in result.stdout  # the empty line stepped again
    os.close(keyboard)
    os.close(terminal)
