"""Each test runs in an empty folder of its own."""

import _thread
import os
import subprocess
import threading

import jali
import pytest

HASH = """\
.input msg, stream
.output digest, 32
    sha3_256
    absorb_stream
    squeeze digest
    halt ok
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def hasher():
    return jali.assemble(HASH, name="hash.s")


@pytest.fixture
def endless():
    return jali.assemble("again:\n    jump again\n")


@pytest.fixture
def command():
    def call(*arguments):
        return subprocess.run([os.environ["JALI"], *arguments], capture_output=True, text=True)

    return call


@pytest.fixture
def interrupt():
    """Presses Ctrl-C during a call that would otherwise go on for many minutes."""

    def press_during(call):
        threading.Timer(0.2, _thread.interrupt_main).start()
        call()

    return press_during
