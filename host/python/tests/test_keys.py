"""Keys in PEM and DER, and keys that stay in a core."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jali
import pytest

SEED, RND = bytes(range(32)), bytes(32)
PK, SK = jali.MlDsa("ml-dsa-44").keygen(seed=SEED)
SIG = jali.MlDsa("ml-dsa-44").sign(SK, b"m", rnd=RND)


@pytest.mark.parametrize("encoding", ["pem", "der"])
@pytest.mark.parametrize(
    ("form", "parts"),
    [("seed", {"seed": SEED}), ("expanded", {"sk": SK}), ("both", {"seed": SEED, "sk": SK})],
)
def test_the_files_are_the_commands(command, encoding, form, parts):
    options = ["--out=pk=pk", "--out=sk=sk", f"--key-format={encoding}", f"--key-form={form}"]
    command("run", "ml-dsa-44-keygen", f"--in=seed={SEED.hex()}", *options)
    secret = jali.write_key("ml-dsa-44", **parts, format=encoding)
    assert secret == Path("sk").read_bytes()
    assert jali.write_key("ml-dsa-44", pk=PK, format=encoding) == Path("pk").read_bytes()
    assert jali.read_key(secret) == jali.Key("ml-dsa-44", None, SK, parts.get("seed"))
    assert jali.read_key(Path("pk")) == jali.Key("ml-dsa-44", PK, None, None)
    assert repr(jali.read_key(secret)) == "Key(set='ml-dsa-44')"

    dsa = jali.MlDsa("ml-dsa-44")
    assert dsa.sign(secret, b"m", rnd=RND) == SIG
    assert dsa.verify(Path("pk"), b"m", SIG)
    assert jali.Core("ml-dsa-44-sign", sk=secret, msg=b"m").finish().outputs["sig"] == SIG


def test_wrong_keys():
    public = jali.write_key("ml-dsa-44", pk=PK)
    for cause, mistake in {
        "not of dilithium2": lambda: jali.run(jali.builtin("dilithium2-verify"), pk=public),
        "where a secret key belongs": lambda: jali.MlDsa("ml-dsa-44").sign(public, b""),
        "neither PEM nor DER": lambda: jali.read_key(PK),
        "disagree": lambda: jali.write_key("ml-dsa-44", sk=SK, seed=RND),
        "where ml-dsa-65 has 1952": lambda: jali.write_key("ml-dsa-65", pk=PK),
        "no standard form": lambda: jali.write_key("saber", pk=PK),
        "give pk, or else": lambda: jali.write_key("ml-dsa-44", pk=PK, sk=SK),
        "an empty key": lambda: jali.write_key("ml-dsa-44", sk=b""),
        "'pem' or 'der'": lambda: jali.write_key("ml-dsa-44", pk=PK, format="raw"),
    }.items():
        with pytest.raises(jali.UsageError, match=cause):
            mistake()


def test_a_resident_key_is_expanded_only_when_it_has_left():
    core = jali.Session("cosim")
    dsa = jali.MlDsa("ml-dsa-44", backend=core)
    with core.keep(jali.write_key("ml-dsa-44", seed=SEED)) as sk, core.keep(PK) as pk:

        def cycles():
            assert dsa.sign(sk, b"m", rnd=RND) == SIG
            return dsa.cycles

        first = cycles()
        assert cycles() < first
        core.wipe()
        assert cycles() == first
        assert [dsa.verify(pk, message, SIG) for message in (b"m", b"n", b"m")] == [1, 0, 1]
        assert cycles() == first
    with pytest.raises(jali.UsageError, match="closed"):
        cycles()


def test_threads_with_two_resident_keys():
    core = jali.Session()
    dsa = jali.MlDsa("ml-dsa-44", backend=core)
    keys = [core.keep(PK), core.keep(dsa.keygen().pk)] * 6
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pk: dsa.verify(pk, b"m", SIG), keys)) == [True, False] * 6


def test_where_a_resident_key_cannot_go(hasher):
    core = jali.Session()
    key = core.keep(SK)
    for cause, mistake in {
        "its own Session": lambda: jali.MlDsa("ml-dsa-44").sign(key, b""),
        "keeps no key": lambda: jali.MlKem("ml-kem-512", backend=core).decaps(key, bytes(768)),
        "cannot be resident": lambda: jali.MlDsa("ml-dsa-44", backend=core).sign(SK, key),
        "must have 4032 bytes": lambda: jali.MlDsa("ml-dsa-65", backend=core).sign(key, b""),
        "built-in": lambda: jali.run(hasher, msg=key, backend=core),
    }.items():
        with pytest.raises(jali.UsageError, match=cause):
            mistake()
