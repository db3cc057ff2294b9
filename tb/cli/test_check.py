"""`jali check`."""

import re
from pathlib import Path

import pytest
from harness import ROOT, check_report, jali, outputs_of, refused, succeeds, write

PRELUDE = """\
.layout Key
    open, 8, public
    hidden, 8
.endlayout
.input key, Key, secret
.input data, 512
.buffer spare, 512
.slot x
.slot y
.slot s, 3
.reg i, n
"""
X = "unpack x, data, 8 / "
XY = X + "unpack y, data, 8 / "
SECRET_X = "unpack x, key, 8, count=16 / "
SECRET_I = "load i, key.hidden / "
SECRET_FLAG = "compare key.hidden, data, 8 / "
SECRET_HASH = "shake128 / absorb key / "
PUBLIC_I = "load i, data / "
TEST_SPARE = " / load n, spare / beq n, 0, end"
HINT = "0, 0, 16, bound=9"
MARKED = ".layout Marked / open, 8 / k, 8, secret / .endlayout / "
MARKED_SK = MARKED + ".buffer sk, Marked / "
TEST_K = " / load n, k / .loop i, n / .endloop"
TEXT = ".buffer size, 4 / .input text, 64, length=size / .buffer small, 16 / load n, size / "
STREAM = ".input msg, stream / "
HASH_STREAM = "shake256 / absorb_stream / squeeze spare / "
DATA_BRANCH = "load n, data + i / beq n, 0, on / "
SIGNER = ROOT / "tb/checker/signer.s"


def diagnostics(lines):
    """Lines are parted by ' / '."""
    text = PRELUDE + lines.replace(" / ", "\n") + "\nend: halt ok\n"
    return check_report(write("case.s", text))["diagnostics"]


