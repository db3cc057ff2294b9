"""`jali kat` on ACVP files, with answers from dilithium-py and kyber-py."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from harness import jali, refused, succeeds, write
from kyber_py.ml_kem import ML_KEM_512

SEED, MESSAGE, CONTEXT, RND = bytes(range(32)), b"jali", b"screen", bytes(range(32, 64))
PK, SK = ML_DSA_44.key_derive(SEED)
EK, DK = ML_KEM_512.key_derive(SEED + RND)
KEY, CT = ML_KEM_512._encaps_internal(EK, RND)
SIG = ML_DSA_44.sign(SK, MESSAGE, CONTEXT, deterministic=True)
PURE = {"signatureInterface": "external", "preHash": "pure"}

# The last arc of each OID, from NIST's register of algorithms.
HASHES = {
    "SHA2-256": (1, "sha256"),
    "SHA2-384": (2, "sha384"),
    "SHA2-512": (3, "sha512"),
    "SHA2-224": (4, "sha224"),
    "SHA2-512/224": (5, "sha512_224"),
    "SHA2-512/256": (6, "sha512_256"),
    "SHA3-224": (7, "sha3_224"),
    "SHA3-256": (8, "sha3_256"),
    "SHA3-384": (9, "sha3_384"),
    "SHA3-512": (10, "sha3_512"),
    "SHAKE-128": (11, "shake_128", 32),
    "SHAKE-256": (12, "shake_256", 64),
}


def vector_set(algorithm, mode, *cases):
    """Each case is its group's fields and its own."""
    common = {"parameterSet": {"ML-DSA": "ML-DSA-44", "ML-KEM": "ML-KEM-512"}[algorithm]}
    groups = [
        {"tgId": n, **common, **group, "tests": [{"tcId": n, **test}]}
        for n, (group, test) in enumerate(cases, 1)
    ]
    return {"vsId": 1, "algorithm": algorithm, "mode": mode, "testGroups": groups}


def text_of(value):
    return json.dumps(value, indent=2, default=lambda data: data.hex().upper())


def save(value, name="set.json"):
    return write(name, text_of(value))


def key_generation(group=None, **changes):
    return (group or {}, {"d": SEED, "z": RND, "ek": EK, "dk": DK} | changes)


def keys(*cases):
    return vector_set("ML-KEM", "keyGen", *(cases or [key_generation()]))


def expect_passes(name, count):
    assert succeeds("kat", name) == f"{count} passed, 0 failed, 0 skipped\n"


def test_key_generation():
    expect_passes(save(keys()), 1)
    expect_passes(save(vector_set("ML-DSA", "keyGen", ({}, {"seed": SEED, "pk": PK, "sk": SK}))), 1)


def test_signing_in_every_form():
    def case(group, m_prime, rnd=None, **test):
        test |= {"sk": SK, "signature": ML_DSA_44._sign_internal(SK, m_prime, rnd or bytes(32))}
        return group | {"deterministic": not rnd}, test | ({"rnd": rnd} if rnd else {})

    internal = {"signatureInterface": "internal", "externalMu": False}
    external = {"message": MESSAGE, "context": CONTEXT}
    mu = hashlib.shake_256(SK[64:128] + MESSAGE).digest(64)
    cases = [
        case(PURE, bytes([0, 6]) + CONTEXT + MESSAGE, RND, **external),
        case(internal, MESSAGE, message=MESSAGE),
        case({}, MESSAGE, message=MESSAGE),
        case(internal | {"externalMu": True}, MESSAGE, mu=mu),
    ]
    for title, (arc, name, *length) in HASHES.items():
        oid = bytes.fromhex("06096086480165030402") + bytes([arc])
        m_prime = bytes([1, 6]) + CONTEXT + oid + hashlib.new(name, MESSAGE).digest(*length)
        cases.append(case(PURE | {"preHash": "preHash"}, m_prime, hashAlg=title, **external))
    expect_passes(save(vector_set("ML-DSA", "sigGen", *cases)), 16)


