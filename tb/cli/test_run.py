"""`jali list` and `jali run`: results, faults, and the aids to debugging."""

import hashlib
import json
import re
import struct
from pathlib import Path

import pytest
from harness import DATA, given, jali, outputs_of, run, succeeds, write

from tb.samples import noise
from tools.dev.manifests import description


def test_list_has_every_program_in_order():
    text = succeeds("list")
    names = [program.name for scheme in description.load() for program in scheme.programs]
    assert re.findall(r"^\w+-[\w-]+", text, re.MULTILINE) == names
    assert re.search(r"ml-dsa-65-sign .*sk\[4032\] rnd\[32\]\? +sig\[3309\]", text)
    assert "one of: msg ctx? | digest oid ctx? | mprime | mu\n" in text
    assert "with msg[any] ctx[0..255]? digest[28..64] oid[3..32] mprime[any] mu[64]\n" in text
    assert re.search(r"falcon-512-verify .*pk\[897\] msg\[any\] sig\[617..1577\] +-", text)
    assert re.search(r"dilithium3-sign .*sk\[4000\] msg\[any\] +sig\[3293\]", text)
    for size in ["512 instructions", "16384 bytes", "127 slots"]:
        assert size in text


def test_files_here_cannot_shadow_the_firmware():
    expected = outputs_of("ml-kem-512-keygen", coins=bytes(64))
    for name in ["ml-kem/keygen.s", "ml-kem/sets/ml-kem-512.inc", "routines.inc", "common.inc"]:
        write(name, '.assert 0, "read from disk"\n')
    assert outputs_of("ml-kem-512-keygen", coins=bytes(64)) == expected


def test_text_and_json_agree(echo, backend):
    report = run(echo, backend, data=DATA)
    head, tail = DATA[:5].hex(), DATA[5:].hex()
    cycles = run(echo, data=DATA)["cycles"]
    assert report == {"status": "ok", "cycles": cycles, "outputs": {"head": head, "tail": tail}}
    text = succeeds("run", "--in", f"data={DATA.hex()}", echo, backend)
    assert text == f"status: ok\ncycles: {cycles}\nhead: {head}\ntail: {tail}\n"


def test_key_exchange(backend):
    keys = outputs_of("saber-keygen", backend, coins=bytes(range(96)))
    sent = outputs_of("saber-encaps", backend, pk=keys["pk"], coins=bytes(32))
    assert outputs_of("saber-decaps", backend, sk=keys["sk"], ct=sent["ct"]) == {"ss": sent["ss"]}


def test_verification(signed, backend):
    inputs = {"pk": signed["pk"], "sig": signed["sig"]}
    assert outputs_of("dilithium3-verify", backend, msg=signed["msg"], **inputs) == {}
    report = run("dilithium3-verify", backend, msg=b"another", **inputs)
    assert (report["status"], report["outputs"]) == ("invalid", {})


def test_serial_is_slower_and_gives_the_same_keys():
    overlapped = run("dilithium2-keygen", seed=bytes(32))
    serial = run("dilithium2-keygen", "--serial", seed=bytes(32))
    assert serial["outputs"] == overlapped["outputs"]
    assert serial["cycles"] > overlapped["cycles"]


@pytest.mark.parametrize("size", [0, 1, 136, 65536, 65537, 200_003])
def test_message_from_file_and_from_pipe(hasher, size):
    message = noise(size, size)
    expected = {"digest": hashlib.shake_256(message).hexdigest(32)}
    assert run(hasher, msg="@" + write("message", message))["outputs"] == expected
    piped = succeeds(
        "run", hasher, "--json", "--in=msg=@/dev/stdin", input=message.decode("latin-1")
    )
    assert json.loads(piped)["outputs"] == expected


def test_empty_value_is_an_empty_message(hasher):
    assert outputs_of(hasher, msg="") == {"digest": hashlib.shake_256().digest(32)}


def test_stalls_change_only_the_time(hasher, backend):
    message = bytes(range(256)) * 4 + b"odd"
    reports = [run(hasher, backend, f"--stall-seed={seed}", msg=message) for seed in [0, 1, 2, 0]]
    for report in reports:
        assert report["outputs"] == {"digest": hashlib.shake_256(message).hexdigest(32)}
        assert report["cycles"] > run(hasher, msg=message)["cycles"]
    assert reports[0] == reports[3]
    assert len({report["cycles"] for report in reports}) > 1