ERRORS = [
    ("range", X + ".range x, 0, 254", "slot 'x' may be from 0 to 255, and not only from 0 to 254"),
    ("range", X + ".loop i, 9 / add x, x, x / .endloop / .range x, 0, 99", "from 0 to 130560"),
    (
        "range",
        X + "ntt s, x / mul s[1], s, s / .range s, 2, -255, 255",
        "'s[1]' may be from -16646400",
    ),
    (
        "range",
        X + "modulus kyber / ntt x, x / mul x, x, x / .range x, -1 << 40, 1 << 40",
        "no known",
    ),
    ("range", X + "check x, 9 / clear / .range x, 0, 8", "no known range"),
    ("range", XY + ".loop i, 9000000 / add x, x, y / .endloop / .range x, 0, 1 << 30", "no known"),
    (
        "range",
        X + PUBLIC_I + "beq i, 0, on / muli x, x, -1 / on: / .range x, 0, 255",
        "from -255 to 0",
    ),
    ("secret-operand", SECRET_I + "shl n, i", "the time that a shift takes"),
    ("secret-operand", SECRET_I + "minmax data, 64, i", "an address"),
    ("secret-branch", SECRET_I + "store spare, i, 2 / load_int n, spare, 2 / beq n, 0, end", "'n'"),
    ("secret-branch", "minmax key, 16, 2 / load n, key.open / beq n, 0, end", "'n'"),
    ("secret-branch", ".input p, 8, piecewise, secret / receive spare, 8" + TEST_SPARE, "'n'"),
    ("secret-timing", "unpack_rice x, key, 16, 7, 100", "'unpack_rice'"),
    ("unwritten-read", "minmax spare, 8, 1", "byte 0 of 'spare'"),
    ("unwritten-read", ".output p, 8, piecewise / send spare, 8", "byte 0 of 'spare'"),
    ("trap", "set i, 2 / minmax data + i, 8, 1", "address out of range"),
    ("unwritten-read", "ntt x, y", "slot 'y' is read before"),
    ("unwritten-read", "fill spare, 0, 5 / unpack x, spare, 1", "byte 5 of 'spare'"),
    ("unwritten-read", X + ".loop i, 3 / mac y, x, x, y / .endloop", "slot 'y'"),
    ("unwritten-read", X + "ntt s, x / ntt s[1], x / .loop i, 3 / intt y, s[i] / .endloop", "s[2]"),
    ("unwritten-read", "compare data, key, 8 / cmov spare, data", "byte 0 of 'spare'"),
    ("unwritten-output", ".output out, Key / fill out, 0, 11", "byte 3 of 'out.hidden'"),
    ("out-of-bounds", "fill key, 0, 17", "bytes 0 to 16 reach outside 'key', which has 16"),
    ("out-of-bounds", "fill spare - 1, 0, 1", "bytes -1 to -1"),
    ("out-of-bounds", ".loop i, 4 / unpack s[i], data, 8 / .endloop", "slot 3 is outside 's'"),
    ("domain", X + "ntt x, x / ntt x, x", "already in the NTT domain"),
    ("domain", X + "intt x, x / intt x, x", "'intt' of slot 'x', which is not"),
    ("domain", X + "ntt y, x / intt x, y / add x, x, y", "but slot 'y' is in the NTT domain"),
    ("domain", X + "modulus falcon / ntt x, x, 2 / intt x, x, 3", "root 2, not 3"),
    ("domain", X + "modulus falcon / ntt y, x, 2 / ntt x, x, 3 / mul x, x, y", "with root 2"),
    ("modulus", X + "ntt x, x / modulus saber / intt x, x", "modulo 8380417"),
    ("trap", ".word 0, 0", "illegal instruction"),
    ("trap", "set i, 127 / unpack i, data, 8", "slot out of range"),
    ("trap", "set i, 16380 / fill i, 0, 5", "address out of range"),
    ("trap", "set i, 512 / ret i", "outside program memory"),
    ("trap", "jump 100", "past the last instruction"),
    ("trap", X + "modulus kyber / muli x, x, 3329", "does not suit the modulus"),
    ("trap", X + "ntt x, x, 2", "does not suit the modulus"),
    ("trap", X + "scale x, x, 1, 0, 24", "does not suit the modulus"),
    ("trap", "copy data + 1, data, 2", "overlap"),
    ("trap", "absorb data", "no hash has been started"),
    ("trap", "shake128 / squeeze spare / absorb data", "absorbing follows squeezing"),
    ("secret-branch", SECRET_I + "beq i, 0, end", "through register 'i'"),
    ("secret-branch", SECRET_I + "set n, i + 1 / mask n, 1 / blt r0, n, end", "register 'n'"),
    ("secret-branch", SECRET_I + "mask i, 1 / inc i, 4 / ret i / clear", "register 'i'"),
    ("secret-branch", SECRET_FLAG + "bpass end", "the fail flag"),
    ("secret-branch", SECRET_X + "ntt y, x / intt y, y / check y, 9 / bfail end", "fail flag"),
    ("secret-branch", SECRET_X + "pack spare, x, 8" + TEST_SPARE, "'n'"),
    ("secret-branch", SECRET_HASH + "squeeze spare" + TEST_SPARE, "'n'"),
    ("secret-branch", SECRET_I + "fill spare, i" + TEST_SPARE, "'n'"),
    ("secret-branch", SECRET_I + "shake128 / absorb_int i, 1 / squeeze spare" + TEST_SPARE, "'n'"),
    ("secret-branch", SECRET_FLAG + "fill spare, 0 / cmov spare, data" + TEST_SPARE, "'n'"),
    ("secret-branch", "copy spare, key + 8, 8" + TEST_SPARE, "'n'"),
    ("secret-branch", PUBLIC_I + "mask i, 8 / load n, key + i / beq n, 0, end", "'n'"),
    (  # a write that may miss leaves the secret
        "secret-branch",
        PUBLIC_I + "copy spare, key.hidden, 8 / fill spare + i, 0, 1" + TEST_SPARE,
        "'n'",
    ),
    (  # the count of hints outlives the flag's declassification
        "secret-branch",
        SECRET_X + f'makehint x, x, x, {HINT} / .declassify fail, "x" / '
        f"unpack y, data, 8 / makehint y, y, y, {HINT} / bfail end",
        "fail flag",
    ),
    (  # a jump passes by what stands before its label
        "secret-branch",
        SECRET_I + 'load n, data / beq n, 0, on / .declassify i, "x" / on: beq i, 0, end',
        "'i'",
    ),
    (  # the secret arrives long after the counter has been widened
        "secret-branch",
        "fill spare, 0 / .loop i, 1000000 / bne i, 999000, on / copy spare, key.hidden, 8 / "
        "on: / .endloop" + TEST_SPARE,
        "'n'",
    ),
    (
        "secret-branch",
        SECRET_HASH + '.declassify timing, "x" / sample_small x, 2 / check x, 2 / bfail end',
        "fail flag",
    ),
    (
        "secret-branch",
        ".layout Pair / a, 8 / b, 8, secret / .endlayout / .input pairs, Pair, 2 / "
        "load n, pairs[1].a / beq n, 0, end / load i, pairs[1].b / beq i, 0, end",
        "'i'",
    ),
    ("secret-operand", SECRET_I + "load n, data + i", "an address"),
    ("secret-operand", SECRET_I + "fill spare, 0, i", "a length"),
    ("secret-operand", SECRET_I + "mask i, 1 / unpack s[i], data, 8", "a slot index"),
    ("secret-operand", X + SECRET_I + "modulus kyber / muli x, x, i + 3300", "scalar"),
    ("secret-timing", SECRET_HASH + "sample_below x, 12, 3329", "'sample_below'"),
    ("secret-timing", SECRET_HASH + "sample_small x, 2", "'sample_small'"),
    ("secret-timing", SECRET_X + "pack_hints spare, x, 80, 0", "'pack_hints'"),
    (
        "secret-timing",
        ".input text, stream, secret / shake256 / absorb_stream / sample_ball x, 39",
        "'sample_ball'",
    ),
    ("secret-timing", SECRET_HASH + "sample_below.big x, 8, 3329", "'sample_below'"),
    ("secret-address", "unpack_hints x, key.hidden", "'unpack_hints' addresses a RAM"),
    ("secret-operand", X + SECRET_I + "modulus kyber / muli x, x, i - 3400", "scalar"),
    # An input keeps the marks of any buffer that lies over it.
    ("secret-branch", MARKED_SK + ".input k, 8, at=sk.k" + TEST_K, "'n'"),
    ("secret-branch", MARKED_SK + ".input k, 8, at=sk + 8" + TEST_K, "'n'"),
    ("secret-branch", MARKED_SK + ".buffer part, 8, at=sk.k / .input k = part" + TEST_K, "'n'"),
    ("secret-branch", MARKED_SK + ".input raw, 16, at=sk / .const k = raw + 8" + TEST_K, "'n'"),
    (
        "secret-branch",
        MARKED + ".input raw, 80 / .buffer sk, Marked, 5, at=raw / .const k = raw + 79" + TEST_K,
        "'n'",
    ),
    # Long loops keep their bounds.
    (
        "out-of-bounds",
        f".buffer b, 200 / .loop i, 256 / {DATA_BRANCH}fill b + i, 0, 1 / on: / .endloop",
        "bytes 200 to 200 reach outside 'b'",
    ),
    (  # leaving the loop early is no way to succeed
        "out-of-bounds",
        f".buffer b, 200 / .loop i, 256 / {DATA_BRANCH}halt invalid / on: fill b + i, 0, 1 / "
        ".endloop",
        "bytes 200 to 200",
    ),
    (
        "out-of-bounds",
        ".buffer b, 8000 / .loop i, 4001 / load r3, data / beq r3, 0, on / clear / "
        "on: fill b + n, 0, 2 / inc n, 2 / .endloop",
        "bytes 8000 to 8001",
    ),
    (
        "unwritten-output",
        f".output o, 512 / .loop i, 511 / {DATA_BRANCH}clear / on: fill o + i, 0, 1 / .endloop",
        "byte 511 of 'o'",
    ),
    # A waiver is for one kind and one statement.
    ("domain", X + 'ntt x, x / .waive domain, "x" / ntt x, x / ntt x, x', "already"),
    ("out-of-bounds", '.waive truncated, "x" / fill key, 256, 17', "bytes 0 to 16"),
]

