"""The provider under libcrypto's calls, against two other implementations."""

import hashlib
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from dilithium_py import ml_dsa
from kyber_py import ml_kem
from libcrypto import LIBRARY, Jali, Output, QueueError, call, params, sized, take_errors
from places import JALI, KEMS, ROOT, SIGNERS, logged

from tb.samples import noise
from tb.stand_in import DEVICE, OK, WIPE, last_command, make_device

SEED, COINS, MESSAGE = noise(32, 1), noise(64, 2), noise(300, 3)
KEM, DSA = ml_kem.ML_KEM_512, ml_dsa.ML_DSA_44
EK, DK = KEM.key_derive(COINS)
PK, SK = DSA.key_derive(SEED)


@pytest.fixture
def jali():
    loaded = Jali()
    take_errors()
    yield loaded
    loaded.close()


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize("name", KEMS)
def test_an_exchange(jali, name):
    oracle = getattr(ml_kem, name.replace("-", "_"))
    key = jali.generate(name, seed=COINS)
    ek, dk = oracle.key_derive(COINS)
    assert (jali.part(key, "public"), jali.part(key, "private")) == (ek, dk)
    ss, ct = jali.encapsulate(jali.take(name, pub=ek), ikme=SEED)
    assert (ss, ct) == oracle._encaps_internal(ek, SEED)
    assert jali.decapsulate(jali.take(name, priv=dk), ct) == ss
    assert jali.decapsulate(key, flipped(ct, 9)) == oracle.decaps(dk, flipped(ct, 9))
    assert logged() == [f"{name.lower()}-{op}" for op in ("keygen", "encaps", "decaps", "decaps")]


@pytest.mark.parametrize("name", SIGNERS)
def test_a_signature(jali, name):
    oracle = getattr(ml_dsa, name.replace("-", "_"))
    pk, sk = oracle.key_derive(SEED)
    key = jali.take(name, priv=sk)
    assert jali.part(key, "public") == pk
    assert jali.part(jali.take(name, seed=SEED), "private") == sk
    sig = jali.sign(key, MESSAGE, context_string=b"c", deterministic=1)
    assert sig == oracle.sign(sk, MESSAGE, ctx=b"c", deterministic=True)
    assert jali.verify(key, MESSAGE, sig, context_string=b"c")
    assert not jali.verify(key, MESSAGE, sig)
    assert not jali.verify(key, MESSAGE, sig[:-1], context_string=b"c")


def test_each_draws_its_own_randomness(jali):
    kem, dsa = jali.generate("ML-KEM-512"), jali.generate("ML-DSA-44")
    assert jali.part(kem, "public") != jali.part(jali.generate("ML-KEM-512"), "public")
    assert jali.encapsulate(kem) != jali.encapsulate(kem)
    assert jali.sign(dsa, b"") != jali.sign(dsa, b"")


def test_the_other_forms_of_message(jali):
    key = jali.take("ML-DSA-44", seed=SEED)
    encoded = b"\0\0" + MESSAGE
    expected = DSA._sign_internal(SK, encoded, COINS[:32])
    mu = hashlib.shake_256(SK[64:128] + encoded).digest(64)
    assert jali.sign(key, MESSAGE, test_entropy=COINS[:32]) == expected
    assert jali.sign(key, encoded, test_entropy=COINS[:32], message_encoding=0) == expected
    assert jali.sign(key, mu, test_entropy=COINS[:32], mu=1) == expected


def finish(stream, *pieces):
    sig = Output()
    for piece in pieces:
        call("EVP_DigestSignUpdate", stream, *sized(piece))
    call("EVP_DigestSignFinal", stream, *sig.arguments)
    return bytes(sig)


