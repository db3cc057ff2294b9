"""jali.run, and the programs that it takes."""

import array
import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jali
import pytest

from tb.stand_in import DEVICE, OK, RUNNING, WIPE, last_command, make_device

EVERY_BYTE = bytes(range(256))
BUILDS = [path.stem for path in (Path(__file__).parents[3] / "isa/builds").glob("*.toml")]
BACKENDS = ["model", "rtl", "cosim", "soc"]


def echo(name="data"):
    return jali.assemble(f".input {name}, 256\n.output same, 256\ncopy same, {name}, 256\nhalt ok")


def digest_of(message):
    return {"digest": hashlib.sha3_256(message).digest()}


@pytest.mark.parametrize("backend", BACKENDS)
def test_agrees_with_the_command(command, backend):
    coins = EVERY_BYTE[:64]
    result = jali.run("ml-kem-512-keygen", coins=coins, backend=backend)
    options = ["--json", f"--backend={backend}", f"--in=coins={coins.hex()}"]
    report = json.loads(command("run", "ml-kem-512-keygen", *options).stdout)
    assert (result.status, result.cycles, result.message) == ("ok", report["cycles"], "")
    assert result.end_to_end_cycles == report.get("end_to_end_cycles")
    assert {name: value.hex() for name, value in result.outputs.items()} == report["outputs"]


def test_soc_runs_many_times_and_from_any_thread(hasher):
    messages = [EVERY_BYTE[:length] for length in (200, 0, 13, 200, 77, 8)]
    first = jali.run(hasher, msg=messages[0], backend="soc")
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda msg: jali.run(hasher, msg=msg, backend="soc"), messages))
    assert [result.outputs for result in results] == [digest_of(msg) for msg in messages]
    assert results[0] == results[3] == first
    assert first.end_to_end_cycles > first.cycles


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, lambda b: array.array("I", b)])
def test_every_byte_passes_unchanged(kind, hasher):
    same = jali.run(echo(), data=kind(EVERY_BYTE)).outputs["same"]
    assert (type(same), same) == (bytes, EVERY_BYTE)
    assert jali.run(hasher, msg=kind(EVERY_BYTE)).outputs == digest_of(EVERY_BYTE)


def test_a_view_may_skip_bytes(hasher):
    assert jali.run(hasher, msg=memoryview(EVERY_BYTE)[::-2]).outputs == digest_of(EVERY_BYTE[::-2])


@pytest.mark.parametrize("value", ["00ff", "", 32, None, [1, 2]])
def test_only_bytes_are_bytes(value, hasher):
    with pytest.raises(TypeError, match=f"input 'msg' must be bytes, not {type(value).__name__}"):
        jali.run(hasher, msg=value)


def test_a_path_gives_its_file(hasher):
    path = Path(os.fsdecode(b"caf\xe9"))
    with pytest.raises(jali.UsageError, match=r"caf\\xe9"):
        jali.run(hasher, msg=path)
    path.write_bytes(EVERY_BYTE)
    assert jali.run(hasher, msg=path).outputs == digest_of(EVERY_BYTE)
    with pytest.raises(jali.UsageError, match="zero byte"):
        jali.run(hasher, msg=Path(f"{path}\0.txt"))


def test_an_input_may_have_the_name_of_an_option():
    assert jali.run(echo("serial"), {"serial": EVERY_BYTE}).outputs == {"same": EVERY_BYTE}
    assert jali.run(echo("program"), program=EVERY_BYTE).outputs == {"same": EVERY_BYTE}
    with pytest.raises(jali.UsageError, match="input 'data' is given twice"):
        jali.run(echo(), {"data": EVERY_BYTE}, data=EVERY_BYTE)


