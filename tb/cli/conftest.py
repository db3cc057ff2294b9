"""Each test runs `jali` in an empty folder of its own."""

import pytest
from harness import ECHO, HASH, outputs_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(params=["model", "rtl", "cosim"])
def backend(request):
    return f"--backend={request.param}"


@pytest.fixture
def echo(folder):
    (folder / "echo.s").write_text(ECHO)
    return "echo.s"


@pytest.fixture
def hasher(folder):
    (folder / "hash.s").write_text(HASH)
    return "hash.s"


@pytest.fixture(scope="session")
def signed():
    """A dilithium3 key pair, a message and its signature."""
    keys = outputs_of("dilithium3-keygen", seed=bytes(range(32)))
    message = b"a carved lattice screen"
    return keys | {"msg": message} | outputs_of("dilithium3-sign", sk=keys["sk"], msg=message)
