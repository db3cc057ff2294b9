"""`jali kat`, on a file of answers from Python's own SHA-3."""

import hashlib
import json
import re

from harness import jali, refused, succeeds, write


def answers(wrong=None):
    text = '#  "SHA3-256 ShortMsg" information\n\n[L = 256]\n'
    for size in [1, 135, 136]:
        message = bytes(range(size))
        digest = hashlib.sha3_256(b"wrong" if size == wrong else message).hexdigest()
        text += f"\nLen = {8 * size}\nMsg = {message.hex()}\nMD = {digest}\n"
    return text


def test_right_answers_pass(backend):
    name = write("right.rsp", answers())
    assert succeeds("kat", name, backend) == "3 passed, 0 failed, 0 skipped\n"
    tally = json.loads(succeeds("kat", name, backend, "--json"))
    assert tally == {"passed": 3, "failed": 0, "skipped": 0}


def test_wrong_answer_is_named():
    result = jali("kat", write("wrong.rsp", answers(wrong=135)), "--json")
    assert result.returncode == 1
    assert json.loads(result.stdout) == {"passed": 2, "failed": 1, "skipped": 0}
    assert result.stderr.startswith("wrong.rsp:")


def test_unusable_file_is_refused():
    assert "empty.rsp" in refused("kat", write("empty.rsp", ""))
    assert "bad.rsp:6" in refused(
        "kat", write("bad.rsp", answers().replace("Msg = 00", "Msg = zz", 1))
    )


def test_file_as_people_have_it():
    text = re.sub("= ([0-9a-f]{64})\n", lambda m: f"=\t0x{m[1].upper()}\n", answers())
    text = text.replace("0a0b0c0d", "0a 0b\n\t0x0c 0X0d\n")
    text = "\ufeff# Réponses ✓\n" + text.rstrip()
    name = write("données/clés.txt", text.replace("\n", "\r\n"))
    assert succeeds("kat", name) == "3 passed, 0 failed, 0 skipped\n"


def test_truncated_file_is_named_as_such():
    assert "the file is truncated" in refused("kat", write("cut.rsp", answers()[:-20]))
