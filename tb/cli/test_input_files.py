"""Inputs that are not what the user meant are named for what they are."""

import base64
import hashlib
import os

import pytest
from harness import DATA, ECHO, HASH, given, jali, outputs_of, refused, run, succeeds, write

from tb.samples import noise

SEED = noise(31, 1) + b"\n"
PEM = b"-----BEGIN PRIVATE KEY-----\n%b-----END PRIVATE KEY-----\n" % base64.encodebytes(SEED)


def warning_of(*arguments, code=0):
    result = jali(*arguments)
    assert result.returncode == code, result.stderr
    assert result.stderr.startswith("jali: warning: ")
    return result.stderr


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (SEED.hex() + "\n", "holds hex text"),
        (SEED.hex(":"), "holds hex text"),
        (SEED.hex().encode("utf-8-sig"), "holds hex text"),
        ((SEED.hex() + "\r\n").encode("utf-16"), "holds hex text"),
        (base64.encodebytes(SEED), "holds base64 text"),
        (PEM, "holds PEM text"),
        (b"\x30\x22\x80\x20" + SEED, "holds DER"),
        ("correct horse battery staple", "holds text"),
        (SEED + b"\n", "ends in a line break"),
        (SEED + b"\r\n", "ends in a line break"),
        (SEED[::-1].replace(b"\n", b"\r\n"), "LF turned to CR LF"),
    ],
)
def test_key_file_that_is_not_raw(contents, cause):
    assert cause in refused("run", "ml-dsa-44-keygen", "--in=seed=@" + write("seed", contents))


@pytest.mark.parametrize(
    ("contents", "form"), [(SEED.hex(), "hex"), (base64.b64encode((SEED * 2)[:48]), "base64")]
)
@pytest.mark.parametrize("command", ["run", "profile", "debug"])
def test_text_of_just_the_right_size(command, contents, form):
    warning = warning_of(command, "ml-kem-512-keygen", "--in=coins=@" + write("coins", contents))
    assert f"input 'coins' looks like {form} text" in warning


def test_raw_bytes_and_a_text_context_cause_no_warning():
    sk = outputs_of("ml-dsa-44-keygen", seed="@" + write("seed", SEED))["sk"]
    text = "@" + write("text", SEED.hex())
    assert outputs_of("ml-dsa-44-sign", sk="@" + write("sk", sk), msg=text, ctx=text)


def test_list_of_numbers(hasher):
    assert "list of numbers" in warning_of("run", hasher, "--in=msg=1 2 3 4")
    assert "two hex digits for each byte" in refused("run", hasher, "--in=msg=1 2 3")
    assert "two hex digits for each byte" in refused("run", hasher, "--in=msg=hello")
    assert run(hasher, msg="123\n  4 56") == run(hasher, msg="123456")


def test_base64_signature(signed):
    encoded = base64.b64encode(signed["sig"]).decode()
    inputs = {"pk": signed["pk"], "msg": signed["msg"]}
    assert "looks like base64" in refused("run", "dilithium3-verify", *given(sig=encoded, **inputs))
    report = run("dilithium3-verify", sig="@" + write("sig", encoded), **inputs)
    assert report["status"] == "invalid"
    assert "holds base64 text" in report["message"]


def test_base64_that_fits_a_signature_of_many_sizes():
    sig = write("sig", base64.b64encode(noise(666, 2)))
    inputs = given(pk=b"\x09" + bytes(896), msg=b"", sig="@" + sig)
    assert "'sig' looks like base64" in warning_of("run", "falcon-512-verify", *inputs, code=1)


@pytest.mark.parametrize(
    ("program", "inputs"),
    [
        ("ml-dsa-44-sign", {"sk": SEED, "msg": b""}),
        ("ml-kem-512-decaps", {"sk": bytes(64), "ct": bytes(768)}),
    ],
)
def test_seed_as_a_secret_key(program, inputs):
    assert "the size of a seed" in refused("run", program, *given(**inputs))


@pytest.mark.parametrize(
    ("line", "readers"),
    [
        ("run ml-dsa-44-sign --in sk=@/dev/stdin --in msg=@/dev/fd/0", "'msg' and input 'sk'"),
        ("profile ml-dsa-44-sign --in sk=@pipe --in msg=@./pipe", "'msg' and input 'sk'"),
        ("run /dev/stdin --in msg=@/dev/stdin", "input 'msg' and the program"),
        ("debug hash.s --in msg=@/dev/stdin", "input 'msg' and the debugger's commands"),
    ],
)
@pytest.mark.usefixtures("hasher")
def test_one_pipe_cannot_feed_two_readers(line, readers):
    os.mkfifo("pipe")
    assert f"{readers} cannot both come from the pipe" in refused(*line.split(), input=HASH)


def test_one_regular_file_can():
    write("a", bytes(886))
    assert outputs_of("ntru-443-mul", a="@a", b="@a") == {"c": bytes(886)}


def test_debugger_keeps_a_piped_message_for_each_run(hasher):
    reader, writer = os.pipe()
    os.write(writer, b"abc")
    os.close(writer)
    script = "run\nprint digest\n" * 2
    text = succeeds("debug", hasher, f"--in=msg=@/dev/fd/{reader}", input=script, pass_fds=[reader])
    os.close(reader)
    assert text.count(hashlib.shake_256(b"abc").hexdigest(32)) == 2


def test_source_in_other_encodings():
    commented = "; clé\n" + ECHO + '.assert 1, "clé"\n'
    assert outputs_of(write("latin.s", commented.encode("latin-1")), data=DATA)["head"] == DATA[:5]
    for encoding in ["utf-16", "utf-16-be", "utf-32"]:
        assert "not UTF-8" in refused("check", write("wide.s", commented.encode(encoding)))
    assert "not UTF-8" in refused("check", write("name.s", "été: halt ok".encode("latin-1")))


@pytest.mark.parametrize(
    "line",
    [
        "run {} --log=/dev/stdout",
        "run {}.absent",
        "run echo.s --in data={}",
        f"run echo.s --in data={DATA.hex()} --out head={{}}.out",
        "check {}",
        "profile {}",
        "debug {}",
        "kat {}",
        "{}",
    ],
)
@pytest.mark.usefixtures("echo")
def test_control_characters_are_shown_escaped(line):
    name = write("a\x1b[2J\x9b\r\nb.s", "clear\n.word 0, 0\n")
    words = [word.format(name) for word in line.split()]
    result = jali(*words, input=b"start\nbacktrace\nlist\ncontinue\n\x1b\n", encoding=None)
    text = (result.stdout + result.stderr).decode()
    assert "a\\x1b[2J\\xc2\\x9b\\x0d\\x0ab.s" in text
    assert not {"\x1b", "\x9b", "\r"} & set(text)
