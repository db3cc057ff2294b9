"""`jali debug`, with scripts on standard input."""

import re

import pytest
from harness import jali, refused, run, succeeds, write

Q = 8380417
SOURCE = """\
.input a, 256
.output c, 256
.slot x
.slot y, 2
.reg i
.macro load_poly slot
    unpack.signed slot, a, 8
    ntt slot, slot
.endmacro
    load_poly x
    load_poly y[1]
again:
    loop i, 3, again
    call r5, finish
    halt ok
finish:
    intt x, x
    pack.signed c, x, 8
    ret r5
"""
INPUT = "--in=a=" + bytes(range(256)).hex()
SIGNED = [*range(128), *range(-128, 0)]


@pytest.fixture(autouse=True)
def program(folder):
    write("p.s", SOURCE)


def debug(*commands, program="p.s"):
    return succeeds("debug", program, INPUT, input="\n".join(commands))


def stops(*commands):
    return [int(pc) for pc in re.findall(r"^pc (\d+)", debug(*commands), re.MULTILINE)]


def printed(*commands):
    return debug(*commands).splitlines()[-1].split(" = ")[1]


def listed(values):
    return "{" + ", ".join(map(str, values)) + "}"


@pytest.mark.parametrize(
    ("place", "pcs"),
    [("finish", [7]), ("again", [4, 4, 4]), ("8", [1, 3]), ("p.s:11", [2]), ("*0", [0])],
)
def test_breakpoints(place, pcs):
    assert stops(f"b {place}", "r", *["c"] * len(pcs)) == pcs


def test_stepping():
    assert stops("start", "s", "si 2", "step", "stepi 3", "s") == [0, 1, 3, 4, 5, 7]
    assert stops("start", "n", "next", "n 3", "n") == [0, 2, 4, 5, 6]


def test_delete_and_run_again():
    assert stops("b again", "b finish", "r", "d 1", "c", "r", "delete", "r") == [4, 7, 7]
    assert "1  break again, hits: 2" in debug("b again", "r", "c", "i b")


def test_stops_do_not_change_the_run():
    cycles = run("p.s", INPUT)["cycles"]
    assert debug("start", "cycle 20", "s", "c").endswith(f"after {cycles} cycles: ok\n")


def test_a_stop_shows_program_order():
    assert printed("b *1", "r", "p x") == listed(v % Q for v in SIGNED)
    assert printed("b *1", "r", "p/d x") == listed(SIGNED)
    assert printed("b again", "r", "p centred(intt(y[1]))") == listed(SIGNED)
    assert printed("b again", "r", "p intt(x)[255]") == str(Q - 1)
    assert printed("b again", "r", "p y[0][0]@3") == "{0, 0, 0}"
    assert printed("b finish", "r", "p i") == "3"
    assert printed("r", "p c") == bytes(range(256)).hex()
    assert debug("r", "x/10xb 4").endswith("4: 04 05 06 07 08 09 0a 0b\n12: 0c 0d\n")
    assert "r5      6\n" in debug("b finish", "r", "info registers")


def test_a_cycle_step_shows_the_hardware():
    assert "ntt slot, slot; waits for slot `x`, written at p.s:7" in debug("start", "cycle 40")
    assert printed("start", "cycle 40", "p x[1]") == "1"
    assert printed("start", "cycle 40", "p x[255]") == "0"


@pytest.mark.parametrize(
    ("condition", "counts"),
    [
        ("i == 1", [1]),
        ("i!=1", [0, 2]),
        ("i", [1, 2]),
        ("i < 1", [0]),
        ("i <= a[1]", [0, 1]),
        ("i >= 1 && 2 > i", [1]),
        ("$fail", []),
    ],
)
def test_conditions(condition, counts):
    commands = [f"b again if {condition}", "r", *["p i", "c"] * len(counts)]
    text = debug(*commands)
    assert re.findall(r"(?m)^i = (\d)", text) == list(map(str, counts))
    assert text.endswith("cycles: ok\n")


def test_conditions_change_and_apply_to_watchpoints():
    assert stops("b *1 if centred(x[255]) == -1", "b *2 if x[255] == -1", "r", "c") == [1]
    assert printed("watch i if i > 1", "r", "p i") == "2"
    assert printed("b again if i == 1", "cond 1 i == 2", "r", "p i") == "2"
    assert printed("b again if i == 1", "condition 1", "r", "p i") == "0"
    assert "1  break again if i == 1, hits: 1" in debug("b again if i == 1", "r", "i b")


