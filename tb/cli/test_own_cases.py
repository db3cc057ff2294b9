"""`kat`, `bench` and `profile` on a program of one's own."""

import gzip
import hashlib
import json

import pytest
from harness import given, jali, refused, run, succeeds, write

MESSAGES = [b"", bytes(500), bytes(2000)]
CASES = [{"msg": m.hex(), "digest": hashlib.shake_256(m).hexdigest(32)} for m in MESSAGES]
# Ends as its input says: ok, invalid, or in a trap.
JUDGE = """\
.input verdict, 1
.reg v
    load v, verdict
    beq v, 1, refuse
    beq v, 2, past_the_end
    halt ok
refuse:
    halt invalid
past_the_end:
    load v, verdict
"""


def lines(cases):
    return "".join(json.dumps(case) + "\n" for case in cases)


def kat(program, cases, *options):
    return jali("kat", write("cases.jsonl", lines(cases)), "--program", program, *options)


@pytest.mark.parametrize(
    "contents",
    [
        lines(CASES),
        ("# SHAKE256\n\n" + lines(CASES).rstrip()).replace("\n", "\r\n").encode("utf-8-sig"),
        ("// SHAKE256\n" + lines(CASES)).replace("\n", "\r"),
        gzip.compress(lines(CASES).encode()),
    ],
    ids=["plain", "edited", "cr", "gzipped"],
)
def test_right_answers_pass(hasher, contents):
    report = succeeds("kat", write("cases", contents), "--program", hasher, "--json", "-j2")
    assert json.loads(report) == {"passed": 3, "failed": 0, "skipped": 0}


def test_a_wrong_answer_is_named(hasher):
    wrong = CASES[0] | {"digest": CASES[0]["digest"][:-2] + "00"}
    result = kat(hasher, [CASES[1], wrong], "--backend=cosim")
    assert (result.returncode, result.stdout) == (1, "1 passed, 1 failed, 0 skipped\n")
    assert result.stderr == "cases.jsonl:2: digest has 2f at byte 31 where the file has 00\n"


@pytest.mark.parametrize("expected", ["ok", "invalid", "fault"])
@pytest.mark.parametrize(("verdict", "status"), [("00", "ok"), ("01", "invalid"), ("02", "fault")])
def test_the_status_is_compared(expected, verdict, status):
    result = kat(write("judge.s", JUDGE), [{"verdict": verdict, "status": expected}])
    assert result.returncode == (0 if status == expected else 3 if status == "fault" else 1)
    assert (f"{status}, where the file has {expected}" in result.stderr) == (status != expected)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"msg": "", "digets": "00"}', "did you mean 'digest'?"),
        ('{"msg": "", "digest": "00"}', "output 'digest' has 32 bytes, not 1"),
        ('{"msg": "0g"}', "'msg': "),
        ('{"msg": 12}', "must be a string of hex"),
        ('{"msg": "", "msg": "00"}', "given twice"),
        ('{"msg": "", "status": "good"}', "'status' must be"),
        (json.dumps(CASES[0] | {"status": "invalid"}), "has no outputs"),
        ("{}", "missing input 'msg'"),
        ('{"msg": "00', "does not end on its line"),
        ('{"msg": ""} {"msg": ""}', "bad JSON"),
        ('"00"', "one object"),
        ('{"msg": {"hex": ""}}', "one object"),
        pytest.param("[" * 1_000_000, "one object", id="deep"),
    ],
)
def test_a_malformed_line_is_refused(hasher, line, cause):
    message = refused("kat", write("cases", lines(CASES[:1]) + line), "--program", hasher)
    assert "cases:2: " in message
    assert cause in message


def test_a_builtin_with_keys_to_ignore():
    outputs = run("ml-dsa-44-keygen", seed=bytes(32))["outputs"]
    case = {"count": 0, "seed": bytes(32).hex()} | outputs
    assert kat("ml-dsa-44-keygen", [case]).returncode == 2
    assert kat("ml-dsa-44-keygen", [case], "--ignore=count").returncode == 0


def test_bench_and_profile_count_as_run_does(hasher):
    def bench(*options):
        return list(map(int, succeeds("bench", hasher, *options).split()[-5::3]))

    def profile(*options):
        return json.loads(succeeds("profile", hasher, "--json", *options))["cycles"]

    def cycles(message):
        return [run(hasher, *serial, msg=message)["cycles"] for serial in ([], ["--serial"])]

    cases = "--cases=" + write("cases", lines(CASES[::-1]))
    assert bench() == cycles(bytes(32))
    assert bench(*given(msg=MESSAGES[2])) == cycles(MESSAGES[2])
    assert bench(cases) == cycles(MESSAGES[1])
    assert profile() == cycles(bytes(32))[0]
    assert profile(cases) == cycles(MESSAGES[2])[0]
    assert "would destroy the cases" in refused("profile", hasher, cases, "--svg=cases")


def test_what_bench_and_kat_cannot_take(hasher):
    assert "holds no case" in refused("kat", write("empty", "\n"), "--program", hasher)
    assert "single program" in refused("bench", hasher, "saber-keygen", "--in=msg=")
    assert "read twice" in refused("bench", hasher, "--in=msg=@/dev/stdin", input="")
    assert "only to a source file" in refused("bench", "saber-keygen", "-DA")
    result = jali("bench", write("judge.s", JUDGE), "--in=verdict=01")
    assert (result.returncode, "judge.s" in result.stderr) == (1, True)