def test_options_reach_the_run(hasher):
    plain = jali.run("saber-keygen", coins=bytes(96))
    serial = jali.run("saber-keygen", coins=bytes(96), serial=True)
    assert serial.outputs == plain.outputs
    assert serial.cycles > plain.cycles
    assert jali.run("saber-keygen", coins=bytes(96), max_cycles=plain.cycles) == plain
    cut = jali.run("saber-keygen", coins=bytes(96), max_cycles=plain.cycles - 1)
    assert (cut.status, cut.outputs) == ("fault", {})
    assert "ran out of cycles" in cut.message
    msg = bytes(5000)
    assert jali.run(hasher, msg=msg, stall_seed=1).cycles > jali.run(hasher, msg=msg).cycles


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"max_cycles": -1}, jali.UsageError),
        ({"max_cycles": 2**32}, jali.UsageError),
        ({"max_cycles": 1e6}, TypeError),
        ({"stall_seed": 2**64}, jali.UsageError),
        ({"serial": "no"}, TypeError),
        ({"backend": None}, TypeError),
    ],
)
def test_a_bad_option_is_named(options, error, hasher):
    with pytest.raises(error, match=f"^{next(iter(options))} must be"):
        jali.run(hasher, msg=b"", **options)


@pytest.mark.parametrize(
    ("program", "backend", "inputs"),
    [
        ("saber-keygem", "model", {}),
        ("saber-keygen", "model", {}),
        ("saber-keygen", "model", {"coin": bytes(96)}),
        ("saber-keygen", "model", {"coins": bytes(95)}),
        ("saber-keygen", "fpga", {"coins": bytes(96)}),
    ],
)
def test_usage_errors_have_the_messages_of_the_command(command, program, backend, inputs):
    with pytest.raises(jali.UsageError) as caught:
        jali.run(program, inputs, backend=backend)
    options = [f"--in={name}={value.hex()}" for name, value in inputs.items()]
    said = command("run", program, f"--backend={backend}", *options).stderr
    assert said == f"jali: error: {caught.value}\n"


def test_a_run_releases_the_gil(hasher):
    """The run cannot end until another thread has opened and filled its pipe."""
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(jali.run, hasher, msg=Path("pipe"))
        Path("pipe").write_bytes(EVERY_BYTE * 1000)
    assert running.result().outputs == digest_of(EVERY_BYTE * 1000)


@pytest.mark.parametrize("backend", BACKENDS)
def test_ctrl_c_ends_a_run(backend, endless, hasher, interrupt):
    with pytest.raises(KeyboardInterrupt):
        interrupt(lambda: jali.run(endless, backend=backend, max_cycles=2**32 - 1))
    assert jali.run(hasher, msg=b"", backend=backend).outputs == digest_of(b"")


def test_source_errors_have_the_messages_of_the_command(command):
    Path("bad.s").write_text("    halt ok\n    ntt x, é\n")
    with pytest.raises(jali.SourceError, match=r"^bad\.s:2:") as caught:
        jali.load("bad.s")
    assert command("check", "bad.s").stderr == f"{caught.value}\n"
    with pytest.raises(jali.SourceError, match=r"^<text>:1:1: error: "):
        jali.assemble("hlat ok")


def test_source_takes_folders_and_constants():
    Path("parts").mkdir()
    Path("parts/out.inc").write_text(".output zeros, SIZE\n")
    source = '.include "out.inc"\n.include "common.inc"\nhalt ok\n'
    program = jali.assemble(source, include=[Path("parts")], define={"SIZE": 5})
    assert program.outputs == {"zeros": jali.Port(name="zeros", size=5, min_size=5, optional=False)}
    with pytest.raises(TypeError, match="list of folders"):
        jali.assemble(source, include="parts")
    with pytest.raises(jali.UsageError, match="constant 'SIZE' must be from"):
        jali.assemble(source, define={"SIZE": 2**63})
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        jali.assemble(b"halt ok")


def test_images_are_those_of_the_command(command, hasher):
    Path("hash.s").write_text(hasher.disassemble())
    assert command("asm", "hash.s", "-o", "theirs.bin").returncode == 0
    hasher.save("ours")
    assert Path("ours").read_bytes() == Path("theirs.bin").read_bytes() == hasher.to_image()
    for program in (jali.load("ours"), jali.Program.from_image(hasher.to_image())):
        assert jali.run(program, msg=b"abc").outputs == digest_of(b"abc")
    with pytest.raises(jali.UsageError, match="only to a source file"):
        jali.load("ours", define={"N": 1})