def test_finish_leaves_a_macro_or_a_subroutine():
    assert stops("start", "finish", "fin") == [0, 2, 4]
    assert stops("b finish", "r", "finish") == [7, 6]
    assert "#0  finish: at p.s:17: intt x, x\n#1  (top level) at p.s:14" in debug("b 17", "r", "bt")


def test_set_changes_the_rest_of_the_run():
    assert stops("b again", "r", "set var i = 2", "s") == [4, 5]
    assert printed("b *8", "r", "set x[1]@2 = {-2, 0x7f}", "c", "p c[0]@4") == "00fe7f03"
    assert printed("start", "set a = 7", "c", "p c[254]@2") == "0707"
    assert printed("start", "set $fail = 1", "s", "p $fail") == "1"
    write("q.s", ".input a, 256\nbne r1, r2, 2\nhalt invalid\nhalt ok")
    assert debug("start", "set r2 = -1", "c", program="q.s").endswith("cycles: ok\n")


def test_watchpoints():
    assert stops("watch i", "r", "c", "c", "c") == [4, 4, 5]
    assert stops("watch y", "r", "c", "c") == [3, 4]
    text = debug("watch c", "r")
    assert "c changed, first at element 1, from 0 to 1\n  by pc 8, p.s:18" in text


def test_backtrace_and_list():
    text = debug("b *3", "r", "bt", "l")
    assert "#0  load_poly at p.s:8: ntt slot, slot\n#1  (top level) at p.s:11" in text
    assert re.search(r"^=> +3 +ntt .*p\.s:8", text, re.MULTILINE)


def test_image_goes_by_numbers():
    succeeds("asm", "p.s", "--no-check", "-o", "p.bin")
    text = debug("b *1", "r", "p/d $slot[0][255]", "p a[17]", "bt", "list", program="p.bin")
    assert "$slot[0][255] = -1\na[17] = 11\n#0  pc 1: ntt" in text


def test_script_layout():
    assert stops("\xef\xbb\xbf# a comment\r", "", "\tb\tfinish \r", "run\r") == [7]
    assert stops("# cl\xe9\rb finish\rrun\r") == [7]


BAD = {
    "brake": "unknown command 'brake'",
    "b finsh": "did you mean 'finish'",
    "b 3": "no instruction comes from p.s:3",
    "b *99": "no pc 99",
    "b p.s:": "expected a whole number",
    "p": "name a slot",
    "p z": "is called 'z'",
    "p x[256]": "no element 256",
    "p y[-1]": "expected a whole number",
    "p x@4294967295": "does not lie within",
    "p intt(a)": "take a slot",
    "p/q x": "unknown format",
    "x/9 16380": "does not lie within",
    "d 7": "no breakpoint or watchpoint 7",
    "s 0": "at least 1",
    "cycle many": "not 'many'",
    "b again if i = 1": "'=' is no comparison",
    "b again if x == 1": "single values",
    "b again if i ==": "name a slot",
    "condition 9 i": "no breakpoint or watchpoint 9",
    "set i": "set takes",
    "set $pc = 1": "cannot be set",
    "set a[0] = 256": "takes -128 to 255",
    "set a[0]@2 = {1}": "has 2 values, not 1",
    "finish 2": "no count",
    "info": "info takes",
    "/": "unknown command",
    "p " + "[0]" * 5000: "at most 4096",
}


def test_bad_commands_are_survived():
    result = jali("debug", "p.s", INPUT, input="\n".join(["c", "p x", "start", *BAD, "c"]))
    causes = ["not running", "not running", *BAD.values()]
    for line, cause in zip(result.stderr.splitlines(), causes, strict=True):
        assert cause in line
    assert result.stdout.endswith("cycles: ok\n")
    assert result.returncode == 2


@pytest.mark.parametrize(("text", "code"), [("halt ok", 0), ("halt invalid", 1), ("ret r0", 3)])
def test_exit_code_is_the_last_runs(text, code):
    result = jali("debug", write("q.s", text), "--max-cycles=100", input="run")
    assert (result.returncode, result.stderr) == (code, "")


def test_built_in_program_has_seeded_inputs():
    assert re.search("ss = [0-9a-f]{64}\n", succeeds("debug", "saber-decaps", input="r\np ss"))
    assert "missing input 'a'" in refused("debug", "p.s")