@pytest.mark.parametrize("honest", [True, False])
def test_verdicts_are_compared(honest):
    signed = {"message": MESSAGE, "context": CONTEXT, "signature": SIG}
    signatures = [
        (PURE | {"pk": PK}, signed | change | {"testPassed": valid == honest})
        for change, valid in [({}, True), ({"context": b""}, False), ({"signature": b""}, False)]
    ]
    checks = [
        ({"function": f"{kind}apsulationKeyCheck"}, key | {"testPassed": valid == honest})
        for kind, key, valid in [
            ("enc", {"ek": EK}, True),
            ("enc", {"ek": b"\xff\xff" + EK[2:]}, False),
            ("dec", {"dk": DK}, True),
            ("dec", {"dk": DK[:-64] + bytes(64)}, False),
        ]
    ]
    for algorithm, mode, cases in [
        ("ML-DSA", "sigVer", signatures),
        ("ML-KEM", "encapDecap", checks),
    ]:
        result = jali("kat", save(vector_set(algorithm, mode, *cases)), "--json")
        assert result.returncode == (0 if honest else 1)
        assert json.loads(result.stdout)["passed" if honest else "failed"] == len(cases)


def test_encapsulation_and_decapsulation():
    cases = [
        ({"function": "encapsulation"}, {"ek": EK, "m": RND, "c": CT, "k": KEY}),
        ({"function": "decapsulation", "dk": DK}, {"c": CT, "k": KEY}),
        ({"function": "encapsulationKeyCheck"}, {"ek": EK + b"long", "testPassed": False}),
    ]
    expect_passes(save(vector_set("ML-KEM", "encapDecap", *cases)), 3)


@pytest.mark.parametrize("seed", [SEED, RND], ids=["right", "wrong"])
def test_keys_given_as_seeds(seed):
    signing = PURE | {"keyFormat": "seed", "deterministic": True}
    signed = {"seed": seed, "message": MESSAGE, "context": CONTEXT, "signature": SIG}
    decapsulation = {"function": "decapsulation", "keyFormat": "seed"}
    for cases in [
        vector_set("ML-DSA", "sigGen", (signing, signed)),
        vector_set(
            "ML-KEM", "encapDecap", (decapsulation, {"d": seed, "z": RND, "c": CT, "k": KEY})
        ),
    ]:
        tally = json.loads(jali("kat", save(cases), "--json").stdout)
        assert tally == {"passed": seed == SEED, "failed": seed != SEED, "skipped": 0}


def hashed(name, message=MESSAGE, **changes):
    length = [21] if name.startswith("shake") else []
    digest = hashlib.new(name, message).digest(*length)
    test = {"msg": message, "len": 8 * len(message), "md": digest}
    return test | ({"outLen": 8 * len(digest)} if length else {}) | changes


def hashes(algorithm, *tests):
    groups = [{"testType": "AFT", "tests": [{"tcId": n, **t}]} for n, t in enumerate(tests, 1)]
    return {"algorithm": algorithm, "testGroups": groups}


@pytest.mark.parametrize("title", [title for title in HASHES if not title.startswith("SHA2")])
def test_hashes(title):
    name = HASHES[title][1]
    right = [hashed(name), hashed(name, b""), hashed(name, b"", msg=b"\0")]
    cases = hashes(title, *right, hashed(name, msg=b"JALI"), hashed(name, len=31), {})
    cases["testGroups"][-1]["testType"] = "MCT"
    result = jali("kat", save(cases))
    assert (result.returncode, result.stdout) == (1, "3 passed, 1 failed, 2 skipped\n")
    assert "tcId 5: the case is bit-oriented" in result.stderr
    assert "tcId 6: testType 'MCT' is not supported" in result.stderr


def test_strings_are_shown_escaped_and_short():
    odd = "\x1b[2J\x07\x9b\n" + "x" * 10_000
    cases = [key_generation({"parameterSet": odd}), key_generation(tcId=odd, z=SEED)]
    for value in [
        keys(*cases),
        keys(cases[0]),
        keys() | {"algorithm": odd},
        keys() | {"mode": odd},
    ]:
        for line in (lines := jali("kat", save(value)).stderr.splitlines()):
            assert r"\x1b[2J\x07\xc2\x9b\x0a" in line
            assert line.isprintable()
            assert len(line) < 600
        assert lines


def test_failures_and_skips_are_named():
    cases = [key_generation(), key_generation(z=SEED), key_generation({"parameterSet": "ML-KEM-9"})]
    result = jali("kat", save(keys(*cases)))
    assert (result.returncode, result.stdout) == (1, "1 passed, 1 failed, 1 skipped\n")
    assert "set.json: tcId 2: ml-kem-512-keygen: sk has 00 at byte 1600" in result.stderr
    assert "set.json: tcId 3: parameterSet 'ML-KEM-9' is not supported" in result.stderr


