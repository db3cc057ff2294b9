"""`jali kat`, on .rsp files with answers from Python's own SHA-3, dilithium-py and kyber-py."""

import gzip
import hashlib
import json
import re
import resource

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from harness import jali, refused, succeeds, write
from kyber_py.ml_kem import ML_KEM_512

from tb.samples import falcon_case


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


# The first case's seed in every NIST file, and the first two draws of its generator.
SEED = (
    "061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479d09d86dc9abcfde7"
    "056a8c266f9ef97ed08541dbd2e1ffa1"
)
DRAWS_OF_32 = bytes.fromhex(
    "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"
    "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8f"
)
DRAWS_OF_64_AND_32 = bytes.fromhex(
    "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d"
    "b505d7cfad1b497499323c8686325e4792f267aafa3f87ca60d01cb54f29202a"
    "eb4a7c66ef4eba2ddb38c88d8bc706b1d639002198172a7b1942eca8f6c001ba"
)


def rsp(**fields):
    lines = [f"{k} = {v.hex() if isinstance(v, bytes) else v}\n" for k, v in fields.items()]
    return write("case.rsp", f"count = 0\nseed = {SEED}\n" + "".join(lines))


def test_ml_kem():
    pk, sk = ML_KEM_512.key_derive(DRAWS_OF_64_AND_32[:64])
    ss, ct = ML_KEM_512._encaps_internal(pk, DRAWS_OF_64_AND_32[64:])
    assert succeeds("kat", rsp(pk=pk, sk=sk, ct=ct, ss=ss)) == "1 passed, 0 failed, 0 skipped\n"
    pk, sk = ML_KEM_512.key_derive(DRAWS_OF_32)
    result = jali("kat", rsp(pk=pk, sk=sk, ct=ct, ss=ss))
    assert result.returncode == 1
    assert "the file may be of another version of the scheme" in result.stderr


def test_ml_dsa_is_hedged():
    pk, sk = ML_DSA_44.key_derive(DRAWS_OF_32[:32])
    for rnd, code in [(DRAWS_OF_32[32:], 0), (bytes(32), 1)]:
        sm = ML_DSA_44._sign_internal(sk, b"\0\0jali", rnd) + b"jali"
        name = rsp(mlen=4, msg=b"jali", pk=pk, sk=sk, smlen=len(sm), sm=sm)
        assert jali("kat", name).returncode == code


@pytest.mark.parametrize(("size", "code"), [(666, 0), (667, 1)])
def test_padded_falcon(size, code):
    pk, sig = falcon_case(512, b"jali")
    sm = sig.ljust(size, b"\0") + b"jali"
    name = rsp(mlen=4, msg=b"jali", pk=pk, sk=b"\0", smlen=len(sm), sm=sm)
    assert jali("kat", name).returncode == code


def test_gzipped_file():
    zipped = gzip.compress(answers().encode())
    assert succeeds("kat", write("any name", zipped)) == "3 passed, 0 failed, 0 skipped\n"
    assert "'cut.gz': the gzipped file is truncated" in refused("kat", write("cut.gz", zipped[:-1]))
    damaged = write("bad.gz", zipped[:-8] + bytes(8))
    assert "'bad.gz': the gzipped file is damaged" in refused("kat", damaged)
    assert "cannot read '.': Is a directory" in refused("kat", ".")
    assert "cannot read 'absent': No such file" in refused("kat", "absent")


def in_200_megabytes():
    resource.setrlimit(resource.RLIMIT_AS, (200_000_000, 200_000_000))


@pytest.mark.parametrize(
    ("piece", "megabytes", "limit"),
    [
        ("\n", 1000, "'large.gz' is too long: an answer file may have 64 MiB"),
        ("[", 60, "nested more than 32 deep"),
        ("a=1\n", 60, "large.gz:500001: an answer file may have 500000 values"),
    ],
)
def test_limits_hold_in_little_memory(piece, megabytes, limit):
    name = write("large.gz", gzip.compress(piece.encode() * (10**6 // len(piece))) * megabytes)
    assert limit in refused("kat", name, preexec_fn=in_200_megabytes)


def test_endless_file():
    assert "may have 64 MiB" in refused("kat", "/dev/zero", preexec_fn=in_200_megabytes)


def falcon_lines(*changes):
    pk, sig = falcon_case(512, b"jali")
    good = {"set": "falcon-512", "pk": pk.hex(), "msg": b"jali".hex(), "sig": sig.hex()}
    return "".join(json.dumps(good | {"valid": True} | change) + "\n" for change in changes)


def test_json_lines_of_a_built_in_scheme():
    text = falcon_lines({}, {"msg": "", "valid": False}, {"msg": ""})
    saved = "\ufeff" + text.replace("\n", " \r\n\r\n")
    for contents, wrong_line in [(text, 3), (saved, 5), (gzip.compress(text.encode()), 3)]:
        result = jali("kat", write("cases.jsonl", contents))
        assert (result.returncode, result.stdout) == (1, "2 passed, 1 failed, 0 skipped\n")
        assert result.stderr.startswith(f"cases.jsonl:{wrong_line}: falcon-512-verify: invalid")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (falcon_lines({})[:-9], "the file is truncated"),
        ("[]", "the line is not a JSON object"),
        (falcon_lines({"set": "saber"}), "no built-in set 'saber' verifies"),
        (falcon_lines({"pk": "00"}), "falcon-512-verify: input 'pk' must have 897 bytes"),
        (falcon_lines({"valid": "yes"}), "'valid' must be true or false"),
        ('{"salt": "", "pk": "00", "sk": "", "ct": ""}', "no built-in set has a pk of 1 bytes"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named(line, cause):
    assert f"cases.jsonl:2: {cause}" in refused(
        "kat", write("cases.jsonl", falcon_lines({}) + line)
    )
