"""`jali asm` and `jali disasm`."""

import re
from pathlib import Path

import pytest
from harness import DATA, ROOT, outputs_of, refused, run, succeeds, write


def assemble(source, *options):
    succeeds("asm", source, "-o", "image.bin", *options)
    return Path("image.bin").read_bytes()


def assert_round_trip(source, *options):
    image = assemble(source, *options)
    succeeds("disasm", "image.bin", "-o", "again.s")
    assert Path("again.s").read_text() == succeeds("disasm", "image.bin")
    assert assemble("again.s", *options) == image


def test_image_runs_as_its_source_does(echo):
    assemble(echo)
    assert run("image.bin", data=DATA) == run(echo, data=DATA)


def test_round_trip(echo, hasher):
    assert_round_trip(echo)
    assert_round_trip(hasher)
    assert_round_trip(write("illegal.s", ".word 0, 0\n"), "--no-check")


def test_examples_assemble():
    examples = sorted(ROOT.glob("examples/**/*.s"))
    assert examples
    for example in examples:
        assert_round_trip(example)


def test_firmware_can_be_included():
    text = '.include "dilithium/sets/dilithium2.inc"\n.include "dilithium/keygen.s"\n'
    assert run(write("mine.s", text), seed=bytes(32)) == run("dilithium2-keygen", seed=bytes(32))
    assert_round_trip("mine.s")


def test_include_paths_and_definitions():
    write("library/body.inc", "fill out, BYTE + FLAG, 2\nhalt ok\n")
    source = write("main.s", '.output out, 2\n.include "body.inc"\n')
    options = ["-I", "library", "-DBYTE=0x40", "-D", "FLAG"]
    assemble(source, *options)
    assert outputs_of("image.bin") == outputs_of(source, *options) == {"out": b"AA"}
    assert "body.inc" in refused("asm", source, "-o", "other.bin")


@pytest.mark.parametrize("command", [["asm", "-o", "old.bin"], ["run"]])
def test_operand_out_of_range_is_shown_with_a_caret(command):
    write("old.bin", "old")
    lines = refused(*command, write("bad.s", "shake128\nabsorb_int 1, 4\n")).splitlines()
    assert lines[0].startswith("bad.s:2:15: error: ")
    assert lines[2].index("^") == lines[1].rindex("4")
    assert Path("old.bin").read_text() == "old"


@pytest.mark.parametrize("command", ["run", "disasm"])
def test_damaged_image(echo, command):
    image = assemble(echo)
    flipped = [image[:i] + bytes([image[i] ^ 4]) + image[i + 1 :] for i in range(len(image))]
    for damaged in [b"", image[:6], image[:-1], image + b"\0", *flipped]:
        message = refused(command, write("damaged.bin", damaged))
        assert "damaged.bin" in message
        assert "image" in message


def test_trap_in_an_image_shows_the_instruction():
    assemble(write("bad.s", "clear\n.word 0, 0\n"), "--no-check")
    assert re.search(r"pc 1 \(.word 0\w*, 0\w*\): illegal", run("image.bin")["message"])


def names(count):
    return ", ".join(f"p{i}" for i in range(count))


def nested_layouts(depth):
    inner = ["1", *(f"L{i}" for i in range(depth))]
    return "".join(f".layout L{i}\nmember, {inner[i]}\n.endlayout\n" for i in range(depth))


def calls(count):
    return f".macro m {names(50)}\n.endmacro\n.for I, {count}\nm {'0, ' * 49}0\n.endfor\n"


@pytest.mark.parametrize(
    ("source", "most", "words"),
    [
        (lambda count: f".macro m {names(count)}\n.endmacro\n", 64, "at most 64 parameters"),
        (calls, 2000, "more than 100000 macro arguments"),
        (nested_layouts, 100, "layouts nest more than 100 deep"),
    ],
)
def test_limit(source, most, words):
    assemble(write("within.s", source(most) + "halt ok\n"))
    assert words in refused("asm", write("past.s", source(most + 1) + "halt ok\n"), "-o", "x.bin")


def test_source_as_editors_leave_it():
    plain = ".output out, 2\nfill out, 0xab\nhalt ok\n"
    odd = "\ufeff; Título\r\n\r\n\t.OUTPUT\tout,\t2\r\n\tFILL out, 0XAB ; जाली\r\nHalt OK"
    assert assemble(write("dossier é/जाली.s", odd)) == assemble(write("plain.s", plain))