def test_bad_files_are_usage_errors(command, hasher):
    Path("cut.bin").write_bytes(hasher.to_image()[:-1])
    for name in ("cut.bin", "absent.bin"):
        with pytest.raises(jali.UsageError) as caught:
            jali.load(name)
        assert command("run", name).stderr == f"jali: error: {caught.value}\n"
    for name in ("absent/a.bin", "."):
        with pytest.raises(jali.UsageError, match="cannot write"):
            hasher.save(name)
    assert os.listdir() == ["cut.bin"]


def test_a_program_with_a_host_part_has_no_image_that_would_pass_for_it():
    decrypt = jali.builtin("ntru-pke-443-decrypt")
    assert list(decrypt.inputs) == ["sk", "ct"]
    for action in (decrypt.to_image, decrypt.disassemble):
        with pytest.raises(jali.UsageError, match="the host does a part"):
            action()
    falcon = jali.Program.from_image(jali.builtin("falcon-512-verify").to_image())
    assert (list(falcon.inputs), falcon.outputs) == (["pk", "msg", "sig"], {})
    image = jali.builtin("ml-dsa-44-verify").to_image()
    assert jali.Program.from_image(image).inputs == jali.builtin("ml-dsa-44-verify").inputs


def test_the_checker_agrees_with_the_command(command):
    Path("a.s").write_text(".slot x\n    ntt x, x\n    halt ok\n    halt ok\n")
    found = jali.load("a.s").check()
    assert [each.kind for each in found] == ["unwritten-read", "unreachable"]
    report = json.loads(command("check", "a.s", "--json").stdout)
    assert found == [jali.Diagnostic(**fields) for fields in report["diagnostics"]]
    with pytest.raises(jali.UsageError, match="needs source"):
        jali.Program.from_image(jali.load("a.s").to_image()).check()


def test_the_version_is_that_of_the_command(command):
    assert command("--version").stdout.split()[1] == jali.__version__


def test_a_real_core(endless, interrupt):
    make_device(OK, cycles=1234)
    dsa = jali.MlDsa("ml-dsa-44", backend="uio", device=DEVICE)
    assert (dsa.verify(bytes(1312), b"", bytes(2420)), dsa.cycles) == (True, 1234)
    make_device(RUNNING)
    with pytest.raises(KeyboardInterrupt):
        interrupt(lambda: jali.run(endless, backend="uio", device=DEVICE, max_cycles=2**32 - 1))
    assert last_command() == WIPE
    with pytest.raises(jali.UsageError, match="only to the uio back end"):
        jali.MlDsa("ml-dsa-44", device=DEVICE)


@pytest.mark.parametrize("name", ["device", "build"])
def test_an_input_keeps_a_name_that_became_an_option(name):
    assert jali.run(echo(name), **{name: EVERY_BYTE}).outputs == {"same": EVERY_BYTE}


@pytest.mark.parametrize("build", BUILDS)
def test_builds(command, build):
    options = ["--json", f"--build={build}", f"--in=coins={bytes(96).hex()}"]
    cycles = json.loads(command("run", "saber-keygen", *options).stdout)["cycles"]
    saber = jali.Saber("saber", build=build)
    saber.keygen(coins=bytes(96))
    stepped = jali.Core("saber-keygen", coins=bytes(96), build=build).finish()
    assert saber.cycles == stepped.cycles == cycles


def test_no_repr_shows_a_secret():
    kem = jali.MlKem("ml-kem-512")
    result = jali.run("ml-kem-512-keygen", coins=bytes(64))
    assert "outputs={'pk': <800 bytes>, 'sk': <1632 bytes>}" in repr(result)
    assert repr(kem.keygen()) == "KeyPair(pk=<800 bytes>, sk=<1632 bytes>)"
    assert str(kem.encaps(result.outputs["pk"])) == "Encapsulation(ct=<768 bytes>, ss=<32 bytes>)"


def test_threads_share_a_session(hasher):
    messages = [bytes([length]) * length for length in range(40)]
    with jali.Session() as core, ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda msg: jali.run(hasher, msg=msg, backend=core), messages)
        assert [result.outputs for result in results] == list(map(digest_of, messages))
    with pytest.raises(jali.UsageError, match="closed"):
        jali.run(hasher, msg=b"", backend=core)