WARNINGS = [
    ("unwritten-read", PUBLIC_I + "beq i, 0, on / " + X + "on: ntt x, x", "on some paths"),
    ("unwritten-output", ".output o, 8 / " + PUBLIC_I + "beq i, 0, end / fill o, 0", "some paths"),
    ("overlap", ".buffer other, 8, at=40", "'other' overlaps 'data'"),
    ("overlap", ".buffer other, 8, at=data + 508", "overlaps"),
    ("domain", X + "shake128 / sample_binomial y, 2 / ntt x, x / mul x, x, y", "'y' is not in"),
    ("domain", XY + "ntt x, x / mul x, x, y / ntt y, y", "already"),
    ("domain", X + "intt x, x / mul x, x, x", "not a product of polynomials"),
    ("domain", X + "ntt x, x / check x, 5", "the size of values"),
    ("modulus", "unpack.signed x, data, 8 / modulus saber / ntt x, x", "is now 16760833"),
    ("unreachable", "jump end / clear / clear", "no path reaches"),
    ("unreachable", "bfail on / jump end / on: clear", "no path reaches"),
    ("stream-reused", STREAM + HASH_STREAM + HASH_STREAM + "clear", "absorbs nothing"),
    ("stream-reused", STREAM + ".loop i, 2 / " + HASH_STREAM + ".endloop", "absorbs nothing"),
    # Writes that may stop short.
    ("unwritten-output", X + ".output o, 81 / pack_hints o, x, 80, 0", "byte 0 of 'o'"),
    (
        "unwritten-output",
        X + ".output o, 81 / pack_hints spare, x, 80, 0 / copy o, spare, 81",
        "'o'",
    ),
    ("unwritten-output", TEXT + ".output o, 64 / copy o, text, n", "an earlier run"),
    ("unwritten-output", TEXT + ".output o, 72 / shake128 / squeeze o, n + 8", "byte 8 of 'o'"),
    ("unwritten-output", PUBLIC_I + ".output o, 256 / fill o + i, 1, 1", "an earlier run"),
    # Overruns that an input can cause.
    ("out-of-bounds", TEXT + "copy small, text, n", "bytes 0 to 63 reach outside 'small'"),
    ("out-of-bounds", TEXT + "bge n, 18, end / copy small, text, n", "bytes 0 to 16"),
    ("out-of-bounds", TEXT + "fill text + n, 128, 1", "bytes 64 to 64"),
    ("out-of-bounds", PUBLIC_I + "mask i, 3 / unpack s[i], data, 8", "slot 3 is outside 's'"),
    ("out-of-bounds", PUBLIC_I + "unpack i, data, 8", "slot 255 is outside memory"),
    (  # it works for the inputs that end the loop in time
        "out-of-bounds",
        ".buffer b, 200 / load n, data / .loop i, n / fill b + i, 0, 1 / .endloop",
        "bytes 200 to 200",
    ),
    (  # and so does a search for a zero
        "out-of-bounds",
        "fill spare, 1 / .buffer more, 8 / fill more, 0 / again: load n, spare + i / "
        "inc i, 1 / bge i, 513, out / bne n, 0, again / halt ok / out:",
        "bytes 512 to 512",
    ),
    (
        "imprecise",
        ".loop i, 16000000 / set n, i / mask n, 511 / fill spare + n, 0, 1 / .endloop",
        "register 'n' has too many values",
    ),
    (
        "unreduced",
        "modulus falcon / shake128 / sample_below x, 16, 5 * 12289 / add x, x, x",
        "up to 61444, and 'add' gives 0 for any of 12289",
    ),
    ("unreduced", "shake128 / sample x, 13 / modulus kyber / ntt x, x", "up to 8191"),
    ("unreduced", "modulus kyber / shake128 / sample.signed x, 13 / ntt x, x", "'ntt' gives 0"),
    ("unreduced", "modulus kyber / unpack x, data, 12, bound=3330 / ntt x, x", "up to 3329"),
    ("truncated", "shake128 / absorb_int 256, 1", "256 does not fit in 8 bits"),
    ("truncated", "shake128 / .loop i, 2 / absorb_int 65536 + i, 2 / .endloop", "16 bits"),
    ("truncated", "fill spare, 256", "'fill' uses 0"),
    ("truncated", "fill spare, -129", "8 bits"),
    ("unused-waiver", '.waive domain, "x" / clear', "no 'domain' to waive"),
]