def in_child(work):
    """Starts it, and gives a function that waits for its bytes."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writer, work())
        finally:
            os._exit(0)
    os.close(writer)

    def result():
        with open(reader, "rb") as pipe:
            data = pipe.read()
        os.waitpid(child, 0)
        return data

    return result


@pytest.mark.parametrize("size", [0, 1000, 1_100_000], ids=["empty", "in memory", "in a file"])
def test_a_message_in_pieces_goes_its_own_way_in_a_copy_and_a_child(jali, size):
    start = noise(1000, 4) * (size // 1000)
    key = jali.take("ML-DSA-44", seed=SEED)
    stream, copy = jali.start("Sign", key), call("EVP_MD_CTX_new")
    call("EVP_DigestSignUpdate", stream, *sized(start))
    child = in_child(lambda: finish(stream, b"child"))()
    call("EVP_MD_CTX_copy_ex", copy, stream)
    assert DSA.verify(PK, start + b"child", child)
    assert DSA.verify(PK, start + b"ab", finish(stream, b"a", b"", b"b"))
    sig = finish(copy)
    assert DSA.verify(PK, start, sig)
    check = jali.start("Verify", key)
    call("EVP_DigestVerifyUpdate", check, *sized(start))
    call("EVP_DigestVerifyFinal", check, *sized(sig))


@pytest.mark.skipif(not hasattr(LIBRARY, "EVP_PKEY_sign_message_init"), reason="needs OpenSSL 3.4")
def test_the_calls_for_messages(jali):
    user, sig = jali.user_of(jali.take("ML-DSA-44", seed=SEED)), Output()
    scheme = call("EVP_SIGNATURE_fetch", jali.context, b"ML-DSA-44", b"provider=jali")
    call("EVP_PKEY_sign_message_init", user, scheme, params({"context-string": b"c"}))
    for piece in (MESSAGE[:7], MESSAGE[7:]):
        call("EVP_PKEY_sign_message_update", user, *sized(piece))
    call("EVP_PKEY_sign_message_final", user, *sig.arguments)
    assert DSA.verify(PK, MESSAGE, bytes(sig), ctx=b"c")
    for message in (MESSAGE, MESSAGE[1:]):
        call("EVP_PKEY_verify_message_init", user, scheme, params({"context-string": b"c"}))
        call("EVP_PKEY_CTX_set_signature", user, *sized(bytes(sig)))
        call("EVP_PKEY_verify_message_update", user, *sized(message))
        assert LIBRARY.EVP_PKEY_verify_message_final(user) == (message == MESSAGE)


@pytest.mark.parametrize(
    ("name", "parts", "cause"),
    [
        ("ML-KEM-512", {"pub": EK[1:]}, "public key has 800 bytes, not 799"),
        ("ML-KEM-512", {"pub": EK[:766] + b"\x10\xd0" + EK[768:]}, "not below the modulus"),
        ("ML-KEM-512", {"pub": flipped(EK, 799), "priv": DK}, "no pair"),
        ("ML-KEM-512", {"priv": flipped(DK, 0)}, "no pair"),
        ("ML-KEM-512", {"priv": flipped(DK, 1570)}, "fails ML-KEM-512's checks"),
        ("ML-KEM-512", {"priv": flipped(DK, 1631), "seed": COINS}, "disagree"),
        ("ML-DSA-44", {"pub": flipped(PK, 99), "priv": SK}, "no pair"),
        ("ML-DSA-44", {"pub": flipped(PK, 99), "seed": SEED}, "no pair"),
        *[("ML-DSA-44", {"priv": flipped(SK, at)}, "fails") for at in (0, 64, 128, 895, 2559)],
        ("ML-DSA-44", {}, "there is no key"),
    ],
)
def test_a_bad_key(jali, name, parts, cause):
    with pytest.raises(QueueError, match=f"bad key: .*{cause}"):
        jali.check(jali.take(name, **parts))


def test_good_keys_pass_the_check(jali):
    for name, sk, seed in (("ML-KEM-512", DK, COINS), ("ML-DSA-44", SK, SEED)):
        one, other = jali.take(name, priv=sk), jali.take(name, priv=sk, seed=seed)
        jali.check(one)
        jali.check(other)
        assert LIBRARY.EVP_PKEY_eq(one, call("EVP_PKEY_dup", other)) == 1
        assert LIBRARY.EVP_PKEY_eq(one, jali.generate(name)) == 0


def test_a_hash_based_key_holds_its_seed_and_its_public_key(jali):
    name = "SLH-DSA-SHAKE-128f"
    made = jali.generate(name, seed=COINS[:48])
    sk = jali.part(made, "private")
    key = jali.take(name, priv=sk)
    assert sk == COINS[:32] + jali.part(key, "public")
    assert LIBRARY.EVP_PKEY_eq(key, made) == 1
    jali.check(key)
    assert not jali.verify(key, MESSAGE, bytes(17087))
    assert "bad argument" not in take_errors()  # OpenSSL 4 adds an error of its own
    with pytest.raises(QueueError, match="disagree"):
        jali.check(jali.take(name, priv=flipped(sk, 63)))


def test_wrong_usage(jali):
    kem, dsa = jali.take("ML-KEM-512", priv=DK), jali.take("ML-DSA-44", seed=SEED)
    for cause, mistake in {
        "must have 768 bytes": lambda: jali.decapsulate(kem, bytes(767)),
        "buffer only 767": lambda: jali.encapsulate(kem, room=767),
        "buffer only 2419": lambda: jali.sign(dsa, b"", room=2419),
        "at most 255": lambda: jali.sign(dsa, b"", context_string=bytes(256)),
        "wrong type": lambda: jali.sign(dsa, b"", context_string=1),
        "takes no digest": lambda: jali.sign(dsa, b"", digest=b"SHA256"),
        "no secret key": lambda: jali.sign(jali.take("ML-DSA-44", pub=PK), b""),
        "must have 32 bytes": lambda: jali.generate("ML-DSA-44", seed=b""),
    }.items():
        with pytest.raises(QueueError, match=cause):
            mistake()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"JALI_BACKEND": "fpga%s"}, "no core: unknown back end 'fpga%s'"),
        ({"JALI_BUILD": "huge"}, "no core: unknown build 'huge'"),
        ({"JALI_BACKEND": "uio", "JALI_DEVICE": "absent"}, "no core: .*No such file"),
        ({"JALI_LOG": "absent/log"}, "cannot write the log 'absent/log': No such file"),
    ],
)
def test_a_wrong_setting(monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(QueueError, match=cause):
        Jali().generate("ML-KEM-512")


@pytest.mark.parametrize(
    ("setting", "value"), [("backend", "cosim"), ("backend", "soc"), ("build", "compact")]
)
def test_the_cycles_are_the_commands(monkeypatch, setting, value):
    monkeypatch.setenv(f"JALI_{setting.upper()}", value)
    jali = Jali()
    assert jali.part(jali.generate("ML-KEM-512", seed=COINS), "private") == DK
    words = [JALI, "run", "ml-kem-512-keygen", f"--{setting}={value}", f"--in=coins={COINS.hex()}"]
    cycles = re.search(r"cycles: (\d+)", subprocess.check_output(words, text=True))[1]
    assert Path("log").read_text() == f"ml-kem-512-keygen {cycles}\n"


def test_a_real_core_is_wiped_and_let_go_after_each_operation(monkeypatch):
    make_device(OK, cycles=77)
    monkeypatch.setenv("JALI_BACKEND", "uio")
    monkeypatch.setenv("JALI_DEVICE", DEVICE)
    jali = Jali()
    key = jali.take("ML-DSA-44", pub=PK)

    def verify():
        return bytes([jali.verify(key, b"", bytes(2420))])  # the stand-in accepts anything

    assert verify() == in_child(verify)() == b"\1", take_errors()
    assert Path("log").read_text() == "ml-dsa-44-verify 77\n" * 2
    assert last_command() == WIPE


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_threads_and_forks_at_once(jali):
    key = jali.take("ML-KEM-512", priv=DK)
    forked = threading.Event()

    def exchange():
        ss, ct = jali.encapsulate(key)
        return ss if jali.decapsulate(key, ct) == ss else b""

    def exchanges():
        secrets = [exchange()]
        while not forked.is_set():
            secrets.append(exchange())
        return secrets

    # A child uses only what is ready: libcrypto's own locks are not safe across such a fork.
    user, ss, ct = jali.user_of(key), Output(), Output()
    call("EVP_PKEY_encapsulate_init", user, None)

    def encapsulate():
        call("EVP_PKEY_encapsulate", user, *ct.arguments, *ss.arguments)
        return bytes(ss) + bytes(ct)

    with ThreadPoolExecutor(4) as pool:
        threads = [pool.submit(exchanges) for _ in range(4)]
        children = [in_child(encapsulate) for _ in range(4)]
        forked.set()
    secrets = [secret for thread in threads for secret in thread.result()]
    for sent in [child() for child in children]:
        assert KEM.decaps(DK, sent[32:]) == sent[:32]
        secrets.append(sent[:32])
    assert all(secrets)
    assert len(set(secrets)) == len(secrets)


KEEPER = f"""
from libcrypto import *
jali = Jali()
keys = jali.generate("ML-KEM-512", seed={COINS}), jali.generate("ML-DSA-44", seed={SEED})
jali.decapsulate(keys[0], bytes(768))
jali.sign(keys[1], b"")
input("with keys\\n")
for key in keys:
    free("EVP_PKEY", key)