def test_prompt_takes_the_answers_beside_it():
    prompt = save(keys(({}, {"d": SEED, "z": RND})), "set/prompt.json")
    assert "holds no answers" in refused("kat", prompt)

    def answers(*ids, **heading):
        tests = [{"tcId": n, "ek": EK, "dk": DK} for n in ids]
        value = keys() | heading | {"testGroups": [{"tgId": 1, "tests": tests}]}
        return save(value, "set/expectedResults.json")

    expect_passes(answers(2, 1), 1)
    expect_passes(prompt, 1)
    answers(2)
    assert "tcId 1: 'set/expectedResults.json' has no answer" in refused("kat", prompt)
    answers(1, 1)
    assert "two answers" in refused("kat", prompt)
    answers(1, vsId=2)
    assert "'vsId' differs" in refused("kat", prompt)

    for name in [prompt, answers(1)]:
        write(f"{name}.gz", gzip.compress(Path(name).read_bytes()))
        Path(name).unlink()
    expect_passes("set/prompt.json.gz", 1)
    expect_passes("set/expectedResults.json.gz", 1)
    Path("set/prompt.json.gz").unlink()
    assert "needs its prompt: cannot read 'set/prompt.json'" in refused("kat", answers(1))


def test_other_spellings_of_a_file():
    expect_passes(save([{"acvVersion": "1.0"}, keys()]), 1)
    expect_passes(write("dos.txt", "\ufeff\r\n" + text_of(keys()).replace("\n", "\r\n")), 1)
    for title in ["// from NIST\n", "/* Schlüssel */", "\ufeff# from\r\n\r\n# NIST\r\n"]:
        expect_passes(write("titled.json", title + text_of(keys())), 1)


@pytest.mark.parametrize("text", ['"\\"{0}\\\\",', '/*/"{0}*/', '//"{0}\n'])
def test_only_real_brackets_count_as_nesting(text):
    start = '[{"acvVersion": "1.0"},' + text.format("[" * 40)
    expect_passes(write("set.json", start + text_of(keys()) + "]"), 1)
    assert "nested more than 32 deep" in refused("kat", write("set.json", start + "[" * 40))


UNUSABLE = {
    "no case can run: parameterSet": text_of(keys(key_generation({"parameterSet": "Saber"}))),
    "the algorithm is 'LMS'; `jali kat` reads": text_of(keys() | {"algorithm": "LMS"}),
    "names no 'mode'": text_of(keys() | {"mode": None}),
    "set.json:3: bad JSON": "# from\n# NIST\n```json\n" + text_of(keys()),
    "holds no case": text_of(keys() | {"testGroups": []}),
    "'testGroups' must be an array": text_of(keys() | {"testGroups": [7]}),
    "'tests' must be an array": text_of(keys() | {"testGroups": [{}]}),
    "has no 'tcId'": text_of(keys(key_generation(tcId=None))),
    "tcId 1: the case has no 'z'": text_of(keys(key_generation(z=[]))),
    "tcId 1: 'd': ": text_of(keys(key_generation(d="xy"))),
    "must have 64 bytes, not 33": text_of(keys(key_generation(d=b"1"))),
    "several vector sets": text_of([keys(), keys()]),
    "truncated": text_of(keys())[:-20],
    "set.json:2: bad JSON": '{\n"a": 1,}',
    "out of range": '{"a": 1e999}',
    "no 'testGroups'; `jali kat` reads": "[" * 32 + "]" * 32,
    "nested more than 32 deep": "[" * 33 + "]" * 33,
    "may have 500000 values": json.dumps([[]] * 500_000),
    "expected end of input; `jali kat` reads": '{"pk": "00"} 1\n',
    "set.json:1: the line is of no built-in scheme": '{"pk": "00"}\n{"pk": "01"}\n',
    "the mode is 'sigGen'": text_of(keys() | {"mode": "sigGen"}),
    "tcId 1: 'msg' has 4 bytes, not 5": text_of(hashes("SHA3-256", hashed("sha3_256", len=40))),
    "'len' is not a whole number": text_of(hashes("SHA3-256", hashed("sha3_256", len=-8))),
    "UTF-16": text_of(keys()).encode("utf-16"),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_unusable_file_is_refused(cause):
    assert cause in refused("kat", write("set.json", UNUSABLE[cause]))
