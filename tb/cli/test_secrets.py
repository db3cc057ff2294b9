"""Secrets are kept from other users, and off the screen."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import DATA, ECHO, given, jali, outputs_of, succeeds, write

STORED = Path(__file__).parent / "stored"
SEED = given(seed=bytes(range(32)))
KEYED = ECHO.replace("data, 13", "data, 13, secret").replace("head, 5", "head, 5, public")


@pytest.fixture(autouse=True)
def usual_umask():
    old = os.umask(0o022)
    yield
    os.umask(old)


def mode_of(name):
    return Path(name).stat().st_mode & 0o777


@pytest.mark.parametrize(
    ("program", "pk_mode"),
    [
        ("ml-dsa-44-keygen", 0o644),
        (STORED / "format-2/ml-dsa-44-keygen.bin", 0o644),
        (STORED / "format-1/ml-dsa-44-keygen.bin", 0o600),
    ],
)
def test_secret_key_is_private(program, pk_mode):
    succeeds("run", program, *SEED, "--out=pk=pk", "--out=sk=sk")
    assert (mode_of("pk"), mode_of("sk")) == (pk_mode, 0o600)


def test_public_outputs_of_the_other_built_ins():
    succeeds("run", "saber-keygen", *given(coins=bytes(96)), "--out=pk=pk", "--out=sk=sk")
    inputs = given(pk="@pk", coins=bytes(32))
    succeeds("run", "saber-encaps", *inputs, "--out=ct=ct", "--out=ss=ss")
    sk = outputs_of("ml-dsa-44-keygen", seed=bytes(32))["sk"]
    succeeds("run", "ml-dsa-44-sign", *given(sk=sk, msg=b""), "--out=sig=sig")
    succeeds("run", "ntru-443-mul", *given(a=bytes(886), b=bytes(886)), "--out=c=c")
    modes = {name: mode_of(name) for name in ["pk", "ct", "sig", "sk", "ss", "c"]}
    assert modes == {"pk": 0o644, "ct": 0o644, "sig": 0o644, "sk": 0o600, "ss": 0o600, "c": 0o600}


def test_replaced_file_becomes_private():
    for name in ["pk", "sk"]:
        Path(write(name, "old")).chmod(0o664)
    Path("link").symlink_to("sk")
    succeeds("run", "ml-dsa-44-keygen", *SEED, "--out=pk=pk", "--out=sk=link")
    assert (mode_of("pk"), mode_of("sk")) == (0o664, 0o600)


def test_so_does_a_redirected_standard_output():
    with open("sk", "wb") as file:
        jali("run", "ml-dsa-44-keygen", *SEED, "--out=sk=/dev/stdout", stdout=file)
    assert (mode_of("sk"), Path("sk").stat().st_size) == (0o600, 2560)


@pytest.mark.parametrize(("source", "mode"), [(ECHO, 0o644), (KEYED, 0o600)], ids=["open", "keyed"])
def test_records_of_a_run(source, mode):
    program = [write("program.s", source), *given(data=DATA)]
    succeeds("run", *program, "--backend=rtl", "--wave=wave", "--log=log")
    succeeds("profile", *program, "--trace=trace", "--svg=svg")
    assert {mode_of(name) for name in ["wave", "log", "trace", "svg"]} == {mode}


def test_secret_is_not_printed_once_an_output_goes_to_a_file():
    keys = outputs_of("ml-dsa-44-keygen", seed=bytes(range(32)))
    text = succeeds("run", "ml-dsa-44-keygen", *SEED, "--out=pk=pk")
    assert "\nsk: 2560 bytes, secret" in text
    assert not re.search("[0-9a-f]{16}", text)
    assert keys["pk"].hex() in succeeds("run", "ml-dsa-44-keygen", *SEED, "--out=sk=sk")
    assert keys["sk"].hex() in succeeds("run", "ml-dsa-44-keygen", *SEED)
    report = json.loads(succeeds("run", "ml-dsa-44-keygen", *SEED, "--out=pk=pk", "--json"))
    assert report["outputs"]["sk"] == keys["sk"].hex()