input("without\\n")
"""


def writable_memory(process):
    maps = Path(f"/proc/{process.pid}/maps").read_text()
    with open(f"/proc/{process.pid}/mem", "rb", buffering=0) as memory:
        spans = [[int(end, 16) for end in ends] for ends in re.findall(r"(\w+)-(\w+) rw", maps)]
        return b"".join(os.pread(memory.fileno(), end - start, start) for start, end in spans)


@pytest.mark.parametrize("backend", ["model", "rtl"])
def test_no_part_of_a_freed_key_stays_in_memory(backend):
    secret = DK[:768] + SK[32:64] + SK[128:896]  # the other process knows only the seeds
    pieces = [secret[at : at + 16] for at in range(0, len(secret), 32)]
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parent), "JALI_BACKEND": backend}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-Bc", KEEPER], env=variables, **pipes) as keeper:
        for moment, expected in (("with keys\n", len(pieces)), ("without\n", 0)):
            assert keeper.stdout.readline() == moment
            memory = writable_memory(keeper)
            assert sum(piece in memory for piece in pieces) == expected
            print(file=keeper.stdin, flush=True)


@pytest.mark.parametrize("name", SIGNERS)
def test_the_checker_passes_the_providers_own_program(name):
    files = [f"dilithium/sets/{name.lower()}.inc", ROOT / "host/openssl/ml_dsa_public_key.s"]
    Path("whole.s").write_text("".join(f'.include "{file}"\n' for file in files))
    result = subprocess.run([JALI, "check", "whole.s"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
