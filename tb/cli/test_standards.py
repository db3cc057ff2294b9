"""ML-DSA and ML-KEM in lockstep, against the independent dilithium-py and kyber-py."""

import hashlib

import pytest
from dilithium_py import ml_dsa
from harness import given, jali, outputs_of, refused, run, succeeds, write
from kyber_py import ml_kem

from tb.samples import draws

COSIM = "--backend=cosim"
SHA512_OID = bytes.fromhex("0609608648016503040203")


@pytest.fixture(params=[44, 65, 87])
def level(request):
    return request.param


@pytest.fixture(params=[512, 768, 1024])
def size(request):
    return request.param


@pytest.fixture(scope="module")
def dsa_keys():
    return outputs_of("ml-dsa-44-keygen", seed=bytes(32))


def test_signatures_in_both_directions(level, monkeypatch):
    name, draw = f"ml-dsa-{level}", draws(level)
    pure = getattr(ml_dsa, f"ML_DSA_{level}")
    hashed = getattr(ml_dsa, f"HASH_ML_DSA_{level}_WITH_SHA512")
    seed, msg, ctx, rnd = draw(32), draw(200), draw(level), draw(32)
    pk, sk = pure.key_derive(seed)
    assert outputs_of(f"{name}-keygen", COSIM, seed=seed) == {"pk": pk, "sk": sk}

    monkeypatch.setattr(pure, "random_bytes", lambda _: rnd)
    digest = hashlib.sha512(msg).digest()
    for oracle, context, hedge, form in [
        (pure, b"", {}, {"msg": msg}),
        (pure, ctx, {"rnd": rnd}, {"msg": msg, "ctx": ctx}),
        (pure, ctx, {}, {"mprime": bytes([0, len(ctx)]) + ctx + msg}),
        (pure, ctx, {"rnd": rnd}, {"mu": pure.prehash_external_mu(pk, msg, ctx)}),
        (hashed, ctx, {}, {"digest": digest, "oid": SHA512_OID, "ctx": ctx}),
    ]:
        ours = outputs_of(f"{name}-sign", COSIM, sk=sk, **hedge, **form)["sig"]
        theirs = oracle.sign(sk, msg, context, deterministic=not hedge)
        assert oracle.verify(pk, msg, ours, context)
        assert run(f"{name}-verify", COSIM, pk=pk, sig=theirs, **form)["status"] == "ok"
        assert ours == theirs
    assert run(f"{name}-verify", COSIM, pk=pk, sig=theirs, msg=msg, ctx=ctx)["status"] == "invalid"


@pytest.mark.parametrize("seed", range(2))
def test_exchanges_in_both_directions(size, seed):
    name, draw = f"ml-kem-{size}", draws(size + seed)
    oracle = getattr(ml_kem, f"ML_KEM_{size}")
    coins = draw(64)
    pk, sk = oracle.key_derive(coins)
    assert outputs_of(f"{name}-keygen", COSIM, coins=coins) == {"pk": pk, "sk": sk}

    sent = outputs_of(f"{name}-encaps", COSIM, pk=pk, coins=draw(32))
    assert oracle.decaps(sk, sent["ct"]) == sent["ss"]
    ss, ct = oracle._encaps_internal(pk, draw(32))
    assert outputs_of(f"{name}-decaps", COSIM, sk=sk, ct=ct) == {"ss": ss}
    junk = draw(len(ct))
    assert outputs_of(f"{name}-decaps", COSIM, sk=sk, ct=junk) == {"ss": oracle.decaps(sk, junk)}


def test_key_that_fails_its_check_gives_no_output(folder):
    keys = outputs_of("ml-kem-768-keygen", coins=bytes(64))
    pk, sk = keys["pk"], keys["sk"]
    for program, inputs in [
        ("ml-kem-768-encaps", given(pk=b"\xff\xff" + pk[2:], coins=bytes(32))),
        ("ml-kem-768-decaps", given(sk=sk[:-64] + bytes(32) + sk[-32:], ct=bytes(1088))),
    ]:
        result = jali("run", program, *inputs, "--out=ss=ss")
        assert result.returncode == 1
        assert result.stdout.startswith("status: invalid\n")
        assert "ss:" not in result.stdout
        assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"msg": b"", "ctx": bytes(256)}, "'ctx' must have 0 to 255 bytes, not 256"),
        ({"digest": bytes(20), "oid": SHA512_OID}, "'digest' must have 28 to 64 bytes, not 20"),
        ({"digest": bytes(32), "oid": SHA512_OID}, "'digest': the hash that 'oid' names gives 64"),
        ({"digest": bytes(64), "oid": SHA512_OID[2:]}, "'oid': it is not in DER"),
        ({"digest": bytes(63), "oid": SHA512_OID + b"\0"}, "'oid': it is not in DER"),
        ({"mu": b""}, "'mu' must have 64 bytes, not 0"),
        ({}, "missing input: the program takes one of: msg ctx? | digest oid ctx? | mprime | mu"),
        ({"ctx": b""}, "wrong combination of inputs 'ctx':"),
        ({"digest": bytes(32)}, "wrong combination of inputs 'digest':"),
        ({"msg": b"", "mprime": b""}, "wrong combination of inputs 'msg', 'mprime':"),
        ({"mu": bytes(64), "ctx": b""}, "wrong combination of inputs 'ctx', 'mu':"),
    ],
)
def test_wrong_message_inputs_are_refused(dsa_keys, inputs, cause):
    assert cause in refused("run", "ml-dsa-44-sign", *given(sk=dsa_keys["sk"], **inputs))
    signed = given(pk=dsa_keys["pk"], sig=bytes(2420), **inputs)
    assert cause in refused("run", "ml-dsa-44-verify", *signed)


def test_image_keeps_the_forms_of_the_message(dsa_keys, folder):
    source = '.include "dilithium/sets/ml-dsa-44.inc"\n.include "dilithium/sign.s"\n'
    succeeds("asm", write("sign.s", source), "-o", "sign.bin")
    succeeds("asm", write("again.s", succeeds("disasm", "sign.bin")), "-o", "again.bin")
    assert (folder / "again.bin").read_bytes() == (folder / "sign.bin").read_bytes()
    inputs = {"sk": dsa_keys["sk"], "msg": b"jali", "ctx": b"screen"}
    assert outputs_of("again.bin", **inputs) == outputs_of("ml-dsa-44-sign", **inputs)
    assert "wrong combination" in refused("run", "again.bin", *given(mu=bytes(64), **inputs))
