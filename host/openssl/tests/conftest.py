"""Each test runs in an empty folder of its own, where the provider keeps its log."""

import os
import subprocess

import pytest
from places import MODULE, OPENSSL


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("JALI_BACKEND", "JALI_BUILD", "JALI_DEVICE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("JALI_LOG", "log")


class Command:
    """The `openssl` command with one configuration. A call must succeed."""

    def __init__(self, configuration, **variables):
        if not OPENSSL:
            pytest.skip("JALI_OPENSSL is not set; ./dev provider runs this")
        self.configuration = configuration
        self.variables = {"OPENSSL_CONF": str(configuration)} | variables

    def using(self, **variables):
        return Command(self.configuration, **variables)

    def start(self, line):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = os.environ | self.variables
        return subprocess.Popen([OPENSSL, *line.split()], env=environment, text=True, **pipes)

    def attempt(self, line, text=""):
        with self.start(line) as process:
            try:
                output, _ = process.communicate(text, timeout=600)
            finally:
                process.kill()
        return process.returncode, output

    def __call__(self, line, text=""):
        code, output = self.attempt(line, text)
        assert code == 0, output
        return output

    def refuses(self, line):
        code, output = self.attempt(line)
        assert code == 1, output
        return output


@pytest.fixture
def stock():
    return Command(os.devnull)


@pytest.fixture
def ours():
    return Command(MODULE.with_suffix(".cnf"))