CLEAN = [
    "load i, key.open / beq i, 0, end",
    "copy spare, key, 16" + TEST_SPARE,
    "copy spare, key.hidden, 8 / fill spare, 0" + TEST_SPARE,
    SECRET_FLAG + "fill spare, 0 / cmov spare, data",
    SECRET_FLAG + "clear / compare data, key.open, 8 / bfail end",
    SECRET_FLAG + '.declassify fail, "x" / bfail end',
    SECRET_I + '.declassify i, "x" / beq i, 0, end',
    SECRET_I + "set i, 1 / load n, data + i",
    SECRET_X + '.declassify x, "x" / pack_hints spare, x, 80, 0',
    '.declassify key + 8, 1, "x" / ' + SECRET_I + "beq i, 0, end",
    SECRET_HASH + "sample_binomial x, 2 / sample_below x, 8, 256",
    SECRET_HASH + "shake128 / absorb data / sample_small x, 2",
    ".buffer alias, 8, at=data + 8 / .output part = key.open",
    X + "modulus saber / ntt x, x",
    XY + "ntt x, x / mul x, x, y",
    "call n, routine / ntt x, x / call n, routine / jump end / routine: " + X + "ret n",
    ".loop i, 512 / fill spare + i, i, 1 / .endloop / unpack x, spare, 16",
    ".loop i, 16000000 / .loop n, 16000000 / clear / .endloop / .endloop",
    MARKED_SK + ".input k, 8, at=sk.open" + TEST_K,
    MARKED_SK + ".input k, 8, at=sk.k, public" + TEST_K,
    STREAM + PUBLIC_I + f"beq i, 0, on / {HASH_STREAM}jump end / on: {HASH_STREAM}clear",
    X + ".output o, 81 / fill o, 0 / pack_hints o, x, 80, 0",
    TEXT + ".output o, 64 / copy o, text, n / set i, 64 / dec i, n / fill o + n, 0, i",
    TEXT + "bge n, 17, end / copy small, text, n",
    TEXT + "bge n, 17, end / load i, size / copy small, text, i",
    TEXT + "set i, 16 / blt i, n, end / copy small, text, n",
    TEXT + "load i, size + 1 / copy small, text, i",
    f".output o, 512 / .loop i, 512 / {DATA_BRANCH}inc n, 1 / on: fill o + i, n, 1 / .endloop",
    f".output o, 512 / .loop i, 512 / {DATA_BRANCH}fill o + i, 1, 1 / jump next / "
    "on: fill o + i, 0, 1 / next: / .endloop",
    f".loop i, 512 / {DATA_BRANCH}fill spare + r3, n, 1 / inc r3, 1 / on: / .endloop",
    ".loop i, 999 / .loop n, 999 / .loop r3, 999 / .loop r4, 32 / fill spare + r5, 0, 16 / "
    "inc r5, 16 / .endloop / set r5, 0 / .endloop / .endloop / .endloop / unpack x, spare, 16",
    "modulus kyber / shake128 / sample_below x, 12, 3329 / add x, x, x",
    "modulus kyber / shake128 / sample x, 12, offset=3329 / add x, x, x",
    "modulus kyber / shake128 / sample x, 12 / check x, 1665 / bfail end / add x, x, x",
    "fill spare, -1 / shake128 / absorb_int 255, 1 / absorb_int -32768, 2 / absorb_int -1, 3",
    '.declassify timing, "x" / unpack_hints x, key.hidden',
    # None of these can show the secret.
    X + SECRET_I + "dec i, 128 / muli x, x, i",
    X + SECRET_I + "modulus kyber / muli x, x, i - 255",
    SECRET_HASH + "sample_below x, 8, 3329",
    SECRET_I + "mask i, 0 / load n, data + i",
    SECRET_I + "bge i, 256, end",
    SECRET_X + "makehint x, x, x, 0, 0, 16 / bfail end",
    X + ".range x, 0, 255 / muli x, x, -2 / .range x, -510, 0",
    X + "check x, 9 / .range x, 0, 8 / bfail end / clear / .range x, 0, 8",
    X + "ntt x, x / shake128 / sample_ball y, 39 / ntt y, y / mul x, x, y / .range x, -9945, 9945",
    X + PUBLIC_I + "beq i, 0, on / muli x, x, -1 / .range x, -255, 0 / on:",
    X + '.waive range, "x" / .range x, 0, 1',
    STREAM + HASH_STREAM + "rewind / " + HASH_STREAM + "clear",
    PUBLIC_I + "shr i, 4 / shl i, 4 / or i, 15 / xor i, 3 / load n, data + 256 + i",
    # Waivers.
    XY + 'ntt y, y / intt y, y / ntt x, x / .waive domain, "x broadcasts" / on: add y, y, x',
    ".macro twice p / ntt p, p / ntt p, p / .endmacro / " + X + '.waive DOMAIN, "x" / twice x',
    '.waive truncated, "x" / .waive out-of-bounds, "x" / fill key, 256, 17',
    '.waive overlap, "x" / .buffer other, 8, at=40',
    SECRET_I + '.waive secret-branch, "x" / .loop n, i / .endloop',
    ".const waive = 1 / fill spare, waive",
]


