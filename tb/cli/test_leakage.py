"""`jali leakage`, on programs that any build runs."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ECHO, jali, refused, succeeds, write

# Only the key's second half is secret.
KEYED = """\
.layout Key
    name, 32, public
    hidden, 32
.endlayout
.input key, Key, secret
.output out, 32
.slot x
    unpack x, key.name, 1
    ntt x, x
    pack out, x, 1
    bpass late
late:
    {}
    halt ok
"""
TWO_SHARES = """\
.input key, 64, secret
.shares key
.buffer between, 256
.slot x, 3
    fill between, 0
    unpack x[0], key, 1
    {}
    unpack x[1], key + 32, 1
    halt ok
"""


def leakage(program, *options):
    result = jali("leakage", program, "--json", *options)
    assert not result.stderr
    report = json.loads(result.stdout)
    assert result.returncode == bool(report["leaks"]) == (report["largest_t"] > 6.1)
    return report


def places(report):
    return {
        (leak["unit"], each["source"][0]["line"])
        for leak in report["leaks"]
        for each in leak["instructions"]
    }


def test_plain_decapsulation_leaks_within_50_traces():
    report = leakage("ml-kem-768-decaps", "--runs", 50)
    assert report["traces"] == 50
    assert min(report["units"][unit] for unit in ("arith", "sponge", "codec")) > 6.1


def test_public_bytes_do_not_vary():
    assert leakage(write("a.s", KEYED.format("")), "--runs", 100)["largest_t"] == 0


def test_inputs_that_the_program_refuses_get_a_warning():
    result = jali("leakage", write("a.s", KEYED.format("halt invalid")), "--runs", 50)
    assert result.returncode == 0
    assert "end in 'invalid'" in result.stderr


def test_a_leak_has_its_unit_and_its_line():
    source = write("a.s", KEYED.format("copy out, key.hidden"))
    found = places(leakage(source, "--runs", 200))
    assert ("codec", 13) in found
    assert "arith" not in dict(found)
    text = jali("leakage", source, "--runs", 200).stdout
    assert "leak in codec" in text
    assert "a.s:13: copy out, key.hidden" in text


def test_declassified_values_are_listed_and_left_out():
    lines = 'copy out, key.hidden\n.declassify out, "for the test"\ncompare out, key.name'
    report = leakage(write("a.s", KEYED.format(lines)), "--runs", 200)
    assert [each["source"][0]["line"] for each in report["declassified"]] == [13, 15]
    assert report["points_left_out"] > 0
    assert not report["leaks"]


def test_what_the_checker_refuses_leaks_and_what_it_accepts_does_not():
    careless = write("careless.s", TWO_SHARES.format(""))
    assert "shares-meet" in refused("check", careless)
    assert ("codec", 8) in places(leakage(careless, "--runs", 2000))
    careful = write("careful.s", TWO_SHARES.format("unpack x[2], between, 8"))
    assert succeeds("check", careful) == ""
    assert not leakage(careful, "--runs", 2000)["leaks"]
    assert leakage(careful, "--runs", 200, "--zero-masks")["leaks"]


def test_shards_and_threads_add_up_to_the_whole():
    command = [write("a.s", KEYED.format("copy out, key.hidden")), "--runs", 200, "--seed", 5]
    whole = leakage(*command)
    assert leakage(*command, "--jobs", 3) == whole
    for n in (1, 2, 3):
        assert leakage(*command, "--shard", f"{n}/3", "--save", n)["traces"] in (66, 67)
    assert leakage(*command, "--merge", 3, "--merge", 1, "--merge", 2) == whole
    assert leakage(*command, "--merge", 1)["traces"] == 66
    assert leakage(*command[:-1], 6) != whole

    assert "given twice" in refused("leakage", *command, "--merge", 1, "--merge", 1)
    assert "in its seed" in refused("leakage", *command[:-1], 6, "--merge", 1)
    assert "in its inputs" in refused("leakage", *command, "--tamper", "key", "--merge", 1)
    text = Path("1").read_text()
    assert leakage(*command, "--merge", write("bom", "\ufeff" + text + "\r\n"))["traces"] == 66
    assert "not the JSON" in refused("leakage", *command, "--merge", write("cut", text[:500]))
    short = write("short", text.replace('"sums":[0,', '"sums":['))
    assert "not whole" in refused("leakage", *command, "--merge", short)
    write("a.s", KEYED.format("copy out, key.name"))
    assert "in its program" in refused("leakage", *command, "--merge", 1)


def test_the_plot_keeps_a_name_as_text():
    name = write("<a> & b.s", KEYED.format("copy out, key.hidden"))
    leakage(name, "--runs", 50, "--svg", "t.svg")
    words = [each.text for each in ElementTree.parse("t.svg").iter()]
    assert {name, "codec", "masker"} <= set(words)


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (ECHO, [], "no input that is marked 'secret'"),
        (KEYED.format("jump late"), ["--max-cycles", 1000], "ran out of cycles"),
        (KEYED.format("masked_seed"), [], "needs a core with masking"),
        (KEYED.format(""), ["--runs", 90, "--shard", "1/2"], "at least 50 runs"),
        (KEYED.format(""), ["--tamper", "kex"], "did you mean 'key'"),
        (KEYED.format(""), ["--in", "key=00"], "64"),
        (KEYED.format(""), ["--in", "key=random"], "could not be repeated"),
        (KEYED.format(""), ["--svg", "a.s"], "the program"),
    ],
)
def test_wrong_usage(source, options, words):
    assert words in refused("leakage", write("a.s", source), "--save", "sums", *options)
