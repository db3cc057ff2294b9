"""What the command promises of files holds in Python too."""

import os
import warnings
from pathlib import Path

import jali
import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_image_does_not_replace_its_source():
    Path("main.s").write_text('.include "body.inc"\n')
    Path("body.inc").write_text("halt ok\n")
    Path("link").symlink_to("body.inc")
    program = jali.load("main.s")
    for name, source in [("main.s", "main.s"), ("link", "body.inc")]:
        with pytest.raises(jali.UsageError, match=f"'{name}' would destroy .*{source}"):
            program.save(name)
    assert jali.load("main.s").check() == []


def test_saved_image_keeps_the_old_files_permissions():
    Path("image.bin").touch(0o600)
    jali.assemble("halt ok").save("image.bin")
    assert Path("image.bin").stat().st_mode & 0o777 == 0o600


def test_ports_say_whether_they_are_secret():
    program = jali.Program.from_image(jali.builtin("ml-kem-512-encaps").to_image())
    ports = program.inputs | program.outputs
    assert [name for name, port in ports.items() if port.secret] == ["coins", "ss"]


def test_one_pipe_cannot_feed_two_inputs():
    os.mkfifo("pipe")
    with pytest.raises(jali.UsageError, match="cannot both come from the pipe"):
        jali.run("ml-dsa-44-sign", sk=Path("pipe"), msg=Path("pipe"))


def test_hex_text_in_place_of_bytes():
    with pytest.warns(UserWarning, match="'coins' looks like hex text"):
        jali.run("ml-kem-512-keygen", coins=bytes(range(32)).hex().encode())
    with warnings.catch_warnings(action="error"):
        assert jali.run("ml-kem-512-keygen", coins=bytes(range(64))).status == "ok"


def test_control_characters_are_shown_escaped():
    Path("\x1b.bin").touch()
    for attempt in [
        lambda: jali.load("\x1b.s"),
        lambda: jali.load("\x1b.bin"),
        lambda: jali.assemble("halt ok").save("\x1b/absent"),
    ]:
        with pytest.raises(jali.UsageError, match=r"'\\x1b"):
            attempt()