@pytest.mark.parametrize(
    ("severity", "kind", "lines", "words"),
    [("error", *case) for case in ERRORS] + [("warning", *case) for case in WARNINGS],
)
def test_diagnostic(severity, kind, lines, words):
    found = diagnostics(lines)
    assert {(each["severity"], each["kind"]) for each in found} == {(severity, kind)}
    assert words in found[0]["message"]


@pytest.mark.parametrize("lines", CLEAN)
def test_clean(lines):
    assert diagnostics(lines) == []


def test_program_that_never_halts():
    assert "[no-halt]" in refused("check", write("spin.s", "again: inc r1, 1\njump again\n"))


def test_many_paths_are_merged():
    fork = "load r15, data + R\nbeq r15, 0, on\ninc r{0}, 1 << R\non:\n"
    forks = "".join(f".for R, 4\n{fork.format(i)}.endfor\n" for i in range(1, 15))
    uses = "".join(f"fill data, r{i}\n" for i in range(1, 15))
    source = write("maze.s", f".input data, 8\ntop:\n{forks}bne r15, 7, top\n{uses}halt ok\n")
    assert succeeds("check", source) == ""


def test_too_many_paths_is_not_a_pass_and_points_at_a_loop():
    loops = "".join(f".loop r{i}, 9\n" for i in range(1, 14))
    inner = ".loop r14, 16000000\nset r15, r14\nmask r15, 7\nfill r15, 0, 8192\n.endloop\n"
    source = write("deep.s", "clear\n" + loops + inner + ".endloop\n" * 13 + "halt ok\n")
    (found,) = check_report(source)["diagnostics"]
    assert (found["severity"], found["kind"]) == ("error", "too-complex")
    assert "through this loop" in found["message"]
    assert ".loop" in found["text"]