@pytest.mark.parametrize(
    ("source", "code", "pc", "message"),
    [
        ("clear\n.word 0, 0\n", 1, 1, "pc 1 (bad.s:2: .word 0, 0): illegal instruction"),
        ("clear\nclear\n", 1, 2, "pc 2 (past the end of the program)"),
        (
            "set r1, 16380\nfill 0 + r1, 0, 5\nhalt ok\n",
            4,
            1,
            "bad.s:2: fill 0 + r1, 0, 5): address out of range",
        ),
    ],
)
def test_trap_has_a_cause_and_a_pc(backend, source, code, pc, message):
    report = run(write("bad.s", source), backend)
    assert (report["status"], report["outputs"]) == ("fault", {})
    assert (report["fault"]["code"], report["fault"]["pc"]) == (code, pc)
    assert message in report["message"]


def test_file_name_stays_text_in_json():
    name = write('"quoted\\\udcff.s', ".word 0, 0\n")
    assert '"quoted\\' in run(name)["message"]


def test_max_cycles_is_exact(echo, backend):
    cycles = run(echo, data=DATA)["cycles"]
    assert run(echo, backend, f"--max-cycles={cycles}", data=DATA)["status"] == "ok"
    assert run(echo, backend, f"--max-cycles={cycles - 1}", data=DATA)["status"] == "fault"


def test_endless_program_runs_out_of_cycles(backend):
    result = jali("run", write("spin.s", "again: jump again\n"), backend, "--max-cycles=1000")
    assert result.returncode == 3
    assert "ran out of cycles" in result.stderr
    assert result.stdout == "status: fault\ncycles: 1000\n"


def test_log_has_each_retired_instruction(hasher, backend):
    report = run(hasher, backend, "--log=log", msg=b"abc")
    lines = Path("log").read_text().splitlines()
    rows = [re.fullmatch(r" *(\d+) (\w+) +(\d+)  (\w+).*; hash.s:(\d+): (\w+).*", x) for x in lines]
    assert sorted(row.group(3, 2, 4, 5, 6) for row in rows) == [
        ("0", "sponge", "shake256", "3", "shake256"),
        ("1", "sponge", "absorb_stream", "4", "absorb_stream"),
        ("2", "sampler", "squeeze", "5", "squeeze"),
        ("3", "control", "halt", "6", "halt"),
    ]
    cycles = [int(row[1]) for row in rows]
    assert cycles == sorted(cycles)
    assert cycles[-1] <= report["cycles"]


@pytest.mark.parametrize("name", ["rtl", "cosim"])
def test_wave_is_a_complete_fst_file(echo, folder, name):
    succeeds("run", echo, "--backend", name, "--wave=run.fst", *given(data=DATA))
    assert sorted(path.name for path in folder.iterdir()) == [echo, "run.fst"]
    # The header block, whose end time is filled in when the file is closed.
    kind, length, start, end = struct.unpack_from(">BQQQ", Path("run.fst").read_bytes())
    assert (kind, length) == (0, 329)
    assert end > start


@pytest.mark.parametrize("options", ["--poll", "--no-dma", "--no-dma --poll --stall-seed=3"])
def test_host_may_lack_dma_or_an_interrupt(options, signed):
    inputs = {"sk": signed["sk"], "msg": signed["msg"]}
    assert outputs_of("dilithium3-sign", *options.split(), **inputs) == {"sig": signed["sig"]}


def test_the_driver_adds_few_cycles(signed):
    keys = outputs_of("saber-keygen", coins=bytes(96))
    for program, inputs, most in [
        ("dilithium3-sign", {"sk": signed["sk"], "msg": signed["msg"]}, 3500),
        ("saber-decaps", {"sk": keys["sk"], "ct": bytes(1088)}, 3000),
    ]:
        alone, report = run(program, **inputs), run(program, "--backend=soc", **inputs)
        assert "end_to_end_cycles" not in alone
        assert report["outputs"] == alone["outputs"]
        assert 1024 < report["end_to_end_cycles"] - alone["cycles"] <= most


def test_the_slowest_bus_causes_no_time_out(hasher):
    slowest = "--register-cycles=65535 --dma-start-cycles=65535 --dma-bytes-per-cycle=0.01"
    outputs = outputs_of(hasher, "--backend=soc", *slowest.split(), msg=bytes(300))
    assert outputs == {"digest": hashlib.shake_256(bytes(300)).digest(32)}