def test_hash_based_signer_is_checked():
    assert succeeds("check", SIGNER) == ""


SMALL_SIGNER = ".const HEIGHT = 5\n.const LAYERS = 3\n.const FOREST_HEIGHT = 8\n.const FOREST = 3\n"


def test_the_signer_is_a_program_that_runs():
    source = write("small.s", SMALL_SIGNER + SIGNER.read_text())
    signature = outputs_of(source, sk=bytes(range(64)), msg=b"m")["sig"]
    hashes = {signature[i : i + 16] for i in range(0, len(signature), 16)} - {bytes(16)}
    assert len(hashes) == 1 + 3 * 9 + 3 * 40


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (".declassify root,", ".declassify roots,", "secret-branch"),
        ("load limit, digits + chain", "load limit, ends + chain", "secret-branch"),
        ("FOREST_HEIGHT) + 1", "FOREST_HEIGHT)", "out-of-bounds"),
        ("inc out, sizeof(ends)", "inc out, sizeof(ends) + 1", "out-of-bounds"),
        ("    squeeze root\n", "", "unwritten-read"),
    ],
)
def test_fault_in_the_signer_is_found(old, new, kind):
    text = SIGNER.read_text()
    assert text.count(old) == 1
    found = check_report(write("signer.s", SMALL_SIGNER + text.replace(old, new)))["diagnostics"]
    assert ("error", kind) in {(each["severity"], each["kind"]) for each in found}


def test_every_kind_is_documented():
    documented = re.findall(
        r"^\| `([a-z-]+)` \|", (ROOT / "docs/program/checker.md").read_text(), re.M
    )
    assert set(documented) == {case[0] for case in ERRORS + WARNINGS} | {"no-halt", "too-complex"}
    waivable = sorted(set(documented) - {"too-complex", "unused-waiver"})
    waivers = "".join(f'.waive {kind}, "x"\n' for kind in waivable)
    assert check_report(write("a.s", waivers + "halt ok\n"))["warnings"] == len(waivable)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (".declassify x", "a reason"),
        ('.declassify x, ""', "say why"),
        ('.declassify 5, "x"', "a slot, bytes, a register"),
        ('.declassify dta, "x"', "did you mean 'data'"),
        ('.declassify s, 126, "x"', "do not lie in memory"),
        (".output out, 8, secret, public", "only once"),
        (".input more, 8, secret, public", "only once"),
        (".waive domain", "a reason"),
        ('.waive domain, ""', "say why"),
        ('.waive out-of-bound, "x"', "did you mean 'out-of-bounds'"),
        ('.waive too-complex, "x"', "that can be waived"),
    ],
)
def test_bad_annotation(line, words):
    assert words in refused("check", write("bad.s", f"{PRELUDE}{line}\nhalt ok\n"))


def test_format_and_asm():
    source = write("a.s", ".slot x\n.macro twice p\n  add p, p, p\n.endmacro\ntwice x\nhalt ok\n")
    expected = (
        "a.s:3:3: error: slot 'x' is read before anything writes it [unwritten-read]\n"
        "  add p, p, p\n  ^\na.s:5:1: note: in macro 'twice', called here\n"
    )
    assert refused("check", source) == refused("asm", source, "-o", "a.bin") == expected
    (found,) = check_report(source)["diagnostics"]
    assert (found["file"], found["line"], found["column"]) == ("a.s", 3, 3)
    succeeds("asm", source, "-o", "a.bin", "--no-check")


def test_warning_does_not_stop_asm():
    result = jali("asm", write("a.s", "halt ok\nclear\n"), "-o", "a.bin")
    assert result.returncode == 0
    assert "a.s:2:1: warning: " in result.stderr
    assert Path("a.bin").exists()


def test_long_report_is_cut():
    source = write("a.s", "".join(f"ntt {i}, {i}\n" for i in range(30)) + "halt ok\n")
    assert refused("check", source).endswith("\nand 10 more\n")
